"""Tests what a token authorizes, and every way in which a connection ends."""

from concurrent.futures import ThreadPoolExecutor

import frappe
import pytest

from erp_wall.access import provisioning
from erp_wall.oauth import records
from sandbox.clients import MCP_PATH, AgentClient
from sandbox.oauth_client import REDIRECT_URI, OAuthClient, parse_redirect, send_request, submit_consent
from tests.support.harness import build_customer_step

FRAPPE_OAUTH_DOCTYPES = ("OAuth Client", "OAuth Bearer Token", "OAuth Authorization Code")


def assert_ended(oauth_user, oauth_client):
    connection = oauth_user.get_connection(oauth_client)
    assert connection.status == "Ended"
    assert oauth_user.site.get_audit_rows(event="oauth_end", detail=("like", f"%{connection.name}%"))
    assert not oauth_client.is_authenticated()
    assert oauth_client.refresh()["error"] == "invalid_grant"


def test_token_authenticates_as_agent_of_user(site, oauth_user):
    oauth_client, email = oauth_user.connect(), oauth_user.login["email"]
    connection = oauth_user.get_connection(oauth_client)
    agent = site.get_doc("Wall Agent", connection.agent)
    assert (agent.principal, agent.surface, agent.channel, agent.key_hash) == (
        email,
        oauth_user.surface,
        "desk",
        None,
    )
    rows = site.get_audit_rows(agent=agent.name, detail=("like", f"%{connection.name}%"))
    assert [(row.event, row.person) for row in rows] == [("oauth_consent", email), ("oauth_token", None)]
    assert oauth_client.get_agent_client().call("list_documents", doctype="Item")["code"] == "off_surface"
    proposed = oauth_client.get_agent_client().propose(step := build_customer_step())
    assert site.count_records("Customer", **step["values"]) == 0
    oauth_user.desk.call_api("confirm", proposed["registration"])
    assert site.count_records("Customer", owner=agent.executor, **step["values"]) == 1


def test_token_is_limited_to_mcp_and_unknown_to_frappe(site, oauth_user):
    before = [site.count_records(doctype) for doctype in FRAPPE_OAUTH_DOCTYPES]
    oauth_client = oauth_user.connect()
    paths = (
        "/api/resource/Customer",
        "/api/method/frappe.auth.get_logged_user",
        f"{MCP_PATH}?cmd=ping",
        "/desk",
    )
    assert [oauth_client.get_agent_client().http.get(site.url + path).status_code for path in paths] == [
        403
    ] * len(paths)
    assert (
        oauth_client.get_agent_client().http.post(f"{site.url}/api/method/erp_wall.api.reply").status_code
        == 403
    )
    assert not oauth_client.is_authenticated(oauth_client.tokens["refresh_token"])
    assert [site.count_records(doctype) for doctype in FRAPPE_OAUTH_DOCTYPES] == before


def test_no_secret_is_stored_or_shown(site, oauth_user):
    oauth_client = OAuthClient(site.url, token_endpoint_auth_method="client_secret_post")
    oauth_client.redeem_code(code := oauth_client.obtain_code(oauth_user.desk, oauth_user.surface))
    secrets = [code, oauth_client.registered["client_secret"], oauth_client.tokens["access_token"]]
    secrets += oauth_client.tokens["refresh_token"].split(".")
    oauth_client.get_agent_client().call(
        "read_card", doctype=" ".join([*secrets[:3], oauth_client.tokens["refresh_token"]])
    )
    connection = oauth_user.get_connection(oauth_client)
    client = site.run_sql("SELECT * FROM `tabWall OAuth Client` WHERE name = %s", connection.client)
    assert connection.access_hash and client
    stored = repr([connection, client, site.get_audit_rows(agent=connection.agent)])
    assert [secret for secret in secrets if secret in stored] == []
    api_record = oauth_user.desk.http.get(
        f"{site.url}/api/resource/Wall Connection/{connection.name}"
    ).json()["data"]
    assert api_record["status"] == "Active" and not api_record.get("access_hash")


def test_confidential_client_must_send_secret(site, oauth_user):
    oauth_client = OAuthClient(site.url, token_endpoint_auth_method="client_secret_post")
    code = oauth_client.obtain_code(oauth_user.desk, oauth_user.surface)
    assert oauth_client.redeem_code(code, client_secret=None)["error"] == "invalid_client"
    assert oauth_user.get_connection(oauth_client).status == "Waiting"
    assert "access_token" in oauth_client.redeem_code(code)
    basic = OAuthClient(site.url, token_endpoint_auth_method="client_secret_basic").registered
    assert basic["token_endpoint_auth_method"] == "none" and "client_secret" not in basic


