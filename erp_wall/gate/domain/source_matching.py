"""Reconciles an entry to the orders, receipts and invoices that it was made from."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from erp_wall.changeset.domain.review import FLAG, HOLD, REJECT, Finding, Outcome
from erp_wall.core.verdicts import Json
from erp_wall.gate.domain.context import CheckContext, EvidenceSource, SourceLine
from erp_wall.gate.domain.entries import BILL, ZERO, to_decimal

# Each of the two documents rounds its own lines.
ROUNDING_UNITS = 2
QUANTITY_TOLERANCE = Decimal("0.001")


def check_source_documents(context: CheckContext) -> Iterator[Finding]:
    entry = context.entry
    for source in context.get_evidence("trade"):
        if source.date and entry.dates[0] < source.date:
            text = "This is dated {booked}, before {source} of {date}. Check the date."
            yield FLAG(
                text,
                booked=entry.dates[0],
                source=source,
                date=source.date,
                quotes=source.permission_reference,
            )
    lines = {line.name: (source, line) for source in context.get_evidence("trade") for line in source.lines}
    billed_quantities: dict[str, Decimal] = defaultdict(Decimal)
    for item in entry.get_rows("items"):
        links = entry.get_item_links(item)
        if links and links[0][1] in lines:
            source, line = lines[links[0][1]]
            billed_quantities[line.name] += abs(to_decimal(item.get("stock_qty")))
            yield from _check_quantity(context, source, line, item, billed_quantities[line.name])
            yield from _check_price(context, source, line, item)
        elif entry.doctype == BILL and not context.get_evidence("scan", "basis", "bank"):
            yield REJECT(
                "Row {row} is on no order or receipt. Remove it, or cite the scanned bill.", row=item["idx"]
            )


def _check_quantity(
    context: CheckContext, source: EvidenceSource, line: SourceLine, item: Json, billed_qty: Decimal
) -> Iterator[Finding]:
    # An order at a unit price states no quantity.
    if (
        context.entry.doctype == BILL
        and line.qty
        and billed_qty - (remaining_qty := line.qty - line.consumed_qty) >= QUANTITY_TOLERANCE
    ):
        yield REJECT(
            "Row {row} is for {qty}, but {source} has only {left} left. Lower the quantity.",
            row=item["idx"],
            qty=billed_qty.normalize() + ZERO,
            source=source,
            left=remaining_qty.normalize() + ZERO,
            quotes=source.permission_reference,
        )


def _check_price(
    context: CheckContext, source: EvidenceSource, line: SourceLine, item: Json
) -> Iterator[Finding]:
    entry, settings = context.entry, context.settings
    qty = abs(to_decimal(item.get("stock_qty")))
    figures = [("amount", abs(to_decimal(item.get("amount"))), line.rate * qty)]
    # By default, ERPNext does not map charges and discounts to a partial bill proportionally.
    if entry.is_repriced and line.qty:
        figures.append(("net amount", abs(to_decimal(item.get("net_amount"))), line.net * qty / line.qty))
        tax = abs(context.line_taxes.get(item["name"], ZERO))
        figures.append(("tax", tax, (line.tax or ZERO) * qty / line.qty))
    currency = entry.values.get("currency", "")
    for label, booked, stated in figures:
        if (
            currency != source.currency
            or abs(booked - stated) > settings.get_minor_unit(currency) * ROUNDING_UNITS
        ):
            yield _get_variance_outcome(context)(
                "Row {row} has {what} {booked}, but {source} comes to {stated} for that quantity. "
                "Keep its prices and taxes, or cite a scan that shows the difference.",
                row=item["idx"],
                what=label,
                booked=f"{currency} {settings.round_amount(booked, currency):,}",
                source=source,
                stated=f"{source.currency} {settings.round_amount(stated, source.currency):,}",
                quotes=source.permission_reference,
            )
            return


def _get_variance_outcome(context: CheckContext) -> Outcome:
    """Return the outcome of a price variance on `context.entry`.

    A sale or a partial return may have its own price, but a supplier's price was agreed in the order.
    """
    if context.entry.doctype != BILL or context.entry.is_return:
        return FLAG
    return HOLD if context.get_evidence("scan", "basis") else REJECT
