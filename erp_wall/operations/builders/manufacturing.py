"""Builds Work Orders, and their Stock Entries and Pick Lists."""

from typing import Any

import frappe

from erp_wall.core import refusal_codes
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Json
from erp_wall.framework.erpnext_api import (
    create_pick_list,
    get_default_warehouse,
    make_stock_entry,
    make_work_order,
)

WORK_ORDER_PURPOSES = (
    "Material Transfer for Manufacture",
    "Material Consumption for Manufacture",
    "Manufacture",
)


def build_work_order_from_bom(bom: Any, values: Json) -> Any:
    order = make_work_order(bom.name, bom.item, values.get("qty") or bom.quantity, bom.company)
    return order.update(get_default_warehouse(bom.company))


def build_work_order_from_sales_order(order: Any, values: Json) -> Any:
    production_item = str(values.get("production_item") or "").casefold()
    lines = [line for line in order.items if production_item in ("", line.item_code.casefold())]
    if len(lines) != 1:
        item_codes = [line.item_code for line in order.items]
        raise refusal_codes.MISSING_FIELDS(
            f"production_item must match exactly one row of Sales Order {order.name}; it matches {len(lines)}.",
            near=item_codes,
        )
    line = lines[0]
    bom = (
        values.get("bom_no") or line.bom_no or frappe.get_cached_value("Item", line.item_code, "default_bom")
    )
    if not bom:
        raise refusal_codes.MISSING_FIELDS(f"{line.item_code} has no default BOM.", missing=["bom_no"])
    open_qty = {"qty": line.stock_qty - line.work_order_qty}
    links = {"sales_order": order.name, "sales_order_item": line.name, "fg_warehouse": line.warehouse}
    return build_work_order_from_bom(frappe.get_doc("BOM", bom), open_qty | values).update(links)


def build_stock_entry_from_work_order(order: Any, values: Json) -> Any:
    entry_type = values.get("stock_entry_type")
    purpose = (
        frappe.db.get_value("Stock Entry Type", entry_type, "purpose")
        if entry_type
        else values.get("purpose")
    )
    if purpose not in WORK_ORDER_PURPOSES:
        raise refusal_codes.MISSING_FIELDS(
            f"stock_entry_type must have a Work Order purpose; received {quote_value(entry_type or purpose)}.",
            near=list(WORK_ORDER_PURPOSES),
        )
    return make_stock_entry(order.name, purpose, values.get("fg_completed_qty"))


def build_pick_list_from_work_order(order: Any, values: Json) -> Any:
    remaining_qty = order.qty - order.material_transferred_for_manufacturing
    if remaining_qty <= 0:
        raise refusal_codes.WRONG_STATE(f"Nothing is left on Work Order {order.name} to pick.")
    return create_pick_list(order.name, for_qty=values.get("for_qty") or remaining_qty)