@pytest.mark.parametrize(
    ("overrides", "error"),
    [
        ({"code_verifier": "x" * 50}, "invalid_grant"),
        ({"code_verifier": None}, "invalid_request"),
        ({"code_verifier": ["x" * 50] * 2}, "invalid_request"),
        ({"redirect_uri": "https://chat.example/other"}, "invalid_request"),
        ({"resource": "https://other.example/mcp"}, "invalid_target"),
        ({"client_id": "unknown"}, "invalid_client"),
    ],
)
def test_invalid_exchange_issues_no_token_and_keeps_code_valid(site, oauth_user, overrides, error):
    oauth_client = OAuthClient(site.url)
    code = oauth_client.obtain_code(oauth_user.desk, oauth_user.surface)
    assert oauth_client.redeem_code(code, **overrides)["error"] == error
    assert oauth_user.get_connection(oauth_client).access_hash is None
    assert "access_token" in oauth_client.redeem_code(code)


def test_codes_and_tokens_belong_to_one_client(site, oauth_user):
    oauth_client, other = OAuthClient(site.url), OAuthClient(site.url)
    code = oauth_client.obtain_code(oauth_user.desk, oauth_user.surface)
    assert other.redeem_code(code, code_verifier=oauth_client.verifier)["error"] == "invalid_grant"
    oauth_client.redeem_code(code)
    assert other.refresh(oauth_client.tokens["refresh_token"])["error"] == "invalid_grant"
    assert other.post("revoke", token=oauth_client.tokens["access_token"]) == {}
    assert other.post("token", grant_type="client_credentials")["error"] == "unsupported_grant_type"
    assert oauth_client.is_authenticated()


def test_reused_code_ends_connection(site, oauth_user):
    oauth_client = OAuthClient(site.url)
    oauth_client.redeem_code(code := oauth_client.obtain_code(oauth_user.desk, oauth_user.surface))
    assert oauth_client.redeem_code(code)["error"] == "invalid_grant"
    assert_ended(oauth_user, oauth_client)


def test_codes_and_tokens_expire(site, oauth_user):
    expired_client = OAuthClient(site.url)
    code = expired_client.obtain_code(oauth_user.desk, oauth_user.surface)
    oauth_user.backdate_connection(expired_client, "expires_at", 301)
    assert expired_client.redeem_code(code)["error"] == "invalid_grant"
    oauth_client = oauth_user.connect()
    oauth_user.backdate_connection(oauth_client, "access_until", 3601)
    assert not oauth_client.is_authenticated()
    oauth_client.refresh()
    assert oauth_client.is_authenticated()
    oauth_user.backdate_connection(oauth_client, "expires_at", 30 * 86400 + 1)
    assert oauth_client.refresh()["error"] == "invalid_grant"
    with site.run_as_admin():
        records.purge_expired_records()
    assert_ended(oauth_user, oauth_client)


def test_refresh_rotates_tokens_and_reuse_ends_connection(oauth_user):
    oauth_client = oauth_user.connect()
    first = oauth_client.tokens
    oauth_client.refresh(scope="openid")
    oauth_client.refresh()
    assert oauth_client.is_authenticated() and not oauth_client.is_authenticated(first["access_token"])
    assert oauth_client.refresh(first["refresh_token"])["error"] == "invalid_grant"
    assert_ended(oauth_user, oauth_client)


def test_concurrent_refreshes_succeed_once_and_keep_connection(oauth_user):
    oauth_client = oauth_user.connect()
    used_token = oauth_client.tokens["refresh_token"]
    with ThreadPoolExecutor(4) as pool:
        errors = [response.get("error", "") for response in pool.map(oauth_client.refresh, [used_token] * 4)]
    assert sorted(errors) == ["", *["invalid_grant"] * 3]
    assert oauth_client.is_authenticated()
    oauth_user.backdate_connection(oauth_client, "renewed_at", 31)
    oauth_client.refresh(used_token)
    assert_ended(oauth_user, oauth_client)


@pytest.mark.parametrize("kind", ["access_token", "refresh_token"])
def test_revoking_either_token_ends_only_its_connection(oauth_user, kind):
    oauth_client, other = oauth_user.connect(), oauth_user.connect()
    assert oauth_client.post("revoke", token=oauth_client.tokens[kind]) == {}
    assert_ended(oauth_user, oauth_client)
    assert other.is_authenticated()


@pytest.mark.parametrize("change", ["person disabled", "role removed", "role not allowed"])
def test_revoked_authorization_ends_connection_permanently(site, oauth_user, change):
    oauth_client, email = oauth_user.connect(), oauth_user.login["email"]
    doctype, name, revoked_values, restored_values = {
        "person disabled": ("User", email, {"enabled": 0}, {"enabled": 1}),
        "role removed": (
            *("User", email, {"roles": [{"role": "Sales User"}]}),
            {"roles": [{"role": "Sales User"}, {"role": oauth_user.role}]},
        ),
        "role not allowed": (
            *("Wall Surface", oauth_user.surface, {"oauth_roles": []}),
            {"oauth_roles": [{"role": oauth_user.role}]},
        ),
    }[change]
    site.update_doc(doctype, name, **revoked_values)
    site.update_doc(doctype, name, **restored_values)
    site._logins.pop(email)
    assert_ended(oauth_user, oauth_client)


