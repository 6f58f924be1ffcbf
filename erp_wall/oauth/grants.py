"""Creates a connection when a user consents, and ends it when they disconnect."""

import re
import secrets
from datetime import timedelta
from typing import Any

import frappe
from frappe import _
from frappe.utils import now_datetime

from erp_wall.access import agents, connections
from erp_wall.access.connections import ConnectionStatus
from erp_wall.audit_log.roles import MANAGER
from erp_wall.audit_log.rows import AuditContext
from erp_wall.core import refusal_codes, urls
from erp_wall.core.verdicts import Json, Verdict
from erp_wall.framework import transactions
from erp_wall.framework.site import get_mcp_url
from erp_wall.oauth import records

CODE_TTL = timedelta(minutes=5)
LOCK_TIMEOUT_SECONDS = 10


def grant_consent(oauth_request: Any, person: str, surface: str) -> str:
    """Create a connection for `person` on `surface`, and return its authorization code."""
    code = agents.generate_secret("wallcode_")
    with transactions.hold_named_lock(f"consent:{person}", LOCK_TIMEOUT_SECONDS):
        if surface not in connections.get_allowed_surfaces(person):
            raise refusal_codes.NOT_PERMITTED(_("None of your roles may connect a program on that surface."))
        agent = _get_or_create_agent(person, surface)
        agent.check_enabled()
        name = records.insert_record(
            connections.DOCTYPE,
            **_describe_client(oauth_request),
            person=person,
            agent=agent.name,
            status=ConnectionStatus.WAITING.value,
            resource=get_mcp_url(),
            redirect_uri=oauth_request.redirect_uri,
            code_challenge=oauth_request.code_challenge,
            code_hash=agents.hash_secret(code),
            expires_at=now_datetime() + CODE_TTL,
        )
        detail = {"connection": name, "surface": surface, **_describe_client(oauth_request)}
        agent.create_audit_context("oauth_consent", person=person).record_verdict(Verdict.RELEASED, detail)
        transactions.commit()
    return code


def deny_consent(oauth_request: Any, person: str) -> None:
    detail = {"message": "The person did not allow the program.", **_describe_client(oauth_request)}
    AuditContext("oauth_consent", person=person).record_verdict(
        Verdict.REJECTED, detail, code=refusal_codes.NOT_PERMITTED.name
    )


def disconnect_client(name: str) -> None:
    """End the connection `name`. The session user must own it or be a Wall Manager."""
    user = frappe.session.user
    for connection in connections.get_open_connections(name=name):
        if connection.person != user and MANAGER not in frappe.get_roles(user):
            raise frappe.PermissionError(_("This connection is someone else's."))
        connections.end_connection(connection, "A person disconnected it", user)


def _describe_client(oauth_request: Any) -> Json:
    return {
        "client": oauth_request.client.name,
        "client_name": oauth_request.client.client_name,
        # Truncate from the left: the end of a host name identifies its owner.
        "callback_host": urls.get_redirect_host(oauth_request.redirect_uri)[-140:],
    }


def _get_or_create_agent(person: str, surface: str) -> agents.Agent:
    """Return the single agent of `person` on `surface`, so that reconnecting resets no budget, breaker or stop."""
    existing_names = frappe.db.sql(
        """SELECT a.name FROM `tabWall Agent` a JOIN `tabWall Connection` c ON c.agent = a.name
        WHERE a.principal = %s AND a.surface = %s ORDER BY a.creation LIMIT 1""",
        (person, surface),
        pluck=True,
    )
    if existing_names:
        return agents.get_agent_by_name(existing_names[0])
    slug = "-".join(re.findall(r"[a-z0-9]+", f"{person.partition('@')[0][:16]} {surface}".lower()))
    name = f"{slug[:33]}-{secrets.token_hex(3)}".lstrip("-")
    agent = frappe.new_doc("Wall Agent", agent_name=name, principal=person, surface=surface)
    return agents.get_agent_by_name(agent.insert(ignore_permissions=True).name)
