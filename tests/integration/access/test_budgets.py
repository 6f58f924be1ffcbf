"""Budgets, the breaker and the stop switches, against two web workers."""

import time
from concurrent.futures import ThreadPoolExecutor

import frappe

from sandbox.clients import AgentClient
from tests.support.harness import build_customer_step

READ_ARGUMENTS = {"doctype": "UOM", "name": "Nos"}
RESET_METHOD = "erp_wall.api.admin.reset_breaker"


def test_concurrent_calls_are_limited_to_budget(site):
    agent = site.create_agent(calls_per_minute=5)
    # The count starts again at each whole minute.
    if time.time() % 60 > 52:
        time.sleep(60 - time.time() % 60)
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(
                lambda _: AgentClient(site.url, agent.client.key).call("get_document", **READ_ARGUMENTS),
                range(12),
            )
        )
    assert (
        sorted(row.code or "" for row in site.get_audit_rows(agent=agent.name))
        == [""] * 5 + ["over_budget"] * 7
    )


def test_row_budget_is_enforced_after_cache_clear(site):
    agent = site.create_agent(rows_per_hour=30)
    assert len(agent.call("list_documents", doctype="UOM", limit=20)["rows"]) == 20
    assert "rows" not in agent.assert_refused("over_budget", "list_documents", doctype="UOM", limit=20)
    assert len(agent.call("list_documents", doctype="UOM", limit=10)["rows"]) == 10
    frappe.clear_cache()
    agent.assert_refused("over_budget", "get_document", **READ_ARGUMENTS)


def test_pending_and_applied_writes_have_budgets(site):
    agent = site.create_agent(most_pending=1, landings_per_day=1)
    first = agent.propose(build_customer_step())
    agent.assert_proposal_refused("over_budget", build_customer_step())
    agent.apply_proposal(first)
    second = agent.propose(build_customer_step())
    assert agent.confirm(second)["code"] == "over_budget"
    assert site.get_status(second["registration"]) == "Pending"


def test_consecutive_refusals_trip_breaker_until_manager_resets_it(site):
    agent, admin = site.create_agent(refusals_to_trip=3), site.connection["users"]["admin"]

    def cause_refusals(count):
        for _ in range(count):
            agent.assert_refused("not_found", "get_document", doctype="UOM", name="ITEM-0001")

    cause_refusals(2)
    assert agent.call("get_document", **READ_ARGUMENTS)["verdict"] == "released"
    cause_refusals(3)
    for _ in range(4):
        agent.assert_refused("tripped", "get_document", **READ_ARGUMENTS)
    assert len(site.get_audit_rows(agent=agent.name, event="breaker")) == 1
    assert site.count_records("Notification Log", for_user=admin["email"], document_name=agent.name) == 1

    assert agent.desk.post(RESET_METHOD, agent=agent.name).status_code == 403
    site.log_in(admin).post(RESET_METHOD, agent=agent.name).raise_for_status()
    cause_refusals(2)
    assert agent.call("get_document", **READ_ARGUMENTS)["verdict"] == "released"


def test_stop_switches_refuse_writes_or_all_calls(site, clerk):
    proposed = clerk.propose(build_customer_step())
    with site.override_values("Wall Settings", "Wall Settings", stop_writes=1):
        clerk.assert_proposal_refused("stopped", build_customer_step())
        assert clerk.confirm(proposed)["code"] == "stopped"
        assert clerk.call("get_document", **READ_ARGUMENTS)["verdict"] == "released"
    with site.override_values("Wall Settings", "Wall Settings", stop_agents=1):
        for _ in range(6):
            clerk.assert_refused("stopped", "get_document", **READ_ARGUMENTS)
    clerk.apply_proposal(proposed)
