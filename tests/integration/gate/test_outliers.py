"""With no threshold set, values far outside the company's history are flagged."""

import pytest
from frappe.utils import today

from sandbox.shop import COMPANY, STORES
from tests.support.harness import (
    build_create_step,
    build_order_step,
    build_sale_step,
    build_step,
    generate_unique_name,
)


def get_flags(agent, *steps):
    """Return the outlier messages for `steps`, and assert that they block an unacknowledged confirmation."""
    proposed = agent.propose(*steps)
    messages = [f["message"] for f in proposed.get("findings", ()) if f["check"] == "outlier"]
    if messages:
        assert agent.desk.call_api("confirm", proposed["registration"])["code"] == "unacknowledged"
        assert agent.site.get_status(proposed["registration"]) == "Pending"
    return messages


def build_issue(item, qty, submit=True):
    rows = [{"item_code": item, "qty": qty, "s_warehouse": STORES}]
    return build_create_step("Stock Entry", submit, stock_entry_type="Material Issue", items=rows)


def test_large_write_off_is_flagged_with_its_value(site, clerk):
    item = site.create_item(stock=200, cost=44)
    for steps in ([build_issue(item, 190)], [build_issue(item, 190, False)], [build_issue(item, 95)] * 2):
        (message,) = get_flags(clerk, *steps)
        assert "writes off USD 8,360.00" in message
    assert get_flags(clerk, build_issue(item, 2)) == []


def test_only_user_write_off_raises_outlier_limit(site, clerk):
    item = site.create_item(stock=400, cost=44)
    clerk.apply_steps(build_issue(item, 100), flags=("outlier",))
    assert len(get_flags(clerk, build_issue(item, 99))) == 1
    precedent = site.insert_doc("Stock Entry", True, company=COMPANY, **build_issue(item, 50)["values"])
    try:
        assert [len(get_flags(clerk, build_issue(item, qty))) for qty in (150, 151)] == [0, 1]
    finally:
        with site.run_as_admin():
            precedent.cancel()


def test_revaluation_is_flagged_with_its_value(site, clerk):
    row = {
        "item_code": site.create_item(stock=200, cost=31),
        "warehouse": STORES,
        "qty": 200,
        "valuation_rate": 3100,
    }
    (message,) = get_flags(
        clerk, build_create_step("Stock Reconciliation", True, purpose="Stock Reconciliation", items=[row])
    )
    assert "USD 613,800.00" in message


def test_free_goods_are_flagged_and_cost_is_hidden_from_sales_user(site, clerk):
    items = [
        {"item_code": site.create_item(price=129, stock=50, cost=78), "qty": 50, "discount_percentage": 100}
    ]
    cost, price = get_flags(clerk, build_sale_step(update_stock=1, items=items))
    assert "USD 3,900.00" in cost and "USD 0.00, far from the usual 129.00" in price
    surface = site.create_surface(write=["Delivery Note"], read=["Item", "Customer"])
    seller = site.create_agent(site.create_user("Sales User", "Stock User"), surface)
    cost, price = get_flags(seller, build_sale_step(doctype="Delivery Note", items=items))
    assert "left out" in cost and "3,900" not in cost and "129.00" in price


@pytest.mark.parametrize(
    ("row", "values", "flag_count"),
    [
        ({"discount_percentage": 25}, {}, 0),
        ({"rate": 140}, {}, 0),
        ({"rate": 12.9}, {}, 1),
        ({"rate": 1290}, {}, 1),
        ({"price_list_rate": 10, "rate": 10}, {}, 1),
        ({}, {"additional_discount_percentage": 90}, 1),
    ],
)
def test_order_price_is_compared_with_price_list(clerk, row, values, flag_count):
    step = build_order_step(items=[{"item_code": "DRILL", "qty": 2} | row], **values)
    assert len(get_flags(clerk, step)) == flag_count


def test_price_changed_on_submitted_order_is_compared_too(site, clerk):
    order = site.insert_doc("Sales Order", True, **build_order_step("DRILL")["values"])
    for rate, flag_count in ((120, 0), (1.2, 1)):
        args = {"items": [{"name": order.items[0].name, "rate": rate}]}
        assert (
            len(get_flags(clerk, build_step(order, "call", method="update_order_items", args=args)))
            == flag_count
        )


def test_price_invoiced_by_user_is_not_flagged(site, clerk):
    step = build_sale_step(
        items=[{"item_code": site.create_item(price=100, is_stock_item=0), "qty": 1, "rate": 20}]
    )
    assert len(get_flags(clerk, step)) == 1
    site.insert_doc("Sales Invoice", True, **step["values"])
    step["values"]["items"][0]["qty"] = 2
    assert get_flags(clerk, step) == []


def test_purchase_price_is_compared_with_earlier_purchases(clerk):
    items = [{"item_code": "NAILS", "qty": 3, "rate": 90}]
    step = build_create_step(
        "Purchase Order", True, supplier="Valley Wholesale", schedule_date=today(), items=items
    )
    (message,) = get_flags(clerk, step)
    assert "USD 90.00, far from the usual 9.00" in message


def test_list_price_is_flagged_with_both_prices(site, clerk):
    price = site.get_doc("Item Price", {"item_code": "PAINT", "selling": 1})
    (message,) = get_flags(clerk, build_step(price, "update", values={"price_list_rate": 0.34}))
    assert "USD 0.34, far from the usual 34.00" in message
    assert get_flags(clerk, build_step(price, "update", values={"price_list_rate": 36})) == []
    values = {"item_code": "PAINT", "price_list": price.price_list, "customer": "Acme Trading"}
    assert len(get_flags(clerk, build_create_step("Item Price", price_list_rate=0.34, **values))) == 1


def test_large_credit_note_with_no_invoice_is_flagged(site, clerk):
    items = [{"item_code": site.create_item(price=100, is_stock_item=0), "qty": -9000}]
    (message,) = get_flags(
        clerk, build_sale_step(is_return=1, taxes=[], items=items, po_no=generate_unique_name("PO"))
    )
    assert "USD 900,000.00" in message
