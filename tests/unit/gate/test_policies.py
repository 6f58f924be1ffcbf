import pytest

from erp_wall.core.verdicts import Refusal
from erp_wall.gate.domain.account_roles import Policy, SitePolicy, get_company_policies
from tests.support.gate_contexts import (
    POLICIES,
    build_context,
    build_journal,
    build_rent_journal,
    get_messages,
    run_selected_checks,
)


@pytest.mark.parametrize(
    ("debit", "credit", "outcome"),
    [
        ("Salary", "Bank", None),
        ("Rent", "Accrued", None),
        ("Rent", "Prepaid", None),
        ("Accrued", "Bank", None),
        ("Bank", "Sales", None),
        ("Bank", "Capital", None),
        ("Savings", "Bank", None),
        ("Rent", "Salary", None),
        ("Debtors", "Bank", "flag"),
        ("Accrued", "Rent", "flag"),
        ("Salary", "Debtors", "reject"),
        ("Rent", "Sales", "reject"),
        ("Rent", "Capital", "reject"),
        ("Creditors", "Sales", "reject"),
    ],
)
def test_shipped_policies_classify_journals(debit, credit, outcome):
    assert run_selected_checks(build_journal([(debit, 9), (credit, -9)]), "policy") == [
        ("policy", outcome)
    ] * bool(outcome)


def test_bad_debt_with_write_off_voucher_type_is_held():
    write_off = build_journal([("Fees", 9), ("Debtors", -9)], voucher_type="Write Off Entry")
    assert run_selected_checks(write_off, "policy") == [("policy", "hold")]


def test_sale_credited_to_equity_is_rejected_unless_item_default():
    sale = build_context("Sales Invoice", [("Debtors", 9), ("Capital", -9)])
    assert "a credit to Capital (equity)" in get_messages(sale)
    sale.default_accounts = {"Capital"}
    assert run_selected_checks(sale) == []


def test_return_swaps_sides():
    assert (
        run_selected_checks(build_context("Sales Invoice", [("Debtors", -9), ("Sales", 9)], is_return=1))
        == []
    )


def test_company_can_narrow_policy_to_named_accounts():
    custom = Policy(
        doctypes=["Journal Entry"],
        debit=["Salary\u00a0"],
        credit=["money"],
        company="Shop",
        replaces=list(POLICIES),
    )
    assert custom.debit == {"Salary"}
    context = build_rent_journal()
    for company, outcome in (("Shop", [("policy", "reject")]), ("Other", [])):
        context.settings.policies = get_company_policies(company, POLICIES | {"custom": custom})
        assert run_selected_checks(context) == outcome


def test_typo_in_site_policy_fails_closed():
    context = build_rent_journal()
    custom = Policy(doctypes=["Jornal Entry"], debit=["any"], credit=["any"], replaces=list(POLICIES))
    context.settings.policies = get_company_policies("Shop", POLICIES | {"custom": custom})
    assert run_selected_checks(context) == [("policy", "reject")]
    with pytest.raises(Refusal, match="replaces acrual"):
        get_company_policies(
            "Shop", POLICIES | {"custom": custom.model_copy(update={"replaces": ["acrual"]})}
        )


@pytest.mark.parametrize(
    ("party", "kind", "flagged"),
    [
        ({}, {}, False),
        ({"Expense": {"Rent"}}, {}, False),
        ({"Expense": {"Salary"}}, {"Expense": {"Rent"}}, True),
        ({}, {"Expense": {"Salary"}}, True),
        ({}, {"Equity": {"Capital"}}, False),
    ],
)
def test_departure_from_history_is_flagged(party, kind, flagged):
    context = build_rent_journal()
    context.party_history, context.doctype_history = party, kind
    assert run_selected_checks(context) == [("history", "flag")] * flagged


@pytest.mark.parametrize(
    ("then", "postings", "outcome"),
    [
        ("hold", [("Rent", 9), ("Bank", -9)], "hold"),
        ("flag", [("Rent", 9), ("Bank", -9)], "flag"),
        ("hold", [("Rent", 8), ("Salary", 1), ("Bank", -9)], "hold"),
        ("hold", [("Salary", 9), ("Bank", -9)], None),
        ("hold", [("Rent", 9), ("Accrued", -9)], None),
        ("hold", [("Rent", 9), ("Bank", -8), ("Sales", -1)], "reject"),
        ("pass", [("Rent", 8), ("Debtors", 1), ("Bank", -9)], "reject"),
    ],
)
def test_site_policy_takes_precedence_over_shipped_pass(then, postings, outcome):
    site_policy = SitePolicy(doctypes=["Journal Entry"], debit=["Rent"], credit=["money"], then=then)
    context = build_journal(postings)
    context.settings.policies = get_company_policies("Shop", POLICIES | {"rent": site_policy})
    assert run_selected_checks(context, "policy") == [("policy", outcome)] * bool(outcome)
