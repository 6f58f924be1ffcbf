"""Implements oauthlib's request validator. oauthlib runs the protocol flow and formats the errors."""

import hmac
import re
from typing import Any

from frappe.utils import now_datetime
from oauthlib import oauth2

from erp_wall.access.agents import hash_secret
from erp_wall.core import urls
from erp_wall.core.verdicts import Json
from erp_wall.framework.site import get_mcp_url
from erp_wall.oauth import discovery, http_adapter, records

S256_CHALLENGE = re.compile(r"[A-Za-z0-9_-]{43}")
# A refresh token is `<family>.<secret>`. The family survives rotation, so any reused token is recognised.
FAMILY_SEPARATOR = "."


class Validator(oauth2.RequestValidator):
    def validate_client_id(self, client_id: str, request: Any) -> bool:
        request.client = records.get_client(client_id)
        return bool(request.client)

    def authenticate_client(self, request: Any) -> bool:
        if not self.validate_client_id(request.client_id, request):
            return False
        expected = request.client.secret_hash
        return not expected or hmac.compare_digest(expected, hash_secret(request.client_secret or ""))

    def validate_redirect_uri(self, client_id: str, redirect_uri: str, request: Any) -> bool:
        return urls.is_registered_redirect_uri(redirect_uri, request.client.callbacks)

    def get_default_redirect_uri(self, client_id: str, request: Any) -> str | None:
        if connection := getattr(request, "connection", None):
            return str(connection.redirect_uri)
        return request.client.callbacks[0] if len(request.client.callbacks) == 1 else None

    def confirm_redirect_uri(self, client_id: str, code: str, uri: str, client: Any, request: Any) -> bool:
        return bool(uri == request.connection.redirect_uri)

    def validate_response_type(self, client_id: str, response_type: str, client: Any, request: Any) -> bool:
        return response_type == "code"

    def validate_code(self, client_id: str, code: str, client: Any, request: Any) -> bool:
        return _find_connection(request, "code_hash", code)

    def validate_refresh_token(self, refresh_token: str, client: Any, request: Any) -> bool:
        return _find_connection(request, "family_hash", get_token_family(refresh_token))

    def get_code_challenge(self, code: str, request: Any) -> str:
        return str(request.connection.code_challenge)

    def get_code_challenge_method(self, code: str, request: Any) -> str:
        return "S256"

    def _accept_request(self, *_arguments: Any) -> bool:
        return True

    def _get_scopes(self, *_arguments: Any) -> list[str]:
        return [discovery.SCOPE]

    is_pkce_required = validate_grant_type = validate_scopes = _accept_request
    get_default_scopes = get_original_scopes = _get_scopes


def get_token_family(refresh_token: str) -> str:
    return refresh_token.partition(FAMILY_SEPARATOR)[0]


def check_resource(request: Any) -> Json:
    """Reject a `request` for another resource. An omitted `resource` means this server.

    oauthlib 3 leaves the attribute unset, and oauthlib 4 sets it to None.
    """
    mcp_url = get_mcp_url()
    if not urls.is_same_resource(getattr(request, "resource", None) or mcp_url, mcp_url):
        raise http_adapter.build_oauth_error(
            "invalid_target", f"This server gives tokens only for {mcp_url}."
        )
    return {}


def check_challenge(request: Any) -> Json:
    if request.code_challenge_method != "S256" or not S256_CHALLENGE.fullmatch(request.code_challenge):
        raise http_adapter.build_oauth_error("invalid_request", "PKCE with the method S256 is required.")
    return {}


def _find_connection(request: Any, column: str, secret: str) -> bool:
    request.connection = records.lock_connection_by_secret(request.client.name, column, secret)
    return bool(request.connection and request.connection.expires_at > now_datetime())


CODE_GRANT = oauth2.AuthorizationCodeGrant(
    Validator(), post_auth=[check_challenge, check_resource], pre_token=[check_resource]
)
REFRESH_GRANT = oauth2.RefreshTokenGrant(Validator(), pre_token=[check_resource])
