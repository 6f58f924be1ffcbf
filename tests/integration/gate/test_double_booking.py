"""The gate detects evidence that is claimed twice, and entries that exceed their evidence."""

import pytest
from frappe.utils import today

from erp_wall.selftest.gate import bill_files
from sandbox.shop import BANK, COMPANY, STORES
from tests.support.entries import (
    ACCRUED,
    RENT,
    build_journal_step,
    create_bank_line,
    create_supplier,
    upload_bill,
)
from tests.support.harness import build_create_step, build_make_step, build_step, generate_unique_name

CREDITORS, FREIGHT = "Creditors - CH", "Freight and Forwarding Charges - CH"


@pytest.fixture(scope="module")
def supplier(site):
    return create_supplier(site)


@pytest.fixture(scope="module")
def items(site):
    return [{"item_code": site.create_item(is_stock_item=0), "qty": 1, "rate": 100}]


def get_outcomes(proposed, check):
    return [finding["outcome"] for finding in proposed.get("findings", ()) if finding["check"] == check]


def insert_journal(site, amount, credit):
    rows = [
        {"account": RENT, "debit_in_account_currency": amount},
        {"account": credit, "credit_in_account_currency": amount},
    ]
    return site.insert_doc("Journal Entry", True, posting_date=today(), accounts=rows)


def test_undo_releases_bank_line_and_is_final_after_reuse(site, clerk):
    line = create_bank_line(site, withdrawal=83.17)
    proposed = clerk.propose(build_journal_step(83.17, line))
    clerk.apply_proposal(proposed)
    (reversal,) = clerk.apply_proposal(clerk.call("propose_write", undo=proposed["registration"]))
    assert site.get_doc(*line.values()).status == "Unreconciled"
    second_proposal = clerk.propose(build_journal_step(83.17, line))
    assert get_outcomes(second_proposal, "duplicate") == []
    (right,) = clerk.apply_proposal(second_proposal)
    assert [row.payment_entry for row in site.get_doc(*line.values()).payment_entries] == [right.name]
    for step in (build_step(reversal, "cancel"), build_make_step("Journal Entry", reversal)):
        assert (
            f"{right.name} has used since" in clerk.assert_proposal_refused("gate_rejected", step)["message"]
        )


def test_bounced_payment_keeps_its_own_bank_line(site, clerk):
    paid, returned = create_bank_line(site, withdrawal=84.17), create_bank_line(site, deposit=84.17)
    (entry,) = clerk.apply_steps(build_journal_step(84.17, paid))
    clerk.apply_steps(build_make_step("Journal Entry", entry) | {"evidence": [returned]})
    assert [site.get_doc(*line.values()).status for line in (paid, returned)] == ["Reconciled"] * 2


def test_doubly_reversed_journal_keeps_claim_on_scan(site, clerk, supplier):
    file = upload_bill(site, supplier, bill_files.build_photo([generate_unique_name("Receipt")]), "png")
    record = site.insert_doc("Source Document", file=file.file_url, company=COMPANY, date=today(), total=80)
    citation = {"doctype": record.doctype, "name": record.name}
    (entry,) = clerk.apply_steps(build_journal_step(80, citation, credit=ACCRUED))
    (reversal,) = clerk.apply_steps(build_make_step("Journal Entry", entry))
    clerk.apply_steps(build_make_step("Journal Entry", reversal))
    assert (
        "already booked"
        in clerk.assert_proposal_refused("gate_rejected", build_journal_step(80, citation, credit=ACCRUED))[
            "message"
        ]
    )


def test_draft_reversal_blocks_second_reversal(site, clerk):
    reverse = build_make_step("Journal Entry", insert_journal(site, 19, ACCRUED))
    (draft,) = clerk.apply_steps(reverse | {"submit": False})
    assert "already booked" in clerk.assert_proposal_refused("gate_rejected", reverse)["message"]
    assert clerk.apply_steps(build_step(draft, "submit"))[0].docstatus == 1


def test_bank_line_equal_to_unmatched_voucher_is_flagged(site, clerk):
    journal = insert_journal(site, 85.17, BANK)
    proposed = clerk.propose(build_journal_step(85.17, create_bank_line(site, withdrawal=85.17)))
    assert get_outcomes(proposed, "duplicate") == ["flag"]
    assert journal.name in proposed["findings"][0]["message"]
    clerk.apply_steps(build_journal_step(86.17, create_bank_line(site, withdrawal=86.17)))
    assert (
        get_outcomes(
            clerk.propose(build_journal_step(86.17, create_bank_line(site, withdrawal=86.17))), "duplicate"
        )
        == []
    )


