"""Queries earlier postings for the gate: accounts used before, listed rates and possible duplicates."""

from datetime import timedelta
from decimal import Decimal
from typing import Any

import frappe

from erp_wall.changeset.domain.effects import Effects
from erp_wall.gate.domain.account_roles import PURPOSE_ROLES, Account
from erp_wall.gate.domain.context import CheckContext, DuplicateBill
from erp_wall.gate.domain.entries import (
    BILL,
    JOURNAL,
    LANDED_COST,
    PAYMENT,
    REVALUATION,
    Entry,
    Reference,
    to_decimal,
)
from erp_wall.gate.domain.evidence_checks import CLEARING_DAYS
from erp_wall.gate.domain.file_text import normalize_reference
from erp_wall.gate.domain.policies import get_purpose_accounts

# A party's history is its last 100 vouchers.
PARTY_VOUCHERS_QUERY = """SELECT DISTINCT voucher_type, voucher_no, posting_date FROM `tabGL Entry`
    WHERE party_type = %(party_type)s AND party = %(party)s AND company = %(company)s AND NOT is_cancelled
    ORDER BY posting_date DESC LIMIT 100"""
COUNTERPARTY_VOUCHERS_QUERY = """SELECT p.payment_document AS voucher_type, p.payment_entry AS voucher_no
    FROM (SELECT name, bank_party_name FROM `tabBank Transaction` ORDER BY creation DESC LIMIT 5000) b
    JOIN `tabBank Transaction Payments` p ON p.parent = b.name WHERE b.bank_party_name = %(party)s LIMIT 100"""
DOCTYPE_VOUCHERS_QUERY = """SELECT DISTINCT voucher_type, voucher_no
    FROM (SELECT voucher_type, voucher_no FROM `tabGL Entry`
    WHERE voucher_type = %(doctype)s AND company = %(company)s ORDER BY voucher_no DESC LIMIT 2000) recent"""
VOUCHER_ACCOUNTS_QUERY = """SELECT DISTINCT a.name, a.root_type, IFNULL(a.account_type, '') FROM ({}) v
    STRAIGHT_JOIN `tabGL Entry` g ON g.voucher_type = v.voucher_type AND g.voucher_no = v.voucher_no
    STRAIGHT_JOIN tabAccount a ON a.name = g.account
    WHERE g.company = %(company)s AND NOT g.is_cancelled AND g.voucher_no NOT IN %(excluded)s"""
DEFAULT_ACCOUNTS_QUERY = """SELECT d.income_account, d.expense_account FROM tabItem i
    JOIN `tabItem Default` d ON d.parent IN (i.name, i.item_group, i.brand)
    WHERE i.name IN %(items)s AND d.company = %(company)s AND d.name NOT IN %(changed)s
    UNION SELECT default_income_account, default_expense_account FROM tabCompany WHERE name = %(company)s"""

UNMATCHED_VOUCHER_QUERY = """SELECT g.voucher_type, g.voucher_no FROM `tabGL Entry` g
    WHERE g.account = %(account)s AND g.posting_date BETWEEN %(first)s AND %(last)s AND NOT g.is_cancelled
    AND g.debit_in_account_currency - g.credit_in_account_currency = %(amount)s AND g.voucher_no NOT IN %(excluded)s
    AND g.voucher_no NOT IN (SELECT p.payment_entry FROM `tabBank Transaction Payments` p
        JOIN `tabBank Transaction` b ON b.name = p.parent JOIN `tabBank Account` a ON a.name = b.bank_account
        WHERE b.docstatus = 1 AND a.account = %(account)s)
    AND NOT EXISTS (SELECT 1 FROM `tabJournal Entry` r
        WHERE r.creation > g.creation AND r.docstatus = 1 AND r.reversal_of = g.voucher_no)
    ORDER BY g.creation DESC LIMIT 1"""
BILLED_CHARGES_QUERY = """SELECT g.account, SUM(g.debit - g.credit) FROM `tabGL Entry` g
    WHERE g.voucher_type = 'Purchase Invoice' AND g.voucher_no IN %s AND NOT g.is_cancelled
    AND NOT EXISTS (SELECT 1 FROM `tabLanded Cost Vendor Invoice` v
        WHERE v.vendor_invoice = g.voucher_no AND v.docstatus < 2 AND v.parent != %s) GROUP BY g.account"""
LISTED_RATE_QUERY = """SELECT exchange_rate FROM `tabCurrency Exchange`
    WHERE from_currency = %s AND to_currency = %s AND date <= %s ORDER BY date DESC LIMIT 1"""


def add_chosen_accounts(context: CheckContext, effects: Effects) -> None:
    """Set `chosen_accounts` and `default_accounts` on `context`. Accounts that ERPNext derived are not checked."""
    entry = context.entry
    if entry.step is None or entry.action == "cancel":
        return
    if entry.doctype in (JOURNAL, LANDED_COST, REVALUATION):
        context.chosen_accounts = set(context.settings.accounts)
        return
    paths = [*entry.requested_fields, *(["paid_from", "paid_to"] if entry.doctype == PAYMENT else [])]
    # A source may have been given an account while it posted nothing, and passes it on.
    paths += (
        ["items.expense_account", "taxes.account_head"] if entry.doctype in (BILL, "Purchase Receipt") else []
    )
    paths += ["taxes.account_head"] if entry.doctype == "Sales Invoice" else []
    for table, _, field in (path.rpartition(".") for path in paths):
        values = (record.get(field) for record in (entry.get_rows(table) if table else [entry.values]))
        context.chosen_accounts.update(value for value in values if value in context.settings.accounts)
    if entry.get_rows("items") and get_purpose_accounts(context):
        items = [item.get("item_code", "") for item in entry.get_rows("items")]
        # ERPNext saves a row's income account as the item's default, so defaults set by this write are
        # excluded.
        tables = (change.tables.get("item_defaults") for change in effects.documents)
        changed_rows = [row.name for table in tables if table for row in table.rows if row.action != "kept"]
        defaults = frappe.db.sql(
            DEFAULT_ACCOUNTS_QUERY, {"items": items, "company": entry.company, "changed": ["", *changed_rows]}
        )
        context.default_accounts = _filter_defaults_by_side(context, defaults)


