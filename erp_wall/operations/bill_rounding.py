"""Keeps ERPNext's Rounded Total from changing what a supplier's bill owes."""

from decimal import Decimal
from typing import Any

import frappe
from frappe.model.meta import get_field_precision

from erp_wall.access.context import AccessContext
from erp_wall.core.steps import Step
from erp_wall.gate import scans
from erp_wall.gate.domain.bill_figures import ZERO_DECIMAL_CURRENCIES
from erp_wall.gate.domain.entries import BILL, ZERO, to_decimal
from erp_wall.gate.domain.file_text import sum_lines

FIELDNAME = "disable_rounded_total"


def set_rounding(access: AccessContext, step: Step, document: Any) -> None:
    """Set `disable_rounded_total` on a draft bill so that it owes what the evidence of `step` states.

    A value that `step` gives is kept. Either way, the gate checks the resulting total.
    """
    if document.doctype != BILL or not document.docstatus.is_draft() or FIELDNAME in (step.values or {}):
        return
    currency = document.currency or frappe.get_cached_value("Company", document.company, "default_currency")
    # With no smallest fraction, ERPNext rounds to a whole unit.
    increment = to_decimal(
        frappe.get_cached_value("Currency", currency, "smallest_currency_fraction_value") or 1
    )
    precision = get_field_precision(document.meta.get_field("grand_total"), currency=currency)
    if increment <= Decimal(1).scaleb(-precision):
        return
    figures = scans.get_stated_figures(access, step.evidence or [], document)
    total = sum((to_decimal(file_figures["total"]) for file_figures in figures), ZERO)
    if total % increment:
        document.set(FIELDNAME, 1)
    elif currency in ZERO_DECIMAL_CURRENCIES or any(map(_implies_rounding, figures)):
        document.set(FIELDNAME, 0)
    elif _withholds_tax(document) if figures else not _returns_rounded_bill(document):
        document.set(FIELDNAME, 1)
    # Otherwise the document keeps its setting: the file's text may print a rounding that `figures` omit.


def _implies_rounding(figures: dict[str, Any]) -> bool:
    net = to_decimal(figures.get("net")) or sum_lines(figures)
    return 0 < abs(net + to_decimal(figures.get("tax")) - to_decimal(figures["total"])) < 1


def _withholds_tax(bill: Any) -> bool:
    """Return True if `bill` withholds tax.

    ERPNext would round the total after withholding, which the supplier's document does not state.
    """
    return bool(bill.get("apply_tds")) or any(
        row.add_deduct_tax == "Deduct" for row in bill.get("taxes") or ()
    )


def _returns_rounded_bill(bill: Any) -> bool:
    """Return True if `bill` is a debit note for the full amount of a rounded bill.

    It must be rounded too, to leave nothing outstanding.
    """
    if not (bill.is_return and bill.return_against):
        return False
    original = frappe.db.get_value(BILL, bill.return_against, ["rounding_adjustment", "total"], as_dict=True)
    returned_total = -sum(to_decimal(row.qty) * to_decimal(row.rate) for row in bill.items)
    return bool(original and original.rounding_adjustment) and abs(
        returned_total - to_decimal(original.total)
    ) < Decimal("0.01")
