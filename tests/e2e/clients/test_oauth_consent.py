"""Tests OAuth discovery, client registration and the consent page."""

import json
import signal
import sys

import pytest

from erp_wall.framework import counters
from erp_wall.oauth import client_registration, records
from sandbox.clients import MCP_PATH
from sandbox.oauth_client import (
    METHOD_PATH_PREFIX,
    REDIRECT_URI,
    OAuthClient,
    parse_redirect,
    register_client,
    send_request,
    submit_consent,
)
from sandbox.processes import find_free_ports
from sandbox.stack import SITE
from tests.support.clients import clear_registration_count

RESOURCE_METADATA = f"/.well-known/oauth-protected-resource{MCP_PATH}"
SERVER_METADATA = "/.well-known/oauth-authorization-server/erp-wall"


def count_connections(site, oauth_client):
    return site.count_records("Wall Connection", client=oauth_client.registered["client_id"])


def test_401_points_to_wall_authorization_server(site):
    response = send_request("POST", site.url + MCP_PATH, json={})
    assert response.status_code == 401
    expected = f'Bearer resource_metadata="{site.url}{RESOURCE_METADATA}", scope="mcp"'
    assert response.headers["WWW-Authenticate"] == expected
    invalid_token_response = send_request(
        "POST", site.url + MCP_PATH, json={}, headers={"Authorization": "Bearer walloauth_x"}
    )
    assert invalid_token_response.headers["WWW-Authenticate"] == f'{expected}, error="invalid_token"'
    resource = send_request("GET", site.url + RESOURCE_METADATA).json()
    server = send_request("GET", site.url + SERVER_METADATA).json()
    assert resource["resource"] == site.url + MCP_PATH
    assert resource["authorization_servers"] == [server["issuer"]] == [f"{site.url}/erp-wall"]
    assert server["code_challenge_methods_supported"] == ["S256"]
    assert "client_id_metadata_document_supported" not in server


def test_discovery_does_not_depend_on_frappe_settings(site):
    disabled_flags = {"show_auth_server_metadata": 0, "show_protected_resource_metadata": 0}
    with site.override_values("OAuth Settings", "OAuth Settings", **disabled_flags):
        assert send_request("GET", site.url + SERVER_METADATA).json()["issuer"] == f"{site.url}/erp-wall"
        assert send_request("GET", site.url + RESOURCE_METADATA).status_code == 200


def test_oauth_is_off_until_admin_allows_role(site, oauth_user):
    oauth_client = OAuthClient(site.url)
    site.update_doc("Wall Surface", oauth_user.surface, oauth_roles=[])
    try:
        before = site.count_records("Wall OAuth Client")
        assert "OAuth is off" in register_client(site.url).json()["error_description"]
        assert site.count_records("Wall OAuth Client") == before
        assert oauth_user.desk.http.get(oauth_client.get_authorization_url()).status_code == 403
    finally:
        command_result = site.run_command(
            "allow-oauth", oauth_user.role.lower(), "--surface", oauth_user.surface
        )
    assert site.url + MCP_PATH in command_result.stdout, command_result.stderr
    assert oauth_user.role in site.get_audit_rows(event="configure")[-1].arguments
    assert oauth_client.connect(oauth_user.desk, oauth_user.surface).is_authenticated()


@pytest.mark.parametrize(
    ("metadata", "status", "error"),
    [
        ({"redirect_uris": []}, 400, "invalid_client_metadata"),
        ({"redirect_uris": REDIRECT_URI}, 400, "invalid_client_metadata"),
        ({"redirect_uris": [REDIRECT_URI] * 11}, 400, "invalid_client_metadata"),
        ({"redirect_uris": [REDIRECT_URI, "http://chat.example/"]}, 400, "invalid_redirect_uri"),
        ({"client_name": "x" * 8_000}, 413, "invalid_request"),
    ],
)
def test_invalid_registration_stores_nothing(site, oauth_user, metadata, status, error):
    before = site.count_records("Wall OAuth Client")
    response = register_client(site.url, **metadata)
    assert (response.status_code, response.json()["error"]) == (status, error)
    assert site.count_records("Wall OAuth Client") == before


