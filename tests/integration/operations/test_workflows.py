"""Tests that Workflows, Authorization Rules and credit limits apply as they would to the principal."""

import frappe
import pytest

from sandbox.shop import COMPANY
from tests.support.harness import build_create_step, build_order_step, build_step, generate_unique_name


@pytest.fixture(scope="module")
def seller(site):
    return site.create_agent(site.create_user("Sales User"))


@pytest.fixture(scope="module")
def workflow(site):
    """A seller sends a quotation for review, and a manager other than its maker approves it."""
    states = [("Pending", 0, "Sales User"), ("Review", 0, "Sales Manager"), ("Approved", 1, "Sales Manager")]
    transitions = [
        ("Pending", "Review", "Review", "Sales User", 1),
        ("Review", "Approve", "Approved", "Sales Manager", 0),
    ]
    if not site.count_records("Workflow State", name="Review"):
        site.insert_doc("Workflow State", workflow_state_name="Review")
    document = site.insert_doc(
        "Workflow",
        workflow_name=generate_unique_name("Quotes"),
        document_type="Quotation",
        is_active=1,
        workflow_state_field="workflow_state",
        send_email_alert=0,
        states=[dict(zip(("state", "doc_status", "allow_edit"), state, strict=True)) for state in states],
        transitions=[
            dict(
                zip(
                    ("state", "action", "next_state", "allowed", "allow_self_approval"),
                    transition,
                    strict=True,
                )
            )
            for transition in transitions
        ],
    )
    yield
    with site.run_as_admin():
        document.delete()
        frappe.delete_doc("Custom Field", "Quotation-workflow_state")
        frappe.clear_cache(doctype="Quotation")


def build_quotation_step(submit=False, **values):
    return build_create_step(
        "Quotation",
        submit,
        party_name="Acme Trading",
        items=[{"item_code": "SAW", "qty": 1}],
        terms=generate_unique_name("Terms"),
        **values,
    )


def test_workflow_is_enforced(site, clerk, seller, workflow):
    seller.assert_proposal_refused("workflow", build_quotation_step(submit=True))
    seller.assert_proposal_refused("workflow", build_quotation_step(workflow_state="Approved"))
    (draft,) = seller.apply_steps(build_quotation_step())
    seller.assert_proposal_refused("workflow", build_step(draft, "submit"))
    assert seller.apply_steps(build_step(draft, "workflow", action="review"))[0].workflow_state == "Review"
    seller.assert_proposal_refused("workflow", build_step(draft, "workflow", action="Approve"))
    seller.assert_proposal_refused("workflow", build_step(draft, "update", values={"terms": "Other"}))
    (approved,) = clerk.apply_steps(build_step(draft, "workflow", action="Approve"))
    assert (approved.workflow_state, approved.docstatus) == ("Approved", 1)


def test_workflow_action_goes_stale_when_document_changes(site, seller, workflow):
    (draft,) = seller.apply_steps(build_quotation_step())
    proposed = seller.propose(build_step(draft, "workflow", action="Review"))
    site.update_doc("Quotation", draft.name, additional_discount_percentage=90)
    assert site.get_audit_row(seller.confirm(proposed)["receipt"]).status == "Stale"


def test_principal_cannot_self_approve_in_desk(site, clerk, workflow):
    (draft,) = clerk.apply_steps(
        build_quotation_step(),
        {"op": "workflow", "doctype": "Quotation", "name": {"step": 1}, "action": "Review"},
    )
    assert (
        "may not approve"
        in clerk.assert_proposal_refused("workflow", build_step(draft, "workflow", action="Approve"))[
            "message"
        ]
    )
    for session, docstatus in ((clerk.desk, 0), (site.log_in(site.connection["users"]["controller"]), 1)):
        session.post("frappe.model.workflow.apply_workflow", doc=draft.as_json(), action="Approve")
        assert site.get_doc("Quotation", draft.name).docstatus == docstatus


def test_authorization_rule_for_principal_is_enforced(site, clerk, seller):
    limit = {"transaction": "Sales Order", "based_on": "Grand Total", "value": 100, "company": COMPANY}
    rule = site.insert_doc(
        "Authorization Rule", **limit, system_user=seller.principal, approving_role="Sales Manager"
    )
    try:
        assert (
            "Sales Manager"
            in seller.assert_proposal_refused("erpnext_refused", build_order_step("DRILL"))["message"]
        )
        assert (
            seller.apply_steps(build_order_step("SAW"))[0].docstatus
            == clerk.apply_steps(build_order_step("DRILL"))[0].docstatus
            == 1
        )
    finally:
        with site.run_as_admin():
            rule.delete()


def test_credit_limit_is_enforced_unless_principal_is_credit_controller(site, clerk, seller):
    limits = [{"company": COMPANY, "credit_limit": 100}]
    customer = site.insert_doc(
        "Customer", customer_name=generate_unique_name("Limited"), credit_limits=limits
    ).name
    for agent in (seller, clerk):
        assert (
            "credit limit"
            in agent.assert_proposal_refused("erpnext_refused", build_order_step("DRILL", customer=customer))[
                "message"
            ].lower()
        )
    with site.override_values("Accounts Settings", "Accounts Settings", credit_controller="Sales Manager"):
        seller.assert_proposal_refused("erpnext_refused", build_order_step("DRILL", customer=customer))
        assert clerk.apply_steps(build_order_step("DRILL", customer=customer))[0].docstatus == 1
