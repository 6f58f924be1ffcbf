"""Tests the operations on single documents, and the values that they store."""

import base64
import json

import frappe
import pytest
from frappe.utils import today

from sandbox.shop import COMPANY, STORES, TAXES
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


def test_create_applies_form_defaults(site, clerk):
    item, price_list = site.create_item(price=10), generate_unique_name("Trade")
    site.insert_doc("Price List", price_list_name=price_list, currency="USD", selling=1)
    site.insert_doc("Item Price", item_code=item, price_list=price_list, price_list_rate=7)
    customer = site.insert_doc(
        "Customer", customer_name=generate_unique_name("Trader"), default_price_list=price_list
    )
    (invoice,) = clerk.apply_steps(build_sale_step(item, 10, customer=customer.name))
    assert (invoice.company, invoice.selling_price_list, invoice.taxes_and_charges) == (
        COMPANY,
        price_list,
        TAXES,
    )
    assert (invoice.debit_to, invoice.net_total, invoice.grand_total) == ("Debtors - CH", 70, 75.6)
    assert (invoice.items[0].warehouse, invoice.items[0].income_account) == (STORES, "Sales - CH")


def test_requested_address_determines_tax(site, clerk):
    customer, city = (
        site.insert_doc("Customer", customer_name=generate_unique_name("Roamer")).name,
        generate_unique_name("City"),
    )
    line = {"charge_type": "On Net Total", "account_head": "Sales Tax - CH", "description": "Tax", "rate": 3}
    template = site.insert_doc("Sales Taxes and Charges Template", title=city, company=COMPANY, taxes=[line])
    site.insert_doc(
        "Tax Rule",
        tax_type="Sales",
        customer=customer,
        billing_city=city,
        sales_tax_template=template.name,
        company=COMPANY,
    )
    address_values = {
        "address_line1": "1 Road",
        "country": "United States",
        "links": [{"link_doctype": "Customer", "link_name": customer}],
    }
    site.insert_doc("Address", city="Portland", is_primary_address=1, **address_values)
    branch = site.insert_doc("Address", city=city, **address_values)
    (invoice,) = clerk.apply_steps(
        build_sale_step("HAMMER", 100, customer=customer, customer_address=branch.name)
    )
    assert (invoice.total_taxes_and_charges, city in invoice.address_display) == (57, True)


def test_input_is_normalized_in_preview_and_stored_document(clerk):
    lines = [{"item_code": " hammer", "qty": "4 500", "rate": "1,200.50"}]
    proposed = clerk.propose(
        build_create_step("sales order", customer=" acme  trading ", delivery_date="2 Jan 2099", items=lines)
    )
    (order,) = clerk.apply_proposal(proposed)
    (previewed,) = proposed["preview"]["documents"]
    assert (previewed["values"]["delivery_date"], previewed["items"][0]["qty"]) == ("2099-01-02", 4500)
    assert (order.customer, order.items[0].item_code, order.net_total) == ("Acme Trading", "HAMMER", 5402250)


@pytest.mark.parametrize(
    ("step", "code", "expected_text"),
    [
        (build_order_step(delivery_date="02/01/2099"), "ambiguous_value", "YYYY-MM-DD"),
        (build_order_step(qty="1.500"), "ambiguous_value", "1.5 or 1500"),
        (build_order_step(customer="Acme Trade"), "not_found", "Acme Trading"),
        (build_order_step("HAMER"), "not_found", "HAMMER"),
        (build_order_step("ITEM-0001-X"), "not_found", "Never invent"),
        (build_order_step(custmer="x"), "unknown_field", "customer"),
        (build_order_step(docstatus=1), "read_only", "submit"),
        (build_create_step("Sales Order", po_no="1"), "missing_fields", "customer, delivery_date, items"),
        (
            {"op": "update", "doctype": "Sales Order Item", "name": "x", "values": {"qty": 1}},
            "child_table",
            "`items` of Sales Order",
        ),
        (
            {"op": "update", "doctype": "Company", "name": COMPANY, "values": {"fax": "1"}},
            "read_only",
            "Desk",
        ),
        (
            {"op": "update", "doctype": "Item", "name": "HAMMER", "values": {"standard_rate": 30}},
            "read_only",
            "update its Item Price",
        ),
        (
            {
                "op": "update",
                "doctype": "Customer",
                "name": "Acme Trading",
                "values": {"email_id": "a@example.com"},
            },
            "read_only",
            "its Contact",
        ),
        (
            {"op": "update", "doctype": "Sales Order", "name": "x", "values": {"status": "Closed"}},
            "read_only",
            "`call`",
        ),
        (build_order_step(qty="10%"), "bad_value", "not a number"),
        ({"op": "submit", "doctype": "Customer", "name": "Acme Trading"}, "wrong_state", "never submitted"),
        ({"op": "delete", "doctype": "Customer", "name": "Acme Trading"}, "erpnext_refused", "isable"),
        (
            {"op": "call", "doctype": "Sales Order", "name": "x", "method": "frappe.delete_doc"},
            "off_surface",
            "update_order_items",
        ),
    ],
)
def test_invalid_step_is_refused_with_hint(clerk, step, code, expected_text):
    assert expected_text in json.dumps(clerk.assert_proposal_refused(code, step))


