"""Hiding a field hides the same-named fields that ERPNext copies it to without `fetch_from`."""

import pytest

from erp_wall.cards import registry
from sandbox.shop import COMPANY
from tests.support.harness import build_sale_step


def test_hidden_customer_territory_is_hidden_in_every_tool(site, clerk):
    invoice = site.run_sql("SELECT name FROM `tabSales Invoice` WHERE territory <> '' AND docstatus = 1")[0][
        0
    ]
    report_arguments = {
        "report": "Sales Register",
        "filters": {"company": COMPANY, "from_date": "2020-01-01"},
    }
    assert "territory" in clerk.call("run_report", **report_arguments)["columns"]
    with site.override_values("Semantic Card", "Customer", hidden="tax_id\nterritory"):
        for arguments in (
            {"fields": ["customer", "territory"]},
            {"filters": {"territory": "United States"}},
            {"order_by": "territory"},
        ):
            clerk.assert_refused("unknown_field", "list_documents", doctype="Sales Invoice", **arguments)
        document = clerk.call("get_document", doctype="Sales Invoice", name=invoice, fields=["*"])["document"]
        assert "customer" in document
        assert "territory" not in document
        assert "territory" not in clerk.call("run_report", **report_arguments)["columns"]
        assert "territory" not in str(clerk.propose(build_sale_step(submit=False))).lower()


@pytest.mark.parametrize(
    ("source", "hidden", "doctype", "path", "is_hidden"),
    [
        ("Customer", "territory", "Quotation", "territory", True),
        ("Customer", "sales_team", "Sales Order", "sales_team", True),
        ("Customer", "sales_team.sales_person", "Sales Order", "sales_team.allocated_percentage", False),
        ("Customer", "sales_team.incentives", "Sales Order", "sales_team.incentives", True),
        ("Item", "brand", "Sales Invoice", "items.brand", True),
        ("Sales Order", "po_no", "Sales Invoice", "po_no", True),
        ("Sales Order", "items.discount_percentage", "Delivery Note", "items.discount_percentage", True),
        ("Sales Invoice", "grand_total", "Sales Invoice", "base_in_words", True),
        ("Sales Invoice", "grand_total", "Sales Invoice", "base_rounded_total", True),
        ("Sales Invoice", "items.rate", "Sales Invoice", "items.base_rate", True),
        ("Sales Invoice", "territory", "Customer", "territory", False),
        ("Project", "status", "Sales Invoice", "status", False),
        ("Project", "customer", "Sales Invoice", "customer", False),
    ],
)
def test_copies_are_traced_through_links_and_rows(site, source, hidden, doctype, path, is_hidden):
    table, _, fieldname = path.rpartition(".")
    with site.override_values("Semantic Card", source, hidden=hidden), site.run_as_admin():
        assert (fieldname not in registry.get_served_card(doctype).get_fields(table or None)) == is_hidden


def test_metric_that_reads_hidden_copy_is_refused(site, clerk):
    params = {"company": COMPANY, "by": "item_group"}
    assert clerk.call("run_metric", metric="revenue", params=params)["verdict"] == "released"
    with site.override_values("Semantic Card", "Item", hidden="item_group"):
        clerk.assert_refused("not_permitted", "run_metric", metric="revenue", params=params)
