"""Implements dynamic client registration (RFC 7591). Anyone may register, but access requires user consent."""

import time
from typing import Any

import frappe
from pydantic import BaseModel, Field, ValidationError

from erp_wall.access import connections
from erp_wall.access.agents import generate_secret, hash_secret
from erp_wall.core.sanitize import sanitize_line
from erp_wall.core.urls import is_valid_redirect_uri
from erp_wall.core.verdicts import Json
from erp_wall.framework import counters
from erp_wall.oauth import http_adapter, records
from erp_wall.oauth.discovery import AUTH_METHODS, GRANT_TYPES, SCOPE

MAX_PER_ADDRESS_PER_HOUR = 30
# A caller can put any address in X-Forwarded-For, so only this limit bounds the table's growth.
MAX_PER_SITE_PER_HOUR = 120
MAX_REDIRECT_URIS = 10
MAX_NAME_LENGTH = 60


class ClientMetadata(BaseModel):
    """The accepted client metadata. Other fields are ignored, as the RFC requires, and no URL is fetched."""

    redirect_uris: list[str] = Field(min_length=1, max_length=MAX_REDIRECT_URIS)
    client_name: str | None = None
    token_endpoint_auth_method: str | None = None


def register_client(request: Any) -> Json:
    if not connections.is_oauth_enabled():
        message = "OAuth is off on this site. A Wall Manager can allow it for a role, on a Wall Surface."
        raise http_adapter.build_oauth_error("access_denied", message, 403)
    _check_rate_limit(frappe.local.request_ip[:45], MAX_PER_ADDRESS_PER_HOUR)
    metadata = _parse_metadata(request.get_data())
    _check_rate_limit("", MAX_PER_SITE_PER_HOUR)
    method = (
        metadata.token_endpoint_auth_method if metadata.token_endpoint_auth_method in AUTH_METHODS else "none"
    )
    secret = None if method == "none" else generate_secret("wallclient_")
    name = sanitize_line(metadata.client_name or "", MAX_NAME_LENGTH) or "Unnamed program"
    values = {
        "redirect_uris": "\n".join(metadata.redirect_uris),
        "secret_hash": secret and hash_secret(secret),
    }
    return {
        "client_id": records.insert_record(records.CLIENT_DOCTYPE, client_name=name, **values),
        "client_id_issued_at": int(time.time()),
        "client_name": name,
        "redirect_uris": metadata.redirect_uris,
        "token_endpoint_auth_method": method,
        "grant_types": GRANT_TYPES,
        "response_types": ["code"],
        "scope": SCOPE,
    } | ({"client_secret": secret, "client_secret_expires_at": 0} if secret else {})


def _check_rate_limit(address: str, limit: int) -> None:
    def count_clients(since: int) -> int:
        # Addresses are not stored, so only the site-wide count can be recovered.
        return 0 if address else counters.count_created(records.CLIENT_DOCTYPE, since)

    if counters.increment_counter(f"oauth_clients:{address}", counters.HOUR, recover=count_clients) > limit:
        raise http_adapter.build_oauth_error(
            "temporarily_unavailable", "Too many clients have registered this hour.", 429
        )


def _parse_metadata(body: bytes) -> ClientMetadata:
    http_adapter.check_size(body)
    try:
        metadata = ClientMetadata.model_validate_json(body)
    except ValidationError as error:
        first_error = error.errors()[0]
        location = ".".join(map(str, first_error["loc"])) or "The body"
        raise http_adapter.build_oauth_error(
            "invalid_client_metadata", f"{location}: {first_error['msg']}."
        ) from None
    for number, redirect_uri in enumerate(metadata.redirect_uris, 1):
        if not is_valid_redirect_uri(redirect_uri):
            requirement = "must be https, http on loopback or an app's own scheme, with no fragment or login"
            raise http_adapter.build_oauth_error(
                "invalid_redirect_uri", f"Entry {number} of redirect_uris {requirement}."
            )
    return metadata
