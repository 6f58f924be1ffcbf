"""Implements the token and revocation endpoints. Codes and refresh tokens are single-use."""

from datetime import timedelta
from functools import partial
from typing import Any

import frappe
from frappe.utils import now_datetime
from oauthlib.oauth2 import InvalidClientError, OAuth2Error

from erp_wall.access import connections
from erp_wall.access.agents import generate_secret, hash_secret
from erp_wall.access.connections import ConnectionStatus
from erp_wall.audit_log import usage
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json, Verdict
from erp_wall.framework import counters, transactions
from erp_wall.framework.site import get_mcp_url
from erp_wall.oauth import discovery, http_adapter, records
from erp_wall.oauth.validator import CODE_GRANT, FAMILY_SEPARATOR, REFRESH_GRANT, Validator, get_token_family

REFRESH_PREFIX = "wallrefresh_"
ACCESS_TOKEN_TTL = timedelta(hours=1)
IDLE_CONNECTION_TTL = timedelta(days=30)
# Two instances of a client can refresh concurrently. Within this period the slower one is refused, but the
# connection is not ended for token reuse.
REFRESH_GRACE_PERIOD = timedelta(seconds=30)
REFUSAL_ROWS_PER_HOUR = 20


def exchange_token(form: Any) -> Json:
    return transactions.retry_on_deadlock(lambda: _exchange_token(http_adapter.build_oauth_request(form)))


def revoke_token(form: Any) -> Json:
    """End the connection of the access or refresh token in `form`. An unknown token is no error (RFC 7009)."""
    return transactions.retry_on_deadlock(lambda: _revoke_token(http_adapter.build_oauth_request(form)))


def _exchange_token(request: Any) -> Json:
    is_refresh = request.grant_type == "refresh_token"
    try:
        (REFRESH_GRANT if is_refresh else CODE_GRANT).validate_token_request(request)
        _check_connection_active(request.connection)
        _check_unused(request.connection, request.refresh_token if is_refresh else None)
    except OAuth2Error as error:
        if connection := getattr(request, "connection", None):
            _record_refusal(connection, error)
        raise
    family = get_token_family(request.refresh_token) if is_refresh else generate_secret(REFRESH_PREFIX)
    return _issue_tokens(request.connection, family, request.grant_type)


def _check_connection_active(connection: Any) -> None:
    connections.end_disallowed_connections(name=connection.name)
    if connection.status == ConnectionStatus.ENDED or not connections.is_agent_allowed(connection.agent):
        raise http_adapter.build_oauth_error("invalid_grant", "This connection has ended.")
    if connection.resource != get_mcp_url():
        raise http_adapter.build_oauth_error(
            "invalid_grant", "This connection was authorized for another resource URL."
        )


def _check_unused(connection: Any, refresh_token: str | None) -> None:
    if refresh_token:
        is_unused = hash_secret(refresh_token) == connection.refresh_hash
        is_previous = hash_secret(refresh_token) == connection.previous_refresh_hash
        is_concurrent_refresh = is_previous and now_datetime() - connection.renewed_at < REFRESH_GRACE_PERIOD
    else:
        is_unused, is_concurrent_refresh = connection.status == ConnectionStatus.WAITING, False
    if not (is_unused or is_concurrent_refresh):
        connections.end_connection(connection, "A spent code or token came back, so someone else may hold it")
    if not is_unused:
        raise http_adapter.build_oauth_error("invalid_grant", "This code or token has been used already.")


def _issue_tokens(connection: Any, family: str, grant_type: str) -> Json:
    access_token = generate_secret(connections.TOKEN_PREFIX)
    refresh_token = generate_secret(family + FAMILY_SEPARATOR)
    timestamp = now_datetime()
    values = {
        "status": ConnectionStatus.ACTIVE.value,
        "access_hash": hash_secret(access_token),
        "access_until": timestamp + ACCESS_TOKEN_TTL,
        "family_hash": hash_secret(family),
        "refresh_hash": hash_secret(refresh_token),
        "previous_refresh_hash": connection.refresh_hash,
        "renewed_at": timestamp,
        "expires_at": timestamp + IDLE_CONNECTION_TTL,
    }
    frappe.db.set_value(connections.DOCTYPE, connection.name, values)
    detail = {"connection": connection.name, "grant_type": grant_type}
    connections.create_audit_context(connection, "oauth_token").record_verdict(Verdict.RELEASED, detail)
    return {
        "access_token": access_token,
        "token_type": "Bearer",
        "expires_in": int(ACCESS_TOKEN_TTL.total_seconds()),
        "refresh_token": refresh_token,
        "scope": discovery.SCOPE,
    }


def _record_refusal(connection: Any, error: Any) -> None:
    """Record `error` for `connection`, with an hourly limit so that a revoked token can't flood the audit log."""
    recover = partial(usage.count_token_refusals, connection.name)
    if (
        counters.increment_counter(f"oauth_refusals:{connection.name}", counters.HOUR, recover=recover)
        <= REFUSAL_ROWS_PER_HOUR
    ):
        detail = {"connection": connection.name, "message": error.description or error.error}
        audit = connections.create_audit_context(connection, "oauth_token")
        audit.record_verdict(Verdict.REJECTED, detail, code=refusal_codes.UNAUTHENTICATED.name)


def _revoke_token(request: Any) -> Json:
    if not Validator().authenticate_client(request):
        raise InvalidClientError
    if not request.token:
        raise http_adapter.build_oauth_error("invalid_request", "The parameter token is missing.")
    column = "family_hash" if request.token.startswith(REFRESH_PREFIX) else "access_hash"
    if connection := records.lock_connection_by_secret(
        request.client.name, column, get_token_family(request.token)
    ):
        connections.end_connection(connection, "The program disconnected")
    return {}