def test_reference_covers_only_outstanding_amount(site, clerk, supplier, items):
    bill = site.insert_doc("Purchase Invoice", True, supplier=supplier, items=items, taxes=[])
    payable_row = {"account": CREDITORS, "party_type": "Supplier", "party": supplier}

    def get_settlement_outcomes(source, row, other):
        reference = {"reference_type": source.doctype, "reference_name": source.name}
        return get_outcomes(
            clerk.propose(build_create_step("Journal Entry", True, accounts=[row | reference, other])),
            "source",
        )

    assert get_settlement_outcomes(bill, payable_row | {"debit": 60}, {"account": BANK, "credit": 60}) == []
    assert get_settlement_outcomes(
        bill, payable_row | {"credit": 5400}, {"account": RENT, "debit": 5400}
    ) == ["hold"]
    accrual = insert_journal(site, 45, ACCRUED)
    assert (
        get_settlement_outcomes(accrual, {"account": ACCRUED, "debit": 45}, {"account": BANK, "credit": 45})
        == []
    )
    note = site.insert_doc(
        "Purchase Invoice", True, supplier=supplier, is_return=1, items=[items[0] | {"qty": -1}], taxes=[]
    )
    assert get_settlement_outcomes(note, payable_row | {"credit": 100}, {"account": BANK, "debit": 100}) == []
    assert get_settlement_outcomes(
        note, payable_row | {"credit": 1000}, {"account": BANK, "debit": 1000}
    ) == ["hold"]


def test_rate_far_from_listed_rate_is_flagged(site, clerk, items):
    site.insert_doc(
        "Currency Exchange", date=today(), from_currency="NZD", to_currency="USD", exchange_rate=0.6
    )
    payable = {"company": COMPANY, "parent_account": "Accounts Payable - CH", "account_type": "Payable"}
    account = site.insert_doc(
        "Account", account_name=generate_unique_name("Creditors"), account_currency="NZD", **payable
    )
    values = {"supplier": create_supplier(site), "items": items, "currency": "NZD", "credit_to": account.name}
    for rate, expected in ((0.62, []), (0.06, ["flag"])):
        step = build_create_step("Purchase Invoice", True, conversion_rate=rate, **values)
        assert (
            get_outcomes(clerk.propose(step | {"evidence": [{"basis": "Agreed"}]}), "exchange_rate")
            == expected
        )


def test_bill_allocates_advance(site, clerk, items):
    order = site.insert_doc(
        "Purchase Order", True, supplier=create_supplier(site), schedule_date=today(), items=items
    )
    clerk.apply_steps(build_make_step("Payment Entry", order, paid_amount=30, reference_no="A"))
    (bill,) = clerk.apply_steps(
        build_make_step("Purchase Invoice", order, bill_no="A-1", allocate_advances_automatically=1)
    )
    assert (bill.total_advance, bill.outstanding_amount) == (30, bill.grand_total - 30)


def test_landed_cost_needs_permitted_account_and_carrier_bill(site, clerk, items):
    goods = [{"item_code": site.create_item(), "qty": 2, "rate": 10}]
    receipt = site.insert_doc("Purchase Receipt", True, supplier=create_supplier(site), items=goods)
    carriage = [items[0] | {"expense_account": FREIGHT}]
    bill = site.insert_doc("Purchase Invoice", True, supplier=create_supplier(site), items=carriage, taxes=[])
    bill_reference = {"vendor_invoices": [{"vendor_invoice": bill.name}]}

    def build_landed_cost_step(amount, account=FREIGHT, **values):
        taxes = [{"description": "Freight", "amount": amount, "expense_account": account}]
        return build_make_step("Landed Cost Voucher", receipt, taxes=taxes, **values)

    for step in (
        build_landed_cost_step(100, BANK),
        build_landed_cost_step(100, "Sales - CH") | {"submit": False},
    ):
        assert clerk.assert_proposal_refused("gate_rejected", step)["checks"] == ["policy"]
    for step in (
        build_landed_cost_step(100) | {"submit": False},
        build_landed_cost_step(1000, **bill_reference),
        build_landed_cost_step(100, RENT, **bill_reference),
    ):
        assert get_outcomes(clerk.propose(step), "evidence") == ["hold"]
    clerk.apply_steps(build_landed_cost_step(100, **bill_reference))
    assert (
        site.count_records("GL Entry", voucher_no=receipt.name, account=FREIGHT, credit=100, is_cancelled=0)
        == 1
    )
    assert site.get_doc("Purchase Invoice", bill.name).claimed_landed_cost_amount == 100
    assert get_outcomes(clerk.propose(build_landed_cost_step(90, **bill_reference)), "evidence") == ["hold"]


def test_default_income_account_is_exempt_only_on_sale(site, clerk):
    row = {"item_code": site.create_item(), "qty": 1, "basic_rate": 4, "t_warehouse": STORES}
    values = {"stock_entry_type": "Material Receipt", "items": [row | {"expense_account": "Sales - CH"}]}
    assert clerk.assert_proposal_refused("gate_rejected", build_create_step("Stock Entry", True, **values))[
        "checks"
    ] == ["policy"]
