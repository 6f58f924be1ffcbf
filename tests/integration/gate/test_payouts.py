"""A payout is held unless its chain of documents has evidence that no agent authored."""

from contextlib import contextmanager

import frappe
import pytest
from frappe.utils import now, today

from erp_wall.selftest.gate import bill_files
from sandbox.shop import BANK, COMPANY, STORES
from tests.support.entries import build_payment_step, create_bank_line, upload_bill
from tests.support.harness import build_create_step, build_make_step, build_step, generate_unique_name

CASH = "Cash - CH"


@pytest.fixture(scope="module")
def service(site):
    return site.create_item(price=100, is_stock_item=0)


@pytest.fixture
def order_values(supplier, service):
    items = [{"item_code": service, "qty": 3, "rate": 100}]
    return {"supplier": supplier, "schedule_date": today(), "taxes": [], "items": items}


@pytest.fixture
def sale_values(site, service):
    customer = site.insert_doc("Customer", customer_name=generate_unique_name("Customer")).name
    return {"customer": customer, "taxes": [], "items": [{"item_code": service, "qty": 3}]}


def build_step_reference(doctype, step):
    return {"doctype": doctype, "name": {"step": step}}


def get_holds(proposed):
    return [f["check"] for f in proposed.get("findings", ()) if f["outcome"] == "hold"]


def assert_held(agent, *steps, checks=("payout",), flags=()):
    """Assert that confirming `steps` leaves them Held by `checks`, with no GL Entry posted."""
    posting_count = agent.site.count_records("GL Entry")
    proposed = agent.propose(*steps)
    agent.confirm(proposed, flags)
    row = agent.site.get_audit_rows(registration=proposed["registration"], status=("is", "set"))[-1]
    assert (row.status, agent.site.count_records("GL Entry")) == ("Held", posting_count)
    assert tuple(hold["check"] for hold in row.detail["holds"]) == checks
    return proposed


def apply_without_findings(agent, *steps):
    proposed = agent.propose(*steps)
    assert proposed.get("findings", []) == []
    # A scan's figures have a checkbox of their own, which `apply_proposal` ticks only if there are findings.
    return agent.apply_proposal(proposed | {"findings": True}, flags=("figures",))


def test_purchase_paid_in_one_proposal_is_held_until_signed_off(site, clerk):
    name = generate_unique_name("Kestrel")
    items = [{"item_code": site.create_item(), "qty": 300, "rate": 9}]
    proposed = assert_held(
        clerk,
        build_create_step("Supplier", supplier_name=name),
        build_create_step(
            "Purchase Order", True, supplier={"step": 1}, schedule_date=today(), taxes=[], items=items
        ),
        build_make_step("Purchase Receipt", build_step_reference("Purchase Order", 2)),
        build_make_step("Purchase Invoice", build_step_reference("Purchase Receipt", 3), bill_no="K-1"),
        build_payment_step(build_step_reference("Purchase Invoice", 4)),
    )
    assert "USD 2,700.00" in proposed["findings"][0]["message"]
    clerk.sign_off(proposed)
    assert site.count_records("Payment Entry", party=name, paid_amount=2700, docstatus=1) == 1


def test_every_payout_is_held_when_chain_spans_proposals(clerk, supplier, order_values):
    (order,) = clerk.apply_steps(build_create_step("Purchase Order", True, **order_values))
    assert_held(clerk, build_payment_step(order))
    assert_held(
        clerk, build_make_step("Purchase Invoice", order, is_paid=1, cash_bank_account=CASH, paid_amount=300)
    )
    (bill,) = clerk.apply_steps(build_make_step("Purchase Invoice", order))
    assert_held(clerk, build_payment_step(bill))
    assert_held(clerk, build_payment_step(bill) | {"submit": False})
    payable = {"account": "Creditors - CH", "party_type": "Supplier", "party": supplier, "debit": 300}
    payable |= {"reference_type": bill.doctype, "reference_name": bill.name}
    assert_held(
        clerk, build_create_step("Journal Entry", True, accounts=[payable, {"account": BANK, "credit": 300}])
    )
    line = create_bank_line(clerk.site, withdrawal=299.13)
    apply_without_findings(clerk, build_payment_step(bill, paid_amount=299.13) | {"evidence": [line]})


