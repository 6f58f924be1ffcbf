"""Creates site-defined Query Reports."""

from contextlib import contextmanager

from tests.support.harness import generate_unique_name
from tests.support.site_files import use_site_file


@contextmanager
def use_query_report(site, doctype, query):
    """Declare a report that runs `query` on `doctype`. Yield its name and an agent that may run it."""
    name = generate_unique_name("Own")
    values = {"report_type": "Query Report", "is_standard": "No"}
    site.insert_doc("Report", report_name=name, ref_doctype=doctype, query=query, **values)
    with use_site_file(
        site, "reports/own.yaml", f"{name}:\n  about: The site's own.\n  reads: [{doctype}]\n"
    ):
        yield name, site.create_agent(surface=site.create_surface(read=[doctype], reports=name))
