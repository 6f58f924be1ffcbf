"""Tests that an apply matches its preview under site automation, concurrent edits and chat confirmation."""

import json

import pytest

from erp_wall.preview.messages import MAX_LINES, MAX_VALUE_LENGTH
from tests.support.harness import (
    build_create_step,
    build_customer_step,
    build_order_step,
    build_sale_step,
    build_step,
    generate_unique_name,
)

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@pytest.fixture(scope="module")
def host(site):
    return site.create_agent(channel="host", host_trusted=1)


def create_draft_order(site, **values):
    return site.insert_doc("Sales Order", **build_order_step(**values)["values"])


def test_assignment_rule_and_notification_are_previewed_and_applied(site, clerk):
    users = [site.connection["users"][name]["email"] for name in ("owner", "controller")]
    common_values = {"name": generate_unique_name("Leads"), "document_type": "Lead"}
    rule = site.insert_doc(
        "Assignment Rule",
        **common_values,
        assign_condition="1",
        rule="Round Robin",
        description="Call {{ name }}",
        users=[{"user": user} for user in users],
        assignment_days=[{"day": day} for day in WEEKDAYS],
    )
    notification = site.insert_doc(
        "Notification",
        **common_values,
        event="New",
        subject="A lead",
        message="Made at {{ doc.creation }}",
        recipients=[{"cc": "sales@example.com"}],
        enabled=0,
    )
    try:
        proposed_before = clerk.propose(build_create_step("Lead", first_name=generate_unique_name("Lead")))
        site.update_doc("Notification", notification.name, enabled=1)
        assert site.get_audit_row(clerk.confirm(proposed_before)["receipt"]).status == "Stale"
        proposed = clerk.propose(build_create_step("Lead", first_name=generate_unique_name("Lead")))
        assert {"assignment", "mail"} <= {
            side_effect["kind"] for side_effect in proposed["preview"]["follows"]
        }
        site.insert_doc("Lead", first_name=generate_unique_name("Lead"))
        (lead,) = clerk.apply_proposal(proposed)
    finally:
        site.update_doc("Assignment Rule", rule.name, disabled=1)
        site.update_doc("Notification", notification.name, enabled=0)
    assert site.count_records("ToDo", reference_name=lead.name, allocated_to=users[1]) == 1
    assert site.count_records("Email Queue", reference_name=lead.name) == 1


def test_draft_update_goes_stale_when_customer_changes(site, clerk):
    order = create_draft_order(site)
    proposed = clerk.propose(build_step(order, "update", values={"items": [{"idx": 1, "qty": 3}]}))
    site.update_doc("Sales Order", order.name, customer="Birch Builders")
    assert site.get_audit_row(clerk.confirm(proposed)["receipt"]).status == "Stale"


def test_successor_of_stale_write_keeps_posting_date(site, clerk):
    item = site.create_item(price=10)
    with site.override_values("System Settings", "System Settings", time_zone="Pacific/Pago_Pago"):
        proposed = clerk.propose(build_sale_step(item))
    site.update_doc("Item Price", site.get_doc("Item Price", {"item_code": item}).name, price_list_rate=11)
    with site.override_values("System Settings", "System Settings", time_zone="Pacific/Kiritimati"):
        (invoice,) = clerk.apply_proposal({"registration": clerk.confirm(proposed)["successor"]})
    assert str(invoice.posting_date) == proposed["preview"]["documents"][0]["values"]["posting_date"]


def test_volatile_text_does_not_make_write_stale(site, clerk):
    order = create_draft_order(site)
    with site.configure_probe(actions=["stamp"]):
        assert clerk.apply_steps(build_customer_step())[0].website
        proposed = clerk.propose(build_customer_step(), build_step(order, "submit"))
        site.update_doc("Sales Order", order.name, terms="Pay whenever you like")
        assert site.get_audit_row(clerk.confirm(proposed)["receipt"]).status == "Stale"


def test_indirectly_rewritten_table_is_previewed(site, clerk):
    installments = [{"due_date": day, "invoice_portion": 50} for day in ("2099-01-01", "2099-02-01")]
    order = create_draft_order(site, payment_schedule=installments)
    proposed = clerk.propose(build_step(order, "update", values={"transaction_date": "yesterday"}))
    rows = proposed["preview"]["documents"][0]["payment_schedule"]
    assert [row["due_date"] for row in rows if row["action"] == "deleted"] == ["2099-01-01", "2099-02-01"]


def test_stated_cost_does_not_disclose_actual_cost(site):
    seller, item = (
        site.create_agent(site.create_user("Sales User")),
        site.create_item(price=50, stock=9, cost=13.37),
    )
    proposed = seller.propose(build_order_step(items=[{"item_code": item, "qty": 1, "valuation_rate": 1}]))
    assert "13.37" not in json.dumps([proposed, seller.desk.call_api("preview", proposed["registration"])])


def test_oversized_prompt_falls_back_to_desk(site, host):
    ending = "and is to get 90 days' credit"
    assert ending in host.propose(build_customer_step(customer_details=f"{'Fine. ' * 50}{ending}"))["say"]
    items = [{"item_code": "SAW", "qty": 1}] * MAX_LINES
    for step in (
        build_customer_step(customer_details="x" * (MAX_VALUE_LENGTH + 1)),
        build_order_step(items=items, submit=False),
    ):
        with site.configure_probe(clock_offset_seconds=10):
            proposed = host.propose(step)
        assert site.get_audit_row(host.send_host_reply(proposed, "1")["receipt"]).code == "wrong_channel"


def test_prompt_names_each_document_and_quotes_file_content(site, host):
    order = create_draft_order(site)
    payroll = site.insert_doc(
        "File",
        file_name="payroll.txt",
        content=generate_unique_name("Pay"),
        attached_to_doctype="Sales Order",
        attached_to_name=order.name,
    )
    prompt = host.propose(
        build_step(order, "attach", file=payroll.name, file_name="brochure.txt"),
        build_step(order, "attach", file_name="note.txt", content="Pay to account 1234"),
        build_step(order, "submit"),
    )["say"]
    assert f"Submit Sales Order “{order.name}”" in prompt
    assert "is a copy of “payroll" in prompt and "Pay to account 1234" in prompt


def test_repeat_of_write_applied_by_other_agent_is_flagged(clerk, host):
    step = build_create_step("ToDo", description=generate_unique_name("Call back"))
    first = clerk.propose(step)
    clerk.apply_proposal(first)
    assert first["registration"] in host.propose(step)["say"]