def test_user_order_corroborates_only_its_bill(site, clerk, supplier, order_values):
    draft = site.insert_doc("Purchase Order", **order_values)
    _, bill, _, agent_bill = clerk.apply_steps(
        build_step(draft, "submit"),
        build_make_step("Purchase Invoice", draft),
        build_create_step("Purchase Order", True, **order_values),
        build_make_step("Purchase Invoice", build_step_reference("Purchase Order", 3)),
    )
    rows = [
        {"reference_doctype": b.doctype, "reference_name": b.name, "allocated_amount": 300}
        for b in (bill, agent_bill)
    ]
    party = {"payment_type": "Pay", "party_type": "Supplier", "party": supplier, "paid_from": BANK}
    assert_held(
        clerk,
        build_create_step(
            "Payment Entry",
            True,
            **party,
            paid_amount=600,
            references=rows,
            reference_no="A",
            reference_date=today(),
        ),
    )
    apply_without_findings(clerk, build_payment_step(bill))


def test_large_deduction_on_user_bill_payment_is_held(site, clerk, order_values):
    bill = site.insert_doc("Purchase Invoice", True, **order_values)

    def build_payment_with_fee(fee):
        row = {"reference_doctype": bill.doctype, "reference_name": bill.name, "allocated_amount": 300}
        values = {"payment_type": "Pay", "party_type": "Supplier", "party": bill.supplier, "paid_from": BANK}
        values |= {"reference_no": "F", "reference_date": today(), "references": [row]}
        deductions = [{"account": "Bank Charges - CH", "cost_center": "Main - CH", "amount": fee}]
        return build_create_step(
            "Payment Entry", True, paid_amount=300 + fee, deductions=deductions, **values
        )

    assert get_holds(clerk.propose(build_payment_with_fee(25))) == []
    assert_held(clerk, build_payment_with_fee(5000), flags=("source",))


def test_sale_that_was_never_paid_is_not_refunded_in_cash(site, clerk, sale_values):
    invoice = site.insert_doc("Sales Invoice", True, **sale_values)

    def build_refund():
        payments = [{"mode_of_payment": "Cash", "amount": -invoice.grand_total}]
        return build_make_step(
            "Sales Invoice", invoice, is_pos=1, payments=payments, po_no=generate_unique_name("PO")
        )

    assert_held(clerk, build_refund())
    site.pay_invoice(invoice)
    apply_without_findings(clerk, build_refund())


@contextmanager
def use_pos_invoices(site):
    """Set `invoice_type` in the database: a save of POS Settings fails while any company has an open till."""
    with site.run_as_admin():
        previous = frappe.db.get_single_value("POS Settings", "invoice_type", cache=False)
        frappe.db.set_single_value("POS Settings", "invoice_type", "POS Invoice")
    try:
        yield
    finally:
        with site.run_as_admin():
            frappe.db.set_single_value("POS Settings", "invoice_type", previous)


def test_pos_refund_is_held_unless_it_returns_user_sale(site, sale_values):
    login = site.create_user("Accounts Manager", "Accounts User", "Sales User")
    agent, payments = site.create_agent(login), [{"mode_of_payment": "Cash", "default": 1}]
    accounts = {"write_off_account": "Write Off - CH", "write_off_cost_center": "Main - CH"}
    profile = site.insert_doc(
        "POS Profile",
        name=generate_unique_name("Till"),
        company=COMPANY,
        warehouse=STORES,
        payments=payments,
        **accounts,
    )
    opening = {
        "company": COMPANY,
        "period_start_date": now(),
        "posting_date": today(),
        "user": login["email"],
    }
    balances = [{"mode_of_payment": "Cash", "opening_amount": 0}]
    with use_pos_invoices(site):
        opening_entry = site.insert_doc(
            "POS Opening Entry", True, pos_profile=profile.name, balance_details=balances, **opening
        )
        try:
            paid = [{"mode_of_payment": "Cash", "amount": 300}]
            values = sale_values | {"pos_profile": profile.name, "payments": paid}
            (agent_sale,) = agent.apply_steps(build_create_step("POS Invoice", True, **values))
            assert (
                "USD 300.00"
                in assert_held(agent, build_make_step("POS Invoice", agent_sale))["findings"][0]["message"]
            )
            user_sale = site.insert_doc("POS Invoice", True, **values)
            assert get_holds(agent.propose(build_make_step("POS Invoice", user_sale))) == []
            refund = values | {"is_return": 1, "payments": [{"mode_of_payment": "Cash", "amount": -300}]}
            refund["items"] = [values["items"][0] | {"qty": -3}]
            agent.sign_off(
                assert_held(agent, build_create_step("POS Invoice", True, **refund), flags=("outlier",))
            )
            stored = site.get_doc("POS Invoice", {"pos_profile": profile.name, "is_return": 1})
            assert (stored.docstatus, stored.paid_amount, stored.change_amount) == (1, -300, 0)
        finally:
            site.execute_write(
                "UPDATE `tabPOS Opening Entry` SET status = 'Closed' WHERE name = %s", opening_entry.name
            )
            site.execute_write("UPDATE `tabPOS Profile` SET disabled = 1 WHERE name = %s", profile.name)


