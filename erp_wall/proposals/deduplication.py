"""Finds earlier registrations of the same request, so that a repeated call registers nothing new."""

from typing import Any

import frappe
from frappe.utils import add_to_date, now_datetime

from erp_wall.access.agents import Agent
from erp_wall.audit_log.rows import AuditContext
from erp_wall.core import refusal_codes
from erp_wall.core.statuses import Status
from erp_wall.core.verdicts import Refusal
from erp_wall.framework import transactions
from erp_wall.proposals import repository
from erp_wall.proposals.repository import RegistrationState

RECENT_HOURS = 24


def find_earlier_registrations(agent: Agent, digest: str, idempotency_key: str | None) -> list[Any]:
    """Return the rows that match `idempotency_key` or, if recent or Held, `digest`, newest first.

    They are the registrations of `agent`, and the Landed ones of its principal's other agents.
    """
    since = add_to_date(now_datetime(), hours=-RECENT_HOURS)
    select_clause = """SELECT name, agent, status, request_digest, idempotency_key, creation
        FROM `tabWrite Registration` WHERE"""
    return list(
        frappe.db.sql(
            # With OR in place of UNION, MariaDB may scan all of the agent's registrations.
            f"""{select_clause} agent = %(agent)s AND idempotency_key = %(key)s
            UNION {select_clause} request_digest = %(digest)s AND (modified > %(since)s OR status = 'Held')
                AND (agent = %(agent)s OR (principal = %(person)s AND status = 'Landed'))
            ORDER BY creation DESC LIMIT 50""",
            {
                "agent": agent.name,
                "person": agent.principal,
                "key": idempotency_key,
                "digest": digest,
                "since": since,
            },
            as_dict=True,
        )
    )


def find_reusable_registration(
    audit: AuditContext, records: list[Any], digest: str, idempotency_key: str | None, undoes: str | None
) -> RegistrationState | None:
    """Return the state of the match in `records`: by `idempotency_key`, or else an open one by `digest`.

    A Pending one's prompt is renewed and committed. Raise KEY_REUSED if the key was used for other steps.
    """
    key_matches = [
        record for record in records if idempotency_key and record.idempotency_key == idempotency_key
    ]
    if key_matches and key_matches[0].request_digest != digest:
        raise refusal_codes.KEY_REUSED(f"This key was used for {key_matches[0].name}, which has other steps.")
    for record in key_matches[:1] or [
        record for record in records if record.request_digest == digest and Status(record.status).is_open
    ]:
        try:
            with repository.lock_registration(record.name) as state:
                # An undo restores more than its steps say, so equal steps need not be the same write.
                if not key_matches and state.registration.undoes != undoes:
                    continue
                if state.status is Status.PENDING:
                    state = repository.renew_prompt(audit, state)
                    transactions.commit()
                if key_matches or state.status.is_open:
                    return state
        except Refusal as refusal:
            if key_matches or refusal.code is not refusal_codes.TAMPERED:
                raise
    return None
