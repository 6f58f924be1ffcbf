"""Builds the requests and parses the responses of the public HTTP interface, for clients on any transport."""

import json
import re
from typing import Any

from erp_wall.core.verdicts import Json

LOGIN_PATH = "/api/method/login"
DESK_PATH = "/desk"
CSRF_HEADER = "X-Frappe-CSRF-Token"
CSRF_TOKEN_PATTERN = re.compile(r'csrf_token = "(\w+)"')


def build_agent_headers(key: str) -> dict[str, str]:
    return {
        "Authorization": f"Bearer {key}",
        "Accept": "application/json, text/event-stream",
        "MCP-Protocol-Version": "2025-11-25",
    }


def build_rpc_request(method: str, params: Any) -> Json:
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def build_tool_call(tool: str, arguments: Json) -> Json:
    return build_rpc_request("tools/call", {"name": tool, "arguments": arguments})


def build_login_body(email: str, password: str) -> Json:
    return {"usr": email, "pwd": password}


def build_api_path(method: str) -> str:
    """Return the URL path of the whitelisted function `method` of `erp_wall.api`."""
    return f"/api/method/erp_wall.api.{method}"


def find_csrf_token(html: str) -> str | None:
    """Return the CSRF token in the Desk page `html`, or None if it has none."""
    match = CSRF_TOKEN_PATTERN.search(html)
    return match[1] if match else None


def extract_verdict(body: Json) -> Json:
    """Return the verdict in `body`, an MCP or Desk API response. Raise KeyError if it has none."""
    if "result" in body:
        return dict(json.loads(body["result"]["content"][0]["text"]))
    return dict(body["error"]["data"] if "error" in body else body["message"])
