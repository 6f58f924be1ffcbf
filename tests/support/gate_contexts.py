"""Builds check contexts for the gate's unit tests. A line is an account and an amount, debits positive."""

from datetime import date
from decimal import Decimal
from pathlib import Path

import erp_wall
from erp_wall.core.data_files import read_entry_files
from erp_wall.gate.domain.account_roles import Account, Policy
from erp_wall.gate.domain.checks import run_checks
from erp_wall.gate.domain.context import OUT, CheckContext, CompanySettings, EvidenceSource
from erp_wall.gate.domain.entries import Entry, Posting

DAY = date(2027, 3, 15)
SUPPLIER, CUSTOMER = ("Supplier", "Valley"), ("Customer", "Acme")
POLICIES = read_entry_files((Path(erp_wall.__file__).parent / "data" / "policies").glob("*.yaml"), Policy)
CHART = {
    "Bank": ("Asset", "Bank"),
    "Savings": ("Asset", "Bank"),
    "Debtors": ("Asset", "Receivable"),
    "Prepaid": ("Asset", ""),
    "Creditors": ("Liability", "Payable"),
    "Accrued": ("Liability", ""),
    "VAT": ("Liability", "Tax"),
    "Capital": ("Equity", "Equity"),
    "Sales": ("Income", ""),
    "Rent": ("Expense", ""),
    "Salary": ("Expense", ""),
    "Fees": ("Expense", ""),
}
PARTIES = {"Debtors": CUSTOMER, "Creditors": SUPPLIER}


def to_decimal(amount):
    return Decimal(str(amount))


def build_context(doctype, lines, *sources, action="post", tables=None, requested_fields=(), **values):
    postings = [
        Posting(account, to_decimal(amount), to_decimal(amount), PARTIES.get(account))
        for account, amount in lines
    ]
    values = {"posting_date": str(DAY), **values}
    entry = Entry(
        doctype, "E-1", action, 1, values, tables or {}, list(requested_fields), postings, [], "Shop", [DAY]
    )
    accounts = {name: Account(*kind, "Shop", "USD") for name, kind in CHART.items()}
    settings = CompanySettings("USD", accounts, [(date(2027, 1, 1), date(2027, 12, 31))], policies=POLICIES)
    return CheckContext(entry, settings, list(sources), chosen_accounts=set(accounts))


def build_journal(lines, *sources, **values):
    rows = [
        {"account": account, f"{'debit' if amount > 0 else 'credit'}_in_account_currency": abs(amount)}
        for account, amount in lines
    ]
    return build_context("Journal Entry", lines, *sources, tables={"accounts": rows}, **values)


def build_bank_line(amount, **attributes):
    defaults = {"date": DAY, "currency": "USD", "account": "Bank", "direction": 1 if amount > 0 else OUT}
    return EvidenceSource(
        "bank", "Bank Transaction", "BT-1", total=abs(to_decimal(amount)), **defaults | attributes
    )


def run_selected_checks(context, *checks):
    """Return the check name and outcome of each finding on `context`, limited to `checks` if given."""
    return [(f.check, f.outcome.value) for f in run_checks(context) if not checks or f.check in checks]


def get_messages(context):
    return " ".join(finding.text.format(**finding.values) for finding in run_checks(context))


def build_rent_journal(amount=4500):
    return build_journal([("Rent", amount), ("Bank", -amount)], build_bank_line(-4500))
