"""Builds orders, quotations and stock documents."""

from functools import partial
from typing import Any

import frappe

from erp_wall.access.write_guards import get_write_grant
from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import match_name
from erp_wall.core.verdicts import Json
from erp_wall.framework.erpnext_api import (
    create_stock_entry,
    make_lcv,
    make_order,
    make_purchase_order,
    make_shipment,
    make_supplier_quotation_from_rfq,
)
from erp_wall.framework.users import run_as_user


def build_supplier_quotation(request: Any, values: Json) -> Any:
    suppliers = [row.supplier for row in request.suppliers]
    supplier = match_name(values.get("supplier") or (suppliers[0] if len(suppliers) == 1 else ""), suppliers)
    if not supplier:
        raise refusal_codes.MISSING_FIELDS(
            f"supplier must be one of the suppliers of Request for Quotation {request.name}.",
            missing=["supplier"],
        )
    return make_supplier_quotation_from_rfq(request.name, for_supplier=supplier)


def build_purchase_order_from_sales_order(order: Any, _values: Json) -> Any:
    """Map `order` to one unsaved Purchase Order, which ERPNext does when no row names a supplier."""
    lines = [{"item_code": line.item_code} for line in order.items]
    purchase_order = make_purchase_order(order.name, lines)[0]
    # These rates were calculated without a supplier.
    for line in purchase_order.items:
        line.update(dict.fromkeys(("rate", "price_list_rate")))
    return purchase_order


def _build_order_from_blanket(doctype: str, order_type: str, blanket: Any, _values: Json) -> Any:
    if blanket.blanket_order_type != order_type:
        raise refusal_codes.WRONG_STATE(f"Blanket Order {blanket.name} is not for {order_type.lower()}.")
    # ERPNext reads the doctype to make from the request.
    previous_args, frappe.flags.args = frappe.flags.args, frappe._dict(doctype=doctype)
    try:
        return make_order(blanket.name)
    finally:
        frappe.flags.args = previous_args


build_sales_order_from_blanket = partial(_build_order_from_blanket, "Sales Order", "Selling")
build_purchase_order_from_blanket = partial(_build_order_from_blanket, "Purchase Order", "Purchasing")


def build_shipment(delivery: Any, _values: Json) -> Any:
    """Map `delivery` as the principal, because ERPNext makes the session user the pickup contact."""
    grant = get_write_grant()
    assert grant
    with run_as_user(grant.principal):
        return make_shipment(delivery.name)


def build_landed_cost_voucher(receipt: Any, _values: Json) -> Any:
    return make_lcv(receipt.doctype, receipt.name)


def build_stock_entry_from_pick_list(pick_list: Any, _values: Json) -> Any:
    if pick_list.purpose == "Delivery":
        raise refusal_codes.WRONG_STATE(
            f"Pick List {pick_list.name} is for a delivery.", next="Make a Delivery Note."
        )
    if not (stock_entry := create_stock_entry(pick_list.as_json())):
        raise refusal_codes.WRONG_STATE(f"Pick List {pick_list.name} already has its Stock Entry.")
    return stock_entry
