"""Adapts a Frappe WSGI request to the SDK's Streamable HTTP (ASGI) transport."""

import asyncio
from collections.abc import MutableMapping
from typing import Any
from urllib.parse import urlsplit

import frappe
import orjson
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from werkzeug.wrappers import Response

from erp_wall.access import authentication
from erp_wall.core import refusal_codes, request_limits
from erp_wall.core.verdicts import Refusal
from erp_wall.framework.site import get_public_url
from erp_wall.mcp_server import fast_path
from erp_wall.mcp_server.server import get_server

Message = MutableMapping[str, Any]


def handle_request(request: Any) -> Response:
    try:
        body = _validate_body(request)
    except Refusal as refusal:
        authentication.reject_request(refusal)
    if response_body := fast_path.try_fast_path(request, body):
        return Response(response_body, mimetype=fast_path.JSON_MEDIA_TYPE)
    outgoing = asyncio.run(_run_asgi_exchange(request, body))
    frappe.local.wall_reached_sdk = True
    content = b"".join(message.get("body", b"") for message in outgoing[1:])
    headers = [(name.decode(), value.decode()) for name, value in outgoing[0]["headers"]]
    return Response(content, outgoing[0]["status"], headers)


def _validate_body(request: Any) -> bytes:
    _check_origin(request.headers.get("Origin"))
    authentication.get_authenticated_agent()
    body: bytes = request.get_data()
    request_limits.check_size(len(body))
    request_limits.check_nesting(dict(frappe.form_dict))
    return _decode_arguments(body)


def _check_origin(origin: str | None) -> None:
    allowed_origins = frappe.conf.allow_cors or []
    site_origin = "{0.scheme}://{0.netloc}".format(urlsplit(get_public_url("/")))
    if (
        origin
        and origin != site_origin
        and origin not in (allowed_origins if isinstance(allowed_origins, list) else [allowed_origins])
    ):
        raise refusal_codes.WRONG_DOOR(
            f"The Origin {request_limits.quote_value(origin)} is neither {site_origin} nor listed in `allow_cors`."
        )


def _decode_arguments(body: bytes) -> bytes:
    """Decode `params.arguments` in `body` if it is a JSON string, which some hosts send and the SDK rejects."""
    params = frappe.form_dict.params
    if not (isinstance(params, dict) and isinstance(params.get("arguments"), str)):
        return body
    message = orjson.loads(body)
    message["params"]["arguments"] = request_limits.decode_json_string(params["arguments"])
    return orjson.dumps(message)


async def _run_asgi_exchange(request: Any, body: bytes) -> list[Message]:
    headers = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in request.headers]
    scope = {"type": "http", "method": request.method, "path": request.path, "headers": headers}
    incoming: list[Message] = [{"type": "http.request", "body": body}]
    outgoing: list[Message] = []

    async def receive() -> Message:
        # Block instead of reporting a disconnect: WSGI has none, and an early one would cancel the response.
        return incoming.pop() if incoming else await asyncio.Future[Message]()

    async def send(message: Message) -> None:
        outgoing.append(message)

    manager = StreamableHTTPSessionManager(get_server(), json_response=True, stateless=True)
    async with manager.run():
        await manager.handle_request(scope | {"query_string": b""}, receive, send)
    return outgoing
