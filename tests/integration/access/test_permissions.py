"""A principal can neither read nor cause anything beyond their own permissions."""

import json

import frappe
import pytest

from sandbox.shop import COMPANY
from tests.support.harness import (
    build_create_step,
    build_customer_step,
    build_order_step,
    build_sale_step,
    build_step,
    generate_unique_name,
)
from tests.support.seed import OTHER_COMPANY


@pytest.fixture(scope="module")
def seller(site):
    return site.create_agent(site.create_user("Sales User", Company=COMPANY))


def get_preview_page(agent, proposed):
    return agent.desk.call_api("preview", proposed["registration"])


def test_access_beyond_principal_permissions_is_refused(site, seller):
    with site.assert_unchanged():
        seller.assert_refused("not_permitted", "list_documents", doctype="GL Entry")
        seller.assert_proposal_refused("not_permitted", build_sale_step())
        seller.assert_proposal_refused(
            "not_permitted", {"op": "delete", "doctype": "Customer", "name": "Walk-in Customer"}
        )
        seller.assert_proposal_refused("unknown_field", build_order_step(ignore_pricing_rule=1))
        refusal = seller.assert_proposal_refused("not_found", build_order_step(company=OTHER_COMPANY))
    assert OTHER_COMPANY not in refusal.get("near", ())


def test_executor_has_only_roles_of_both_principal_and_surface(site):
    agent = site.create_agent(
        site.create_user("Sales User", "System Manager", "Wall Approver", Company=COMPANY)
    )
    agent.propose(build_customer_step())
    assert site.run_sql("SELECT role FROM `tabHas Role` WHERE parent = %s", agent.executor) == (
        ("Sales User",),
    )
    assert site.count_records("User Permission", user=agent.executor, for_value=COMPANY) == 1


def test_permission_revoked_after_preview_refuses_apply(site):
    agent = site.create_agent(site.create_user("Sales User", "Projects User"))
    proposed = agent.propose(build_customer_step())
    with site.run_as_admin():
        frappe.get_doc("User", agent.principal).remove_roles("Sales User")
    with site.assert_unchanged():
        assert site.get_audit_row(agent.confirm(proposed)["receipt"]).code == "not_permitted"


def test_indirect_change_requires_principal_permission(site, clerk, seller):
    unpriced_item = site.create_item(price=0)
    lines = [{"item_code": unpriced_item, "qty": 1, "rate": 5}]
    with site.override_values("Stock Settings", "Stock Settings", auto_insert_price_list_rate_if_missing=1):
        seller.apply_steps(build_order_step(items=lines))
        assert site.count_records("Item Price", item_code=unpriced_item) == 0
        proposed = clerk.propose(build_order_step(items=lines))
        assert "Item Price" in [document["doctype"] for document in proposed["preview"]["documents"]]
        clerk.apply_proposal(proposed)
    assert site.count_records("Item Price", item_code=unpriced_item) == 1


def test_preview_withholds_costs_from_sales_user(site, clerk, seller):
    item = site.create_item(price=50, stock=9, cost=13.37)
    delivery = build_sale_step(item, 1, "Delivery Note")
    assert "13.37" in json.dumps(clerk.propose(delivery)["preview"])
    proposed = seller.propose(delivery)
    page = get_preview_page(seller, proposed)
    assert "13.37" not in json.dumps([proposed, page])
    assert {"costs", "postings"} <= set(page["preview"]["withheld"])
    get_response = seller.desk.http.get(
        f"{site.url}/api/resource/Write Registration/{proposed['registration']}"
    )
    list_response = seller.desk.http.get(
        f"{site.url}/api/resource/Write Registration", params={"fields": '["*"]'}
    )
    assert get_response.ok and list_response.ok and "13.37" not in get_response.text + list_response.text


def test_registration_is_hidden_from_others_and_redacted_for_auditor(site, clerk, seller):
    proposed = clerk.propose(
        build_sale_step(
            items=[{"item_code": "HAMMER", "qty": 1, "rate": 4321}], po_no=generate_unique_name("PO")
        )
    )
    assert get_preview_page(seller, proposed)["code"] == "not_permitted"
    seller.assert_refused("not_found", "write_status", registration=proposed["registration"])
    page = site.log_in(site.connection["users"]["admin"]).call_api("preview", proposed["registration"])
    assert "documents" in page["preview"]["withheld"] and "4321" not in json.dumps(page).replace(",", "")


def test_document_unreadable_by_principal_is_not_created(site):
    agent = site.create_agent(site.create_user("Sales User", Customer="Acme Trading"))
    with site.assert_unchanged():
        agent.assert_proposal_refused("not_permitted", build_customer_step())
        assert "near" not in agent.assert_proposal_refused(
            "not_found", build_order_step(customer="Birch Builders")
        )
    assert agent.apply_steps(build_order_step())[0].customer == "Acme Trading"


def test_write_cannot_grant_permissions(site, clerk):
    with site.assert_unchanged():
        clerk.assert_proposal_refused(
            "off_surface", build_create_step("User", email="new@example.com", first_name="New")
        )
        reply = clerk.client.propose(build_customer_step(portal_users=[{"user": clerk.principal}]))
        assert site.get_audit_row(reply["receipt"]).verdict == "rejected"
        with site.configure_probe(actions=["grant"]):
            clerk.assert_proposal_refused("unsafe_write", build_customer_step())


def test_customer_delete_requires_permission_to_delete_its_address(site, clerk):
    (customer,) = clerk.apply_steps(
        build_customer_step(address_line1="1 Quay", city="Salem", country="United States")
    )
    assert (
        "Address" in clerk.assert_proposal_refused("not_permitted", build_step(customer, "delete"))["message"]
    )
    with pytest.raises(frappe.PermissionError), site.run_as_admin():
        frappe.set_user(clerk.principal)
        frappe.delete_doc("Customer", customer.name)


def test_private_record_is_refused_with_specific_reason(clerk):
    event = {"subject": generate_unique_name("Visit"), "starts_on": "2099-01-01 10:00:00"}
    for step in (build_create_step("Note", title="Memo"), build_create_step("Event", **event)):
        assert "can't be private" in clerk.assert_proposal_refused("not_permitted", step)["message"]
    assert (
        clerk.apply_steps(build_create_step("Event", event_type="Public", **event))[0].owner == clerk.executor
    )
