"""Serves the resource and authorization server metadata (RFC 9728 and RFC 8414)."""

from typing import Any

import frappe
import orjson

from erp_wall.core.urls import MCP_PATH
from erp_wall.core.verdicts import Json
from erp_wall.framework.site import get_mcp_url, get_public_url

SCOPE = "mcp"
# The site's root is the issuer of Frappe's own provider.
ISSUER_PATH = "/erp-wall"
RESOURCE_METADATA_PATH = f"/.well-known/oauth-protected-resource{MCP_PATH}"
SERVER_METADATA_PATH = f"/.well-known/oauth-authorization-server{ISSUER_PATH}"
METHOD_PATH_PREFIX = "/api/method/erp_wall.api.oauth."
# client_secret_basic is unsupported: Frappe rejects a Basic header as an invalid API key before any app hook
# runs.
AUTH_METHODS = ("none", "client_secret_post")
GRANT_TYPES = ("authorization_code", "refresh_token")


def get_issuer() -> str:
    return get_public_url(ISSUER_PATH)


def publish_metadata(request: Any, response: Any) -> None:
    """Replace `response` with the metadata if `request` is for one of the two metadata paths.

    Frappe handles all of /.well-known/ itself, so an app can't register a route there.
    """
    build_metadata = METADATA_BUILDERS.get(request.path.removesuffix("/"))
    if build_metadata and request.method == "GET":
        response.status_code, response.content_type = 200, "application/json"
        response.data = orjson.dumps(build_metadata())


def set_challenge_header(request: Any, status: int) -> None:
    """Set WWW-Authenticate to this server's metadata. Frappe's default names its own full-access provider."""
    header = f'Bearer resource_metadata="{get_public_url(RESOURCE_METADATA_PATH)}", scope="{SCOPE}"'
    if status == 401 and "Authorization" in request.headers:
        header += ', error="invalid_token"'
    frappe.local.response_headers["WWW-Authenticate"] = header
    frappe.local.response_headers["Access-Control-Expose-Headers"] = "WWW-Authenticate"


def _build_resource_metadata() -> Json:
    return {
        "resource": get_mcp_url(),
        "resource_name": "ERP Wall",
        "authorization_servers": [get_issuer()],
        "scopes_supported": [SCOPE],
        "bearer_methods_supported": ["header"],
    }


def _build_server_metadata() -> Json:
    return {
        "issuer": get_issuer(),
        "authorization_endpoint": get_public_url(f"{METHOD_PATH_PREFIX}authorize"),
        "token_endpoint": get_public_url(f"{METHOD_PATH_PREFIX}token"),
        "registration_endpoint": get_public_url(f"{METHOD_PATH_PREFIX}register"),
        "revocation_endpoint": get_public_url(f"{METHOD_PATH_PREFIX}revoke"),
        "scopes_supported": [SCOPE],
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": GRANT_TYPES,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": AUTH_METHODS,
        "revocation_endpoint_auth_methods_supported": AUTH_METHODS,
        "authorization_response_iss_parameter_supported": True,
    }


METADATA_BUILDERS = {
    RESOURCE_METADATA_PATH: _build_resource_metadata,
    SERVER_METADATA_PATH: _build_server_metadata,
}
