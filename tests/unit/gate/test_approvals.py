import pytest

from erp_wall.gate.domain.approvals import Approver, get_flows, get_sign_off_error
from tests.support.gate_contexts import (
    build_context,
    build_journal,
    build_rent_journal,
    run_selected_checks,
    to_decimal,
)


@pytest.mark.parametrize(
    ("thresholds", "previous_total", "is_held"),
    [
        ({}, 0, False),
        ({"": 4500}, 0, False),
        ({"": 4499.99}, 0, True),
        ({"": 0}, 0, True),
        ({"": 5000}, 500, False),
        ({"": 5000}, 500.01, True),
        ({"": 10, "Journal Entry": 5000}, 0, False),
    ],
)
def test_threshold_holds_amount_above_limit(thresholds, previous_total, is_held):
    context = build_rent_journal()
    context.settings.thresholds = {doctype: to_decimal(amount) for doctype, amount in thresholds.items()}
    context.booked_today = {"": to_decimal(previous_total), "Supplier Valley": to_decimal(10**6)}
    assert run_selected_checks(context) == [("threshold", "hold")] * is_held


def test_journal_payment_is_in_payment_flow_not_billing_flow():
    paid = [("Creditors", 9), ("Bank", -9)]
    bill = build_context("Purchase Invoice", [("Rent", 9), ("Creditors", -9)])
    assert (
        get_flows(build_journal(paid)) == get_flows(build_context("Payment Entry", paid)) != get_flows(bill)
    )
    paid_on_the_spot = build_context("Purchase Invoice", [("Rent", 9), ("Bank", -9)])
    assert get_flows(paid_on_the_spot) == get_flows(bill) + get_flows(build_journal(paid))
    assert get_flows(build_context("POS Invoice", [])) == get_flows(bill)


@pytest.mark.parametrize(
    ("signer", "sole_operator", "expected_reason"),
    [
        (Approver("controller", True, True), False, None),
        (Approver("colleague", True, False), True, "Wall Approver role"),
        (Approver("executor", False, True), True, "Only a person"),
        (Approver("owner", True, True), False, "someone else"),
        (Approver("drafter", True, True), False, "You made"),
        (Approver("owner", True, False), True, None),
    ],
)
def test_sign_off_requires_independent_approver(signer, sole_operator, expected_reason):
    reason = get_sign_off_error(signer, "owner", ["drafter"], sole_operator)
    assert expected_reason in reason if expected_reason else reason is None
