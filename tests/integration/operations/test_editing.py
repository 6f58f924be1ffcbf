"""Tests that updating a draft recalculates its values as the form does."""

import pytest
from frappe.utils import add_days, getdate, today

from tests.support.harness import (
    build_create_step,
    build_make_step,
    build_order_step,
    build_sale_step,
    build_step,
    generate_unique_name,
)


@pytest.fixture(scope="module")
def item(site):
    """Sold at 10 and bought at 5, also by the box of 12. One krone is 0.125 dollars."""
    code = site.create_item(price=10, uoms=[{"uom": "Box", "conversion_factor": 12}])
    site.insert_doc("Item Price", item_code=code, price_list="Standard Buying", price_list_rate=5)
    if not site.count_records("Currency Exchange", from_currency="DKK"):
        site.insert_doc(
            "Currency Exchange", date=today(), from_currency="DKK", to_currency="USD", exchange_rate=0.125
        )
    return code


def update_order(agent, create_step, **values):
    draft = agent.site.insert_doc("Sales Order", **create_step["values"])
    return agent.apply_steps(build_step(draft, "update", values=values))[0]


def test_row_price_is_recalculated_for_unit_and_discount(site, clerk, item):
    lines = [
        {"item_code": item, "qty": 1} | pricing for pricing in ({}, {"rate": 8}, {"discount_percentage": 10})
    ]
    lines.append({"item_code": site.create_item(price=0), "qty": 1, "rate": 20})
    patches = [
        {"idx": 1, "uom": "box"},
        {"idx": 2, "uom": "Box"},
        {"idx": 3, "discount_amount": 3},
        {"idx": 4, "discount_percentage": 10},
        {"item_code": item, "qty": 1, "discount_amount": 4},
    ]
    with site.override_values("Stock Settings", "Stock Settings", auto_insert_price_list_rate_if_missing=0):
        draft = build_order_step(items=lines, additional_discount_percentage=10)
        order = update_order(clerk, draft, items=patches, discount_amount=5)
    assert [(row.stock_qty, row.rate) for row in order.items] == [
        (12, 120),
        (12, 96),
        (1, 7),
        (1, 18),
        (1, 6),
    ]
    assert order.discount_amount == 5


def test_prices_are_recalculated_for_party_price_list_and_currency(site, clerk, item):
    price_list = site.insert_doc(
        "Price List", price_list_name=generate_unique_name("Trade"), selling=1, currency="USD"
    )
    site.insert_doc("Item Price", item_code=item, price_list=price_list.name, price_list_rate=7)
    assert update_order(clerk, build_order_step(item), selling_price_list=price_list.name).total == 7
    dkk_party = site.insert_doc(
        "Customer", customer_name=generate_unique_name("Customer"), default_currency="DKK"
    )
    order = update_order(clerk, build_order_step(item), customer=dkk_party.name)
    assert (order.currency, order.total, order.base_total) == ("DKK", 80, 10)


def test_mapped_purchase_order_uses_supplier_currency(site, clerk, item):
    dkk_party = site.insert_doc(
        "Supplier", supplier_name=generate_unique_name("Supplier"), default_currency="DKK"
    )
    request_step = build_create_step(
        "Material Request", schedule_date="2099-01-01", items=[{"item_code": item, "qty": 2}]
    )
    request = site.insert_doc("Material Request", True, **request_step["values"])
    (order,) = clerk.apply_steps(build_make_step("Purchase Order", request, supplier=dkk_party.name))
    assert (order.currency, order.total, order.base_total) == ("DKK", 80, 10)


def test_unchanged_values_do_not_reset_dependent_fields(site, clerk, item):
    days = ["2099-01-01", "2099-02-01"]
    draft = build_order_step(
        items=[{"item_code": item, "qty": 1, "delivery_date": day} for day in days],
        payment_schedule=[{"due_date": day, "invoice_portion": 50} for day in days],
        taxes_and_charges="Sales Tax - CH",
        taxes=[
            {
                "charge_type": "Actual",
                "account_head": "Sales Tax - CH",
                "description": "Flat",
                "tax_amount": 3,
            }
        ],
        territory="Rest Of The World",
    )
    unchanged_values = {
        "customer": "acme trading",
        "transaction_date": today(),
        "taxes_and_charges": "Sales Tax - CH",
    }
    order = update_order(
        clerk, draft, **unchanged_values, delivery_date=days[1], items=[{"idx": 1, "qty": 2}]
    )
    assert (order.territory, order.grand_total) == ("Rest Of The World", 33)
    assert [str(row.due_date) for row in order.payment_schedule] == days
    assert [str(row.delivery_date) for row in order.items] == days


def test_invoice_due_date_is_last_instalment_date(site, clerk, item):
    instalments = [
        {"invoice_portion": 50, "credit_days": days, "due_date_based_on": "Day(s) after invoice date"}
        for days in (10, 30)
    ]
    terms = site.insert_doc(
        "Payment Terms Template", template_name=generate_unique_name("Halves"), terms=instalments
    )
    (invoice,) = clerk.apply_steps(build_sale_step(item, payment_terms_template=terms.name))
    assert invoice.due_date == add_days(getdate(), 30)


def test_submitted_row_merges_patches_and_preserves_unit_price(site, clerk, item):
    order = site.insert_doc("Sales Order", True, **build_order_step(item)["values"])
    patches = [{"idx": 1, "qty": 3}, {"idx": 1, "uom": "Box"}]
    (order,) = clerk.apply_steps(
        build_step(order, "call", method="update_order_items", args={"items": patches})
    )
    assert (order.items[0].stock_qty, order.total) == (36, 360)