def test_percentage_accepts_percent_sign(clerk):
    (order,) = clerk.apply_steps(build_order_step(submit=False, additional_discount_percentage="12.5 %"))
    assert order.additional_discount_percentage == 12.5


def test_transfer_exceeding_stock_is_refused_and_changes_nothing(site, clerk):
    transfer_values = {
        "stock_entry_type": "Material Transfer",
        "from_warehouse": STORES,
        "to_warehouse": "Shop Floor - CH",
    }
    transfer = build_create_step(
        "Stock Entry", True, **transfer_values, items=[{"item_code": site.create_item(stock=10), "qty": 15}]
    )
    with site.assert_unchanged():
        assert "5" in clerk.assert_proposal_refused("erpnext_refused", transfer)["message"]


def test_preview_includes_erpnext_overrides_and_warnings(site, clerk):
    reference = generate_unique_name("PO")
    proposed = clerk.propose(build_sale_step("HAMMER", 1, grand_total=5, po_no=reference))
    assert proposed["preview"]["overridden"] == [
        {"step": 1, "field": "grand_total", "asked": 5, "stored": 20.52}
    ]
    with site.override_values(
        "Selling Settings", "Selling Settings", allow_against_multiple_purchase_orders=1
    ):
        clerk.apply_steps(build_order_step(po_no=reference))
        (warning,) = clerk.propose(build_order_step(qty=2, po_no=reference))["preview"]["warnings"]
    assert "already exists against Customer's Purchase Order" in warning


def test_update_patches_rows(site, clerk):
    lines = [{"item_code": code, "qty": 1} for code in ("HAMMER", "SAW", "TAPE")]
    (draft,) = clerk.apply_steps(build_order_step(items=lines, submit=False))
    first, second, _ = draft.items
    patches = [
        {"name": first.name, "qty": 3},
        {"name": second.name, "remove": True},
        {"item_code": "DRILL", "qty": 1},
    ]
    (order,) = clerk.apply_steps(build_step(draft, "update", values={"items": patches}))
    assert [(row.idx, row.item_code, row.qty) for row in order.items] == [
        (1, "HAMMER", 3),
        (2, "TAPE", 1),
        (3, "DRILL", 1),
    ]
    assert (order.net_total, order.docstatus) == (198, 0)
    assert clerk.apply_steps(build_step(order, "submit"))[0].docstatus == 1
    clerk.assert_proposal_refused(
        "erpnext_refused", build_step(order, "update", values={"customer": "Birch Builders"})
    )


def test_cancel_previews_unlinked_payment(site, clerk):
    (invoice,) = clerk.apply_steps(build_sale_step(po_no=generate_unique_name("PO")))
    payment = site.pay_invoice(invoice)
    proposed = clerk.propose(build_step(invoice, "cancel"))
    assert ("Payment Entry", payment.name) in [
        (document["doctype"], document["name"]) for document in proposed["preview"]["documents"]
    ]
    assert clerk.apply_proposal(proposed)[0].docstatus == 2
    assert site.get_doc("Payment Entry", payment.name).unallocated_amount == payment.paid_amount


def test_delete_previews_indirectly_deleted_documents(site, clerk):
    (customer,) = clerk.apply_steps(build_customer_step(mobile_no="+1 503 555 0100"))
    proposed = clerk.propose(build_step(customer, "delete"))
    assert [(document["doctype"], document["action"]) for document in proposed["preview"]["documents"]] == [
        ("Customer", "deleted"),
        ("Contact", "deleted"),
    ]
    clerk.apply_proposal(proposed)
    assert (
        site.count_records("Customer", name=customer.name)
        == site.count_records("Contact", name=customer.customer_primary_contact)
        == 0
    )


