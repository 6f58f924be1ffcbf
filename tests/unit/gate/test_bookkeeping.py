from dataclasses import replace
from datetime import date

import pytest

from erp_wall.gate.domain.context import PeriodLock
from tests.support.gate_contexts import (
    DAY,
    SUPPLIER,
    build_context,
    build_journal,
    build_rent_journal,
    get_messages,
    run_selected_checks,
)


def test_journal_matching_bank_line_passes_all_checks():
    assert run_selected_checks(build_rent_journal()) == []


def test_one_cent_imbalance_is_rejected():
    assert "Debits are 10.01 and credits are 10.00" in get_messages(
        build_journal([("Rent", 10.01), ("Bank", -10)])
    )


@pytest.mark.parametrize(("decimal_places", "outcome"), [(2, []), (3, [("balance", "reject")])])
def test_balance_uses_currency_precision(decimal_places, outcome):
    context = build_journal([("Rent", 0.1), ("Rent", 0.204), ("Bank", -0.3)])
    context.settings.decimal_places["USD"] = decimal_places
    assert run_selected_checks(context, "balance") == outcome


def test_zero_value_journal_is_rejected():
    assert run_selected_checks(build_journal([]), "balance") == [("balance", "reject")]


def test_unbalanced_entry_can_still_be_cancelled():
    assert run_selected_checks(build_journal([("Rent", -11), ("Bank", 10)], action="cancel")) == []


@pytest.mark.parametrize(
    ("attributes", "expected_message"),
    [
        ({"is_group": True}, "Rent is a group"),
        ({"disabled": True}, "Rent is disabled"),
        ({"company": "Other"}, "Rent is not an account of Shop"),
        ({"frozen": True}, "Rent is frozen"),
    ],
)
def test_unpostable_account_is_rejected(attributes, expected_message):
    context = build_rent_journal()
    context.settings.accounts["Rent"] = replace(context.settings.accounts["Rent"], **attributes)
    assert expected_message in get_messages(context)


def test_wash_is_rejected_unless_cost_centers_differ():
    context = build_journal([("Rent", 5), ("Rent", -5)])
    assert run_selected_checks(context, "wash") == [("wash", "reject")]
    context.entry.get_rows("accounts")[0]["cost_center"] = "North"
    assert run_selected_checks(context, "wash") == []


def test_transfer_to_same_account_is_rejected():
    transfer = build_context("Payment Entry", [], paid_from="Bank", paid_to="Bank")
    assert run_selected_checks(transfer, "wash") == [("wash", "reject")]


def test_negative_amount_is_allowed_only_on_return():
    context = build_rent_journal()
    context.entry.get_rows("accounts")[0]["debit_in_account_currency"] = -4500
    assert run_selected_checks(context, "signs") == [("signs", "reject")]
    assert run_selected_checks(build_context("Sales Invoice", [], grand_total=-5), "signs") == [
        ("signs", "reject")
    ]
    assert run_selected_checks(build_context("Sales Invoice", [], grand_total=5, is_return=1), "signs") == [
        ("signs", "reject")
    ]
    assert run_selected_checks(build_context("Sales Invoice", [], grand_total=-5, is_return=1), "signs") == []


@pytest.mark.parametrize("action", ["post", "draft", "cancel", "repost"])
@pytest.mark.parametrize(
    ("lock", "locked"),
    [
        (PeriodLock("freeze", date.min, DAY), True),
        (PeriodLock("freeze", date.min, date(2027, 3, 14)), False),
        (PeriodLock("March", date(2027, 3, 1), date(2027, 3, 31), "Journal Entry"), True),
        (PeriodLock("March", date(2027, 3, 1), date(2027, 3, 31), "Sales Invoice"), False),
        (PeriodLock("stock", date.min, DAY, stock_only=True), False),
    ],
)
def test_period_lock_rejects_matching_entry(action, lock, locked):
    context = build_rent_journal()
    context.entry.action, context.settings.locks = action, [lock]
    assert run_selected_checks(context, "period") == [("period", "reject")] * locked


def test_missing_fiscal_year_and_frozen_party_are_rejected():
    context = build_journal([("Rent", 5), ("Creditors", -5)])
    context.entry.dates, context.settings.frozen_parties = [date(2072, 3, 15)], {SUPPLIER}
    assert "2072-03-15 is in no open fiscal year" in get_messages(
        context
    ) and "Valley is frozen" in get_messages(context)


def test_exception_in_check_rejects_entry():
    context = build_rent_journal()
    context.settings.fiscal_years = None
    assert run_selected_checks(context) == [("period", "reject")]
