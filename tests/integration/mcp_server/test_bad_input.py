"""Malformed, oversized and nested input gets a refusal and an audit row, and no traceback."""

import json

import pytest
import requests

from erp_wall.framework import counters
from erp_wall.mcp_server.request_errors import ANONYMOUS_ROWS_PER_HOUR, INVALID_REQUEST, PARSE_ERROR
from sandbox.clients import MCP_PATH
from tests.support.harness import build_customer_step


def build_call_body(arguments, name="get_document"):
    prefix = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name}})
    return f'{prefix[:-2]}, "arguments": {arguments}}}}}'.encode()


BODIES = {
    "truncated": (b'{"jsonrpc": "2.0", ', "malformed"),
    "brackets in an unterminated string": (b'{"a": "' + b"[" * 2000, "malformed"),
    "empty": (b"", "malformed"),
    "not UTF-8": (b'{"a": "\xff\xfe"}', "malformed"),
    "a number": (b"7", "malformed"),
    "a batch": (b'[{"jsonrpc": "2.0", "id": 1, "method": "ping"}]', "malformed"),
    "not JSON-RPC": (b'{"hello": 1}', "malformed"),
    "unknown method": (b'{"jsonrpc": "2.0", "id": 1, "method": "tools/run"}', "malformed"),
    "no tool name": (b'{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {}}', "malformed"),
    "a lone surrogate": (build_call_body('{"doctype": "\\ud800", "name": "x"}'), "malformed"),
    "arguments as a list": (build_call_body("[1]"), "malformed"),
    "arguments as invalid JSON string": (build_call_body('"{\\"doctype\\": "'), "bad_arguments"),
    "unknown tool": (build_call_body("{}", "x" * 5000), "unknown_tool"),
    "unknown argument": (
        build_call_body('{"doctype": "Item", "name": "SAW", "feilds": []}'),
        "bad_arguments",
    ),
    "a huge number": (
        build_call_body('{"doctype": "Item", "limit": 1' + "0" * 40 + "}", "list_documents"),
        "bad_arguments",
    ),
    "a null byte": (build_call_body('{"doctype": "Item", "name": "S\\u0000"}'), "not_found"),
    "40 levels": (build_call_body('{"name": ' + "[" * 40 + "]" * 40 + "}"), "too_large"),
    "200,000 levels": (build_call_body("[" * 200_000 + "]" * 200_000), "too_large"),
    "nested inside text": (
        build_call_body(json.dumps({"steps": "[" * 500 + "]" * 500}), "propose_write"),
        "too_large",
    ),
    "200,000 values": (build_call_body(json.dumps({"fields": [0] * 200_000})), "too_large"),
    "101 steps": (
        build_call_body(json.dumps({"steps": [build_customer_step()] * 101}), "propose_write"),
        "bad_arguments",
    ),
    "3 MB": (build_call_body(json.dumps({"name": "x" * 3_000_000})), "too_large"),
}


@pytest.fixture(scope="module")
def agent(site):
    return site.create_agent()


@pytest.mark.parametrize("case", BODIES)
def test_bad_input_is_refused_and_recorded(site, agent, case):
    body, code = BODIES[case]
    previous_count = len(site.get_audit_rows(agent=agent.name))
    response = agent.client.http.post(
        site.url + MCP_PATH, data=body, headers={"Content-Type": "application/json"}
    )
    (row,) = site.get_audit_rows(agent=agent.name)[previous_count:]
    assert (row.verdict, row.code) == ("rejected", code), response.text
    assert response.json()["jsonrpc"] == "2.0" and "Traceback" not in response.text
    assert len(response.content) < 2000 and len(row.arguments) < 8100


@pytest.mark.parametrize(
    ("case", "expected_code"),
    [
        ("truncated", PARSE_ERROR),
        ("arguments as invalid JSON string", PARSE_ERROR),
        ("200,000 levels", PARSE_ERROR),
        ("brackets in an unterminated string", PARSE_ERROR),
        ("40 levels", INVALID_REQUEST),
        ("3 MB", INVALID_REQUEST),
    ],
)
def test_only_invalid_json_is_parse_error(site, agent, case, expected_code):
    response = agent.client.http.post(
        site.url + MCP_PATH, data=BODIES[case][0], headers={"Content-Type": "application/json"}
    )
    assert response.json()["error"]["code"] == expected_code


def test_key_in_arguments_is_masked_in_audit_log(site, agent):
    reply = agent.assert_refused("not_found", "get_document", doctype="Item", name=agent.client.key)
    assert agent.client.key not in json.dumps(site.get_audit_row(reply["receipt"]), default=str)


def test_anonymous_callers_cannot_flood_audit_log(site):
    # Sets the counter to 0. Deleted, it would be recovered from the rows of earlier tests.
    counters.increment_counter(
        "anonymous", counters.HOUR, -counters.increment_counter("anonymous", counters.HOUR)
    )
    previous_count = site.count_records("Audit Row", agent=("is", "not set"), event="door")
    with requests.Session() as http:
        http.trust_env = False
        for number in range(3 * ANONYMOUS_ROWS_PER_HOUR):
            headers = {"Authorization": f"Bearer wall_{number}"} if number % 2 else {}
            assert (
                http.post(site.url + MCP_PATH, json={"text": "x" * 5000}, headers=headers).status_code == 401
            )
    rows = site.get_audit_rows(agent=("is", "not set"), event="door")[previous_count:]
    # Twice the limit, in case the hourly window rolls over during the test.
    assert ANONYMOUS_ROWS_PER_HOUR <= len(rows) <= 2 * ANONYMOUS_ROWS_PER_HOUR
    assert {row.arguments for row in rows} == {f"POST {MCP_PATH}"}
