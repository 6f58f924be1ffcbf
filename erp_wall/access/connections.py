"""Authorizes, authenticates and ends OAuth connections."""

from enum import StrEnum
from typing import Any

import frappe
from frappe.utils import now

from erp_wall.access import agents
from erp_wall.access.agents import Agent, hash_secret
from erp_wall.audit_log.rows import AuditContext
from erp_wall.core.verdicts import Verdict
from erp_wall.framework.site import get_mcp_url

DOCTYPE = "Wall Connection"
TOKEN_PREFIX = "walloauth_"
# Whether the user `u` may connect on a surface. Frappe gives the two named roles without a row.
CAN_CONNECT_SQL = """u.enabled AND u.user_type = 'System User' AND EXISTS (
    SELECT 1 FROM `tabWall Surface Role` r WHERE r.parent = {surface} AND (
        r.role IN ('All', 'Desk User')
        OR r.role IN (SELECT role FROM `tabHas Role` WHERE parenttype = 'User' AND parent = u.name)))"""
AGENT_ALLOWED_SQL = CAN_CONNECT_SQL.format(surface="a.surface")


class ConnectionStatus(StrEnum):
    # The person consented, and the client has not yet fetched its tokens.
    WAITING = "Waiting"
    ACTIVE = "Active"
    ENDED = "Ended"


def is_oauth_enabled() -> bool:
    return bool(frappe.db.sql("SELECT 1 FROM `tabWall Surface Role` LIMIT 1"))


def get_allowed_surfaces(person: str) -> list[str]:
    query = f"""SELECT s.name FROM `tabWall Surface` s JOIN tabUser u ON u.name = %s
        WHERE {CAN_CONNECT_SQL.format(surface="s.name")} ORDER BY s.name"""
    return list(frappe.db.sql(query, person, pluck=True)) if agents.can_be_principal(person) else []


def get_agent_by_token(token: str) -> Agent | None:
    """Return the agent of the access token `token`, or None.

    A token is bound to the MCP URL, so it is invalid on a copy of the site that is restored elsewhere.
    """
    condition = """a.name = (SELECT agent FROM `tabWall Connection`
        WHERE access_hash = %s AND access_until > %s AND status = 'Active' AND resource = %s)"""
    return agents.find_agent(f"{condition} AND {AGENT_ALLOWED_SQL}", hash_secret(token), now(), get_mcp_url())


def is_agent_allowed(agent: str) -> bool:
    return bool(agents.find_agent(f"a.name = %s AND {AGENT_ALLOWED_SQL}", agent))


def create_audit_context(connection: Any, event: str, person: str | None = None) -> AuditContext:
    return AuditContext(event, "", connection.agent, connection.person, person=person)


def end_connection(connection: Any, reason: str, person: str | None = None) -> None:
    if connection.status != ConnectionStatus.ENDED:
        frappe.db.set_value(
            DOCTYPE, connection.name, {"status": ConnectionStatus.ENDED.value, "why_ended": reason}
        )
        detail = {"connection": connection.name, "why": reason}
        create_audit_context(connection, "oauth_end", person).record_verdict(Verdict.RELEASED, detail)


def get_open_connections(**filters: Any) -> list[Any]:
    fields = ["name", "agent", "person", "status", "client_name", "callback_host"]
    return list(frappe.get_all(DOCTYPE, filters | {"status": ("!=", ConnectionStatus.ENDED.value)}, fields))


def end_agent_connections(agent: str) -> None:
    for connection in get_open_connections(agent=agent):
        end_connection(connection, "The agent's keys were revoked", frappe.session.user)


def end_disallowed_connections(**filters: Any) -> None:
    """End each connection that matches `filters` and whose user may no longer connect.

    Every call checks this too. Ending the connection keeps a restored role from reviving its token.
    """
    for connection in get_open_connections(**filters):
        if not is_agent_allowed(connection.agent):
            end_connection(
                connection, "The person may no longer connect on this surface", frappe.session.user
            )


def on_user_update(user: Any, _event: str) -> None:
    previous = user.get_doc_before_save()
    if previous and (
        not user.enabled or {row.role for row in previous.roles} - {row.role for row in user.roles}
    ):
        end_disallowed_connections(person=user.name)
