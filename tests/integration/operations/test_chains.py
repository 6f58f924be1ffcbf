"""Tests the `make` operation on ERPNext's document chains, in full and in part."""

import json

from frappe.utils import today

from sandbox.shop import COMPANY, STORES
from tests.support.harness import (
    build_create_step,
    build_make_step,
    build_order_step,
    build_step,
    generate_unique_name,
)

SUPPLIER = "Valley Wholesale"


def test_selling_chain_maps_quotation_through_delivery(site, clerk):
    first, second = site.create_item(10, stock=9), site.create_item(20, stock=9)
    lines = [{"item_code": first, "qty": 6}, {"item_code": second, "qty": 2}]
    (quotation,) = clerk.apply_steps(
        build_create_step("Quotation", True, party_name="Acme Trading", items=lines)
    )
    (order,) = clerk.apply_steps(build_make_step("Sales Order", quotation, delivery_date=today()))
    assert (order.items[0].prevdoc_docname, site.get_doc("Quotation", quotation.name).status) == (
        quotation.name,
        "Ordered",
    )
    (invoice,) = clerk.apply_steps(
        build_make_step("Sales Invoice", order, items=[{"name": order.items[0].name, "qty": 5}])
    )
    (delivery,) = clerk.apply_steps(build_make_step("Delivery Note", invoice))
    order = site.get_doc("Sales Order", order.name)
    assert (order.per_billed, order.per_delivered, invoice.grand_total) == (50, 62.5, 54)
    assert (delivery.items[0].si_detail, site.get_stock_qty(first)) == (invoice.items[0].name, 4)
    clerk.assert_proposal_refused("wrong_state", build_make_step("Delivery Note", invoice))
    clerk.assert_proposal_refused(
        "erpnext_refused", build_make_step("Delivery Note", order, items=[{"item_code": first, "qty": 2}])
    )
    assert clerk.assert_proposal_refused(
        "not_found", build_make_step("Delivery Note", order, items=[{"item_code": "SAW"}])
    )["near"] == [
        first,
        second,
    ]


def test_buying_chain_supports_return_and_amendment(site, clerk):
    item = site.create_item()
    request_values = {
        "material_request_type": "Purchase",
        "schedule_date": today(),
        "items": [{"item_code": item, "qty": 10}],
    }
    (request,) = clerk.apply_steps(build_create_step("Material Request", True, **request_values))
    (order,) = clerk.apply_steps(
        build_make_step(
            "Purchase Order",
            request,
            supplier=SUPPLIER,
            items=[{"item_code": item, "qty": 8, "rate": 5}],
            taxes=[],
        )
    )
    (receipt,) = clerk.apply_steps(
        build_make_step("Purchase Receipt", order, items=[{"item_code": item, "qty": 6}])
    )
    (purchase_return,) = clerk.apply_steps(
        build_make_step("Purchase Receipt", receipt, items=[{"item_code": item, "qty": 2}])
    )
    assert (purchase_return.return_against, site.get_stock_qty(item)) == (receipt.name, 4)
    assert (
        site.get_doc("Material Request", request.name).per_ordered,
        site.get_doc("Purchase Order", order.name).per_received,
    ) == (80, 50)
    (bill,) = clerk.apply_steps(
        build_make_step(
            "Purchase Invoice",
            receipt,
            bill_no=generate_unique_name("B"),
            items=[{"item_code": item, "qty": 4}],
        )
    )
    (amended,) = clerk.apply_steps(
        build_step(bill, "amend", values={"items": [{"idx": 1, "qty": 3}]}, submit=True)
    )
    query = "SELECT against_voucher_no, amount FROM `tabPayment Ledger Entry` WHERE NOT delinked AND voucher_no IN %s"
    assert site.run_sql(query, [bill.name, amended.name]) == ((amended.name, amended.outstanding_amount),)
    assert (amended.net_total, amended.items[0].pr_detail) == (15, receipt.items[0].name)
    assert (
        clerk.apply_steps(build_step(amended, "call", method="hold_bill", args={"hold_comment": "Query"}))[
            0
        ].on_hold
        == 1
    )
    assert clerk.apply_steps(build_step(amended, "call", method="release_bill"))[0].on_hold == 0


