"""Connects to the site's socket.io server by HTTP long polling."""

import json

import frappe
import requests

from erp_wall.framework.site import get_public_url

DEFAULT_PORT = 9000
TIMEOUT_SECONDS = 20
CONNECT_PACKET = "40"


def can_connect(auth_headers: dict[str, str]) -> bool | None:
    """Return whether the server accepts `auth_headers`, or None if it is not running on this host."""
    origin, site = get_public_url("").rstrip("/"), frappe.local.site
    url = f"http://127.0.0.1:{frappe.conf.socketio_port or DEFAULT_PORT}/socket.io/?EIO=4&transport=polling"
    with requests.Session() as http:
        http.trust_env = False
        http.headers.update({"Origin": origin, "Host": origin.partition("//")[2], "X-Frappe-Site-Name": site})
        http.headers.update(auth_headers)
        try:
            url += "&sid=" + json.loads(http.get(url, timeout=TIMEOUT_SECONDS).text[1:])["sid"]
            http.post(url, f"{CONNECT_PACKET}/{site},", timeout=TIMEOUT_SECONDS)
            return http.get(url, timeout=TIMEOUT_SECONDS).text.startswith(CONNECT_PACKET)
        except requests.RequestException, ValueError:
            return None
