from datetime import date

import pytest

from erp_wall.gate.domain.account_roles import Account
from erp_wall.gate.domain.context import IN, OUT, DuplicateBill, EvidenceSource, SourceLine
from erp_wall.gate.domain.entries import Posting
from tests.support.gate_contexts import (
    DAY,
    SUPPLIER,
    build_bank_line,
    build_context,
    build_journal,
    build_rent_journal,
    get_messages,
    run_selected_checks,
    to_decimal,
)

ORDER_LINK = {"purchase_order": "PO-1", "po_detail": "line"}


def build_scan(**attributes):
    defaults = {"party": SUPPLIER, "date": DAY, "currency": "USD", "direction": OUT, "number": "INV-7"}
    return EvidenceSource(
        "scan",
        "Source Document",
        "SD-1",
        **defaults | {"total": to_decimal(110), "net": to_decimal(100), "tax": to_decimal(10)} | attributes,
    )


def build_order(consumed_qty=0):
    line = SourceLine(
        to_decimal(250),
        to_decimal(25),
        "line",
        qty=to_decimal(10),
        rate=to_decimal(25),
        consumed_qty=to_decimal(consumed_qty),
    )
    return EvidenceSource(
        "trade", "Purchase Order", "PO-1", party=SUPPLIER, date=DAY, currency="USD", lines=[line]
    )


def build_bill(*sources, nets=(100,), taxes=(10,), link=None, **values):
    items = [
        {"name": f"row{n}", "idx": n, "stock_qty": 4, "amount": net, "net_amount": net, **(link or {})}
        for n, net in enumerate(nets, 1)
    ]
    net, tax = sum(nets), sum(taxes)
    totals = {"net_total": net, "total_taxes_and_charges": tax, "grand_total": net + tax}
    values = {"supplier": "Valley", "currency": "USD", "bill_no": "inv 7"} | totals | values
    lines = [("Rent", net), ("VAT", tax), ("Creditors", -net - tax)]
    context = build_context("Purchase Invoice", lines, *sources, tables={"items": items}, **values)
    context.line_taxes = {item["name"]: to_decimal(tax) for item, tax in zip(items, taxes, strict=True)}
    return context


def test_no_evidence_is_rejected_and_basis_is_held():
    accrual = [("Rent", 9), ("Accrued", -9)]
    assert run_selected_checks(build_journal(accrual)) == [("evidence", "reject")]
    assert run_selected_checks(build_journal(accrual, EvidenceSource("basis", basis="Estimate"))) == [
        ("evidence", "hold")
    ]


def test_amount_differing_from_bank_line_is_rejected():
    assert "moves Bank by USD -4,500.00, but this moves it by -5,400.00" in get_messages(
        build_rent_journal(5400)
    )


@pytest.mark.parametrize(
    ("attributes", "outcome"),
    [
        ({"direction": IN}, "reject"),
        ({"account": "Savings"}, "reject"),
        ({"total": to_decimal(9000)}, "reject"),
        ({"date": date(2027, 3, 7)}, "reject"),
        ({"company": "Other"}, "reject"),
        ({"submitted": False}, "reject"),
        ({"is_claimed": True}, "reject"),
        ({"party": SUPPLIER}, "flag"),
        ({"date": date(2027, 3, 8)}, None),
    ],
)
def test_bank_line_mismatch_is_reported(attributes, outcome):
    context = build_rent_journal()
    vars(context.sources[0]).update(attributes)
    assert run_selected_checks(context) == [("source", outcome)] * bool(outcome)


def test_bank_line_covers_fee_but_not_accrual():
    assert (
        run_selected_checks(
            build_journal([("Bank", 970), ("Fees", 30), ("Sales", -1000)], build_bank_line(970))
        )
        == []
    )
    with_accrual = build_journal([("Rent", 5100), ("Bank", -100), ("Accrued", -5000)], build_bank_line(-100))
    assert run_selected_checks(with_accrual) == [("source", "hold")]


def test_bill_matching_scan_passes():
    assert run_selected_checks(build_bill(build_scan())) == []


@pytest.mark.parametrize(
    ("attributes", "expected_message"),
    [
        ({"total": to_decimal(220)}, "The total is 220.00 on the scan, but 110.00 here"),
        ({"net": to_decimal(105), "tax": to_decimal(5)}, "The tax is 5.00 on the scan, but 10.00 here"),
        ({"currency": "EUR"}, "The currency is EUR"),
        ({"direction": IN}, "The direction is money in"),
        ({"party": ("Supplier", "Hill")}, "is for Hill, but this is for Valley"),
        ({"party": None}, "The party is not given"),
        ({"number": "INV-8"}, "The bill_no is INV-8"),
        ({"date": date(2027, 3, 14)}, "The bill_date is 2027-03-14"),
    ],
)
def test_bill_differing_from_scan_is_rejected(attributes, expected_message):
    assert expected_message in get_messages(build_bill(build_scan(**attributes)))


@pytest.mark.parametrize(("billed", "outcome"), [(date(2027, 2, 20), "flag"), (date(2026, 3, 15), "hold")])
def test_scan_from_other_month_is_flagged_or_held(billed, outcome):
    assert run_selected_checks(build_bill(build_scan(date=billed), bill_date=str(billed))) == [
        ("source", outcome)
    ]


