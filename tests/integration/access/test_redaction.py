"""ERPNext's refusals and warnings name no record that is off the agent's surface."""

import secrets

import frappe
import pytest

from erp_wall.access import agents
from erp_wall.access.redaction import redact_names
from sandbox.shop import COMPANY, STORES
from tests.support.harness import build_sale_step, build_step, generate_unique_name
from tests.support.seed import OTHER_COMPANY

MAKE_BILL = "erpnext.stock.doctype.purchase_receipt.purchase_receipt.make_purchase_invoice"


@pytest.fixture(scope="module")
def storekeeper(site):
    return site.create_agent(surface="stock")


def create_receipt(site):
    supplier = site.insert_doc("Supplier", supplier_name=generate_unique_name("Mill")).name
    items = [{"item_code": site.create_item(), "qty": 2, "rate": 5, "warehouse": STORES}]
    return site.insert_doc("Purchase Receipt", True, company=COMPANY, supplier=supplier, items=items)


def create_bill(site, receipt):
    with site.run_as_admin():
        return frappe.get_attr(MAKE_BILL)(receipt.name).insert().submit()


def test_refusal_withholds_off_surface_name(site, storekeeper, clerk):
    receipt = create_receipt(site)
    bill = create_bill(site, receipt)
    reply = storekeeper.assert_proposal_refused("erpnext_refused", build_step(receipt, "cancel"))
    assert "Purchase Invoice (withheld) is already submitted" in reply["message"]
    assert bill.name in site.get_audit_row(reply["receipt"]).detail["message"]
    assert (
        bill.name
        in clerk.assert_proposal_refused("erpnext_refused", build_step(receipt, "cancel"))["message"]
    )


def test_failed_write_status_withholds_off_surface_name(site, storekeeper):
    receipt = create_receipt(site)
    proposed = storekeeper.propose(build_step(receipt, "cancel"))
    bill = create_bill(site, receipt)
    assert bill.name in storekeeper.confirm(proposed)["message"]
    assert site.get_status(proposed["registration"]) == "Failed"
    assert (
        "Purchase Invoice (withheld)"
        in storekeeper.call("write_status", registration=proposed["registration"])["say"]
    )


def test_warning_withholds_order_name_of_other_company(site):
    order_values = {
        "customer": "Acme Trading",
        "po_no": generate_unique_name("PO"),
        "delivery_date": "2099-01-01",
    }
    order = site.insert_doc("Sales Order", items=[{"item_code": "HAMMER", "qty": 1}], **order_values)
    login = site.create_user("Sales User", "Stock User", "Accounts User", Customer="Acme Trading")
    agent = site.create_agent(login, site.create_surface(read=["Customer", "Item"], write=["Sales Order"]))
    step = build_sale_step(doctype="Sales Order", submit=False, **order_values)
    with site.override_values(
        "Selling Settings", "Selling Settings", allow_against_multiple_purchase_orders=1
    ):
        assert order.name in str(agent.propose(step)["preview"]["warnings"])
        with site.run_as_admin():
            frappe.permissions.add_user_permission("Company", COMPANY, login["email"])
            order.db_set("company", OTHER_COMPANY)
        proposed = agent.propose(step | {"values": step["values"] | {"company": COMPANY}})
    assert "Sales Order (withheld)" in str(proposed["preview"]["warnings"])
    assert order.name not in str(proposed)


def test_name_with_spaces_and_punctuation_is_withheld_exactly(site):
    supplier = site.insert_doc(
        "Supplier", supplier_name=f"{generate_unique_name('müller & söhne')} (Nord) Ltd."
    ).name
    agent = site.create_agent(surface=site.create_surface(read=["Item"]))
    message = "Row 1: Item HAMMER of Supplier {0} needs 5 Nos in USD. 供应商{0}已停用"
    with site.run_as_admin():
        redacted = redact_names(agents.get_agent_by_name(agent.name).access, message.format(supplier))
    assert redacted == message.format("(withheld)")


def test_titles_numeric_names_and_amounts_are_withheld(site):
    code, title = str(secrets.randbelow(10**8) + 10**8), generate_unique_name("Oak Plank")
    site.insert_doc("Item", item_code=code, item_name=title, item_group="Hand Tools", stock_uom="Nos")
    restricted = site.create_agent(surface=site.create_surface(read=["Customer"]))
    permitted = site.create_agent(surface=site.create_surface(read=["Item"]))
    message = f"Row 2: Item {code}: {title} is valued at 1,240.50."
    unrelated = f"Row {code}: the rate 12.50 is too low"
    with site.run_as_admin():
        access = agents.get_agent_by_name(restricted.name).access
        assert redact_names(access, message) == "Row 2: Item (withheld): (withheld) is valued at (withheld)."
        assert redact_names(access, unrelated) == unrelated
        assert redact_names(agents.get_agent_by_name(permitted.name).access, message) == message
