"""Reverts the charge or discount of a shipping rule or coupon that a step clears or replaces.

ERPNext applies these on every save, but never removes what an earlier one left.
"""

from typing import Any

import frappe

from erp_wall.core.verdicts import Json
from erp_wall.framework.erpnext_api import get_applied_pricing_rules
from erp_wall.operations import pricing


def revert_shipping_rule(document: Any, rule_name: str) -> None:
    """Remove the charge that the Shipping Rule `rule_name` added to `document`, unless the step edits it."""
    rule = frappe.get_cached_doc("Shipping Rule", rule_name)
    filters = {"charge_type": "Actual", "account_head": rule.account, "cost_center": rule.cost_center}
    # Of several matching rows, ERPNext uses the last.
    charges = [row for row in document.get("taxes", filters) if not row.flags.wall_requested_fields]
    if not charges:
        return
    if charges[-1] is document.taxes[-1]:
        document.remove(charges[-1])
    else:
        # Later rows can refer to this one by its index.
        charges[-1].tax_amount = 0


def revert_coupon(document: Any, coupon_name: str, values: Json) -> None:
    """Remove the discounts and free items of the coupon `coupon_name`, except what the step's `values` set."""
    rule = frappe.get_cached_doc(
        "Pricing Rule", frappe.db.get_value("Coupon Code", coupon_name, "pricing_rule")
    )
    if rule.apply_on == "Transaction" and rule.price_or_product_discount == "Price":
        document.update(
            {name: 0 for name in ("additional_discount_percentage", "discount_amount") if name not in values}
        )
    for row in list(document.items):
        if rule.name not in get_applied_pricing_rules(row.pricing_rules):
            continue
        if row.is_free_item:
            document.remove(row)
            continue
        row.pricing_rules = ""
        if rule.price_or_product_discount == "Price" and row.price_list_rate:
            # A rule that sets the rate overwrites the list price, which None makes ERPNext fetch again.
            list_price = None if rule.rate_or_discount == "Rate" else row.price_list_rate
            reset = pricing.NO_DISCOUNT | {"rate": 0, "price_list_rate": list_price}
            row.update(
                {
                    name: value
                    for name, value in reset.items()
                    if name not in (row.flags.wall_requested_fields or ())
                }
            )
