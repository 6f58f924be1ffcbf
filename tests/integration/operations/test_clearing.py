"""Setting a value to 0 or empty takes effect, or is reported or refused."""

import pytest

from tests.support.harness import (
    build_make_step,
    build_order_step,
    build_sale_step,
    build_step,
    generate_unique_name,
)

TAX_ROW = {"charge_type": "On Net Total", "account_head": "Sales Tax - CH", "description": "Tax", "rate": 8}
SALES_TAX = {"taxes_and_charges": "Sales Tax - CH", "taxes": [TAX_ROW]}


def update_invoice(agent, values, row=None, flags=(), **header):
    """Insert a draft of 2 DRILL, listed at 129, and return it as `values` leave it."""
    rows = [{"item_code": "DRILL", "qty": 2} | (row or {})]
    invoice = agent.site.insert_doc("Sales Invoice", **build_sale_step(items=rows, **header)["values"])
    return agent.apply_steps(build_step(invoice, "update", values=values), sign_off=True, flags=flags)[0]


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ({"additional_discount_percentage": 15}, {"additional_discount_percentage": 0}),
        ({"additional_discount_percentage": 15}, {"additional_discount_percentage": ""}),
        ({"additional_discount_percentage": 15}, {"discount_amount": 0}),
        (SALES_TAX, {"taxes_and_charges": ""}),
        (SALES_TAX, {"taxes": []}),
        (SALES_TAX, {"taxes": [{"idx": 1, "rate": 0}]}),
    ],
)
def test_discount_or_tax_is_removed(clerk, header, values):
    invoice = update_invoice(clerk, values, **header)
    assert (invoice.grand_total, invoice.items[0].distributed_discount_amount) == (258, 0)


@pytest.mark.parametrize(
    ("row", "patch", "expected_rate"),
    [
        ({"discount_percentage": 10}, {"discount_percentage": 0}, 129),
        ({"discount_percentage": 100}, {"discount_percentage": 0}, 129),
        ({"discount_percentage": 10}, {"discount_amount": 0}, 129),
        ({"discount_percentage": 100}, {"rate": 140}, 140),
        ({"rate": 140}, {"rate": 0}, 0),
        ({"rate": 140}, {"margin_rate_or_amount": 0}, 129),
        ({"rate": 140}, {"margin_type": ""}, 129),
        ({"rate": 140}, {"margin_rate_or_amount": 5}, 134),
        ({"rate": 120}, {"margin_rate_or_amount": 0, "qty": 3}, 120),
    ],
)
def test_row_rate_is_recalculated_from_discount_and_margin(clerk, row, patch, expected_rate):
    flags = [] if expected_rate else ["outlier"]
    assert update_invoice(clerk, {"items": [{"idx": 1} | patch]}, row, flags).items[0].rate == expected_rate


def test_unchanged_zero_percentage_preserves_discount_amount(clerk):
    values = {"additional_discount_percentage": 0, "po_no": generate_unique_name("PO")}
    assert update_invoice(clerk, values, discount_amount=8).grand_total == 250


@pytest.mark.parametrize("fieldname", ["tc_name", "terms"])
def test_terms_and_template_are_cleared_together(site, clerk, fieldname):
    template = site.insert_doc(
        "Terms and Conditions", title=generate_unique_name("Terms"), terms="Net 30", selling=1
    )
    invoice = update_invoice(clerk, {fieldname: ""}, tc_name=template.name, terms="Net 30")
    assert not (invoice.tc_name or invoice.terms)


def test_party_defaults_do_not_refill_cleared_field(site, clerk):
    terms = [{"invoice_portion": 100, "credit_days": 30, "due_date_based_on": "Day(s) after invoice date"}]
    template = site.insert_doc(
        "Payment Terms Template", template_name=generate_unique_name("Net 30"), terms=terms
    )
    customer = site.insert_doc(
        "Customer",
        customer_name=generate_unique_name("Customer"),
        email_id="a@example.com",
        payment_terms=template.name,
    )
    values = {"contact_person": "", "payment_terms_template": ""}
    invoice = update_invoice(clerk, values, customer=customer.name)
    assert not (invoice.contact_person or invoice.contact_email or invoice.payment_terms_template)


def test_date_refilled_by_erpnext_is_reported(site, clerk):
    invoice = site.insert_doc("Sales Invoice", **build_sale_step(due_date="2099-01-01")["values"])
    proposed = clerk.propose(
        build_step(invoice, "update", values={"due_date": "", "po_no": generate_unique_name("PO")})
    )
    assert "due_date" in str(proposed["preview"]["overridden"])


def test_submitted_row_accepts_rate_after_zero_and_refuses_empty_date(site, clerk):
    (order,) = clerk.apply_steps(
        build_order_step(items=[{"item_code": site.create_item(price=0), "qty": 1, "rate": 0}])
    )
    step = build_step(order, "call", method="update_order_items")
    clerk.assert_proposal_refused(
        "bad_value", step | {"args": {"items": [{"idx": 1, "qty": 2, "delivery_date": ""}]}}
    )
    assert clerk.apply_steps(step | {"args": {"items": [{"idx": 1, "rate": 5}]}})[0].total == 5


def test_make_keeps_rows_not_marked_for_removal(site, clerk):
    rows = [{"item_code": item, "qty": 1} for item in ("SAW", "TAPE")]
    order = site.insert_doc("Sales Order", True, **build_order_step(items=rows)["values"])
    step = build_make_step("Delivery Note", order, items=[{"item_code": "SAW", "remove": True}]) | {
        "submit": False
    }
    assert [row.item_code for row in clerk.apply_steps(step)[0].items] == ["TAPE"]
