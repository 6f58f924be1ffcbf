"""ERPNext's error messages reach the agent as plain text."""

from frappe.utils import today

from tests.support.harness import build_make_step, generate_unique_name


def test_list_message_from_erpnext_becomes_plain_text(site, clerk):
    item = site.create_item()
    lines = [{"item_code": item, "qty": 2, "rate": 8}]
    order = site.insert_doc(
        "Purchase Order", True, supplier="Valley Wholesale", schedule_date=today(), items=lines
    )
    invoice_step = build_make_step(
        "Purchase Invoice", order, bill_no=generate_unique_name("B"), items=[{"item_code": item, "rate": 11}]
    )
    message = clerk.assert_proposal_refused("erpnext_refused", invoice_step)["message"]
    assert message == f"Row #1: Rate must be same as Purchase Order: {order.name} (11.0 / 8.0)"
