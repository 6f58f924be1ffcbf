"""Budgets and rate limits after the test site's Redis cache is flushed."""

import time
from concurrent.futures import ThreadPoolExecutor

import frappe

from erp_wall.access import budgets
from erp_wall.framework import counters
from erp_wall.mcp_server.request_errors import ANONYMOUS_ROWS_PER_HOUR
from sandbox.clients import AgentClient

READ_ARGUMENTS = {"doctype": "UOM", "name": "Nos"}


def wait_for_window(window_seconds, min_seconds=40):
    """Sleep until at least `min_seconds` remain in the current window of `window_seconds`."""
    if (remaining := window_seconds - time.time() % window_seconds) < min_seconds:
        time.sleep(remaining)


def delete_counters():
    """Faster than a flush, after which Frappe reloads its metadata."""
    frappe.cache.delete_keys("erp_wall:")


def cause_refusals(agent, count):
    for _ in range(count):
        agent.assert_refused("not_found", "get_document", doctype="UOM", name="No Such Unit")


def test_row_budget_survives_flush(site):
    agent = site.create_agent(rows_per_hour=10)
    wait_for_window(counters.HOUR, 90)
    assert len(agent.call("list_documents", doctype="UOM", limit=8)["rows"]) == 8
    agent.call("get_document", **READ_ARGUMENTS)
    agent.assert_refused("over_budget", "list_documents", doctype="UOM", limit=2)
    frappe.cache.flushdb()
    agent.assert_refused("over_budget", "list_documents", doctype="UOM", limit=2)
    assert len(agent.call("list_documents", doctype="UOM", limit=1)["rows"]) == 1


def test_call_budget_is_recovered_once_by_concurrent_calls(site):
    agent = site.create_agent(calls_per_minute=3)
    wait_for_window(counters.MINUTE)
    agent.call("get_document", **READ_ARGUMENTS)
    cause_refusals(agent, 1)
    delete_counters()
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(
                lambda _: AgentClient(site.url, agent.client.key).call("get_document", **READ_ARGUMENTS),
                range(4),
            )
        )
    codes = sorted(row.code or "" for row in site.get_audit_rows(agent=agent.name))
    assert codes == ["", "", "not_found", *["over_budget"] * 3]


def test_consecutive_refusals_are_recovered_since_last_success_or_reset(site):
    agent = site.create_agent(refusals_to_trip=3)
    cause_refusals(agent, 2)
    agent.call("get_document", **READ_ARGUMENTS)
    for _ in range(2):
        for _ in range(3):
            assert not site.get_doc("Wall Agent", agent.name).tripped
            delete_counters()
            cause_refusals(agent, 1)
        agent.assert_refused("tripped", "get_document", **READ_ARGUMENTS)
        with site.run_as_admin():
            budgets.reset_breaker(agent.name)


def test_anonymous_row_limit_is_recovered(site):
    def send_unknown_key():
        AgentClient(site.url, "wall_unknown").call("get_document", **READ_ARGUMENTS)

    wait_for_window(counters.HOUR, 90)
    for _ in range(ANONYMOUS_ROWS_PER_HOUR):
        send_unknown_key()
    row_count = site.count_records("Audit Row", event="door")
    delete_counters()
    send_unknown_key()
    assert site.count_records("Audit Row", event="door") == row_count >= ANONYMOUS_ROWS_PER_HOUR
