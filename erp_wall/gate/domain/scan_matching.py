"""Reconciles an entry to scanned documents, which are matched in full."""

from collections.abc import Iterator
from decimal import Decimal

from erp_wall.changeset.domain.review import FLAG, HOLD, IMAGE_ONLY, REJECT, Finding
from erp_wall.gate.domain import bill_figures
from erp_wall.gate.domain.context import IN, OUT, CheckContext, EvidenceSource
from erp_wall.gate.domain.entries import BILL, PAYMENT, ZERO, to_date
from erp_wall.gate.domain.file_text import normalize_reference

LATE_DAYS = 31
MISMATCH_MESSAGE = "The {what} is {stated} on the scan, but {booked} here. Book what the scan says."
DIRECTION_LABELS = {IN: "money in", OUT: "money out"}


def check_scans(context: CheckContext) -> Iterator[Finding]:
    scans = context.get_evidence("scan")
    if rejections := [*_check_precision(context, scans)] or [*_check_rounding(context, scans)]:
        yield from rejections
        return
    if not scans:
        return
    differences = [difference for scan in scans for difference in _compare_header(context, scan)]
    differences = (
        differences or [*_compare_totals(context, scans)] or [*bill_figures.compare_lines(context, scans)]
    )
    for label, stated, booked in differences:
        yield REJECT(
            MISMATCH_MESSAGE, what=label, stated=stated, booked=booked, quotes=scans[0].permission_reference
        )
    yield from _report_unverified_figures(scans)
    for scan in scans:
        assert scan.date
        posting_date = context.entry.dates[0]
        # Never rejected: a bill that arrives after its month is closed has to be booked somewhere.
        if (posting_date.year, posting_date.month) != (scan.date.year, scan.date.month):
            text = "The scan is dated {date}, but this is booked in another month, on {booked}. Check the cut-off."
            is_late = abs((posting_date - scan.date).days) > LATE_DAYS
            yield (HOLD if is_late else FLAG)(
                text, date=scan.date, booked=posting_date, quotes=scan.permission_reference
            )


def _check_precision(context: CheckContext, scans: list[EvidenceSource]) -> Iterator[Finding]:
    """Reject a total in `scans` with more decimals than the site stores, such as KWD at precision 2."""
    for scan in scans:
        if (stored := context.settings.round_amount(scan.total, scan.currency)) != scan.total:
            text = (
                "The total is {stated} on the scan, but this site would store {stored}. "
                "An administrator can raise Currency Precision in System Settings."
            )
            yield REJECT(text, stated=scan.total.normalize(), stored=stored, quotes=scan.permission_reference)


def _check_rounding(context: CheckContext, scans: list[EvidenceSource]) -> Iterator[Finding]:
    """Reject a bill that ERPNext rounded, unless one of `scans` prints that rounding."""
    entry = context.entry
    if entry.doctype != BILL or not bill_figures.has_rounding(entry):
        return
    if scans:
        total = sum((scan.total for scan in scans), ZERO)
        if total in bill_figures.get_accepted_totals(context) and bill_figures.is_rounding_printed(
            context, scans
        ):
            return
    # An approver signs off a stated basis, and a debit note may mirror a rounded bill.
    elif context.get_evidence("basis") or (
        entry.is_return and "disable_rounded_total" not in entry.requested_fields
    ):
        return
    currency, round_amount = entry.values["currency"], context.settings.round_amount
    yield REJECT(
        "The rows come to {exact}, but this would owe {rounded}, and no file shows that rounding. "
        "Check the rows against the supplier's total, and set disable_rounded_total to 1.",
        exact=round_amount(abs(entry.get_amount("grand_total")), currency),
        rounded=round_amount(bill_figures.get_payable_total(entry), currency),
    )