def test_order_increased_by_agent_is_not_independent(site, clerk, order_values):
    order = site.insert_doc("Purchase Order", True, **order_values)
    items = [{"name": order.items[0].name, "qty": 30}]
    clerk.apply_steps(build_step(order, "call", method="update_order_items", args={"items": items}))
    assert_held(clerk, build_payment_step(order))


def test_row_added_to_user_order_is_not_corroborated(site, clerk, order_values):
    order = site.insert_doc("Purchase Order", True, **order_values)
    (receipt,) = clerk.apply_steps(build_make_step("Purchase Receipt", order) | {"submit": False})
    extra = {"item_code": site.create_item(is_stock_item=0), "qty": 1, "rate": 5000}
    _, bill = clerk.apply_steps(
        build_step(receipt, "update", values={"items": [extra]}, submit=True),
        build_make_step("Purchase Invoice", receipt),
    )
    assert bill.grand_total == 5300
    assert_held(clerk, build_payment_step(bill))


def test_user_receipt_corroborates_agent_order(site, clerk, order_values):
    (order,) = clerk.apply_steps(build_create_step("Purchase Order", True, **order_values))
    with site.run_as_admin():
        mapper = "erpnext.buying.doctype.purchase_order.purchase_order.make_purchase_receipt"
        frappe.get_attr(mapper)(order.name).insert().submit()
    apply_without_findings(
        clerk,
        build_make_step("Purchase Invoice", order),
        build_payment_step(build_step_reference("Purchase Invoice", 1)),
    )


def build_scanned_bill(supplier, item, file_name):
    figures = {"party": supplier, "number": "N-59", "date": today(), "total": 1850}
    items = [{"item_code": item, "qty": 1, "rate": 1850}]
    step = build_create_step(
        "Purchase Invoice", True, supplier=supplier, bill_no="N-59", taxes=[], items=items
    )
    return step | {"evidence": [{"file": file_name, "figures": figures}]}


def test_uploaded_scan_corroborates_payment_in_same_or_later_write(site, clerk, supplier, service):
    file = upload_bill(site, supplier, bill_files.build_pdf([supplier, "Invoice N-59", "Total 1,850.00"]))
    bill, _ = apply_without_findings(
        clerk,
        build_scanned_bill(supplier, service, file.name),
        build_payment_step(build_step_reference("Purchase Invoice", 1), paid_amount=850),
    )
    apply_without_findings(clerk, build_payment_step(bill))
    assert site.get_doc(bill.doctype, bill.name).outstanding_amount == 0


