"""Aging and Cash Flow state their differences from the general ledger."""

import pytest
from frappe.utils import today

from erp_wall.metrics import catalog
from erp_wall.metrics.reconciliation import Reconciler
from sandbox.shop import BANK, COMPANY
from tests.support.harness import generate_unique_name


def post_journal(site, amount, debit, credit):
    rows = [debit | {"debit_in_account_currency": amount}, credit | {"credit_in_account_currency": amount}]
    header = {"company": COMPANY, "posting_date": today(), "cheque_no": "1", "cheque_date": today()}
    return site.insert_doc("Journal Entry", True, accounts=rows, **header)


def cancel_document(site, document):
    with site.run_as_admin():
        site.get_doc(document.doctype, document.name).cancel()


def get_discrepancies(site, metric):
    """Return, for each report of `metric`, the metric's figure minus the report's wherever they differ."""
    with site.run_as_admin():
        comparisons = list(Reconciler(COMPANY, "today").compare_metric(catalog.get_all_metrics()[metric]))
    return {
        comparison.report: {
            (key, column): round(metric_value - report_value, 4)
            for key, column, metric_value, report_value in comparison.differences
        }
        for comparison in comparisons
    }


@pytest.fixture(scope="module")
def employee(site):
    dates = {"date_of_birth": "1990-01-01", "date_of_joining": "2020-01-01"}
    return site.insert_doc(
        "Employee", first_name=generate_unique_name("Eve"), gender="Female", company=COMPANY, **dates
    ).name


@pytest.mark.parametrize(
    ("metric", "account", "party_type"),
    [("payables_aging", "Creditors - CH", "Supplier"), ("receivables_aging", "Debtors - CH", "Customer")],
)
def test_other_party_type_balance_is_reconciling_line(site, clerk, employee, metric, account, party_type):
    def run_metric(**params):
        return clerk.call("run_metric", metric=metric, params={"company": COMPANY, "limit": 200} | params)

    def post_balance(amount, **party):
        sides = [{"account": "Travel Expenses - CH"}, {"account": account, **party}]
        return post_journal(site, amount, *(sides if party_type == "Supplier" else sides[::-1]))

    same_name_party = site.insert_doc(party_type, **{f"{party_type.lower()}_name": employee})
    assert same_name_party.name == employee
    initial_total = run_metric()["totals"]["outstanding"]
    # Other tests can leave a rounding residue on the control accounts of the shared company.
    initial_discrepancies = get_discrepancies(site, metric)
    assert len(initial_discrepancies) == 2
    journals = [
        post_balance(340, party_type="Employee", party=employee),
        post_balance(25, party_type=party_type, party=employee),
    ]
    try:
        line = {"line": "Employee balances on the same accounts", "outstanding": 340, "in_totals": False}
        for by in (party_type.lower(), "voucher"):
            result = run_metric(by=by)
            assert result["totals"]["outstanding"] == pytest.approx(initial_total + 25)
            assert result["how"]["reconciling"] == [line]
        assert run_metric(**{party_type.lower(): employee})["totals"]["outstanding"] == 25

        assert get_discrepancies(site, metric) == initial_discrepancies
        with site.run_as_admin():
            definition = catalog.get_all_metrics()[metric]
            unfiltered = definition.model_copy(
                update={"lists": definition.lists | {"other_parties": "SELECT '' WHERE :company = ''"}}
            )
            by_party = next(Reconciler(COMPANY, "today").compare_metric(unfiltered)).differences
        assert (employee, "outstanding", 365, 25) in by_party
    finally:
        for journal in journals:
            cancel_document(site, journal)


def test_totals_are_compared_at_currency_precision(site):
    creditor = {"account": "Creditors - CH", "party_type": "Supplier", "party": "Valley Wholesale"}
    journal = post_journal(site, 0.37, {"account": "Travel Expenses - CH"}, creditor)
    try:
        with site.override_values("System Settings", "System Settings", number_format="#,###"):
            assert get_discrepancies(site, "payables_aging")["Trial Balance"] == {}
    finally:
        cancel_document(site, journal)


def test_cash_flow_reports_difference_from_ledger(site, clerk):
    loans = site.insert_doc(
        "Account",
        account_name=generate_unique_name("Loan"),
        parent_account="Loans (Liabilities) - CH",
        company=COMPANY,
    ).name
    journal = post_journal(site, 7000, {"account": BANK}, {"account": loans})
    try:
        dates = {"period_start_date": today(), "period_end_date": today()}
        reply = clerk.call("run_report", report="Cash Flow", filters={"company": COMPANY} | dates)
        movement = """SELECT SUM(g.debit - g.credit) FROM `tabGL Entry` g JOIN tabAccount a ON a.name = g.account
            WHERE a.account_type IN ('Bank', 'Cash') AND g.company = %s AND g.posting_date = %s"""
        ledger = site.run_sql(movement, COMPANY, today())[0][0]
        output = site.run_command("reconcile", "payments", "--company", COMPANY, "--period", "today")
    finally:
        cancel_document(site, journal)
    change = reply["net_change_in_cash"]
    assert change["ledger"] == pytest.approx(ledger)
    assert change["report"] in reply["rows"][-1]
    assert {"line": loans, "amount": 7000} in reply["reconciling"]
    assert sum(line["amount"] for line in reply["reconciling"]) == pytest.approx(change["difference"])
    assert f"{ledger:,.2f}" in reply["warning"]
    assert output.returncode == 0, output.stdout
    assert f"omits    Cash Flow: ledger {ledger:,.2f}" in output.stdout
    assert f"{loans}: 7,000.00" in output.stdout


def test_cash_flow_by_cost_center_warns_without_ledger_figure(clerk):
    filters = {"company": COMPANY, "cost_center": ["Main - CH"]}
    reply = clerk.call("run_report", report="Cash Flow", filters=filters)
    assert "is not the change in the cash and bank accounts" in reply["warning"]
    assert "net_change_in_cash" not in reply
