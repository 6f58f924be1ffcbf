"""Enforces each agent's call and row budgets, and its circuit breaker."""

from contextlib import suppress
from functools import partial

import frappe
import redis
from frappe import _

from erp_wall.access.agents import Agent
from erp_wall.audit_log import usage
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Refusal, Verdict
from erp_wall.framework import counters, transactions
from erp_wall.framework.counters import DAY, HOUR, MINUTE
from erp_wall.notify import desk_notifications

# These say nothing about how the agent behaves.
BREAKER_EXEMPT_CODES = (
    refusal_codes.STOPPED,
    refusal_codes.TRIPPED,
    refusal_codes.OVER_BUDGET,
    refusal_codes.BUSY,
    refusal_codes.INTERNAL,
    refusal_codes.NOT_CONFIGURED,
    refusal_codes.BAD_DATA_FILE,
)


def consume_call_budget(agent: Agent) -> None:
    if agent.tripped:
        raise refusal_codes.TRIPPED(
            f"The breaker of {agent.name} has tripped. A Wall Manager can reset it in Desk."
        )
    if _add_calls(agent.name, 1) > agent.calls_per_minute:
        raise refusal_codes.OVER_BUDGET(f"This agent may make {agent.calls_per_minute:,} calls a minute.")


def consume_row_budget(agent: Agent, row_count: int) -> None:
    """Count `row_count` rows before they are released, or raise `over_budget` and count none."""
    if row_count and _add_rows(agent.name, row_count) > agent.rows_per_hour:
        _add_rows(agent.name, -row_count)
        raise refusal_codes.OVER_BUDGET(f"This agent may read {agent.rows_per_hour:,} rows an hour.")


def get_budget_usage(agent_name: str) -> tuple[int, int]:
    """Return the calls in this minute and the rows read in this hour by the agent `agent_name`."""
    return _add_calls(agent_name, 0), _add_rows(agent_name, 0)


def record_success(agent: Agent) -> None:
    _reset_refusal_count(agent.name)


def record_refusal(agent: Agent, refusal: Refusal) -> None:
    """Count `refusal`, and trip the breaker of `agent` at its limit of consecutive refusals."""
    if refusal.code in BREAKER_EXEMPT_CODES or agent.tripped:
        return
    if _add_refusal(agent.name) >= agent.refusals_to_trip:
        transactions.retry_on_deadlock(lambda: _trip_breaker(agent))
        # However the breaker is then reset, the count starts again.
        _reset_refusal_count(agent.name)


def reset_breaker(agent_name: str) -> None:
    agent = frappe.get_doc("Wall Agent", agent_name)
    agent.tripped = 0
    agent.save()
    _reset_refusal_count(agent_name)


def _add_calls(agent_name: str, amount: int) -> int:
    return counters.increment_counter(
        f"calls:{agent_name}", MINUTE, amount, partial(usage.count_calls, agent_name)
    )


def _add_rows(agent_name: str, amount: int) -> int:
    return counters.increment_counter(
        f"rows:{agent_name}", HOUR, amount, partial(usage.count_rows_read, agent_name)
    )


def _add_refusal(agent_name: str) -> int:
    def count_earlier_refusals() -> int:
        # The current refusal is already in the audit log.
        return max(
            usage.count_consecutive_refusals(agent_name, [code.name for code in BREAKER_EXEMPT_CODES]) - 1, 0
        )

    return counters.increment_expiring_counter(f"refusals:{agent_name}", 1, DAY, count_earlier_refusals)


def _reset_refusal_count(agent_name: str) -> None:
    # The call is already committed, so an outage must not fail it.
    with suppress(redis.ConnectionError):
        counters.reset_counter(f"refusals:{agent_name}", DAY)


def _trip_breaker(agent: Agent) -> None:
    if not frappe.db.get_value("Wall Agent", agent.name, "tripped", for_update=True):
        frappe.db.set_value("Wall Agent", agent.name, "tripped", 1)
        detail = {"refusals": agent.refusals_to_trip}
        agent.create_audit_context("breaker").record_verdict(
            Verdict.REJECTED, detail, code=refusal_codes.TRIPPED.name
        )
        subject = _("The agent {0} was stopped after {1} refusals in a row.")
        subject = subject.format(agent.name, agent.refusals_to_trip)
        desk_notifications.notify_users(desk_notifications.get_managers(), subject, "Wall Agent", agent.name)
    transactions.commit()