def test_lines_match_in_any_order_with_line_tax():
    lines = [SourceLine(to_decimal(60), to_decimal(10)), SourceLine(to_decimal(40), to_decimal(0))]
    assert run_selected_checks(build_bill(build_scan(lines=lines), nets=(40, 60), taxes=(0, 10))) == []
    assert "The net of a line is 40.00" in get_messages(
        build_bill(build_scan(lines=lines), nets=(50, 50), taxes=(0, 10))
    )
    assert "The tax on the line of 40.00" in get_messages(
        build_bill(build_scan(lines=lines), nets=(40, 60), taxes=(10, 0))
    )


def test_partial_bill_cannot_exceed_remaining_quantity():
    assert run_selected_checks(build_bill(build_order(consumed_qty=6), link=ORDER_LINK)) == []
    assert "Row 1 is for 4, but Purchase Order PO-1 has only 3 left" in get_messages(
        build_bill(build_order(consumed_qty=7), link=ORDER_LINK)
    )


def test_price_variance_needs_scan_and_approver():
    higher_price = {"nets": (120,), "link": ORDER_LINK}
    assert run_selected_checks(build_bill(build_order(), **higher_price)) == [("source", "reject")]
    assert run_selected_checks(
        build_bill(build_order(), build_scan(total=to_decimal(130), net=to_decimal(120)), **higher_price)
    ) == [("source", "hold")]


def test_changed_tax_is_compared_with_order():
    assert "has tax USD 0.00" in get_messages(
        build_bill(build_order(), taxes=(0,), link=ORDER_LINK, requested_fields=["taxes"])
    )


def test_rate_far_from_order_rate_is_flagged():
    source = build_order()
    source.exchange_rate = to_decimal(1.08)
    assert run_selected_checks(build_bill(source, link=ORDER_LINK, conversion_rate=1.12)) == []
    assert run_selected_checks(build_bill(source, link=ORDER_LINK, conversion_rate=10.8)) == [
        ("exchange_rate", "flag")
    ]
    rates = {"paid_to_account_currency": "USD", "target_exchange_rate": 10.8}
    assert run_selected_checks(build_context("Payment Entry", [], source, **rates), "exchange_rate") == [
        ("exchange_rate", "flag")
    ]


def test_unevidenced_write_off_is_flagged():
    assert run_selected_checks(build_bill(build_order(), link=ORDER_LINK, write_off_amount=1)) == []
    assert run_selected_checks(build_bill(build_scan(), write_off_amount=0.4)) == [("source", "flag")]
    assert run_selected_checks(build_bill(build_scan(), write_off_amount=100)) == [("source", "flag")]


def test_shipping_rule_marks_entry_as_repriced():
    assert build_bill(build_order(), link=ORDER_LINK, requested_fields=["shipping_rule"]).entry.is_repriced


def test_cited_order_must_be_linked():
    assert "not linked to Purchase Order PO-1" in get_messages(build_bill(build_order()))


@pytest.mark.parametrize(
    ("billed", "total", "outcome"),
    [(DAY, 110, "reject"), (date(2026, 3, 15), 110, "hold"), (date(2026, 3, 15), 7, "flag")],
)
def test_duplicate_bill_outcome_depends_on_date_and_total(billed, total, outcome):
    context = build_bill(build_scan())
    context.duplicate_bills = [DuplicateBill("PINV-1", billed, to_decimal(total))]
    assert run_selected_checks(context) == [("duplicate", outcome)]


def test_reversal_mirrors_its_original():
    postings = [
        Posting("Rent", to_decimal(9), to_decimal(9)),
        Posting("Accrued", to_decimal(-9), to_decimal(-9)),
    ]
    original = EvidenceSource("journal", "Journal Entry", "JV-1", date=DAY, postings=postings)
    assert (
        run_selected_checks(build_journal([("Accrued", 9), ("Rent", -9)], original, reversal_of="JV-1")) == []
    )
    assert "does not mirror" in get_messages(
        build_journal([("Accrued", 9), ("Salary", -9)], original, reversal_of="JV-1")
    )


@pytest.mark.parametrize(("listed_rate", "expected"), [(1.2, []), (1.05, [("source", "flag")])])
def test_exchange_loss_at_listed_rate_needs_no_evidence(listed_rate, expected):
    invoice = EvidenceSource(
        "trade", "Purchase Invoice", "PI-1", currency="SGD", exchange_rate=to_decimal(1.05)
    )
    tables = {
        "references": [
            {"reference_doctype": invoice.doctype, "reference_name": "PI-1", "allocated_amount": 840}
        ],
        "deductions": [{"account": "Fees", "amount": 120}],
    }
    lines = [("Creditors", 840), ("Fees", 120), ("Bank", -960)]
    context = build_context("Payment Entry", lines, invoice, tables=tables, paid_to_account_currency="USD")
    context.settings.accounts["Fees"] = Account("Expense", is_adjustment=True)
    context.listed_rates = {"SGD": to_decimal(listed_rate)}
    assert run_selected_checks(context, "source") == expected
