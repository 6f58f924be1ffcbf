"""An OAuth client with a method for each step, so that a test can vary any of them."""

import base64
import hashlib
import re
import secrets
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode, urlsplit

import requests

from sandbox.clients import MCP_PATH, AgentClient, DeskClient

METHOD_PATH_PREFIX = "/api/method/erp_wall.api.oauth."
REDIRECT_URI = "https://chat.example/callback"


def send_request(method: str, url: str, **options: Any) -> requests.Response:
    """Send one request to `url`. Follow no redirect, so that no callback is contacted."""
    with requests.Session() as http:
        http.trust_env = False
        return http.request(method, url, allow_redirects=False, timeout=120, **options)


def register_client(url: str, address: str | None = None, **metadata: Any) -> requests.Response:
    headers = {"X-Forwarded-For": address or f"2001:db8::{secrets.token_hex(2)}"}
    body = {"client_name": "Test Chat", "redirect_uris": [REDIRECT_URI]} | metadata
    return send_request("POST", f"{url}{METHOD_PATH_PREFIX}register", json=body, headers=headers)


def parse_redirect(location: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(location).query))


def submit_consent(person: DeskClient, url: str, surface: str, decision: str = "allow") -> requests.Response:
    """Submit the consent form at `url` as `person`, as a browser would."""
    options: dict[str, Any] = {"allow_redirects": False, "headers": {"X-Frappe-CSRF-Token": None}}
    page = person.http.get(url, **options)
    assert page.status_code == 200, page.text
    token = re.findall(r'name="csrf_token" value="(\w+)"', page.text)[0]
    return person.http.post(url, {"csrf_token": token, "surface": surface, "decision": decision}, **options)


class OAuthClient:
    def __init__(self, url: str, resource: str | None = None, **metadata: Any) -> None:
        registered = register_client(url, None, **metadata)
        assert registered.status_code == 201, registered.text
        self.url, self.resource, self.registered = url, resource or url + MCP_PATH, registered.json()
        self.callback = self.registered["redirect_uris"][0]
        self.verifier = secrets.token_urlsafe(40)
        self.tokens: dict[str, Any] = {}

    def get_authorization_url(self, **overrides: Any) -> str:
        challenge = base64.urlsafe_b64encode(hashlib.sha256(self.verifier.encode()).digest()).rstrip(b"=")
        query = {
            "response_type": "code",
            "client_id": self.registered["client_id"],
            "redirect_uri": self.callback,
            "code_challenge": challenge,
            "code_challenge_method": "S256",
            "resource": self.resource,
            "state": "a b+c&d=é",
        }
        parameters = {name: value for name, value in (query | overrides).items() if value}
        return f"{self.url}{METHOD_PATH_PREFIX}authorize?{urlencode(parameters)}"

    def obtain_code(self, person: DeskClient, surface: str, **overrides: Any) -> str:
        response = submit_consent(person, self.get_authorization_url(**overrides), surface)
        assert response.status_code == 303, response.text
        return parse_redirect(response.headers["Location"])["code"]

    def post(self, endpoint: str, **form: Any) -> dict[str, Any]:
        credentials = {name: self.registered.get(name) for name in ("client_id", "client_secret")}
        response = send_request("POST", f"{self.url}{METHOD_PATH_PREFIX}{endpoint}", data=credentials | form)
        if "access_token" in response.json():
            self.tokens = response.json()
        return dict(response.json())

    def redeem_code(self, code: str, **overrides: Any) -> dict[str, Any]:
        form = {"code_verifier": self.verifier, "redirect_uri": self.callback, "resource": self.resource}
        return self.post("token", grant_type="authorization_code", code=code, **form | overrides)

    def refresh(self, token: str | None = None, **extra_parameters: Any) -> dict[str, Any]:
        token = token or self.tokens["refresh_token"]
        return self.post("token", grant_type="refresh_token", refresh_token=token, **extra_parameters)

    def connect(self, person: DeskClient, surface: str, **overrides: Any) -> Self:
        assert "access_token" in self.redeem_code(self.obtain_code(person, surface, **overrides))
        return self

    def get_agent_client(self, token: str | None = None) -> AgentClient:
        return AgentClient(self.url, token or self.tokens["access_token"])

    def is_authenticated(self, token: str | None = None) -> bool:
        status = self.get_agent_client(token).request("tools/list", {}).status_code
        assert status in (200, 401)
        return status == 200
