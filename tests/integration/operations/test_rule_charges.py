"""Clearing or replacing a shipping rule or a coupon removes its charge or discount."""

import pytest

from sandbox.shop import COMPANY
from tests.support.harness import build_order_step, build_step, generate_unique_name
from tests.support.undo import apply_step, assert_round_trip, undo_write


def insert_shipping_rule(site, amount, account="Freight and Forwarding Charges - CH"):
    values = {"company": COMPANY, "account": account, "cost_center": "Main - CH", "shipping_amount": amount}
    return site.insert_doc(
        "Shipping Rule", label=generate_unique_name("Shipping"), calculate_based_on="Fixed", **values
    ).name


def insert_order(site, item_code, **values):
    return site.insert_doc("Sales Order", **build_order_step(item_code, 2, **values)["values"])


def test_shipping_charge_is_removed_or_replaced_with_rule(site, clerk):
    order = insert_order(site, site.create_item(price=100), shipping_rule=insert_shipping_rule(site, 15))
    assert order.grand_total == 215
    replacement = insert_shipping_rule(site, 40, "Travel Expenses - CH")
    # Undo fills the account currency, which the first save left empty.
    registration, edited = apply_step(clerk, build_step(order, "update", values={"shipping_rule": ""}))
    assert (edited.grand_total, undo_write(clerk, registration)[0].grand_total) == (200, 215)
    for rule, expected in (("", (200, 0)), (replacement, (240, 1))):
        edited = assert_round_trip(clerk, order, build_step(order, "update", values={"shipping_rule": rule}))
        assert (edited.grand_total, len(edited.taxes)) == expected


def test_tax_on_removed_shipping_charge_keeps_row_reference(site, clerk):
    order = insert_order(site, site.create_item(price=100), shipping_rule=insert_shipping_rule(site, 15))
    with site.run_as_admin():
        tax = {"account_head": "Sales Tax - CH", "description": "Tax", "rate": 8}
        order.append("taxes", tax | {"charge_type": "On Previous Row Total", "row_id": 1})
        order.save()
    assert clerk.apply_steps(build_step(order, "update", values={"shipping_rule": ""}))[0].grand_total == 216


@pytest.mark.parametrize(
    ("rule_values", "discounted"),
    [
        ({"discount_percentage": 10}, (180, 1)),
        ({"rate_or_discount": "Discount Amount", "discount_amount": 5}, (190, 1)),
        ({"rate_or_discount": "Rate", "rate": 70}, (140, 1)),
        ({"apply_on": "Transaction", "discount_percentage": 10}, (180, 1)),
        ({"price_or_product_discount": "Product", "free_item": "TAPE", "free_qty": 1}, (200, 2)),
    ],
    ids=["percentage", "amount", "rate", "transaction", "free item"],
)
def test_clearing_coupon_removes_discount(site, clerk, rule_values, discounted):
    item_code, customer = (
        site.create_item(price=100),
        site.insert_doc("Customer", customer_name=generate_unique_name("Customer")).name,
    )
    scope = {"selling": 1, "coupon_code_based": 1, "applicable_for": "Customer", "customer": customer}
    rule = site.insert_doc(
        "Pricing Rule",
        title=generate_unique_name("Rule"),
        items=[{"item_code": item_code}],
        **scope | rule_values,
    )
    values = {
        "coupon_name": generate_unique_name("Coupon"),
        "coupon_code": generate_unique_name("CODE"),
        "maximum_use": 10,
    }
    coupon = site.insert_doc("Coupon Code", coupon_type="Promotional", pricing_rule=rule.name, **values)
    order = insert_order(site, item_code, customer=customer, coupon_code=coupon.name)
    # ERPNext's first save leaves the payment schedule and the free item incomplete.
    order = site.update_doc(order.doctype, order.name)
    assert (order.grand_total, len(order.items)) == discounted
    # The undo restores the free item, at a price of 0.
    undo_flags = ["outlier"] if "free_item" in rule_values else []
    step = build_step(order, "update", values={"coupon_code": ""})
    edited = assert_round_trip(clerk, order, step, undo_flags=undo_flags)
    assert (edited.grand_total, len(edited.items)) == (200, 1)
