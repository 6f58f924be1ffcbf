"""Compares the fast path's responses with those of the SDK's transport."""

import json

import pytest
from mcp import types
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS
from werkzeug.wrappers import Request

from erp_wall.mcp_server import fast_path
from sandbox.clients import MCP_PATH
from tests.support.attachments import attach_file, build_image

READ = {"name": "get_document", "arguments": {"doctype": "Customer", "name": "Acme Trading"}}


@pytest.fixture(scope="module")
def agent(site):
    return site.create_agent()


def send_request(agent, method, params, version="2025-11-25", accept="application/json"):
    """Return whether the request is eligible for the fast path, and the response with its receipt masked."""
    body = json.dumps({"jsonrpc": "2.0", "id": "账-1", "method": method, "params": params}).encode()
    headers = {"Content-Type": "application/json", "Accept": accept, fast_path.VERSION_HEADER: version}
    is_eligible = bool(fast_path.parse_request(Request.from_values(method="POST", headers=headers), body))
    previous_count = len(agent.site.get_audit_rows(agent=agent.name))
    response = agent.client.http.post(agent.site.url + MCP_PATH, body, headers=headers)
    rows = agent.site.get_audit_rows(agent=agent.name)[previous_count:]
    return is_eligible, {
        "status": (response.status_code, response.headers["Content-Type"]),
        "body": json.loads(response.text.replace(rows[0].name, "RECEIPT") if rows else response.text),
        "audit_rows": [(row.event, row.verdict, row.code, row.arguments) for row in rows],
    }


def assert_responses_equal(agent, method, params, version):
    is_eligible, actual = send_request(agent, method, params, version)
    # The transport accepts a wildcard, and the fast path does not.
    is_wildcard_eligible, expected = send_request(agent, method, params, version, accept="*/*")
    assert (is_eligible, is_wildcard_eligible) == (True, False)
    assert actual == expected
    return actual["body"]["result"]


@pytest.mark.parametrize("version", HANDSHAKE_PROTOCOL_VERSIONS)
@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("tools/list", None),
        ("tools/list", {"cursor": "x"}),
        ("tools/call", READ),
        ("tools/call", READ | {"_meta": {"progressToken": 1}, "extra": 1}),
        ("tools/call", {"name": "get_document"}),
        ("tools/call", {"name": "unknown_tool", "arguments": {}}),
    ],
    ids=["list", "list with cursor", "read", "read with metadata", "no arguments", "unknown tool"],
)
def test_fast_path_matches_transport(agent, method, params, version):
    assert_responses_equal(agent, method, params, version)


def test_fast_path_matches_transport_for_image(site, agent):
    params = {"name": "read_file", "arguments": {"file": attach_file(site, build_image("png"), "png").name}}
    result = assert_responses_equal(agent, "tools/call", params, "2025-11-25")
    assert [block["type"] for block in result["content"]] == ["text", "image"]


@pytest.mark.parametrize(
    "params", [None, {"name": 7}, READ | {"arguments": [1]}, READ | {"requestState": "forged"}]
)
def test_invalid_params_fall_back_to_transport(agent, params):
    is_eligible, response = send_request(agent, "tools/call", params)
    assert not is_eligible
    assert response["body"]["error"]["code"] == types.INVALID_PARAMS
    assert [row[1:3] for row in response["audit_rows"]] == [("rejected", "malformed")]
