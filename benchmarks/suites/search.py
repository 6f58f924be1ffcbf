"""Times searches and look-ups against one invoice over REST, and a report against the same report in Desk."""

from collections.abc import Iterator
from functools import partial

from benchmarks.harness import BenchmarkHarness
from benchmarks.timing import Case

TARGET = 1.15
FILE = {"file_name": "terms.txt", "content": "Net 30 days. " * 400, "is_private": 1} | {
    "attached_to_doctype": "Customer",
    "attached_to_name": "Acme Trading",
}


def build_cases(harness: BenchmarkHarness) -> Iterator[Case]:
    one_invoice = partial(
        harness.rest, f"resource/Sales Invoice/{harness.rest('resource/Sales Invoice')['data'][0]['name']}"
    )
    file = harness.rest("resource/File", "POST", FILE)["data"]
    step = {"op": "create", "doctype": "Customer", "values": {"customer_name": "Waiting"}}
    lookups = {
        "find_card": {"query": "unpaid suplier bills"},
        "find_metric": {"question": "which customers are late with their payments"},
        "write_status": {"registration": harness.call("propose_write", steps=[step])["registration"]},
        "read_file": {"file": file["name"]},
    }
    for tool, arguments in lookups.items():
        yield Case(
            f"{tool}, beside one invoice",
            partial(harness.call, tool, **arguments),
            one_invoice,
            1 if "find" in tool else TARGET,
        )
    filters = harness.call("run_report", report="Stock Balance")["filters"]
    in_desk = {"report_name": "Stock Balance", "filters": filters, "ignore_prepared_report": 1}
    yield Case(
        "run_report Stock Balance",
        partial(harness.call, "run_report", report="Stock Balance"),
        partial(harness.rest, "method/frappe.desk.query_report.run", **in_desk),
        TARGET,
    )