def test_role_removed_by_sql_ends_connection(site, oauth_user):
    oauth_client = oauth_user.connect()
    rename = "UPDATE `tabHas Role` SET role = %s WHERE role = %s"
    site.execute_write(rename, f"{oauth_user.role} gone", oauth_user.role)
    try:
        assert not oauth_client.is_authenticated()
        assert oauth_client.refresh()["error"] == "invalid_grant"
    finally:
        site.execute_write(rename, oauth_user.role, f"{oauth_user.role} gone")
    assert_ended(oauth_user, oauth_client)


def test_only_owner_or_manager_can_disconnect(site, oauth_user):
    users = site.connection["users"]
    other_user, manager = site.log_in(users["owner"]), site.log_in(users["admin"])
    for authorized_user in (oauth_user.desk, manager):
        name = oauth_user.get_connection(oauth_client := oauth_user.connect()).name
        assert other_user.http.get(f"{site.url}/api/resource/Wall Connection/{name}").status_code == 403
        assert other_user.post("erp_wall.api.oauth.disconnect", connection=name).status_code == 403
        assert oauth_client.is_authenticated()
        authorized_user.post("erp_wall.api.oauth.disconnect", connection=name)
        assert_ended(oauth_user, oauth_client)
        assert site.get_audit_rows(event="oauth_end")[-1].person == authorized_user.email


def test_commands_list_and_end_connections(site, oauth_user):
    name = oauth_user.get_connection(oauth_client := oauth_user.connect()).name
    assert f"{name}\t{oauth_user.login['email']}" in site.run_command("connections").stdout
    assert site.run_command("disconnect", name).returncode == 0
    assert_ended(oauth_user, oauth_client)


def test_revoking_agent_keys_ends_its_connections(site, oauth_user):
    agent = oauth_user.get_connection(oauth_client := oauth_user.connect()).agent
    with site.run_as_admin():
        provisioning.revoke_keys(agent)
    assert_ended(oauth_user, oauth_client)


def test_reconnecting_does_not_bypass_stopped_agent(site, oauth_user):
    agent = oauth_user.get_connection(oauth_client := oauth_user.connect()).agent
    assert oauth_user.get_connection(oauth_user.connect()).agent == agent
    with site.override_values("Wall Agent", agent, enabled=0):
        assert oauth_client.get_agent_client().call("read_card", doctype="customer")["code"] == "stopped"
        assert (
            submit_consent(
                oauth_user.desk, oauth_client.get_authorization_url(), oauth_user.surface
            ).status_code
            == 403
        )
    assert site.count_records("Wall Agent", principal=oauth_user.login["email"]) == 1


def test_deleting_agent_ends_its_connections(site, oauth_user):
    agent = oauth_user.get_connection(oauth_client := oauth_user.connect()).agent
    with site.run_as_admin():
        frappe.delete_doc("Wall Agent", agent)
    assert_ended(oauth_user, oauth_client)
    assert oauth_user.connect().is_authenticated()


def test_frappe_oauth_clients_are_unaffected(site, oauth_user):
    method_prefix = f"{site.url}/api/method/frappe.integrations.oauth2."
    server = send_request("GET", f"{site.url}/.well-known/oauth-authorization-server").json()
    assert (server["issuer"], server["token_endpoint"]) == (site.url, f"{method_prefix}get_token")
    uris = {"redirect_uris": REDIRECT_URI, "default_redirect_uri": REDIRECT_URI}
    client = site.insert_doc("OAuth Client", app_name="Other", scopes="all", skip_authorization=1, **uris)
    client_parameters = {"client_id": client.name, "redirect_uri": REDIRECT_URI}
    query = client_parameters | {"response_type": "code", "scope": "all"}
    redirect = oauth_user.desk.http.post(f"{method_prefix}approve", params=query, allow_redirects=False)
    form = client_parameters | {
        "grant_type": "authorization_code",
        "code": parse_redirect(redirect.headers["Location"])["code"],
    }
    other = AgentClient(
        site.url, send_request("POST", f"{method_prefix}get_token", data=form).json()["access_token"]
    )
    logged_in = other.http.get(f"{site.url}/api/method/frappe.auth.get_logged_user").json()
    assert logged_in == {"message": oauth_user.login["email"]}
    assert other.request("tools/list", {}).status_code == 401
    assert (
        MCP_PATH not in send_request("GET", f"{site.url}/api/resource/Customer").headers["WWW-Authenticate"]
    )


def test_user_disconnects_in_desk(site, oauth_user, open_page):
    name = oauth_user.get_connection(oauth_client := oauth_user.connect()).name
    page = open_page(oauth_user.login, f"{site.url}/desk/wall-connection/{name}")
    with page.expect_response("**/erp_wall.api.oauth.disconnect"):
        page.get_by_role("button", name="Disconnect").click()
    assert_ended(oauth_user, oauth_client)
