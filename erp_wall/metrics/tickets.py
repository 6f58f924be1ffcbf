"""Issues and verifies run_sql tickets. A ticket is valid for one agent, as its signed audit row records."""

import re
import secrets
import time
from typing import Any

import frappe

from erp_wall.access.agents import Agent, hash_secret
from erp_wall.audit_log.rows import iter_verified_rows
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json

TICKET_TTL_MINUTES = 10
# The prefix is the issue time in microseconds, as in an audit row's name, so the row is found by primary key.
TICKET = re.compile(r"([0-9a-f]{14})\.[0-9a-f]{16}")
MAX_CALL_MICROSECONDS = 120 * 10**6


def issue_ticket(agent: Agent) -> tuple[str, Json]:
    """Return a new ticket for `agent`, and the detail that its audit row must store."""
    ticket = f"{time.time_ns() // 1000:014x}.{secrets.token_hex(8)}"
    frappe.cache.set(_get_listing_key(agent), 1, ex=TICKET_TTL_MINUTES * 60)
    return ticket, {"ticket_hash": hash_secret(ticket), "expires": int(time.time()) + TICKET_TTL_MINUTES * 60}


def has_recent_ticket(agent: Agent) -> bool:
    """Return True if `agent` was issued a ticket within the TTL. This only controls the tool's listing."""
    return bool(frappe.cache.get(_get_listing_key(agent)))


def get_ticket_row(agent: Agent, ticket: str) -> Any:
    """Return the verified audit row that issued `ticket` to `agent`. Refuse an unknown or expired ticket."""
    if match := TICKET.fullmatch(ticket):
        max_row_name = f"{int(match[1], 16) + MAX_CALL_MICROSECONDS:014x}"
        condition = "name BETWEEN %s AND %s AND event = 'find_metric' AND agent = %s"
        for row in iter_verified_rows(condition, match[1], max_row_name, agent.name):
            if row.detail.get("ticket_hash") == hash_secret(ticket):
                if row.detail["expires"] < time.time():
                    raise refusal_codes.BAD_TICKET(
                        f"The ticket has expired: it lasts {TICKET_TTL_MINUTES} minutes."
                    )
                return row
    raise refusal_codes.BAD_TICKET("This agent was given no such ticket.")


def _get_listing_key(agent: Agent) -> bytes:
    return bytes(frappe.cache.make_key(f"erp_wall:ticket:{agent.name}"))