def test_registration_is_limited_per_address_and_per_site(site, oauth_user):
    before = site.count_records("Wall OAuth Client")
    counters.increment_counter(
        "oauth_clients:192.0.2.1", counters.HOUR, client_registration.MAX_PER_ADDRESS_PER_HOUR
    )
    assert register_client(site.url, "192.0.2.1").status_code == 429
    assert register_client(site.url).status_code == 201
    counters.increment_counter("oauth_clients:", counters.HOUR, client_registration.MAX_PER_SITE_PER_HOUR)
    assert register_client(site.url).status_code == 429
    clear_registration_count()
    assert site.count_records("Wall OAuth Client") == before + 1


def test_unused_clients_are_purged(site, oauth_user):
    unused, used = OAuthClient(site.url), oauth_user.connect()
    names = [oauth_client.registered["client_id"] for oauth_client in (unused, used)]
    site.execute_write("UPDATE `tabWall OAuth Client` SET creation = '2020-01-01' WHERE name IN %s", names)
    with site.run_as_admin():
        records.purge_expired_records()
    assert [site.count_records("Wall OAuth Client", name=name) for name in names] == [0, 1]
    assert used.is_authenticated()


@pytest.mark.parametrize(
    "callback", ["http://127.0.0.1:50123/done", "http://localhost/x?a=1", "cursor://editor/cb", REDIRECT_URI]
)
def test_each_redirect_uri_connects_with_scope_openid(site, oauth_user, callback):
    redirect_uris = [
        REDIRECT_URI,
        "http://127.0.0.1:1/done",
        "http://localhost:9/x?a=1",
        "cursor://editor/cb",
    ]
    oauth_client = OAuthClient(site.url, redirect_uris=redirect_uris, scope="openid profile")
    oauth_client.callback = callback
    location = submit_consent(
        oauth_user.desk, oauth_client.get_authorization_url(scope="openid"), oauth_user.surface
    ).headers["Location"]
    parameters = parse_redirect(location)
    assert location.startswith(callback)
    assert (parameters["state"], parameters["iss"]) == ("a b+c&d=é", f"{site.url}/erp-wall")
    assert oauth_client.redeem_code(parameters["code"])["scope"] == "mcp"
    assert oauth_client.is_authenticated()


@pytest.mark.parametrize(
    ("overrides", "expected_error"),
    [
        ({"client_id": "unknown"}, None),
        ({"redirect_uri": "https://other.example/callback"}, None),
        ({"redirect_uri": f"{REDIRECT_URI}/more"}, None),
        ({"code_challenge": None}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"response_type": "code token"}, "unauthorized_client"),
        ({"resource": "https://other.example/mcp"}, "invalid_target"),
    ],
)
def test_invalid_request_neither_redirects_nor_grants(site, oauth_user, overrides, expected_error):
    oauth_client = OAuthClient(site.url)
    form = {"decision": "allow", "surface": oauth_user.surface}
    page = oauth_user.desk.http.post(
        oauth_client.get_authorization_url(**overrides), form, allow_redirects=False
    )
    assert page.status_code == 400
    assert f"{REDIRECT_URI}?error={expected_error}" in page.text if expected_error else "<a " not in page.text
    assert count_connections(site, oauth_client) == 0


def test_denied_consent_is_recorded(site, oauth_user):
    oauth_client = OAuthClient(site.url)
    parameters = parse_redirect(
        submit_consent(
            oauth_user.desk, oauth_client.get_authorization_url(), oauth_user.surface, "deny"
        ).headers["Location"]
    )
    assert parameters == {"error": "access_denied", "iss": f"{site.url}/erp-wall", "state": "a b+c&d=é"}
    row = site.get_audit_rows(event="oauth_consent")[-1]
    assert (row.verdict, row.person) == ("rejected", oauth_user.login["email"])
    assert count_connections(site, oauth_client) == 0