def add_history(context: CheckContext, write_entries: list[Entry]) -> None:
    """Set `party_history` or else `doctype_history` on `context`, excluding `write_entries`."""
    entry = context.entry
    if not get_purpose_accounts(context):
        return
    # The write's postings are already in the table.
    values = {
        "company": entry.company,
        "doctype": entry.doctype,
        "excluded": [other.name for other in write_entries],
    }
    parties = [*entry.parties, *(source.party for source in context.get_evidence("scan") if source.party)]
    if len(set(parties)) == 1:
        context.party_history = _get_used_accounts(
            PARTY_VOUCHERS_QUERY, values | {"party_type": parties[0][0], "party": parties[0][1]}
        )
    elif name := next(
        (line.counterparty for line in context.get_evidence("bank") if line.counterparty), None
    ):
        context.party_history = _get_used_accounts(COUNTERPARTY_VOUCHERS_QUERY, values | {"party": name})
    if not context.party_history:
        context.doctype_history = _get_used_accounts(DOCTYPE_VOUCHERS_QUERY, values)


def find_duplicate_bills(entry: Entry) -> list[DuplicateBill]:
    bill_no = normalize_reference(entry.values.get("bill_no", ""))
    # A debit note carries the number of the bill that it returns.
    if entry.doctype != BILL or not bill_no or entry.values.get("return_against"):
        return []
    query = """SELECT name, IFNULL(bill_date, posting_date), grand_total FROM `tabPurchase Invoice`
        WHERE supplier = %s AND company = %s AND docstatus < 2 AND is_return = %s AND name != %s
        AND REGEXP_REPLACE(bill_no, '[^\\\\p{L}\\\\p{N}]', '') = %s ORDER BY creation DESC LIMIT 5"""
    rows = frappe.db.sql(
        query, (entry.values["supplier"], entry.company, entry.is_return, entry.name, bill_no)
    )
    return [DuplicateBill(name, bill_date, to_decimal(total)) for name, bill_date, total in rows]


def find_unmatched_vouchers(context: CheckContext, write_entries: list[Entry]) -> list[Reference]:
    """Return unmatched vouchers, other than `write_entries`, that equal a bank line of `context`.

    A payment is often booked from its bill days before its bank line is imported.
    """
    vouchers: list[Reference] = []
    for line in context.get_evidence("bank"):
        assert line.date
        window = timedelta(days=CLEARING_DAYS)
        values = {"account": line.account, "amount": line.total * line.direction}
        date_range = {"first": line.date - window, "last": line.date + window}
        vouchers += frappe.db.sql(
            UNMATCHED_VOUCHER_QUERY,
            values | date_range | {"excluded": [other.name for other in write_entries]},
        )
    return list(dict.fromkeys(vouchers))


def get_listed_rates(context: CheckContext) -> dict[str, Decimal]:
    """Return the Currency Exchange rate of each foreign currency of `context.entry`.

    Empty for a return against a document or an entry that cites a journal: they keep the original's rate.
    """
    entry, company_currency = context.entry, context.settings.currency
    if entry.values.get("return_against") or context.get_evidence("journal") or not entry.dates:
        return {}
    currencies = {currency for currency, _ in entry.exchange_rates}
    if entry.doctype == PAYMENT:
        # A foreign invoice may be booked on an account in the company's currency.
        currencies |= {source.currency for source in context.get_evidence("trade")}
    return {
        currency: to_decimal(rate)
        for currency in currencies - {company_currency}
        for (rate,) in frappe.db.sql(LISTED_RATE_QUERY, (currency, company_currency, entry.dates[0]))
    }


def get_billed_charges(entry: Entry) -> dict[str, Decimal]:
    """Return, by account, the postings of the bills of `entry` that no other landed cost voucher references."""
    bills = ["", *(name for _, name in entry.source_documents)]
    return {
        account: to_decimal(amount)
        for account, amount in frappe.db.sql(BILLED_CHARGES_QUERY, (bills, entry.name))
    }


def _filter_defaults_by_side(context: CheckContext, defaults: list[tuple[str, str]]) -> set[str]:
    """Return the accounts in `defaults` that are posted on their normal side: income credited, expense debited."""
    if not any("income_account" in item for item in context.entry.get_rows("items")):
        defaults = [("", expense) for _, expense in defaults]
    return {
        posting.account
        for posting in context.entry.postings
        if posting.account in (pair[(posting.amount > 0) != context.entry.is_return] for pair in defaults)
    }


def _get_used_accounts(voucher_query: str, values: dict[str, Any]) -> dict[str, set[str]]:
    accounts: dict[str, set[str]] = {}
    for name, root_type, account_type in frappe.db.sql(VOUCHER_ACCOUNTS_QUERY.format(voucher_query), values):
        if Account(root_type, account_type).role in PURPOSE_ROLES:
            accounts.setdefault(root_type, set()).add(name)
    return accounts
