"""In-process clients of the public interface, which call Frappe's WSGI application without a socket."""

import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlsplit

import frappe
import frappe.app
from werkzeug.test import Client, TestResponse

from erp_wall.core import refusal_codes
from erp_wall.core.urls import MCP_PATH
from erp_wall.core.verdicts import Json
from erp_wall.framework.site import get_public_url
from erp_wall.selftest.domain import protocol

# A request replaces frappe.local, so it cannot run on the thread that holds the self-test's connection.
_request_pool = ThreadPoolExecutor(thread_name_prefix="selftest-request")


class SiteClient:
    def __init__(self) -> None:
        self.client, self.url = Client(frappe.app.application), get_public_url("")
        self.headers = {"X-Frappe-Site-Name": frappe.local.site}
        self.received_bytes = 0

    def send(self, path: str, body: Any = None) -> TestResponse:
        """POST `body` to `path` as JSON, or GET `path` if `body` is None."""
        return self.open(path, method="GET") if body is None else self.open(path, method="POST", json=body)

    def open(self, path: str, **options: Any) -> TestResponse:
        """Request `path` with Werkzeug's `options`, and wait for the after-response callbacks to finish."""
        headers = self.headers | options.pop("headers", {})
        response = _request_pool.submit(
            lambda: self.client.open(path, base_url=self.url, headers=headers, buffered=True, **options)
        ).result()
        self.received_bytes += len(response.data)
        return response


class AgentClient(SiteClient):
    def __init__(self, name: str, key: str) -> None:
        super().__init__()
        self.name, self.key = name, key
        self.headers |= protocol.build_agent_headers(key)

    def call(self, tool: str, /, **arguments: Any) -> Json:
        response = self.send(MCP_PATH, protocol.build_tool_call(tool, arguments))
        return protocol.extract_verdict(json.loads(response.text))


class DeskClient(SiteClient):
    """Logs in and sends the session's CSRF token, as a browser does."""

    def __init__(self, email: str, password: str) -> None:
        super().__init__()
        self.email = email
        self.send(protocol.LOGIN_PATH, protocol.build_login_body(email, password))
        if not (token := protocol.find_csrf_token(self.send(protocol.DESK_PATH).text)):
            raise refusal_codes.NOT_CONFIGURED(f"{email} could not log in to Desk with a password.")
        self.headers[protocol.CSRF_HEADER] = token

    @property
    def sid(self) -> str:
        return str(self.client.get_cookie("sid", urlsplit(self.url).hostname).value)

    def call_api(self, method: str, registration: str, **arguments: Any) -> Json:
        response = self.send(protocol.build_api_path(method), {"registration": registration, **arguments})
        return protocol.extract_verdict(json.loads(response.text))

    def confirm(self, registration: str, key_prefix: str = "") -> Json:
        """Confirm `registration`, and send the required acknowledgements whose keys start with `key_prefix`."""
        reply = self.call_api("confirm", registration)
        if acknowledgements := reply.get("acknowledgements"):
            keys = [entry["key"] for entry in acknowledgements if entry["key"].startswith(key_prefix)]
            return self.call_api("confirm", registration, acknowledged=keys)
        return reply
