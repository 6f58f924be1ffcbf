"""Compares a write's write-offs and revaluations with those that people made in the last year."""

from collections import defaultdict
from decimal import Decimal

import frappe
from frappe.utils import add_years, today

from erp_wall.gate.authorship import EXECUTOR_PATTERN
from erp_wall.gate.domain import outliers
from erp_wall.gate.domain.context import Adjustment, CheckContext
from erp_wall.gate.domain.entries import ZERO, to_decimal

# An agent's entries are no precedent, or each would raise the limit for the next.
HISTORY_FILTER = """company = %(company)s AND docstatus = 1 AND posting_date > %(since)s
    AND owner NOT LIKE %(executor)s AND name NOT IN %(excluded)s"""
LARGEST_STOCK_CHANGE_QUERY = f"""SELECT MAX(amount * %(sign)s) FROM (
    SELECT value_difference AS amount FROM `tabStock Entry` WHERE {HISTORY_FILTER}
        AND purpose IN ('Material Issue', 'Material Receipt') AND IFNULL(is_opening, '') != 'Yes'
    UNION ALL SELECT difference_amount FROM `tabStock Reconciliation` WHERE {HISTORY_FILTER}
        AND purpose != 'Opening Stock') adjustments"""
LARGEST_CREDIT_QUERY = f"""SELECT MAX(ABS(base_write_off_amount) + IF(is_return, ABS(base_grand_total), 0))
    FROM `tabSales Invoice` WHERE {HISTORY_FILTER}"""
STOCK_VALUE_QUERY = """SELECT SUM(b.stock_value) FROM tabBin b JOIN tabWarehouse w ON w.name = b.warehouse
    WHERE w.company = %(company)s"""
YEARLY_SALES_QUERY = """SELECT SUM(base_net_total) FROM `tabSales Invoice`
    WHERE company = %(company)s AND docstatus = 1 AND posting_date > %(since)s AND name NOT IN %(excluded)s"""


def add_outliers(contexts: list[CheckContext]) -> None:
    """Set `outliers` on those of `contexts` that have no threshold, summing amounts by company and kind."""
    totals: dict[tuple[str, Adjustment], Decimal] = defaultdict(Decimal)
    last_contexts = {}
    for context in contexts:
        entry = context.entry
        if entry.is_new and context.settings.get_threshold(entry.doctype) is None:
            for kind, amount in outliers.get_adjustments(entry).items():
                totals[entry.company, kind] += amount
                last_contexts[entry.company, kind] = context
    for (company, kind), total in totals.items():
        if total > outliers.MIN_ADJUSTMENT and total > _get_limit(company, kind, contexts):
            last_contexts[company, kind].outliers[kind] = total


def _get_limit(company: str, kind: Adjustment, contexts: list[CheckContext]) -> Decimal:
    parameters = {
        "company": company,
        "since": add_years(today(), -1),
        "executor": EXECUTOR_PATTERN,
        "excluded": [context.entry.name for context in contexts],
        "sign": 1 if kind is Adjustment.STOCK_GAIN else -1,
    }

    def get_amount(query: str) -> Decimal:
        return to_decimal(frappe.db.sql(query, parameters)[0][0])

    if (
        largest := get_amount(
            LARGEST_CREDIT_QUERY if kind is Adjustment.CREDIT else LARGEST_STOCK_CHANGE_QUERY
        )
    ) > 0:
        return largest * outliers.MAX_MULTIPLE
    if kind is Adjustment.CREDIT:
        return get_amount(YEARLY_SALES_QUERY) * outliers.NO_HISTORY_SHARE
    # The bins already include what this write has posted.
    posted_entries = [
        context.entry
        for context in contexts
        if context.entry.company == company and context.entry.action != "draft"
    ]
    change = sum(
        (to_decimal(move.get("stock_value_difference")) for entry in posted_entries for move in entry.stock),
        ZERO,
    )
    return (get_amount(STOCK_VALUE_QUERY) - change) * outliers.NO_HISTORY_SHARE
