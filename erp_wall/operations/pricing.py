"""Recalculates prices when a unit, discount, price list or currency changes, as the form does."""

from typing import Any

import frappe

from erp_wall.core.verdicts import Json
from erp_wall.framework.erpnext_api import get_conversion_factor, is_selling

NO_DISCOUNT = {
    "discount_percentage": 0,
    "discount_amount": 0,
    "margin_rate_or_amount": 0,
    "rate_with_margin": 0,
}
MARGIN_FIELDS = ("margin_type", "margin_rate_or_amount")
PRICE_LIST_FIELDS = ("selling_price_list", "buying_price_list")
PRICE_BASIS_FIELDS = ("customer", "supplier", "party_name", "currency", *PRICE_LIST_FIELDS)
PRICE_FIELDS = ("price_list_rate", "rate", "discount_amount", "rate_with_margin")


def prepare_row_change(row: Any, values: Json) -> None:
    """Reset the price fields of `row` that would override `values`. Call it before `values` are set."""
    row.flags.wall_requested_fields = {*values, *(row.flags.wall_requested_fields or ())}
    if (
        "uom" in values
        and row.get("uom")
        and row.get("item_code")
        and row.meta.has_field("conversion_factor")
    ):
        row.flags.setdefault("wall_previous_unit", (row.uom, row.conversion_factor or 1))
    if not (row.meta.has_field("price_list_rate") and row.meta.has_field("discount_percentage")):
        return
    # ERPNext recalculates the rate from any margin or discount that remains on the row.
    if "rate" in values:
        if row.rate or row.discount_percentage or not values["rate"]:
            row.update(NO_DISCOUNT | {"discount_percentage": 0 if values["rate"] else 100})
    elif values.keys() & {"discount_percentage", "discount_amount", "price_list_rate"} and row.rate:
        # An item with no list price is discounted from its current rate.
        row.update({"price_list_rate": row.price_list_rate or row.rate, "rate": 0, "discount_amount": 0})
    elif row.price_list_rate and _changes_margin(row, values):
        # ERPNext derives the margin from any rate above the list price.
        row.update({"rate": 0, "discount_amount": 0})


def _changes_margin(row: Any, values: Json) -> bool:
    """Return True if `values` changes the margin that applies to `row`."""
    if not (row.get("margin_rate_or_amount") or values.get("margin_rate_or_amount")):
        return False
    return any(name in values and (values[name] or None) != (row.get(name) or None) for name in MARGIN_FIELDS)


def update_prices(document: Any, values: Json, previous_values: Json) -> None:
    """Recalculate the prices of `document` after the step's `values` and the party's defaults are set.

    `previous_values` is the header before the step.
    """
    if not document.meta.has_field("price_list_currency"):
        convert_units(document)
        return
    changed_fields = {
        name
        for name in PRICE_BASIS_FIELDS
        if previous_values.get("currency") and previous_values.get(name) != document.get(name)
    }
    currency_factor = (
        _update_exchange_rates(document, values, previous_values, changed_fields) if changed_fields else 1
    )
    for row in document.get("items") or ():
        old_unit, unit_factor = _convert_unit(row)
        if not row.item_code:
            continue
        if row.price_list_rate is not None and (changed_fields or old_unit != row.uom):
            old_price = row.price_list_rate if changed_fields else _get_list_price(document, row, old_unit)
            new_price = _get_list_price(document, row, row.uom)
            _scale_prices(
                row, new_price / old_price if new_price and old_price else unit_factor * currency_factor
            )
            if new_price and not (row.rate or row.price_list_rate):
                row.price_list_rate = new_price
        _apply_discount_amount(document, row)
    if "discount_amount" in values and "additional_discount_percentage" not in values:
        document.additional_discount_percentage = 0
    if previous_values.get("discount_amount") and not document.get("discount_amount"):
        # ERPNext updates each row's share only while there is a discount.
        for row in document.get("items") or ():
            row.distributed_discount_amount = 0


def convert_units(document: Any) -> None:
    """Update the conversion factors of the items of `document`, without changing prices."""
    for row in document.get("items") or ():
        _convert_unit(row)


def _update_exchange_rates(
    document: Any, values: Json, previous_values: Json, changed_fields: set[str]
) -> float:
    """Fetch the exchange rates that `changed_fields` invalidate. Return the factor from the old currency to the new."""
    for rate_field, trigger_fields in (
        ("conversion_rate", {"currency"}),
        ("plc_conversion_rate", set(PRICE_LIST_FIELDS)),
    ):
        if changed_fields & trigger_fields and rate_field not in values:
            document.set(rate_field, None)
    document.set_price_list_currency("Selling" if is_selling(document) else "Buying")
    if "currency" not in changed_fields or not document.conversion_rate:
        return 1
    currency_factor = float((previous_values.get("conversion_rate") or 1) / document.conversion_rate)
    for charge in document.get("taxes") or ():
        if charge.charge_type == "Actual" and "tax_amount" not in (charge.flags.wall_requested_fields or ()):
            charge.tax_amount = (charge.tax_amount or 0) * currency_factor
    if "discount_amount" not in values and document.get("discount_amount"):
        document.discount_amount *= currency_factor
    return currency_factor


def _convert_unit(row: Any) -> tuple[str | None, float]:
    """Update the conversion factor of `row`. Return its previous unit, and the number of those in the new unit."""
    unit, factor = row.flags.pop("wall_previous_unit", (row.get("uom"), 1))
    if unit == row.get("uom"):
        return unit, 1
    if "conversion_factor" not in row.flags.wall_requested_fields:
        row.conversion_factor = get_conversion_factor(row.item_code, row.uom)["conversion_factor"]
    return unit, (row.conversion_factor or 1) / factor


def _get_list_price(document: Any, row: Any, unit: str | None) -> float:
    header = document.get_valid_dict() | {"doctype": document.doctype}
    document_copy = frappe.get_doc(
        header | {"items": [{"item_code": row.item_code, "qty": row.qty, "uom": unit}]}
    )
    document_copy.set_missing_item_details()
    return float(document_copy.items[0].price_list_rate or 0)


def _scale_prices(row: Any, factor: float) -> None:
    """Multiply the prices of `row` that the step did not set by `factor`, preserving any discount or margin."""
    requested_fields = row.flags.wall_requested_fields or ()
    for name in (*PRICE_FIELDS, *(["margin_rate_or_amount"] if row.get("margin_type") == "Amount" else [])):
        if name not in requested_fields and row.get(name):
            row.set(name, row.get(name) * factor)


def _apply_discount_amount(document: Any, row: Any) -> None:
    """Convert a requested `discount_amount` on `row` to a rate, since ERPNext derives the amount from the rate."""
    requested_fields = set(row.flags.wall_requested_fields or ())
    if requested_fields & {"discount_amount", "discount_percentage", "rate"} != {"discount_amount"}:
        return
    if list_price := row.price_list_rate or _get_list_price(document, row, row.uom):
        amount = row.discount_amount or 0
        percentage = 100 if amount == list_price else 0
        row.update(
            NO_DISCOUNT
            | {"price_list_rate": list_price, "rate": list_price - amount, "discount_percentage": percentage}
        )
