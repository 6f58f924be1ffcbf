"""An ordinary week of writes through MCP, checked against the books."""

from frappe.utils import add_days, today

from sandbox.shop import STORES
from tests.support.harness import add_stated_basis, build_create_step, build_make_step, generate_unique_name

FLOOR = "Shop Floor - CH"


def test_working_week_is_booked_without_flags(site, record_property):
    agent = site.create_agent()
    hammer, saw, tape, nails = (site.create_item(price, stock=50) for price in (20, 30, 10, 5))
    name, call_count = generate_unique_name("Dune Roofing"), 0

    def apply_steps(*steps, **options):
        nonlocal call_count
        call_count += 1
        return agent.apply_steps(*steps, **options)

    for doctype in (
        "Customer",
        "Sales Order",
        "Delivery Note",
        "Sales Invoice",
        "Payment Entry",
        "Journal Entry",
        "Stock Entry",
    ):
        call_count += 1
        assert agent.call("read_card", doctype=doctype)["verdict"] == "released"

    address = {"address_line1": "4 Quay Road", "city": "Portland", "country": "United States"}
    (customer,) = apply_steps(
        build_create_step(
            "Customer",
            customer_name=name,
            mobile_no="+1 503 555 0142",
            email_id="dune@example.com",
            **address,
        )
    )
    contact = site.get_doc("Contact", customer.customer_primary_contact)
    assert (contact.mobile_no, contact.email_id) == ("+1 503 555 0142", "dune@example.com")
    assert site.get_doc("Address", customer.customer_primary_address).address_type == "Billing"

    items = [{"item_code": hammer, "qty": 10}, {"item_code": saw, "qty": 2}, {"item_code": tape, "qty": 4}]
    (order,) = apply_steps(
        build_create_step("Sales Order", True, customer=name, delivery_date=add_days(today(), 7), items=items)
    )
    assert (order.docstatus, order.net_total, order.grand_total) == (1, 300, 324)

    call_count += 1
    rows = agent.call("get_document", doctype="Sales Order", name=order.name)["document"]["items"]
    lines = [{"name": rows[0]["name"], "qty": 12}, {"item_code": nails, "qty": 2}]
    (order,) = apply_steps(
        {
            "op": "call",
            "doctype": "Sales Order",
            "name": order.name,
            "method": "update_order_items",
            "args": {"items": lines},
        }
    )
    assert [(row.item_code, row.qty, row.rate) for row in order.items] == [
        (hammer, 12, 20),
        (saw, 2, 30),
        (tape, 4, 10),
        (nails, 2, 5),
    ]
    assert order.grand_total == 378

    (delivery,) = apply_steps(
        build_make_step("Delivery Note", order, items=[{"item_code": hammer, "qty": 8}, {"item_code": saw}])
    )
    assert [(row.so_detail, row.qty) for row in delivery.items] == [
        (order.items[0].name, 8),
        (order.items[1].name, 2),
    ]
    assert site.get_doc("Sales Order", order.name).per_delivered == 50
    assert (site.get_stock_qty(hammer), site.get_stock_qty(saw), site.get_stock_qty(tape)) == (42, 48, 50)

    (invoice,) = apply_steps(build_make_step("Sales Invoice", delivery))
    assert (invoice.grand_total, invoice.items[0].delivery_note) == (237.6, delivery.name)
    assert site.get_doc("Delivery Note", delivery.name).per_billed == 100
    outstanding = invoice.outstanding_amount

    (payment,) = apply_steps(build_make_step("Payment Entry", invoice, paid_amount=100, reference_no="TT-1"))
    assert [(row.reference_name, row.allocated_amount) for row in payment.references] == [(invoice.name, 100)]
    assert site.get_doc("Sales Invoice", invoice.name).outstanding_amount == outstanding - 100

    return_values = {"items": [{"item_code": hammer, "qty": 1}]}
    returned, credit = apply_steps(
        build_make_step("Delivery Note", delivery, **return_values),
        build_make_step("Sales Invoice", invoice, **return_values),
    )
    assert (returned.is_return, returned.return_against, credit.return_against) == (
        1,
        delivery.name,
        invoice.name,
    )
    assert (site.get_stock_qty(hammer), credit.grand_total) == (43, -21.6)
    assert site.get_doc("Delivery Note", delivery.name).items[0].returned_qty == 1
    assert site.get_doc("Sales Order", order.name).items[0].delivered_qty == 7
    assert site.get_doc("Sales Invoice", invoice.name).outstanding_amount == outstanding - 100 + (
        credit.rounded_total or credit.grand_total
    )

    purchase_order, receipt, bill = apply_steps(
        build_create_step(
            "Purchase Order",
            True,
            supplier="Valley Wholesale",
            schedule_date=today(),
            items=[{"item_code": saw, "qty": 20, "rate": 12}],
        ),
        build_make_step("Purchase Receipt", {"doctype": "Purchase Order", "name": {"step": 1}}),
        build_make_step(
            "Purchase Invoice",
            {"doctype": "Purchase Receipt", "name": {"step": 2}},
            bill_no=generate_unique_name("B"),
        ),
    )
    assert (purchase_order.per_received, purchase_order.per_billed, bill.outstanding_amount) == (
        100,
        100,
        254.4,
    )
    assert (bill.items[0].purchase_receipt, site.get_stock_qty(saw)) == (receipt.name, 68)

    accrual_lines = [
        {"account": "Office Rent - CH", "debit": "4,500.00"},
        {"account": "Accrued Expenses - CH", "credit": "4 500"},
    ]
    (accrual,) = apply_steps(
        add_stated_basis(build_create_step("Journal Entry", True, accounts=accrual_lines)), sign_off=True
    )
    assert (
        site.get_audit_rows(agent=agent.name, status="Landed")[-1].person
        == site.connection["users"]["controller"]["email"]
    )
    (reversal,) = apply_steps(build_make_step("Journal Entry", accrual))
    rent = "SELECT debit - credit FROM `tabGL Entry` WHERE account = 'Office Rent - CH' AND voucher_no = %s"
    assert (site.run_sql(rent, accrual.name), site.run_sql(rent, reversal.name)) == (((4500,),), ((-4500,),))
    assert reversal.reversal_of == accrual.name

    original = site.insert_doc("Sales Invoice", True, customer=name, items=[{"item_code": tape, "qty": 5}])
    (amended,) = apply_steps(
        {
            "op": "amend",
            "doctype": "Sales Invoice",
            "name": original.name,
            "values": {"items": [{"idx": 1, "qty": 3}]},
            "submit": True,
        }
    )
    assert (amended.amended_from, amended.docstatus, amended.net_total) == (original.name, 1, 30)
    assert (
        site.get_doc("Sales Invoice", original.name).docstatus,
        site.get_doc("Sales Invoice", original.name).items[0].qty,
    ) == (2, 5)

    move = {"stock_entry_type": "Material Transfer", "from_warehouse": STORES, "to_warehouse": FLOOR}
    apply_steps(build_create_step("Stock Entry", True, **move, items=[{"item_code": tape, "qty": 15}]))
    assert (site.get_stock_qty(tape), site.get_stock_qty(tape, FLOOR)) == (35, 15)

    assert len(site.get_audit_rows(agent=agent.name, event=("!=", "confirm"))) == call_count <= 25
    assert agent.client.received_bytes <= 60_000
    record_property("calls and bytes", (call_count, agent.client.received_bytes))
