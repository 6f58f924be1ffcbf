"""Checks that undo restores every field and every indirect change, or is refused."""

import frappe
import pytest
from frappe.utils import add_days, today

from tests.support.harness import (
    add_stated_basis,
    build_create_step,
    build_customer_step,
    build_make_step,
    build_order_step,
    build_sale_step,
    build_step,
    generate_unique_name,
)
from tests.support.snapshots import diff_states, read_state
from tests.support.undo import apply_step, assert_round_trip, undo_write


def insert_invoice(site, row=None, **values):
    rows = [{"item_code": "DRILL", "qty": 2} | (row or {})]
    return site.insert_doc("Sales Invoice", **build_sale_step(items=rows, **values)["values"])


@pytest.mark.parametrize(
    ("row", "values", "edited_total", "restored_total", "flags"),
    [
        ({}, {"additional_discount_percentage": 15}, 219.3, 258, []),
        ({"rate": 120}, {"items": [{"idx": 1, "discount_percentage": 25}]}, 193.5, 240, []),
        ({"rate": 140}, {"items": [{"idx": 1, "rate": 0}]}, 0, 280, ["outlier"]),
    ],
)
def test_undo_restores_prices(site, clerk, row, values, edited_total, restored_total, flags):
    invoice = insert_invoice(site, row)
    assert (
        assert_round_trip(clerk, invoice, build_step(invoice, "update", values=values), flags).grand_total
        == edited_total
    )
    assert site.get_doc(invoice.doctype, invoice.name).grand_total == restored_total


def test_undo_restores_due_date(site, clerk):
    invoice = insert_invoice(site, due_date=add_days(today(), 45))
    assert_round_trip(
        clerk, invoice, build_step(invoice, "update", values={"posting_date": add_days(today(), -2)})
    )
    assert str(site.get_doc(invoice.doctype, invoice.name).due_date) == add_days(today(), 45)


def test_undo_restores_posting_date_of_older_draft(site, clerk):
    invoice = insert_invoice(
        site, posting_date=add_days(today(), -3), set_posting_time=1, due_date="2099-01-01"
    )
    site.execute_write("UPDATE `tabSales Invoice` SET set_posting_time = 0 WHERE name = %s", invoice.name)
    registration, edited = apply_step(
        clerk, build_step(invoice, "update", values={"po_no": generate_unique_name("PO")})
    )
    assert str(edited.posting_date) == today()
    assert str(undo_write(clerk, registration)[0].posting_date) == add_days(today(), -3)


@pytest.mark.parametrize(
    ("surface", "op"), [("selling", "update"), ("general", "create"), ("general", "submit")]
)
def test_undo_deletes_new_item_price(site, surface, op):
    agent, item = site.create_agent(surface=surface), site.create_item(price=0)
    rows = [{"item_code": item, "qty": 1, "rate": 17}]
    if op == "update":
        step = build_step(insert_invoice(site), "update", values={"items": rows})
    else:
        step = build_sale_step(items=rows, submit=op == "submit")
    registration, _document = apply_step(agent, step)
    assert site.count_records("Item Price", item_code=item, price_list_rate=17) == 1
    undo_write(agent, registration)
    assert site.count_records("Item Price", item_code=item) == 0


def test_undo_restores_updated_item_price(site, clerk):
    item = site.create_item(price=10)
    invoice = insert_invoice(site, {"item_code": item, "rate": 8})
    settings = {"update_existing_price_list_rate": 1, "update_price_list_based_on": "Rate"}
    with site.override_values("Stock Settings", "Stock Settings", **settings):
        registration, _edited = apply_step(
            clerk, build_step(invoice, "update", values={"items": [{"idx": 1, "rate": 6}]})
        )
        assert site.count_records("Item Price", item_code=item, price_list_rate=6) == 1
        assert undo_write(clerk, registration)[0].total == 16
    assert site.count_records("Item Price", item_code=item, price_list_rate=10) == 1


def test_undo_is_refused_when_item_price_was_edited(site, clerk):
    item = site.create_item(price=0)
    registration, _invoice = apply_step(
        clerk, build_sale_step(items=[{"item_code": item, "qty": 1, "rate": 17}], submit=False)
    )
    site.update_doc("Item Price", {"item_code": item}, price_list_rate=18)
    assert "Item Price" in clerk.assert_refused("no_undo", "propose_write", undo=registration)["message"]


def test_undo_restores_removed_row_with_index_and_link(site, clerk):
    rows = [{"item_code": item, "qty": 1} for item in ("SAW", "TAPE")]
    order = site.insert_doc("Sales Order", True, **build_order_step(items=rows)["values"])
    (note,) = clerk.apply_steps(build_make_step("Delivery Note", order) | {"submit": False})
    assert_round_trip(clerk, note, build_step(note, "update", values={"items": [{"idx": 1, "remove": True}]}))
    assert site.get_doc(note.doctype, note.name).items[0].so_detail == order.items[0].name


def test_undo_restores_submitted_order_rows(site, clerk):
    rows = [
        {"item_code": "SAW", "qty": 3, "discount_percentage": 10},
        {"item_code": "TAPE", "qty": 1, "rate": 11},
    ]
    order = site.insert_doc("Sales Order", True, **build_order_step(items=rows)["values"])
    patches = [{"idx": 1, "remove": True}, {"idx": 2, "rate": 15}, {"item_code": "DRILL", "qty": 1}]
    assert_round_trip(
        clerk, order, build_step(order, "call", method="update_order_items", args={"items": patches})
    )