def test_consent_requires_user_post_and_allowed_surface(site, oauth_user):
    oauth_client, form = OAuthClient(site.url), {"decision": "allow", "surface": oauth_user.surface}
    url, http = oauth_client.get_authorization_url(), oauth_user.desk.http
    assert send_request("POST", url, data=form).headers["Location"].startswith("/login?")
    assert http.post(url, form, headers={"X-Frappe-CSRF-Token": None}).status_code == 400
    assert http.get(f"{url}&decision=allow&surface={oauth_user.surface}").status_code == 200
    assert http.post(url, form | {"surface": "general"}).status_code == 403
    assert site.get_audit_rows(event="oauth_consent")[-1].code == "not_permitted"
    other = site.log_in(site.connection["users"]["owner"])
    assert other.http.post(url, form).status_code == 403
    assert count_connections(site, oauth_client) == 0


@pytest.mark.parametrize("size", [(1280, 900), (390, 800)])
def test_consent_page_follows_login_and_escapes_client_name(site, oauth_user, browser, size):
    name = "<img src=x onerror=alert(1)> {{ 7*7 }} &amp;\u202e"
    oauth_client = OAuthClient(site.url, client_name=name, redirect_uris=[f"{site.url}/api/method/ping"])
    context = browser.new_context(viewport={"width": size[0], "height": size[1]})
    context.set_default_timeout(60_000)
    context.route(lambda url: not url.startswith(site.url), lambda route: route.abort())
    page = context.new_page()
    page.goto(oauth_client.get_authorization_url())
    page.fill("#login_email", oauth_user.login["email"])
    page.fill("#login_password", oauth_user.login["password"])
    page.click(".for-login .btn-login")
    assert page.inner_text("bdi") == "‹img src=x onerror=alert(1)› {{ 7∗7 }} &amp;"
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    page.screenshot(path=site.stack.root / f"consent-{size[0]}.png")
    page.click("button[value=allow]")
    page.wait_for_url("**/ping?*")
    parameters = parse_redirect(page.url)
    context.close()
    assert parameters["state"] == "a b+c&d=é"
    oauth_client.redeem_code(parameters["code"])
    assert oauth_user.get_connection(oauth_client).status == "Active"
    assert (
        "frame-ancestors 'none'"
        in oauth_user.desk.http.get(oauth_client.get_authorization_url()).headers["Content-Security-Policy"]
    )


@pytest.fixture
def proxied_server(site, tmp_path):
    """Serve the same site from a second web server that has a different public URL."""
    public_url, (port,) = "https://erp.example:8443", find_free_ports(1)
    for name in (SITE, "apps.txt", "assets"):
        (sites := tmp_path / "sites").mkdir(exist_ok=True)
        (sites / name).symlink_to(site.stack.sites / name)
    (tmp_path / "logs").mkdir()
    common_config = json.loads((site.stack.sites / "common_site_config.json").read_text())
    (sites / "common_site_config.json").write_text(json.dumps(common_config | {"host_name": public_url}))
    command = [sys.executable, "-m", "gunicorn", "--bind", f"127.0.0.1:{port}", "sandbox.wsgi:application"]
    server = site.stack.get_process("proxied")
    server.start(command, sites, site.stack.environment, port)
    yield f"http://127.0.0.1:{port}", public_url
    server.stop(signal.SIGKILL)


def test_urls_use_public_address_behind_proxy(site, oauth_user, proxied_server):
    internal_url, public_url = proxied_server
    assert (
        public_url + RESOURCE_METADATA
        in send_request("POST", internal_url + MCP_PATH, json={}).headers["WWW-Authenticate"]
    )
    assert send_request("GET", internal_url + RESOURCE_METADATA).json()["resource"] == public_url + MCP_PATH
    server = send_request("GET", internal_url + SERVER_METADATA).json()
    assert (server["issuer"], server["token_endpoint"]) == (
        f"{public_url}/erp-wall",
        f"{public_url}{METHOD_PATH_PREFIX}token",
    )
    oauth_client = OAuthClient(internal_url, resource=public_url + MCP_PATH).connect(
        oauth_user.desk, oauth_user.surface
    )
    proposed = oauth_client.get_agent_client().propose(
        {"op": "create", "doctype": "Customer", "values": {"customer_name": "P"}}
    )
    assert proposed["url"].startswith(f"{public_url}/desk/")
    # The token is bound to that address, so the same database under another one refuses it.
    oauth_client.url = site.url
    assert not oauth_client.is_authenticated()
    assert oauth_client.refresh()["error"] == "invalid_grant"
