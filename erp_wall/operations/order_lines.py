"""Implements the `update_order_items` method key, which changes the rows of a submitted order."""

from typing import Any

import frappe

from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json
from erp_wall.framework.erpnext_api import get_conversion_factor, update_child_qty_rate
from erp_wall.operations import row_patches
from erp_wall.operations.step_values import REMOVE, get_row_values

LINE_FIELDS = (
    *("idx", "item_code", "qty", "rate", "uom", "conversion_factor", "description", "warehouse"),
    *("delivery_date", "schedule_date", "fg_item", "fg_item_qty"),
)
# ERPNext ignores an empty value for these.
REQUIRED_FIELDS = ("uom", "delivery_date", "schedule_date")


def update_order_items(order: Any, items: list[Json]) -> None:
    """Apply the row patches `items` to `order`.

    ERPNext's function deletes omitted rows and calculates no price, so every row is passed with its price.
    """
    lines = {row.name: _get_line_values(row) | {"docname": row.name} for row in order.items}
    new_lines = []
    for patch in items:
        row = row_patches.find_row(order, "items", patch)
        values = get_row_values(patch)
        if not row:
            new_lines.append(_price_new_line(order, values))
        elif patch.get(REMOVE):
            lines.pop(row.name, None)
        elif row.name in lines:
            lines[row.name] = _merge_line_changes(lines[row.name], values)
    _store_lines(order, [*lines.values(), *new_lines])


def store_rows(order: Any) -> None:
    """Store the in-memory items of `order`, each of which must exist in the database, and delete the others."""
    _store_lines(order, [_get_line_values(row) | {"docname": row.name} for row in order.items])


def _store_lines(order: Any, lines: list[Json]) -> None:
    # ERPNext keeps a 100% discount on a row with no list price, and would reset its rate to 0.
    rates = {line.get("docname"): line["rate"] for line in lines}
    for row in order.items:
        if row.discount_percentage == 100 and not row.price_list_rate and rates.get(row.name):
            frappe.db.set_value(row.doctype, row.name, "discount_percentage", 0, update_modified=False)
    update_child_qty_rate(order.doctype, frappe.as_json(lines), order.name)


def _get_line_values(row: Any) -> Json:
    return {name: row.get(name) for name in LINE_FIELDS}


def _merge_line_changes(line: Json, values: Json) -> Json:
    if immutable_fields := [
        name for name in ("item_code", "warehouse") if values.get(name, line[name]) != line[name]
    ]:
        raise refusal_codes.BAD_VALUE(
            f"A submitted row's {immutable_fields[0]} can't change.", next="Remove the row and add another."
        )
    if cleared_fields := [
        name for name in REQUIRED_FIELDS if line[name] and not values.get(name, line[name])
    ]:
        raise refusal_codes.BAD_VALUE(
            f"A submitted row's {cleared_fields[0]} can't be empty.",
            next="Give a value, or leave the field out.",
        )
    if values.get("uom", line["uom"]) == line["uom"]:
        return line | values
    # Preserve the agreed price per stock unit.
    factor = get_conversion_factor(line["item_code"], values["uom"])["conversion_factor"]
    return (
        line
        | {"conversion_factor": factor, "rate": line["rate"] * factor / line["conversion_factor"]}
        | values
    )


def _price_new_line(order: Any, values: Json) -> Json:
    if missing := [f"items.{name}" for name in ("item_code", "qty") if not values.get(name)]:
        raise refusal_codes.MISSING_FIELDS(
            "A new row needs item_code and qty; to change one, give its `name`.", missing=missing
        )
    order_copy = frappe.copy_doc(order).update({"items": [values]})
    order_copy.set_missing_item_details()
    order_copy.calculate_taxes_and_totals()
    return _get_line_values(order_copy.items[0]) | values
