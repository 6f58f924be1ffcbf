"""Reconciles ERPNext's Cash Flow report with the movement on the cash and bank accounts.

The report covers only some account types, so loans, taxes and other untyped accounts are missing from its total.
"""

from decimal import Decimal
from typing import Any, NamedTuple

import frappe
from frappe import _
from frappe.query_builder.functions import Sum
from frappe.utils import flt

from erp_wall.core.verdicts import Json
from erp_wall.framework.erpnext_api import get_cash_flow_accounts, get_currency_precision

REPORT = "Cash Flow"
MAX_OMITTED_ACCOUNTS = 20
CASH_TYPES = ("Bank", "Cash")
# Postings to cash and bank accounts seldom carry these, so the ledger has no comparable figure.
DIMENSION_FILTERS = frozenset({"cost_center", "project"})
DIMENSION_WARNING = (
    "With a cost_center or project filter, Net Change in Cash is not the change in the cash and bank accounts. "
    "The report also omits accounts that have no account type, such as most loans. Say so."
)


class CashReconciliation(NamedTuple):
    """The net change in cash, in company currency."""

    report: Decimal
    ledger: Decimal
    # By account, the effect on cash that the report omits. The largest comes first.
    omitted: dict[str, Decimal]

    @property
    def unexplained(self) -> Decimal:
        return self.ledger - self.report - sum(self.omitted.values())


def reconcile_cash(filters: Json, rows: list[Any]) -> CashReconciliation:
    """Compare the report's `rows` with the general ledger for the company, dates and finance book in `filters`."""
    label = "'{}'".format(_("Net Change in Cash"))
    total = next(row.get("total") for row in rows if isinstance(row, dict) and row.get("section") == label)
    covered_types = {
        entry["account_type"] for section in get_cash_flow_accounts() for entry in section["account_types"]
    }
    ledger, omitted = Decimal(0), {}
    for account, root_type, account_type, net_credit in _get_movements(filters):
        amount = _round_money(net_credit)
        # The report counts income and expenses as profit, and adds depreciation back.
        weight = int(root_type in ("Income", "Expense"))
        if account_type in covered_types:
            weight += -1 if account_type == "Depreciation" else 1
        if account_type in CASH_TYPES:
            ledger -= amount
        elif weight != 1 and amount:
            omitted[account] = amount * (1 - weight)
    largest_first = dict(sorted(omitted.items(), key=lambda item: -abs(item[1])))
    return CashReconciliation(_round_money(total), ledger, largest_first)


def describe_difference(filters: Json, rows: list[Any]) -> Json:
    """Return the keys that run_report adds to its reply, or none if `rows` equal the general ledger."""
    if DIMENSION_FILTERS.intersection(filters):
        return {"warning": DIMENSION_WARNING}
    report, ledger, omitted = reconcile_cash(filters, rows)
    if report == ledger:
        return {}
    lines = dict(list(omitted.items())[:MAX_OMITTED_ACCOUNTS])
    if remainder := ledger - report - sum(lines.values()):
        lines["Other differences"] = remainder
    return {
        "warning": f"The cash and bank accounts changed by {ledger:,}, but this report's Net Change in Cash "
        f"is {report:,}. Give the ledger's figure, and say that the report omits some accounts.",
        "net_change_in_cash": {"ledger": ledger, "report": report, "difference": ledger - report},
        "reconciling": [{"line": line, "amount": amount} for line, amount in lines.items()],
    }


def _get_movements(filters: Json) -> list[Any]:
    entry, account = frappe.qb.DocType("GL Entry"), frappe.qb.DocType("Account")
    default_book = frappe.get_cached_value("Company", filters["company"], "default_finance_book")
    finance_books = ["", default_book or "", filters.get("finance_book") or ""]
    query = (
        frappe.qb.from_(entry)
        .join(account)
        .on(account.name == entry.account)
        .select(account.name, account.root_type, account.account_type, Sum(entry.credit - entry.debit))
        .where((account.company == filters["company"]) & (entry.is_cancelled == 0))
        .where(entry.posting_date.between(filters["period_start_date"], filters["period_end_date"]))
        .where(entry.voucher_type != "Period Closing Voucher")
        .where(entry.finance_book.isnull() | entry.finance_book.isin(finance_books))
        .groupby(account.name)
    )
    return list(query.run())


def _round_money(amount: Any) -> Decimal:
    precision = get_currency_precision()
    return Decimal(f"{flt(amount, precision):z.{precision}f}")