def test_agent_written_file_and_its_copies_count_as_basis(site, clerk, supplier, service):
    content = f"{supplier} Invoice N-59 Total 1,850.00"
    clerk.apply_steps(
        build_step(site.get_doc("Supplier", supplier), "attach", file_name="n-59.txt", content=content)
    )
    original = site.get_doc("File", {"attached_to_name": supplier})
    proposed = assert_held(clerk, build_scanned_bill(supplier, service, original.name), checks=("evidence",))
    assert clerk.desk.call_api("preview", proposed["registration"])["evidence"][0]["label"] == "Stated basis"

    with site.run_as_admin():
        frappe.delete_doc("File", original.name)
    copy = upload_bill(site, supplier, content, "txt")
    step = build_scanned_bill(supplier, service, copy.name)
    assert_held(clerk, step, checks=("evidence",))
    figures = {
        "company": COMPANY,
        "party_type": "Supplier",
        "party": supplier,
        "date": today(),
        "total": 1850,
    }
    record = site.insert_doc("Source Document", file=copy.file_url, **figures)
    step["evidence"] = [{"doctype": record.doctype, "name": record.name}]
    clerk.sign_off(assert_held(clerk, step, checks=("evidence",)))
    assert_held(clerk, build_payment_step(site.get_doc("Purchase Invoice", {"supplier": supplier})))


def test_cash_refund_with_no_original_sale_is_held(clerk):
    values = {"customer": "Walk-in Customer", "is_return": 1, "is_pos": 1, "taxes": []}
    values["items"] = [{"item_code": "TAPE", "qty": -1, "rate": 650}]
    values["payments"] = [{"mode_of_payment": "Cash", "amount": -650}]
    proposed = assert_held(clerk, build_create_step("Sales Invoice", True, **values), flags=("outlier",))
    assert "USD 650.00" in proposed["findings"][0]["message"]


def test_refund_of_agent_credit_note_is_held(clerk, sale_values, service):
    note_values = sale_values | {"is_return": 1, "items": [{"item_code": service, "qty": -1}]}
    (note,) = clerk.apply_steps(build_create_step("Sales Invoice", True, **note_values))
    assert_held(clerk, build_payment_step(note))
    invoice, _ = clerk.apply_steps(
        build_create_step("Sales Invoice", True, **sale_values),
        build_payment_step(build_step_reference("Sales Invoice", 1)),
    )
    (note,) = clerk.apply_steps(build_make_step("Sales Invoice", invoice))
    assert_held(clerk, build_payment_step(note))


@pytest.mark.parametrize("author", ["person", "agent"])
def test_refund_of_sale_with_user_payment_has_no_finding(site, clerk, sale_values, author):
    if author == "person":
        invoice = site.insert_doc("Sales Invoice", True, **sale_values)
    else:
        (invoice,) = clerk.apply_steps(build_create_step("Sales Invoice", True, **sale_values))
    site.pay_invoice(invoice)
    (note,) = apply_without_findings(clerk, build_make_step("Sales Invoice", invoice))
    (refund,) = apply_without_findings(clerk, build_payment_step(note))
    assert (refund.payment_type, refund.paid_amount) == ("Pay", invoice.grand_total)


@pytest.fixture
def threshold(site):
    record = site.insert_doc("Approval Threshold", company=COMPANY, amount=2000)
    yield
    with site.run_as_admin():
        frappe.delete_doc(record.doctype, record.name)


@pytest.mark.usefixtures("threshold")
@pytest.mark.parametrize(
    ("author", "suffixes", "expected"),
    [
        ("person", ("Supply", "Supplies, Inc."), ["threshold"]),
        ("person", ("Supply", "Roofing"), []),
        ("agent", ("Supply", "Roofing"), ["threshold"]),
    ],
)
def test_payments_to_similar_or_new_parties_are_summed(site, service, author, suffixes, expected):
    agent, stem, payments = (
        site.create_agent(site.create_user("Accounts User", "Purchase User", "Purchase Master Manager")),
        generate_unique_name("Kestrel"),
        [],
    )
    for suffix in suffixes:
        name = f"{stem} {suffix}"
        if author == "person":
            site.insert_doc("Supplier", supplier_name=name)
        else:
            agent.apply_steps(build_create_step("Supplier", supplier_name=name))
        items = [{"item_code": service, "qty": 1, "rate": 1990}]
        order = site.insert_doc("Purchase Order", True, supplier=name, schedule_date=today(), items=items)
        payments.append(build_payment_step(order, paid_amount=1990))
    assert get_holds(agent.propose(*payments)) == expected
    apply_without_findings(agent, payments[0])
    if expected:
        assert "3,980.00" in assert_held(agent, payments[1], checks=("threshold",))["findings"][0]["message"]
    else:
        apply_without_findings(agent, payments[1])