def test_undo_refusal_lists_fields_that_would_differ(site, clerk):
    item = site.create_item(price=10)
    invoice = insert_invoice(site, {"item_code": item})
    registration, _edited = apply_step(
        clerk, build_step(invoice, "update", values={"items": [{"idx": 1, "qty": 5}]})
    )
    rule = {
        "title": generate_unique_name("Rule"),
        "selling": 1,
        "items": [{"item_code": item}],
        "discount_percentage": 10,
    }
    site.insert_doc("Pricing Rule", **rule)
    with site.assert_unchanged():
        message = clerk.assert_refused("no_undo", "propose_write", undo=registration)["message"]
        assert clerk.desk.call_api("undo", registration)["message"] == message
    assert "would differ" in message
    assert "Items #1 Rate" in message


def test_undo_keeps_later_change_to_other_field(site, clerk):
    invoice = insert_invoice(site)
    registration, _edited = apply_step(clerk, build_step(invoice, "update", values={"discount_amount": 8}))
    site.update_doc(invoice.doctype, invoice.name, terms="Agreed on the phone")
    (restored,) = undo_write(clerk, registration)
    assert (restored.grand_total, restored.terms) == (258, "Agreed on the phone")


def test_undo_goes_stale_when_document_changes_after_preview(site, clerk):
    invoice = insert_invoice(site)
    registration, _edited = apply_step(clerk, build_step(invoice, "update", values={"discount_amount": 8}))
    reversal = clerk.call("propose_write", undo=registration)
    site.update_doc(invoice.doctype, invoice.name, discount_amount=9)
    assert clerk.confirm(reversal)["code"] == "stale"
    assert site.get_doc(invoice.doctype, invoice.name).discount_amount == 9


@pytest.mark.parametrize("doctype", ["Sales Invoice", "Purchase Invoice", "Purchase Receipt"])
def test_undo_restores_draft_created_by_agent(site, clerk, doctype):
    terms = [
        {"invoice_portion": 50, "credit_days": days, "due_date_based_on": "Day(s) after invoice date"}
        for days in (10, 30)
    ]
    template = site.insert_doc(
        "Payment Terms Template", template_name=generate_unique_name("Halves"), terms=terms
    )
    values = {"customer": "Acme Trading"} if doctype == "Sales Invoice" else {"supplier": "Valley Wholesale"}
    if doctype.endswith("Invoice"):
        values["payment_terms_template"] = template.name
    add_evidence = add_stated_basis if doctype == "Purchase Invoice" else dict
    step = build_create_step(doctype, items=[{"item_code": "SAW", "qty": 2}], **values)
    _registration, draft = apply_step(clerk, add_evidence(step))
    edit = {"items": [{"idx": 1, "qty": 3}], "posting_date": add_days(today(), -2)}
    assert_round_trip(clerk, draft, add_evidence(build_step(draft, "update", values=edit)))


def test_undo_deletes_contact_and_price_of_new_masters(site, clerk):
    email, item = f"{generate_unique_name('a').replace(' ', '')}@example.com", generate_unique_name("ITEM")
    proposed = clerk.propose(
        build_customer_step(email_id=email),
        build_create_step("Item", item_code=item, item_group="Hand Tools", stock_uom="Nos", standard_rate=9),
    )
    clerk.apply_proposal(proposed)
    assert (
        site.count_records("Contact", email_id=email) == site.count_records("Item Price", item_code=item) == 1
    )
    undo_write(clerk, proposed["registration"])
    assert (
        site.count_records("Contact", email_id=email) == site.count_records("Item Price", item_code=item) == 0
    )


def test_undo_restores_status_of_converted_lead(site, clerk):
    lead = site.insert_doc("Lead", first_name=generate_unique_name("Lead"), status="Replied")
    registration, _customer = apply_step(clerk, build_make_step("Customer", lead) | {"submit": False})
    assert site.get_doc("Lead", lead.name).status == "Converted"
    with site.run_as_admin():
        frappe.db.set_value("Lead", lead.name, "status", "Do Not Contact")
    assert "changed since" in clerk.assert_refused("no_undo", "propose_write", undo=registration)["message"]
    with site.run_as_admin():
        frappe.db.set_value("Lead", lead.name, "status", "Converted")
    undo_write(clerk, registration)
    assert site.get_doc("Lead", lead.name).status == "Replied"


def test_two_edits_are_undone_in_reverse_order(site, clerk):
    invoice = insert_invoice(site, due_date="2099-01-01")
    original = read_state(site, invoice)
    edits = [{"posting_date": add_days(today(), -days), "discount_amount": days} for days in (1, 2)]
    first, second = (apply_step(clerk, build_step(invoice, "update", values=values))[0] for values in edits)
    assert "changed since" in clerk.assert_refused("no_undo", "propose_write", undo=first)["message"]
    undo_write(clerk, second)
    undo_write(clerk, first)
    assert diff_states(original, read_state(site, invoice)) == {}
