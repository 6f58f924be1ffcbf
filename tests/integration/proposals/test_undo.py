"""Tests that undo registers the reversing write, which needs a separate confirmation."""

import frappe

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


def apply_write(agent, *steps, flags=()):
    proposed = agent.propose(*steps)
    return proposed["registration"], *agent.apply_proposal(proposed, sign_off=True, flags=flags)


def undo_write(agent, registration):
    with agent.site.assert_unchanged():
        reversal = agent.call("propose_write", undo=registration)
    assert agent.site.get_status(reversal["registration"]) == "Pending"
    return agent.apply_proposal(reversal)


def test_undo_deletes_new_drafts_and_masters(site, clerk):
    name, customer, order = apply_write(
        clerk, build_customer_step(), build_order_step(customer={"step": 1}, submit=False)
    )
    undo_write(clerk, name)
    assert (
        site.count_records("Customer", name=customer.name)
        == site.count_records("Sales Order", name=order.name)
        == 0
    )
    assert "deleted" in clerk.assert_refused("no_undo", "propose_write", undo=name)["message"]


def test_desk_undo_cancels_submitted_invoice(site, clerk):
    item = site.create_item(stock=5)
    name, customer, invoice = apply_write(
        clerk, build_customer_step(), build_sale_step(item, 2, customer={"step": 1}, update_stock=1)
    )
    (cancelled,) = clerk.apply_proposal(clerk.desk.call_api("undo", name))
    assert (cancelled.name, cancelled.docstatus, site.get_stock_qty(item)) == (invoice.name, 2, 5)
    assert site.count_records("Customer", name=customer.name) == 1


def test_undo_reverses_journal_entry(site, clerk):
    rows = [{"account": "Office Rent - CH", "debit": 70}, {"account": "Accrued Expenses - CH", "credit": 70}]
    name, journal = apply_write(
        clerk,
        add_stated_basis(
            build_create_step("Journal Entry", True, accounts=rows, user_remark=generate_unique_name("Rent"))
        ),
    )
    (reversal,) = undo_write(clerk, name)
    assert (reversal.reversal_of, reversal.docstatus, reversal.accounts[0].credit) == (journal.name, 1, 70)
    assert site.get_audit_row(clerk.call("propose_write", undo=name)["receipt"]).verdict == "rejected"


def test_undo_restores_values_and_rows(clerk):
    rows = [{"item_code": "SAW", "qty": 1, "rate": 20}, {"item_code": "TAPE", "qty": 2, "rate": 11}]
    (draft,) = clerk.apply_steps(build_order_step(items=rows, submit=False))
    patches = [{"idx": 1, "qty": 7, "rate": 5}, {"idx": 2, "remove": True}, {"item_code": "DRILL", "qty": 1}]
    name, _ = apply_write(
        clerk,
        build_step(
            draft, "update", values={"items": patches, "po_no": generate_unique_name("PO"), "terms": "New"}
        ),
        flags=["outlier"],
    )
    (order,) = undo_write(clerk, name)
    assert [(row.item_code, row.qty, row.rate) for row in order.items] == [("SAW", 1, 20), ("TAPE", 2, 11)]
    assert (order.po_no, order.terms or None, order.grand_total) == (draft.po_no, None, draft.grand_total)


def test_undo_restores_submitted_order_rows(clerk):
    (order,) = clerk.apply_steps(build_order_step("SAW", 2))
    patches = [{"name": order.items[0].name, "qty": 5}, {"item_code": "TAPE", "qty": 1}]
    name, _ = apply_write(
        clerk, build_step(order, "call", method="update_order_items", args={"items": patches})
    )
    (restored,) = undo_write(clerk, name)
    assert ([row.qty for row in restored.items], restored.grand_total) == ([2], order.grand_total)


def test_undo_is_refused_after_later_change_to_same_field(site, clerk):
    (customer,) = clerk.apply_steps(build_customer_step())
    name, _ = apply_write(clerk, build_step(customer, "update", values={"website": "a.example.com"}))
    site.update_doc("Customer", customer.name, website="b.example.com")
    assert "changed since" in clerk.assert_refused("no_undo", "propose_write", undo=name)["message"]


def test_undo_of_cancellation_is_refused_with_reason(clerk):
    (order,) = clerk.apply_steps(build_order_step())
    name, _ = apply_write(clerk, build_step(order, "cancel"))
    assert "Amend" in clerk.assert_refused("no_undo", "propose_write", undo=name)["message"]


def test_undo_is_refused_when_draft_was_edited_or_replaced(site, clerk):
    name, order = apply_write(clerk, build_order_step(submit=False))
    site.update_doc("Sales Order", order.name, terms="Agreed on the phone")
    assert "changed since" in clerk.assert_refused("no_undo", "propose_write", undo=name)["message"]
    with site.run_as_admin():
        frappe.delete_doc("Sales Order", order.name)
    assert site.insert_doc("Sales Order", **build_order_step()["values"]).name == order.name
    assert "deleted" in clerk.assert_refused("no_undo", "propose_write", undo=name)["message"]


def test_undo_restores_derived_row_values_despite_no_op_step(site, clerk):
    dates = ["2099-01-01", "2099-02-01", "2099-03-01"]
    rows = [{"item_code": "SAW", "qty": 1, "delivery_date": date} for date in dates]
    draft, customer = (
        site.insert_doc("Sales Order", **build_order_step(items=rows)["values"]),
        site.get_doc("Customer", "Acme Trading"),
    )
    name, *_ = apply_write(
        clerk,
        build_step(customer, "update", values={"customer_group": customer.customer_group}),
        build_step(draft, "update", values={"delivery_date": dates[1]}),
    )
    assert [str(row.delivery_date) for row in undo_write(clerk, name)[0].items] == dates


def test_undo_is_refused_when_row_link_cannot_be_restored(site, clerk):
    rows = [{"item_code": item, "qty": 1} for item in ("SAW", "TAPE")]
    quotation = site.insert_doc("Quotation", True, party_name="Acme Trading", items=rows)
    (order,) = clerk.apply_steps(build_make_step("Sales Order", quotation, delivery_date="2099-01-01"))
    patches = [{"idx": 2, "remove": True}]
    name, _ = apply_write(
        clerk, build_step(order, "call", method="update_order_items", args={"items": patches})
    )
    assert "Quotation" in clerk.assert_refused("no_undo", "propose_write", undo=name)["message"]
