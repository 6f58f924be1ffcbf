"""Temporary site data files, in `private/erp_wall/<kind>/`."""

from contextlib import contextmanager, suppress

from erp_wall.audit_log import site_files
from erp_wall.core.verdicts import Refusal


@contextmanager
def use_site_file(site, name, content="", store=True):
    """Write `content` to the site file `name` (`<kind>/<file>.yaml`), yield its path, and remove it."""
    path = site.stack.site / "private" / "erp_wall" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    try:
        if store:
            # As the next call would, which `site.assert_unchanged()` would then report.
            with site.run_as_admin():
                site_files.store_changes()
        yield path
    finally:
        # `not_found`: the test has already removed the file.
        with site.run_as_admin(), suppress(Refusal):
            site_files.remove_file(name)
