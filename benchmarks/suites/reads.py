"""Lists and documents, beside the same reads over plain REST with an API token."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.harness import BenchmarkHarness
from benchmarks.timing import Case

TARGET = 1.15
INVOICE_FIELDS = ["name", "docstatus", "customer", "posting_date", "grand_total", "status"]
LISTS: tuple[tuple[str, str, list[str], dict[str, str], int], ...] = (
    ("list invoices", "Sales Invoice", INVOICE_FIELDS, {}, 20),
    ("list invoices, filtered", "Sales Invoice", INVOICE_FIELDS, {"customer": "Acme Trading"}, 20),
    ("list 200 units", "UOM", ["name", "enabled", "must_be_whole_number"], {}, 200),
)


def build_cases(harness: BenchmarkHarness) -> Iterator[Case]:
    for name, doctype, fields, filters, limit in LISTS:
        query: dict[str, Any] = {"fields": fields, "filters": filters, "limit": limit}
        yield Case(
            name,
            partial(harness.call, "list_documents", doctype=doctype, **query),
            partial(harness.rest, f"resource/{doctype}", order_by="creation desc", **query),
            TARGET,
        )
    invoice = harness.rest("resource/Sales Invoice", order_by="creation asc")["data"][3]["name"]
    for doctype, name in (("Sales Invoice", invoice), ("Customer", "Acme Trading"), ("UOM", "Nos")):
        yield Case(
            f"get {doctype}",
            partial(harness.call, "get_document", doctype=doctype, name=name),
            partial(harness.rest, f"resource/{doctype}/{name}"),
            TARGET,
        )
    one_invoice = partial(harness.rest, f"resource/Sales Invoice/{invoice}")
    yield Case(
        "read_card, beside one invoice",
        partial(harness.call, "read_card", doctype="Sales Order"),
        one_invoice,
        1,
    )
    yield Case(
        "tools/list, beside one invoice",
        partial(harness.agents["clerk"].request, "tools/list", {}),
        one_invoice,
        1,
    )