def _report_unverified_figures(scans: list[EvidenceSource]) -> Iterator[Finding]:
    """Flag the agent's figures in `scans` that could not be compared with the file's text."""
    if images := [scan for scan in scans if scan.unverified_figures and scan.is_image_only]:
        yield FLAG(IMAGE_ONLY, quotes=images[0].permission_reference)
    if partial := [scan for scan in scans if scan.unverified_figures and not scan.is_image_only]:
        text = (
            "Part of the file could not be read as text, and the rest does not show {figures}. "
            "Compare them with the file yourself."
        )
        figures = ", ".join(figure for scan in partial for figure in scan.unverified_figures)
        yield FLAG(text, figures=figures, quotes=partial[0].permission_reference)


def _compare_header(context: CheckContext, scan: EvidenceSource) -> Iterator[tuple[str, object, object]]:
    entry = context.entry
    if scan.currency not in (totals := _get_booked_totals(context)):
        yield "currency", scan.currency, next(iter(totals))
    if (direction := _get_direction(context)) and direction != scan.direction:
        yield "direction", DIRECTION_LABELS[scan.direction], DIRECTION_LABELS[direction]
    if entry.doctype != BILL:
        return
    if not scan.party:
        yield "party", "not given", entry.values["supplier"]
    if scan.number and normalize_reference(scan.number) != normalize_reference(
        entry.values.get("bill_no", "")
    ):
        yield "bill_no", scan.number, entry.values.get("bill_no", "empty")
    if scan.date != (bill_date := to_date(entry.values.get("bill_date") or entry.dates[0])):
        yield "bill_date", scan.date, bill_date


def _get_direction(context: CheckContext) -> int:
    """Return IN or OUT for the cash flow of `context.entry`, or 0 for a transfer or reclassification."""
    for roles in (("money",), ("receivable", "payable"), ("asset", "liability", "accumulated_depreciation")):
        if movement := sum(posting.amount for posting in context.get_postings(*roles)):
            return IN if movement > 0 else OUT
    return 0


def _get_booked_totals(context: CheckContext) -> dict[str, list[Decimal]]:
    """Return, by currency, the amounts that a scan may state as the total of `context.entry`."""
    entry, settings = context.entry, context.settings
    if "grand_total" in entry.values or entry.doctype == BILL:
        totals = bill_figures.get_accepted_totals(context)
        # The company rounds its own sales, so a customer's document may state the unrounded total.
        return {
            entry.values["currency"]: totals
            if entry.doctype == BILL
            else [*totals, abs(entry.get_amount("grand_total"))]
        }
    if entry.doctype == PAYMENT:
        sides = (("paid_from", "paid_amount"), ("paid_to", "received_amount"))
        return {
            entry.values[f"{side}_account_currency"]: [entry.get_amount(amount)] for side, amount in sides
        }
    totals_by_currency = {settings.currency: [entry.gross_amount]}
    for posting in entry.postings:
        if (currency := settings.accounts[posting.account].currency) != settings.currency:
            totals_by_currency.setdefault(currency, []).append(abs(posting.account_amount))
    return totals_by_currency


def _compare_totals(
    context: CheckContext, scans: list[EvidenceSource]
) -> Iterator[tuple[str, object, object]]:
    entry, currency = context.entry, scans[0].currency
    stated = {part: [getattr(scan, part) for scan in scans] for part in ("total", "tax")}
    booked = {"total": _get_booked_totals(context)[currency]}
    is_itemised, taxes = "net_total" in entry.values, context.get_postings("tax")
    if not is_itemised and taxes and any(stated["tax"]) and currency == context.settings.currency:
        booked["tax"] = [abs(sum((posting.amount for posting in taxes), ZERO))]
    if other_currencies := {scan.currency for scan in scans} - {currency}:
        yield "currency", other_currencies.pop(), currency
    for part, amounts in booked.items():
        rounded = [context.settings.round_amount(amount, currency) for amount in amounts]
        if (
            None not in stated[part]
            and (total := context.settings.round_amount(sum(stated[part], ZERO), currency)) not in rounded
        ):
            yield part, total, rounded[0]
    if is_itemised:
        yield from bill_figures.compare_net_and_tax(context, scans)