def test_attach_writes_file_only_on_apply(site, clerk):
    content, directory = (
        generate_unique_name("Zoë").encode() + b"\xff\x00",
        site.stack.site / "private" / "files",
    )
    existing_files = set(directory.iterdir())
    step = {"op": "attach", "doctype": "Customer", "name": {"step": 1}, "file_name": "../note.bin"}
    proposed = clerk.propose(
        build_customer_step(), step | {"content_base64": base64.b64encode(content).decode()}
    )
    assert set(directory.iterdir()) == existing_files
    (customer,) = clerk.apply_proposal(proposed)
    (stored,) = set(directory.iterdir()) - existing_files
    assert stored.read_bytes() == content
    file = frappe.db.get_value("File", {"attached_to_name": customer.name, "is_private": 1})
    (other,) = clerk.apply_steps(build_customer_step(), step | {"file": file, "file_name": None})
    assert frappe.get_doc("File", {"attached_to_name": other.name}).get_content(encodings=[]) == content


def test_method_key_closes_and_reopens_order(clerk):
    (order,) = clerk.apply_steps(build_order_step())
    for requested, stored in (("closed", "Closed"), ("Open", "To Deliver and Bill")):
        assert (
            clerk.apply_steps(
                build_step(order, "call", method="set_order_status", args={"status": requested})
            )[0].status
            == stored
        )
    clerk.assert_proposal_refused(
        "bad_value", build_step(order, "call", method="set_order_status", args={"status": "Completed"})
    )
    clerk.assert_proposal_refused(
        "unknown_field", build_step(order, "call", method="set_order_status", args={"force": 1})
    )


def test_todo_is_allocated_to_principal(clerk):
    (reminder,) = clerk.apply_steps(build_create_step("ToDo", description=generate_unique_name("Call back")))
    assert reminder.allocated_to == clerk.principal


def test_hundred_steps_apply_atomically(site, clerk):
    prefix = generate_unique_name("Branch")
    steps = [build_customer_step(f"{prefix} {number}") for number in range(98)] + [
        build_order_step(customer={"step": 98})
    ]
    with site.assert_unchanged():
        assert (
            "Step 100"
            in clerk.assert_proposal_refused("not_found", *steps, build_order_step("NO-SUCH"))["message"]
        )
    *_, order, invoice = clerk.apply_steps(
        *steps, build_make_step("Sales Invoice", {"doctype": "Sales Order", "name": {"step": 99}})
    )
    assert site.count_records("Customer", name=("like", f"{prefix}%")) == 98
    assert (invoice.customer, invoice.items[0].sales_order) == (f"{prefix} 97", order.name)


def test_journal_over_hundred_rows_posts_synchronously(site, clerk):
    rows = [{"account": "Office Rent - CH", "debit": 1}] * 120 + [
        {"account": "Accrued Expenses - CH", "credit": 120}
    ]
    (journal,) = clerk.apply_steps(
        add_stated_basis(build_create_step("Journal Entry", True, accounts=rows)), sign_off=True
    )
    debit_query = "SELECT SUM(debit) FROM `tabGL Entry` WHERE voucher_no = %s AND NOT is_cancelled"
    assert (journal.docstatus, site.run_sql(debit_query, journal.name)) == (1, ((120,),))
    clerk.apply_steps(build_step(journal, "cancel"))
    assert site.run_sql(debit_query, journal.name) == ((None,),)


def test_proposal_confirmed_next_day_keeps_posting_date(site):
    agent = site.create_agent()
    with site.override_values("System Settings", "System Settings", time_zone="Pacific/Pago_Pago"):
        proposed = agent.propose(build_sale_step(po_no=generate_unique_name("PO")))
    with site.override_values("System Settings", "System Settings", time_zone="Pacific/Kiritimati"):
        (invoice,) = agent.apply_proposal(proposed)
    assert str(invoice.posting_date) == proposed["preview"]["documents"][0]["values"]["posting_date"]


def test_apply_uses_previewed_exchange_rate(site, clerk):
    rate = site.insert_doc(
        "Currency Exchange", date=today(), from_currency="CHF", to_currency="USD", exchange_rate=1.25
    )
    proposed = clerk.propose(
        build_order_step(currency="CHF", items=[{"item_code": "SAW", "qty": 1, "rate": 80}])
    )
    site.update_doc("Currency Exchange", rate.name, exchange_rate=2)
    (order,) = clerk.apply_proposal(proposed, flags=["outlier"])
    assert (order.conversion_rate, order.base_net_total) == (1.25, 100)
