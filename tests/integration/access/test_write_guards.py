"""Each guard in isolation, with the others disabled by the probe app."""

import frappe
import pytest
import requests
from frappe.utils.password import update_password

from erp_wall.framework import transactions
from erp_wall.framework.users import run_as_user
from sandbox.clients import MCP_PATH
from tests.support.harness import build_customer_step, generate_unique_name

SAMPLE_DOCUMENTS = {
    "Contact": {"first_name": "Intruder"},
    "Note": {"title": "Intruder"},
    "Event": {"subject": "Intruder", "starts_on": "2099-01-01 09:00:00", "event_type": "Private"},
    "Address": {"address_title": "In", "address_line1": "1", "city": "X", "country": "United States"},
    "Customer": {"customer_name": "Intruder"},
}
IGNORE_PERMISSIONS_PATH = "/api/method/wall_probe.side_effects.insert_ignoring_permissions"
OTHER_ROUTES = (
    ("GET", "/api/resource/Customer"),
    ("POST", "/api/resource/Note"),
    ("DELETE", "/api/v2/document/Customer/Acme Trading"),
    ("GET", "/api/v1/method/frappe.auth.get_logged_user"),
    ("POST", "/api/method/upload_file"),
    ("POST", "/api/method/erp_wall.api.confirm"),
    ("POST", "/api/method/erp_wall.api.reply"),
    ("POST", "/api/v2/method/erp_wall.api.mcp"),
    ("POST", f"{MCP_PATH}?cmd=frappe.client.get_list&doctype=Customer"),
    ("POST", f"{MCP_PATH}/more"),
    ("GET", "/api/method/frappe.realtime.get_user_info"),
    ("POST", "/api/method/frappe.core.doctype.data_import.data_import.form_start_import"),
    ("POST", "/api/method/frappe.core.doctype.user.user.reset_password"),
    ("GET", "/private/files/any.pdf"),
    ("GET", "/backups/any.sql.gz"),
    ("GET", "/desk"),
    ("GET", "/"),
)


@pytest.fixture
def anonymous_session():
    with requests.Session() as http:
        http.trust_env = False
        yield http


def post_sample_documents(site, agent):
    for doctype, values in SAMPLE_DOCUMENTS.items():
        yield agent.client.http.post(f"{site.url}/api/resource/{doctype}", json=values)


def test_agent_key_is_refused_on_every_other_route(site):
    agent = site.create_agent()
    with site.configure_probe(disabled_guards=["permission", "hooks"]), site.assert_unchanged():
        for method, path in OTHER_ROUTES:
            response = agent.client.http.request(method, site.url + path, data={"title": "Intruder"})
            assert (path, response.status_code, response.json()["error"]["data"]["code"]) == (
                path,
                403,
                "wrong_door",
            )
    assert [row.code for row in site.get_audit_rows(agent=agent.name)] == ["wrong_door"] * len(OTHER_ROUTES)


def test_endpoint_refuses_other_credentials(site, clerk, anonymous_session):
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    assert clerk.desk.http.post(site.url + MCP_PATH, json=message).status_code == 401
    for header in ("", "Bearer nonsense", f"Bearer {clerk.client.key}x", f"token {clerk.client.key}"):
        response = anonymous_session.post(
            site.url + MCP_PATH, json=message, headers={"Authorization": header}
        )
        assert (response.status_code, response.headers["WWW-Authenticate"][:6]) == (401, "Bearer")
    with_session = clerk.desk.http.post(site.url + MCP_PATH, json=message, headers=clerk.client.http.headers)
    cross_origin = clerk.client.http.post(
        site.url + MCP_PATH, json=message, headers={"Origin": "https://example.com"}
    )
    with_cookie = anonymous_session.post(
        site.url + MCP_PATH, json=message, headers=clerk.client.http.headers, cookies=clerk.desk.http.cookies
    )
    for response in (with_session, with_cookie, cross_origin):
        assert site.get_audit_row(response.json()["error"]["data"]["receipt"]).code == "wrong_door"


def test_permission_guard_alone_blocks_assistant_writes(site, clerk):
    with site.configure_probe(disabled_guards=["authentication", "hooks"]), site.assert_unchanged():
        user_response = clerk.client.http.get(f"{site.url}/api/method/frappe.auth.get_logged_user")
        assert user_response.json()["message"] == clerk.assistant
        assert {response.status_code for response in post_sample_documents(site, clerk)} == {403}


