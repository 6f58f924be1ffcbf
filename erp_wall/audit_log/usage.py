"""Recomputes rate counters from the audit log. Each `since` is a Unix time in seconds."""

from typing import Any

import frappe

# Rows of an agent's own requests, without a person's clicks and background events.
BY_AGENT = """agent = %(agent)s AND (event = 'reply' OR person IS NULL
    AND event NOT IN ('breaker', 'expire', 'repropose', 'oauth_token', 'oauth_end'))"""
# Rows after which the count of consecutive refusals is 0. An agent's creation bounds the scan.
RESETS_REFUSALS = f"""{BY_AGENT} AND code IS NULL OR agent = %(agent)s AND event = 'breaker'
    OR event = 'configure' AND JSON_VALUE(detail, '$.doctype') = 'Wall Agent'
        AND JSON_VALUE(detail, '$.name') = %(agent)s
        AND (JSON_VALUE(detail, '$.action') = 'created' OR JSON_EXISTS(arguments, '$.tripped'))"""


def count_calls(agent: str, since: int) -> int:
    condition = f"{BY_AGENT} AND event <> 'door' AND IFNULL(code, '') NOT IN ('stopped', 'tripped')"
    return _aggregate_rows("COUNT(*)", condition, _get_name_prefix(since), agent=agent)


def count_rows_read(agent: str, since: int) -> int:
    return _aggregate_rows(
        "SUM(JSON_VALUE(detail, '$.rows'))", BY_AGENT, _get_name_prefix(since), agent=agent
    )


def count_consecutive_refusals(agent: str, ignored_codes: list[str]) -> int:
    query = f"SELECT name FROM `tabAudit Row` WHERE {RESETS_REFUSALS} ORDER BY name DESC LIMIT 1"
    (start,) = frappe.db.sql(query, {"agent": agent}, pluck=True) or [""]
    return _aggregate_rows(
        "COUNT(*)", f"{BY_AGENT} AND code NOT IN %(codes)s", start, agent=agent, codes=ignored_codes
    )


def count_anonymous_refusals(since: int) -> int:
    return _aggregate_rows("COUNT(*)", "event = 'door' AND agent IS NULL", _get_name_prefix(since))


def count_token_refusals(connection: str, since: int) -> int:
    condition = "event = 'oauth_token' AND code IS NOT NULL AND JSON_VALUE(detail, '$.connection') = %(id)s"
    return _aggregate_rows("COUNT(*)", condition, _get_name_prefix(since), id=connection)


def _aggregate_rows(expression: str, condition: str, start: str, **values: Any) -> int:
    """Evaluate `expression` over the rows named `start` or later: a range scan of the primary key."""
    query = f"SELECT {expression} FROM `tabAudit Row` WHERE name >= %(start)s AND {condition}"
    return int(frappe.db.sql(query, values | {"start": start})[0][0] or 0)


def _get_name_prefix(timestamp: int) -> str:
    """Return the prefix of a row name at `timestamp`. A name starts with its Unix time in microseconds."""
    return f"{timestamp * 1_000_000:014x}"
