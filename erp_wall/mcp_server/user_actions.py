"""Handles a user's actions in Desk, and the replies that a chat host forwards."""

from collections.abc import Callable
from typing import Any

import frappe
import orjson
from werkzeug.wrappers import Response

from erp_wall.access import authentication
from erp_wall.core import refusal_codes
from erp_wall.core.canonical import encode_compact
from erp_wall.core.verdicts import Json, Refusal, ToolResult
from erp_wall.framework import transactions
from erp_wall.mcp_server import dispatch
from erp_wall.mcp_server.rejections import build_rejection_body, record_rejection
from erp_wall.proposals import chat, confirmation_page, desk

HTTP_STATUS = {
    refusal_codes.NOT_A_PERSON.name: 403,
    refusal_codes.NOT_PERMITTED.name: 403,
    refusal_codes.NOT_FOUND.name: 404,
    refusal_codes.BAD_ARGUMENTS.name: 400,
    refusal_codes.INTERNAL.name: 500,
    refusal_codes.LEDGER_UNAVAILABLE.name: 503,
}
CONFLICT = 409
# Long enough for an ordinary apply, so that a double click or a colleague's confirmation is not refused.
MAX_LOCK_WAIT_SECONDS = 5


def handle_desk_action(
    event: str, handler: Callable[..., ToolResult], registration: str, **arguments: Any
) -> Response:
    """Run `handler` on `registration` for the Desk user, and record any refusal as `event`."""
    audit = desk.create_audit_context(
        event, registration, encode_compact({"registration": registration, **arguments})
    )
    try:
        with transactions.limit_lock_waits(MAX_LOCK_WAIT_SECONDS):
            result = handler(audit, registration, **arguments)
    except Exception as error:  # noqa: BLE001 - every failure becomes a recorded refusal
        return _build_response(record_rejection(audit, error, None, registration.strip()))
    return _build_response({"verdict": result.verdict.value, **result.body, "receipt": result.receipt})


def handle_page_request(registration: str) -> Response:
    try:
        return _build_response(confirmation_page.get_page_data(registration))
    except Refusal as refusal:
        return _build_response(build_rejection_body(refusal))


def handle_host_request() -> Response:
    try:
        agent = authentication.get_authenticated_agent()
    except Refusal as refusal:
        authentication.reject_request(refusal)
    payload = {name: value for name, value in frappe.form_dict.items() if name != "cmd"}
    response = dispatch.serve_request(
        agent,
        "reply",
        payload,
        lambda tool_call: chat.handle_host_reply(tool_call, chat.HostReplyArguments.parse(payload)),
    )
    return _build_response(orjson.loads(response.text))


def _build_response(body: Json) -> Response:
    """Wrap `body` in `message`, as Frappe's methods do, but without Frappe's queued server messages."""
    status = HTTP_STATUS.get(body["code"], CONFLICT) if "code" in body else 200
    return Response(encode_compact({"message": body}), status, mimetype="application/json")
