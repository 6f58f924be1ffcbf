"""Flags write-offs, revaluations, discounts and prices that are far outside the company's own history."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from erp_wall.changeset.domain.review import FLAG, GENERAL_LEDGER, Finding
from erp_wall.gate.domain.context import Adjustment, CheckContext
from erp_wall.gate.domain.entries import BILL, POS_INVOICE, ZERO, Entry, Reference, to_decimal

STOCK_ENTRY, STOCK_COUNT = "Stock Entry", "Stock Reconciliation"
SALES = ("Sales Invoice", POS_INVOICE, "Delivery Note")
PURCHASES = (BILL, "Purchase Receipt")
# These move value into and out of a work order in separate entries.
PRODUCTION_PURPOSES = ("Manufacture", "Material Consumption for Manufacture")
# In company currency. No adjustment up to this amount is an outlier.
MIN_ADJUSTMENT = Decimal(100)
MAX_MULTIPLE = 3
# With no earlier adjustment: the limit, as a share of the stock's value or of a year's sales.
NO_HISTORY_SHARE = Decimal("0.01")
MIN_PRICE_SHARE = Decimal("0.5")
ADJUSTMENT_TEXTS = {
    Adjustment.STOCK_LOSS: (
        "This writes off {currency} {amount} of stock, far more than is usual for this company. Check it."
    ),
    Adjustment.STOCK_GAIN: (
        "This raises the stock's value by {currency} {amount}, far more than is usual for this company. Check it."
    ),
    Adjustment.CREDIT: (
        "This credits or writes off {currency} {amount} with no goods or invoice to return against, "
        "far more than is usual for this company. Check it."
    ),
}


@dataclass(frozen=True)
class KnownPrice:
    """The price of one stock unit, and the record that a viewer needs read permission on to see it."""

    amount: Decimal
    source: Reference | None


def get_adjustments(entry: Entry) -> dict[Adjustment, Decimal]:
    """Return the value that `entry` creates or gives up without consideration, by kind, in company currency."""
    changes = [to_decimal(move.get("stock_value_difference")) for move in entry.stock]
    net_change, values = sum(changes, ZERO), entry.values
    amounts = {}
    if entry.doctype == STOCK_COUNT:
        # A gain on one item does not offset a loss on another.
        amounts[Adjustment.STOCK_GAIN] = sum((change for change in changes if change > 0), ZERO)
        amounts[Adjustment.STOCK_LOSS] = amounts[Adjustment.STOCK_GAIN] - net_change
    elif entry.doctype == STOCK_ENTRY:
        if not (values.get("work_order") and values.get("purpose") in PRODUCTION_PURPOSES):
            amounts = {Adjustment.STOCK_GAIN: net_change, Adjustment.STOCK_LOSS: -net_change}
    elif entry.doctype in SALES or (entry.doctype in PURCHASES and entry.is_return):
        # A return against a sale comes back at that sale's cost.
        if net_change < 0 or not values.get("return_against"):
            kind = Adjustment.STOCK_GAIN if net_change > 0 else Adjustment.STOCK_LOSS
            amounts[kind] = abs(net_change) - abs(entry.get_amount("base_net_total"))
        if entry.doctype in SALES:
            amounts[Adjustment.CREDIT] = _get_unmatched_credit(entry)
    return {kind: amount for kind, amount in amounts.items() if amount > 0}


def check_outlier(context: CheckContext) -> Iterator[Finding]:
    settings = context.settings
    for kind, amount in context.outliers.items():
        quotes = None if kind is Adjustment.CREDIT else GENERAL_LEDGER
        yield FLAG(
            ADJUSTMENT_TEXTS[kind],
            currency=settings.currency,
            amount=settings.round_amount(amount),
            quotes=quotes,
        )


def find_exceeded_price(price: Decimal, known_prices: list[KnownPrice]) -> KnownPrice | None:
    """Return the nearest of `known_prices` if `price` is outside MIN_PRICE_SHARE to MAX_MULTIPLE times their range."""
    if not known_prices:
        return None
    lowest, highest = (select(known_prices, key=lambda other: other.amount) for select in (min, max))
    if price < lowest.amount * MIN_PRICE_SHARE:
        return lowest
    return highest if price > highest.amount * MAX_MULTIPLE else None


def flag_row_price(
    row: int, item: str, price: Decimal, reference_price: KnownPrice, currency: str
) -> Finding:
    text = "Row {row} prices {item} at {currency} {price}, far from the usual {usual}. Check it."
    return _flag_price(text, price, reference_price, row=row, item=item, currency=currency)


def flag_list_price(item: str, price: Decimal, reference_price: KnownPrice, currency: str) -> Finding:
    text = "This sets the price of {item} to {currency} {price}, far from the usual {usual}. Check it."
    return _flag_price(text, price, reference_price, item=item, currency=currency)


def _flag_price(text: str, price: Decimal, reference_price: KnownPrice, **values: object) -> Finding:
    return FLAG(
        text,
        price=_round_price(price),
        usual=_round_price(reference_price.amount),
        quotes=reference_price.source,
        **values,
    )


def _round_price(price: Decimal) -> Decimal:
    """Round `price` to two decimal places, or to six if it is positive and below 0.01."""
    return price.quantize(Decimal("0.000001" if 0 < price < Decimal("0.01") else "0.01"), ROUND_HALF_UP)


def _get_unmatched_credit(entry: Entry) -> Decimal:
    """Return the write-off of `entry`, plus its total if it is a credit note with no invoice or delivery."""
    credit = abs(entry.get_amount("base_write_off_amount"))
    is_linked = entry.values.get("return_against") or entry.source_documents
    if entry.is_return and entry.doctype != "Delivery Note" and not is_linked:
        credit += abs(entry.get_amount("base_grand_total"))
    return credit
