"""Serves `tools/call` and `tools/list` requests of the 2025 protocol revisions without the SDK's transport.

For those revisions the transport starts an event loop, three tasks and their streams per request, which
costs a fifth of a read. Every other request, and every invalid one, still goes through the transport.
"""

from typing import Any

import orjson
from mcp import types
from mcp.types import methods
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS
from pydantic import ValidationError

from erp_wall.mcp_server import server

METHODS = ("tools/call", "tools/list")
JSON_MEDIA_TYPE = "application/json"
VERSION_HEADER = "MCP-Protocol-Version"

ToolRequest = types.CallToolRequest | types.ListToolsRequest


def try_fast_path(request: Any, body: bytes) -> bytes | None:
    """Return the JSON-RPC response to `request`, or None, with no tool run, if the SDK must handle it."""
    if not (parsed := parse_request(request, body)):
        return None
    request_id, tool_request = parsed
    result = (
        server.call_tool(tool_request.params, can_elicit=False)
        if isinstance(tool_request, types.CallToolRequest)
        else server.list_tools()
    )
    # Drops the fields that the client's revision does not define.
    serialized = methods.serialize_server_result(
        tool_request.method,
        request.headers[VERSION_HEADER],
        result.model_dump(by_alias=True, mode="json", exclude_none=True),
    )
    return orjson.dumps({"jsonrpc": "2.0", "id": request_id, "result": serialized})


def parse_request(request: Any, body: bytes) -> tuple[types.RequestId, ToolRequest] | None:
    """Return the id and the typed request in `body`, or None if `request` is not eligible for the fast path."""
    version = request.headers.get(VERSION_HEADER)
    if not (
        request.method == "POST"
        and request.mimetype == JSON_MEDIA_TYPE
        and JSON_MEDIA_TYPE in request.headers.get("Accept", "")
        and version in HANDSHAKE_PROTOCOL_VERSIONS
    ):
        return None
    try:
        message = types.JSONRPCRequest.model_validate_json(body)
        if message.method not in METHODS:
            return None
        tool_request = methods.parse_client_request(message.method, version, message.params)
    except ValidationError:
        return None
    # An invalid `request_state` raises MCPError, which only the transport turns into a response.
    if isinstance(tool_request, types.CallToolRequest) and not tool_request.params.request_state:
        return message.id, tool_request
    return (message.id, tool_request) if isinstance(tool_request, types.ListToolsRequest) else None
