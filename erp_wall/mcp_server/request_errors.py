"""Records and formats the errors that occur before a tool is reached, including those raised by Frappe."""

import re
from itertools import accumulate
from typing import Any

import frappe
import orjson

from erp_wall.access import authentication
from erp_wall.access.agents import Agent
from erp_wall.audit_log import usage
from erp_wall.audit_log.rows import AuditContext
from erp_wall.core import refusal_codes, request_limits
from erp_wall.core.urls import MCP_PATH
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.framework import counters, internals
from erp_wall.mcp_server.rejections import build_rejection_body, record_rejection
from erp_wall.oauth import discovery

ANONYMOUS_ROWS_PER_HOUR = 20
HTTP_STATUS = {
    refusal_codes.UNAUTHENTICATED: 401,
    refusal_codes.WRONG_DOOR: 403,
    refusal_codes.TOO_LARGE: 413,
    refusal_codes.INTERNAL: 500,
    refusal_codes.STOPPED: 503,
}
PARSE_ERROR, INVALID_REQUEST = -32700, -32600
ORJSON_MAX_DEPTH = 1024
STRING_OR_NON_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[^"\[\]{}]+')


def after_request(request: Any, response: Any) -> None:
    """Record a failed `request` to an agent endpoint, and rewrite `response` as a JSON-RPC error."""
    if response is None or getattr(frappe.local, "wall_recorded", False):
        return
    discovery.publish_metadata(request, response)
    refusal: Refusal | None = getattr(frappe.local, "wall_refusal", None)
    if not refusal and request.path.removesuffix("/") not in (MCP_PATH, authentication.REPLY_PATH):
        return
    sdk_error = None if refusal else _get_sdk_error(response)
    if not (refusal or sdk_error or response.status_code >= 400):
        return
    agent = authentication.parse_credential()[0]
    if agent and response.status_code == 405:
        # HTTP 405 only tells the client that there is no event stream, so it is not recorded.
        return
    if sdk_error:
        _record_refusal(request, agent, refusal_codes.MALFORMED(sdk_error))
        return
    refusal = refusal or _classify_frappe_error(request, response, agent)
    json_error = None if refusal else _find_json_error(request.get_data())
    refusal = (
        refusal
        or json_error
        or refusal_codes.MALFORMED(
            f"The request is not a valid call to this endpoint (HTTP {response.status_code})."
        )
    )
    # Before a tool is reached, `bad_arguments` means that `arguments` is a string of invalid JSON.
    is_parse_error = json_error or refusal.code is refusal_codes.BAD_ARGUMENTS
    rpc_code = PARSE_ERROR if is_parse_error else INVALID_REQUEST
    _rewrite_response(response, refusal, rpc_code, _record_refusal(request, agent, refusal))


def _get_sdk_error(response: Any) -> str | None:
    """Return the SDK's error message in `response`, if any. Such a response is already valid JSON-RPC."""
    if not getattr(frappe.local, "wall_reached_sdk", False):
        return None
    if response.is_json and b'"error"' in response.data and (error := response.json.get("error")):
        return str(error["message"])
    return f"HTTP {response.status}" if response.status_code >= 400 else None


def _classify_frappe_error(request: Any, response: Any, agent: Agent | None) -> Refusal | None:
    if not agent:
        return refusal_codes.UNAUTHENTICATED(authentication.MISSING_KEY_MESSAGE)
    if response.status_code == 413 or (request.content_length or 0) > request_limits.MAX_REQUEST_BYTES:
        return refusal_codes.TOO_LARGE(
            f"The request is larger than {request_limits.MAX_REQUEST_BYTES:,} bytes."
        )
    if b"CSRFTokenError" in response.data:
        return refusal_codes.WRONG_DOOR(authentication.MIXED_CREDENTIALS_MESSAGE)
    if response.status_code == 503:
        return refusal_codes.STOPPED("The site is in maintenance.")
    if response.status_code >= 500:
        return refusal_codes.INTERNAL("The request failed in Frappe; see the Error Log.")
    return None


def _find_json_error(body: bytes) -> Refusal | None:
    try:
        orjson.loads(body)
    except orjson.JSONDecodeError as error:
        # orjson raises the same exception type for a syntax error and for its depth limit.
        is_too_deep = _get_nesting_depth(body) >= ORJSON_MAX_DEPTH
        code = refusal_codes.TOO_LARGE if is_too_deep else refusal_codes.MALFORMED
        return code(f"The body is not valid JSON: {error}.")
    return None


def _get_nesting_depth(body: bytes) -> int:
    brackets = STRING_OR_NON_BRACKET.sub(b"", body)
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)


def _record_refusal(request: Any, agent: Agent | None, refusal: Refusal) -> Json:
    recover = usage.count_anonymous_refusals
    if (
        not agent
        and counters.increment_counter("anonymous", counters.HOUR, recover=recover) > ANONYMOUS_ROWS_PER_HOUR
    ):
        return build_rejection_body(refusal)
    logged_request = f"{request.method} {request.path}"
    # The body is not logged for anonymous callers, or for other routes, which accept passwords and files.
    if agent and refusal.code is not refusal_codes.WRONG_DOOR:
        logged_request += f" {internals.get_cached_body(request).decode(errors='replace')}"
    return record_rejection(
        agent.create_audit_context("door", logged_request) if agent else AuditContext("door", logged_request),
        refusal,
        agent,
    )


def _rewrite_response(response: Any, refusal: Refusal, rpc_code: int, body: Json) -> None:
    error = {"code": rpc_code, "message": refusal.message, "data": body}
    request_id = frappe.form_dict.get("id")
    response.status_code = HTTP_STATUS.get(refusal.code, 400)
    response.content_type = "application/json"
    response_id = request_id if isinstance(request_id, int | str) else None
    response.data = orjson.dumps({"jsonrpc": "2.0", "id": response_id, "error": error})
    if response.status_code in (401, 403):
        discovery.set_challenge_header(frappe.request, response.status_code)
