"""Issues an OAuth access token for the self-test's agent."""

from collections.abc import Iterator
from contextlib import contextmanager

import frappe
from frappe.utils import now_datetime

from erp_wall.access import agents, connections
from erp_wall.framework import transactions
from erp_wall.framework.site import get_mcp_url
from erp_wall.oauth import records, tokens
from erp_wall.selftest.accounts import PRINCIPAL_ONLY_ROLE


@contextmanager
def issue_access_token(agent: str) -> Iterator[str]:
    """Yield a token for `agent`, stored as the OAuth flow stores one. Clearing `oauth_roles` revokes it."""
    token, expires_at = (
        agents.generate_secret(connections.TOKEN_PREFIX),
        now_datetime() + tokens.ACCESS_TOKEN_TTL,
    )
    principal, surface = frappe.db.get_value("Wall Agent", agent, ["principal", "surface"])
    records.insert_record(
        connections.DOCTYPE,
        client_name="Exam",
        person=principal,
        agent=agent,
        status=connections.ConnectionStatus.ACTIVE.value,
        resource=get_mcp_url(),
        access_hash=agents.hash_secret(token),
        access_until=expires_at,
        expires_at=expires_at,
    )
    _set_oauth_roles(surface, PRINCIPAL_ONLY_ROLE)
    try:
        yield token
    finally:
        transactions.rollback()
        _set_oauth_roles(surface)


def _set_oauth_roles(surface: str, *roles: str) -> None:
    frappe.get_doc("Wall Surface", surface).update({"oauth_roles": [{"role": role} for role in roles]}).save()
    transactions.commit()
