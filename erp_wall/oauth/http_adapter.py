"""Converts requests and responses between Werkzeug and oauthlib."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import orjson
from oauthlib.common import Request
from oauthlib.oauth2 import OAuth2Error
from oauthlib.oauth2.rfc6749.errors import CustomOAuth2Error
from werkzeug.wrappers import Response

from erp_wall.core.verdicts import Json

MAX_REQUEST_BYTES = 8_000
# An allowlist, because oauthlib turns every parameter into an attribute, which would let a caller set
# `client` or `scopes`. `scope` is omitted because the only scope is always granted.
PARAMETERS = (
    *("client_id", "client_secret", "response_type", "redirect_uri", "state", "resource", "code_challenge"),
    *("code_challenge_method", "grant_type", "code", "code_verifier", "refresh_token", "token"),
)


def build_oauth_error(name: str, description: str, status: int = 400) -> Exception:
    error: Exception = CustomOAuth2Error(name, description=description, status_code=status)
    return error


def check_size(body: bytes) -> None:
    if len(body) > MAX_REQUEST_BYTES:
        raise build_oauth_error(
            "invalid_request", f"The request is larger than {MAX_REQUEST_BYTES:,} bytes.", 413
        )


def encode_parameters(parameters: Any) -> str:
    """URL-encode the supported query or form `parameters`. Empty values are omitted, and duplicates rejected."""
    if duplicates := [name for name in PARAMETERS if len(parameters.getlist(name)) > 1]:
        raise build_oauth_error("invalid_request", f"The parameter {duplicates[0]} is given twice.")
    encoded = urlencode({name: parameters[name] for name in PARAMETERS if parameters.get(name)})
    check_size(encoded.encode())
    return encoded


def build_oauth_request(parameters: Any) -> Any:
    return Request("", "POST", encode_parameters(parameters))


def build_json_response(handler: Callable[[], Json], status: int = 200) -> Response:
    """Return the result of `handler` with `status`, or the OAuth error that it raises, as JSON."""
    try:
        body = handler()
    except OAuth2Error as error:
        body, status = dict(error.twotuples), error.status_code
    return Response(orjson.dumps(body), status, mimetype="application/json")
