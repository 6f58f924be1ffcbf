"""HTTP clients for a running site: an agent with a key, and a Desk user with a password."""

from typing import Any

import requests

from erp_wall.selftest.domain import protocol

# A literal rather than an import, so that the tests fail if the public path changes.
MCP_PATH = "/api/method/erp_wall.api.mcp"
TIMEOUT_SECONDS = 120


class AgentClient:
    def __init__(self, url: str, key: str) -> None:
        self.url, self.key = url, key
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.headers.update(protocol.build_agent_headers(key))
        self.received_bytes = 0

    def request(self, method: str, params: Any) -> requests.Response:
        return self._post_message(protocol.build_rpc_request(method, params))

    def call(self, tool: str, /, **arguments: Any) -> dict[str, Any]:
        return protocol.extract_verdict(self._post_message(protocol.build_tool_call(tool, arguments)).json())

    def propose(self, *steps: Any, **arguments: Any) -> dict[str, Any]:
        return self.call("propose_write", steps=list(steps), **arguments)

    def _post_message(self, message: dict[str, Any]) -> requests.Response:
        response = self.http.post(self.url + MCP_PATH, json=message, timeout=TIMEOUT_SECONDS)
        self.received_bytes += len(response.content)
        return response


class DeskClient:
    """Logs in and sends the session's CSRF token, as a browser does."""

    def __init__(self, url: str, email: str, password: str) -> None:
        self.url, self.email, self.password = url, email, password
        self.http = requests.Session()
        self.http.trust_env = False
        self.post("login", **protocol.build_login_body(email, password)).raise_for_status()
        self.open_desk()

    def open_desk(self) -> None:
        """Load the Desk page, and store its CSRF token for later requests."""
        html = self.http.get(self.url + protocol.DESK_PATH, timeout=TIMEOUT_SECONDS).text
        self.http.headers[protocol.CSRF_HEADER] = protocol.find_csrf_token(html) or ""

    def post(self, method: str, /, **arguments: Any) -> requests.Response:
        return self.http.post(f"{self.url}/api/method/{method}", json=arguments, timeout=TIMEOUT_SECONDS)

    def call_api(self, method: str, registration: str, **arguments: Any) -> dict[str, Any]:
        response = self.post(f"erp_wall.api.{method}", registration=registration, **arguments)
        return protocol.extract_verdict(response.json())
