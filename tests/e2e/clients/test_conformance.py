"""The official conformance suite, through a proxy on loopback.

The suite sends no key, and calls the tools of its own example server. The proxy adds a key, and where
the wall has a tool that does the same, calls that one. It changes nothing in any response.
"""

import json
import re
import subprocess
from contextlib import suppress
from fnmatch import fnmatch
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler

import pytest

from sandbox import CHECKOUT
from sandbox.clients import MCP_PATH
from sandbox.oauth_client import OAuthClient, send_request, submit_consent
from sandbox.processes import find_free_ports
from tests.support.attachments import attach_file, build_image
from tests.support.clients import NODE_DIRECTORY
from tests.support.harness import build_customer_step
from tests.support.servers import serve_http

SUITE = NODE_DIRECTORY / "node_modules/@modelcontextprotocol/conformance/dist/index.js"
PROPOSAL = ("propose_write", {"steps": [build_customer_step()]})
SUBSTITUTIONS = {
    "test_simple_text": ("get_document", {"doctype": "Customer", "name": "Acme Trading"}),
    "test_error_handling": ("get_document", {"doctype": "Customer", "name": "Nobody"}),
    "test_input_required_result_elicitation": PROPOSAL,
    "test_input_required_result_tampered_state": PROPOSAL,
}


def get_excluded_patterns():
    """Return the patterns in the manual's table, so that the manual can't differ from what is tested."""
    manual = (CHECKOUT / "docs/clients.md").read_text("utf-8")
    rows = re.findall(r"^\| (`.*?) \|", manual.partition("### What does not apply")[2], re.MULTILINE)
    return re.findall(r"`(.+?)`", " ".join(rows))


def substitute_tool_call(substitutions, body, headers):
    for fixture, (name, arguments) in substitutions.items():
        if f'"name":"{fixture}"'.encode() in body:
            message = json.loads(body)
            message["params"] |= {"name": name, "arguments": arguments}
            del headers["content-length"]
            return json.dumps(message), headers | ({"mcp-name": name} if "mcp-name" in headers else {})
    return body, headers


@pytest.fixture(scope="module")
def proxy(site):
    key = site.create_agent(channel="host", host_trusted=1).client.key
    scan = attach_file(site, build_image("png"), "png")
    substitutions = SUBSTITUTIONS | {"test_image_content": ("read_file", {"file": scan.name})}

    class Proxy(BaseHTTPRequestHandler):
        def forward(self):
            headers = {name.lower(): value for name, value in self.headers.items()}
            # Rewrite the proxy's own Origin to the site's. Any other Origin is forwarded unchanged.
            headers |= {"origin": site.url} if headers.get("origin") == url else {}
            body = self.rfile.read(int(headers.get("content-length", 0)))
            upstream = HTTPConnection("127.0.0.1", site.stack.ports["web"])
            headers["authorization"] = f"Bearer {key}"
            upstream.request(self.command, self.path, *substitute_tool_call(substitutions, body, headers))
            response = upstream.getresponse()
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                self.send_header(name, "close" if name == "Connection" else value)
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(response.read())
            upstream.close()

        do_GET = do_POST = do_DELETE = forward

    with serve_http(Proxy) as url:
        yield url + MCP_PATH


def load_results(output_directory):
    """Return the checks in `output_directory`, by scenario."""
    return {
        re.sub(r"^(authorization-)?server-|-\d{4}-\d\d-\d\dT.*", "", file.parent.name): json.loads(
            file.read_text()
        )
        for file in output_directory.glob("*/checks.json")
    }


@pytest.mark.parametrize(("revision", "expected_count"), [("2025-11-25", 7), ("2026-07-28", 14)])
def test_applicable_server_scenarios_pass(node, proxy, tmp_path, revision, expected_count):
    options = ["--url", proxy, "--suite", "all", "--spec-version", revision, "--output-dir", tmp_path]
    subprocess.run([node, SUITE, "server", *options], capture_output=True, timeout=300)
    patterns = get_excluded_patterns()
    checks = [
        (scenario, check["id"], check["status"], check.get("errorMessage"))
        for scenario, scenario_checks in load_results(tmp_path).items()
        for check in scenario_checks
        if not any(fnmatch(name, pattern) for name in (scenario, check["id"]) for pattern in patterns)
    ]
    assert [check for check in checks if check[2] in ("FAILURE", "WARNING")] == []
    assert len({check[0] for check in checks if check[2] == "SUCCESS"}) == expected_count


def test_authorization_server_scenarios_pass(site, oauth_user, node, tmp_path):
    (port,) = find_free_ports(1)
    oauth_client = OAuthClient(site.url, redirect_uris=[f"http://127.0.0.1:{port}/callback"])
    options = ["--url", f"{site.url}/erp-wall", "--client-id", oauth_client.registered["client_id"]]
    options += ["--port", str(port), "--resource", oauth_client.resource, "--output-dir", tmp_path]
    with subprocess.Popen(
        [node, SUITE, "authorization", *options], stdout=subprocess.PIPE, text=True
    ) as suite:
        try:
            consent_url = next(line for line in suite.stdout if line.startswith(site.url)).strip()
            send_request(
                "GET", submit_consent(oauth_user.desk, consent_url, oauth_user.surface).headers["Location"]
            )
            output = suite.communicate(timeout=60)[0]
        finally:
            suite.kill()
    checks = [check for scenario_checks in load_results(tmp_path).values() for check in scenario_checks]
    not_passed = {check["id"]: check["status"] for check in checks if check["status"] != "SUCCESS"}
    assert (len(checks), not_passed) == (3, {"authorization-server-metadata-cimd": "WARNING"}), output
    assert oauth_user.get_connection(oauth_client).status == "Active"
