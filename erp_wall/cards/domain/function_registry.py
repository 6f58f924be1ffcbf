"""Maps the stable names of this app's functions, as chains and method keys use them, to import paths.

Site files store these names, so a function can move but its name can't change.
"""

# Prevents a name from shadowing a document method or another app's function.
PREFIX = "erp_wall."
# By name, the path relative to `erp_wall.operations`.
FUNCTION_PATHS = {
    "payment_entry": "builders.accounts.build_payment_entry",
    "payment_request": "builders.accounts.build_payment_request",
    "unreconcile_payment": "builders.accounts.build_unreconcile_payment",
    "pick_list_from_work_order": "builders.manufacturing.build_pick_list_from_work_order",
    "stock_entry_from_work_order": "builders.manufacturing.build_stock_entry_from_work_order",
    "work_order_from_bom": "builders.manufacturing.build_work_order_from_bom",
    "work_order_from_sales_order": "builders.manufacturing.build_work_order_from_sales_order",
    "landed_cost_voucher": "builders.trade.build_landed_cost_voucher",
    "purchase_order_from_sales_order": "builders.trade.build_purchase_order_from_sales_order",
    "purchase_order_from_blanket": "builders.trade.build_purchase_order_from_blanket",
    "supplier_quotation": "builders.trade.build_supplier_quotation",
    "sales_order_from_blanket": "builders.trade.build_sales_order_from_blanket",
    "shipment": "builders.trade.build_shipment",
    "stock_entry_from_pick_list": "builders.trade.build_stock_entry_from_pick_list",
    "update_order_items": "order_lines.update_order_items",
}


def get_import_path(name: str) -> str:
    """Return the import path of the dotted `name`. A path into another app is returned unchanged.

    Raise ImportError for an unregistered `name` in this app, whose module paths are not public.
    """
    if not name.startswith(PREFIX):
        return name
    if path := FUNCTION_PATHS.get(name.removeprefix(PREFIX)):
        return f"erp_wall.operations.{path}"
    raise ImportError(f"{name} is not registered. Names after {PREFIX!r}: {', '.join(FUNCTION_PATHS)}.")