def test_manufacturing_chain_maps_bom_to_finished_goods(site, clerk):
    product, parts = site.create_item(), [site.create_item(price=0, valuation_rate=2) for _ in range(20)]
    site.insert_doc(
        "Stock Entry",
        True,
        company=COMPANY,
        stock_entry_type="Material Receipt",
        to_warehouse=STORES,
        items=[{"item_code": part, "qty": 10, "basic_rate": 2} for part in parts],
    )
    proposed = clerk.propose(
        build_create_step("BOM", True, item=product, items=[{"item_code": part, "qty": 1} for part in parts])
    )
    (bom,) = clerk.apply_proposal(proposed)
    status = clerk.call("write_status", registration=proposed["registration"])
    assert (bom.total_cost, status["documents"][0]["name"]) == (40, bom.name)
    assert len(json.dumps(proposed)) < 3000 and "40.00" in proposed["say"]
    warehouses = {
        "source_warehouse": STORES,
        "wip_warehouse": "Work In Progress - CH",
        "fg_warehouse": "Finished Goods - CH",
    }
    (order,) = clerk.apply_steps(build_make_step("Work Order", bom, qty=5, **warehouses))
    transfer, manufacture = clerk.apply_steps(
        build_make_step(
            "Stock Entry", order, stock_entry_type="Material Transfer for Manufacture", fg_completed_qty=3
        ),
        build_make_step("Stock Entry", order, stock_entry_type="Manufacture", fg_completed_qty=2),
    )
    order = site.get_doc("Work Order", order.name)
    assert (order.material_transferred_for_manufacturing, order.produced_qty, manufacture.work_order) == (
        3,
        2,
        order.name,
    )
    assert (
        site.get_stock_qty(product, warehouses["fg_warehouse"]),
        site.get_stock_qty(parts[0]),
        len(transfer.items),
    ) == (2, 7, 20)
    assert (
        clerk.apply_steps(
            build_step(order, "call", method="set_work_order_status", args={"status": "Stopped"})
        )[0].status
        == "Stopped"
    )


def test_serial_numbers_generated_on_apply_do_not_cause_stale(site, clerk):
    # ERPNext does not let this be switched off again.
    site.update_doc("Stock Settings", "Stock Settings", enable_serial_and_batch_no_for_item=1)
    item = site.create_item(
        has_serial_no=1, serial_no_series=f"{generate_unique_name('SN').replace(' ', '')}-.###"
    )
    row = {"item_code": item, "qty": 2, "basic_rate": 4, "t_warehouse": STORES}
    proposed = clerk.propose(
        build_create_step("Stock Entry", True, stock_entry_type="Material Receipt", items=[row])
    )
    site.receive_stock(item, 3, 4)
    clerk.apply_proposal(proposed)
    (order,) = clerk.apply_steps(build_order_step(item, 4))
    delivery = clerk.propose(build_make_step("Delivery Note", order))
    site.insert_doc("Delivery Note", customer="Acme Trading", items=[{"item_code": "SAW", "qty": 1}])
    clerk.apply_proposal(delivery)
    assert (site.count_records("Serial No", item_code=item, status="Active"), site.get_stock_qty(item)) == (
        1,
        1,
    )


def test_apply_goes_stale_when_previewed_serial_number_is_taken(site, clerk):
    site.update_doc("Stock Settings", "Stock Settings", enable_serial_and_batch_no_for_item=1)
    series = generate_unique_name("SN").replace(" ", "")
    item = site.create_item(stock=2, has_serial_no=1, serial_no_series=f"{series}-.#")
    delivery = {"customer": "Acme Trading", "items": [{"item_code": item, "qty": 1}]}
    proposed = clerk.propose(build_create_step("Delivery Note", True, **delivery))
    assert f"{series}-1" in json.dumps(proposed["preview"])
    site.insert_doc("Delivery Note", True, **delivery)
    assert site.get_audit_row(clerk.confirm(proposed)["receipt"]).status == "Stale"
    assert site.get_doc("Serial No", f"{series}-2").status == "Active"


def test_draft_source_and_unknown_chain_are_refused(clerk):
    (draft,) = clerk.apply_steps(build_order_step(submit=False))
    clerk.assert_proposal_refused("wrong_state", build_make_step("Delivery Note", draft))
    assert "Delivery Note" in json.dumps(
        clerk.assert_proposal_refused("bad_arguments", build_make_step("Purchase Receipt", draft))
    )