def test_hook_guard_alone_blocks_assistant_writes(site, clerk):
    with site.configure_probe(disabled_guards=["authentication", "permission"]), site.assert_unchanged():
        assert {response.status_code for response in post_sample_documents(site, clerk)} == {403}
        for doctype, values in SAMPLE_DOCUMENTS.items():
            response = clerk.client.http.post(
                site.url + IGNORE_PERMISSIONS_PATH, json={"doctype": doctype, "values": values}
            )
            assert "only what a person has confirmed" in response.text


def test_assistant_write_succeeds_with_all_guards_disabled(site, clerk):
    """Shows that the tests above fail when their guard is missing."""
    text = generate_unique_name("Intruder")
    with site.configure_probe(disabled_guards=["authentication", "permission", "hooks"]):
        clerk.client.http.post(
            f"{site.url}/api/resource/ToDo", json={"description": text, "allocated_to": clerk.assistant}
        )
    assert site.count_records("ToDo", description=text, owner=clerk.assistant) == 1


def test_read_only_session_rejects_write_after_commit(site):
    with site.assert_unchanged(), site.run_as_admin(), transactions.use_read_only_session():
        frappe.db.commit()
        with pytest.raises(frappe.InReadOnlyMode):
            frappe.db.sql("UPDATE tabCustomer SET customer_details = 'Intruder'")


def test_read_tool_runs_in_read_only_session(site, clerk):
    with (
        site.configure_probe(disabled_guards=["permission", "hooks"], write_on_read=True),
        site.assert_unchanged(),
    ):
        reply = clerk.call("list_documents", doctype="Brand")
    assert "read only" in site.get_audit_row(reply["receipt"]).detail["message"].lower()


def test_executor_cannot_log_in_when_enabled_with_password(site, anonymous_session):
    agent = site.create_agent()
    with pytest.raises(frappe.ValidationError, match="must stay disabled"):
        site.update_doc("User", agent.executor, enabled=1)
    with site.run_as_admin():
        update_password(agent.executor, "a-Long-password-1")
        frappe.db.set_value("User", agent.executor, {"enabled": 1, "api_key": agent.name})
        frappe.utils.password.set_encrypted_password("User", agent.executor, "secret", "api_secret")
    login = anonymous_session.post(
        f"{site.url}/api/method/login", json={"usr": agent.executor, "pwd": "a-Long-password-1"}
    )
    by_key = anonymous_session.get(
        f"{site.url}/api/resource/Note", headers={"Authorization": f"token {agent.name}:secret"}
    )
    assert (login.status_code, by_key.status_code) == (401, 403)
    assert site.run_sql("SELECT 1 FROM tabSessions WHERE user = %s", agent.executor) == ()
    agent.assert_proposal_refused("not_configured", build_customer_step())
    site.execute_write("UPDATE tabUser SET enabled = 0, api_key = NULL WHERE name = %s", agent.executor)
    site.execute_write("DELETE FROM __Auth WHERE name = %s", agent.executor)


@pytest.mark.parametrize("ignore_permissions", [False, True])
def test_executor_cannot_write_without_write_grant(site, clerk, ignore_permissions):
    (customer,) = clerk.apply_steps(build_customer_step())
    attempts = (
        lambda: frappe.get_doc(doctype="Customer", customer_name="Intruder").insert(
            ignore_permissions=ignore_permissions
        ),
        lambda: frappe.get_doc("Customer", customer.name).save(ignore_permissions=ignore_permissions),
        lambda: frappe.get_doc("Customer", customer.name).db_set("customer_details", "Intruder"),
        lambda: frappe.delete_doc("Customer", customer.name, ignore_permissions=ignore_permissions),
    )
    with site.assert_unchanged():
        for attempt in attempts:
            with pytest.raises(frappe.PermissionError), site.run_as_admin(), run_as_user(clerk.executor):
                attempt()


def test_writes_are_refused_without_executor(site):
    agent = site.create_agent()
    proposed = agent.propose(build_customer_step())
    site.execute_write("UPDATE `tabWall Agent` SET executor = NULL WHERE name = %s", agent.name)
    with site.assert_unchanged():
        assert (
            "no executor" in agent.assert_proposal_refused("not_configured", build_customer_step())["message"]
        )
        assert site.get_audit_row(agent.confirm(proposed)["receipt"]).code == "not_configured"
    site.execute_write("UPDATE `tabWall Agent` SET executor = %s WHERE name = %s", agent.executor, agent.name)
    assert agent.apply_proposal(proposed)[0].owner == agent.executor


def test_read_only_session_opens_closed_connection(site):
    with site.run_as_admin():
        frappe.db.close()
        with transactions.use_read_only_session():
            assert frappe.db.sql("SELECT @@tx_read_only")[0][0] == 1
