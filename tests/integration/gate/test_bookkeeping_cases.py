"""Ordinary bookkeeping raises no finding if it has evidence, and is held or rejected if not."""

import pytest
from frappe.utils import today

from sandbox.shop import COMPANY, STORES
from tests.support.entries import build_payment_step, upload_bill
from tests.support.harness import build_create_step, build_make_step, build_step, generate_unique_name

TAX = {"charge_type": "On Net Total", "account_head": "Sales Tax - CH", "description": "Tax"}
FREIGHT = {"charge_type": "Actual", "account_head": "Freight and Forwarding Charges - CH", "description": "F"}


@pytest.fixture(scope="module")
def service(site):
    return site.create_item(price=100, is_stock_item=0)


@pytest.fixture
def customer(site):
    return site.insert_doc("Customer", customer_name=generate_unique_name("Customer")).name


def get_findings(proposed):
    return [(f["check"], f["message"]) for f in proposed.get("findings", ()) if f["check"] != "history"]


def apply_without_findings(agent, *steps):
    proposed = agent.propose(*steps)
    assert get_findings(proposed) == []
    return agent.apply_proposal(proposed | {"findings": True}, flags=("figures",))


def build_evidence(site, supplier, text, **figures):
    file = upload_bill(site, supplier, f"{supplier}\n{text}", "txt")
    return {"evidence": [{"file": file.name, "figures": {"party": supplier, "date": today()} | figures}]}


def test_bill_with_discount_tax_and_freight_is_booked_and_paid(site, clerk, supplier, service):
    text = "Invoice 7731\n3 x 41.15 123.45\nDiscount 10% 12.35\nNet 111.10\nTax 8% 8.89\nShipping 9.95\nDue $129.94"
    values = {
        "supplier": supplier,
        "bill_no": "7731",
        "apply_discount_on": "Net Total",
        "discount_amount": 12.35,
    }
    values["items"] = [{"item_code": service, "qty": 3, "rate": 41.15}]
    values["taxes"] = [TAX | {"rate": 8}, FREIGHT | {"tax_amount": 9.95}]
    figures = {"number": "7731", "net": 111.10, "tax": 8.89, "total": 129.94, "lines": [{"net": 123.45}]}
    step = build_create_step("Purchase Invoice", True, **values) | build_evidence(
        site, supplier, text, **figures
    )
    (bill,) = apply_without_findings(clerk, step)
    (payment,) = apply_without_findings(clerk, build_payment_step(bill))
    assert (bill.outstanding_amount, payment.paid_amount) == (129.94, 129.94)


def test_partial_delivery_of_user_order_is_billed_and_paid(site, clerk, supplier):
    item = site.create_item()
    items = [{"item_code": item, "qty": 40, "rate": 6.35}]
    order = site.insert_doc(
        "Purchase Order", True, supplier=supplier, schedule_date=today(), taxes=[], items=items
    )
    (receipt,) = apply_without_findings(
        clerk, build_make_step("Purchase Receipt", order, items=[{"item_code": item, "qty": 25}])
    )
    (bill,) = apply_without_findings(clerk, build_make_step("Purchase Invoice", receipt, bill_no="P-1"))
    (payment,) = apply_without_findings(clerk, build_payment_step(bill))
    assert payment.paid_amount == 158.75


def test_remainder_of_bill_is_paid_after_debit_note(site, clerk, supplier, service):
    items = [{"item_code": service, "qty": 4, "rate": 80}]
    bill = site.insert_doc("Purchase Invoice", True, supplier=supplier, taxes=[], items=items)
    returned = [{"item_code": service, "qty": 1}]
    apply_without_findings(
        clerk, build_make_step("Purchase Invoice", bill, items=returned, update_outstanding_for_self=0)
    )
    (payment,) = apply_without_findings(clerk, build_payment_step(bill))
    assert payment.paid_amount == 240


def test_draft_payment_of_user_bill_is_edited_and_submitted(site, clerk, supplier, service):
    items = [{"item_code": service, "qty": 1, "rate": 412.37}]
    bill = site.insert_doc("Purchase Invoice", True, supplier=supplier, taxes=[], items=items)
    (draft,) = apply_without_findings(clerk, build_payment_step(bill) | {"submit": False})
    (payment,) = apply_without_findings(
        clerk, build_step(draft, "update", values={"reference_no": "881"}, submit=True)
    )
    assert (payment.docstatus, payment.paid_amount) == (1, 412.37)


def test_trade_discount_and_stock_transfer_raise_no_finding(site, clerk, customer):
    item = site.create_item(price=50, stock=200, cost=30)
    items = [{"item_code": item, "qty": 60, "discount_percentage": 25}]
    step = build_create_step("Sales Invoice", True, customer=customer, update_stock=1, taxes=[], items=items)
    assert apply_without_findings(clerk, step)[0].grand_total == 2250
    target = site.insert_doc("Warehouse", warehouse_name=generate_unique_name("Van"), company=COMPANY).name
    rows = [{"item_code": item, "qty": 100, "s_warehouse": STORES, "t_warehouse": target}]
    apply_without_findings(
        clerk, build_create_step("Stock Entry", True, stock_entry_type="Material Transfer", items=rows)
    )
    assert site.get_stock_qty(item, target) == 100


def test_refund_is_held_if_only_agent_recorded_payment(site, clerk, customer, service):
    items = [{"item_code": service, "qty": 9}]
    invoice = site.insert_doc("Sales Invoice", True, customer=customer, taxes=[], items=items)
    clerk.apply_steps(build_payment_step(invoice))
    (note,) = clerk.apply_steps(build_make_step("Sales Invoice", invoice))
    assert [check for check, _ in get_findings(clerk.propose(build_payment_step(note)))] == ["payout"]


def test_truncated_invoice_number_is_rejected(site, clerk, supplier, service):
    items = [{"item_code": service, "qty": 1, "rate": 64}]
    step = build_create_step(
        "Purchase Invoice", True, supplier=supplier, bill_no="V-3", taxes=[], items=items
    )
    evidence = build_evidence(site, supplier, "Invoice V-31 Total 64.00", number="V-3", total=64)
    assert "number V-3" in clerk.assert_proposal_refused("gate_rejected", step | evidence)["message"]
