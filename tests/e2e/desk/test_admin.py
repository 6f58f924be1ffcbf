"""Tests the Desk pages for managers and auditors in Chromium."""

import json
import re
import subprocess
import sys

import frappe
import pytest
from playwright.sync_api import expect

from erp_wall.audit_log import checkpoint_store
from erp_wall.audit_log.domain import exports
from erp_wall.gate import company_settings
from sandbox.clients import AgentClient
from sandbox.shop import COMPANY
from tests.support.browser import DESKTOP, at_both_sizes, open_desk
from tests.support.harness import build_customer_step, generate_unique_name
from tests.support.settings import enable_scheduler

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def admin(site):
    """Return a user with only the app's roles, so that no page depends on System Manager permissions."""
    return site.create_user("Wall Manager", "Wall Auditor")


@pytest.fixture(scope="module")
def desk(site, browser, admin):
    with open_desk(site, browser, admin) as desk:
        yield desk


def is_key_valid(site, key):
    return AgentClient(site.url, key).call("read_card", doctype="Customer")["verdict"] == "released"


def get_client_config(desk, client):
    desk.click(client, ".wall-tabs")
    return desk.find(".wall-config").inner_text()


def test_workspace_shows_first_steps_sidebar_and_charts(clerk, desk):
    clerk.apply_steps(build_customer_step())
    clerk.assert_refused("not_found", "get_document", doctype="Customer", name="Nobody")
    desk.navigate("erp-wall").assert_text(".ce-block", "First Steps")
    expect(desk.find(".frappe-chart")).to_have_count(4)
    desk.assert_text(".frappe-chart", "Confirm Required")
    expect(desk.find(".frappe-chart rect.bar").first).to_be_visible()
    desk.assert_text(".body-sidebar", "Unmatched Writes")
    desk.assert_layout("workspace")
    desk.navigate("desktop").assert_text(".desktop-icon", "ERP Wall")
    desk.assert_layout("desktop")


@at_both_sizes
def test_connect_page_issues_working_key_and_configs(site, desk, size):
    name, principal = generate_unique_name("Sales Clerk"), site.connection["users"]["owner"]["email"]
    desk.navigate("wall-connect", size=size)
    desk.find("input[data-fieldname=agent]").fill(name)
    desk.find("input[data-fieldname=principal]").fill(principal)
    desk.find(".awesomplete [role=option]").filter(has_text=principal).click()
    desk.assert_layout("connect-form")
    desk.click("Create the Agent", ".wall-page")
    desk.assert_text(".wall-ok", "The key works")
    desk.assert_layout("connect")

    key = re.search(r"Bearer (wall_[\w-]+)", get_client_config(desk, "Claude Code"))[1]
    server = {"url": f"{site.url}/api/method/erp_wall.api.mcp", "headers": {"Authorization": f"Bearer {key}"}}
    assert json.loads(get_client_config(desk, "Cursor")) == {"mcpServers": {"erp-wall": server}}
    assert json.loads(get_client_config(desk, "VS Code")) == {
        "servers": {"erp-wall": server | {"type": "http"}}
    }
    if size == DESKTOP:
        environment = {"NO_PROXY": "127.0.0.1"}
        subprocess.run(
            [sys.executable, "-c", get_client_config(desk, "Python SDK")], check=True, env=environment
        )
    else:
        assert is_key_valid(site, key)
    desk.navigate("Form", "Wall Agent", agent := name.lower().replace(" ", "-")).assert_text(
        ".page-head", agent
    )
    assert key not in desk.page.content()
    assert [(row.verdict, row.principal) for row in site.get_audit_rows(agent=agent)] == [
        ("released", principal)
    ]


def test_agent_form_rotates_and_revokes_keys(site, desk):
    agent = site.create_agent()

    def click_key_action(action):
        desk.click("Keys", ".page-actions")
        desk.find(".dropdown-item").filter(has_text=action).click()

    desk.navigate("Form", "Wall Agent", agent.name)
    click_key_action("Rotate Key")
    desk.click("Rotate", ".modal.show")
    desk.assert_text(".wall-ok", "The key works")
    keys = [agent.client.key, get_client_config(desk, "Key Only")]
    assert [is_key_valid(site, key) for key in keys] == [True, True]
    desk.navigate("Form", "Wall Agent", agent.name)
    click_key_action("Revoke Keys")
    desk.click("Yes", ".modal.show")
    desk.assert_text(".desk-alert", "revoked")
    assert [is_key_valid(site, key) for key in keys] == [False, False]


def test_stop_switch_blocks_agents_and_is_audited(site, clerk, admin, desk):
    with site.override_values("Wall Settings", "Wall Settings", stop_agents=0):
        desk.navigate("Form", "Wall Settings").click("Stop All Agents", ".page-actions")
        desk.assert_text(".form-message", "All agents are stopped")
        clerk.assert_refused("stopped", "read_card", doctype="Customer")
        row = site.get_audit_rows(event="configure")[-1]
        desk.click("Resume", ".page-actions")
        desk.assert_text(".page-actions", "Stop All Agents")
        assert is_key_valid(site, clerk.client.key)
    desk.navigate("Form", "Audit Row", row.name).assert_text(
        ".wall-sentences", f"{admin['email']} changed Wall Settings"
    )
    desk.assert_text(".wall-table", "Stop Agents")


@at_both_sizes
def test_doctor_page_shows_passing_guard_checks(site, desk, size):
    with enable_scheduler(site):
        desk.navigate("erp-wall").navigate("wall-doctor", size=size).assert_text(
            ".wall-ok", "No check failed"
        )
    assert desk.find(".wall-check:has(.green)").filter(has_text="guard").count() == 4
    checkpoint_store.get_checkpoint_path().unlink()
    desk.assert_layout("doctor")


@at_both_sizes
def test_audit_row_explains_refusal_and_escapes_markup(clerk, desk, size):
    refusal = clerk.assert_refused("unknown_tool", MARKUP, registration=MARKUP)
    desk.navigate("List", "Audit Row").assert_text(".list-row", "unknown_tool")
    desk.assert_layout("audit-log")
    desk.navigate("Form", "Audit Row", refusal["receipt"], size=size).assert_text(
        ".wall-aside", "This agent has no such tool."
    )
    desk.assert_text(".wall-warning", MARKUP)
    desk.assert_text(".wall-aside", "The signature is good")
    desk.assert_layout("refusal")
    assert desk.page.locator("img[src=x]").count() == 0


def test_audit_row_shows_metric_totals_and_definition(clerk, desk):
    result = clerk.call("run_metric", metric="revenue", params={"company": COMPANY, "period": "year_to_date"})
    desk.navigate("Form", "Audit Row", result["receipt"]).assert_text(
        ".wall-pairs", f"{result['totals']['revenue']:,.2f}"
    )
    definition = desk.page.locator(".wall details dd").filter(has_text=result["how"]["definition"]).first
    expect(definition).to_be_hidden()
    desk.find("summary:text('How I got this')").click()
    expect(definition).to_be_visible()
    desk.assert_layout("how")


def test_auditor_exports_audit_log(site, admin, desk, tmp_path):
    desk.navigate("List", "Audit Row").click("Export Audit Log", ".page-actions")
    with desk.page.expect_download() as download:
        desk.find(".dropdown-item:has-text('CSV')").click()
    download.value.save_as(tmp_path / "audit_log.csv")
    names = {row[0] for row in exports.read_export(tmp_path / "audit_log.csv")}
    assert names == set(site.run_sql("SELECT name FROM `tabAudit Row`", pluck=True))
    assert site.get_audit_rows(event="export")[-1].person == admin["email"]


def test_unmatched_writes_lists_document_without_apply(site, clerk, desk):
    customer = site.insert_doc("Customer", customer_name=generate_unique_name("Planted &lt;i&gt;"))
    site.execute_write("UPDATE tabCustomer SET owner = %s WHERE name = %s", clerk.executor, customer.name)
    desk.navigate("query-report", "Unmatched Writes").assert_text(
        ".dt-row:has-text('Created with no apply')", customer.name
    )
    desk.assert_layout("unmatched")
    site.execute_write("UPDATE tabCustomer SET owner = 'Administrator' WHERE name = %s", customer.name)


@pytest.fixture
def threshold_input(site):
    """Yield the selector of the company's threshold field, and delete its thresholds afterwards."""
    with site.run_as_admin():
        index = list(company_settings.get_companies_without_threshold()).index(COMPANY)
    yield f"input[data-fieldname=threshold_{index}]"
    with site.run_as_admin():
        for name in frappe.get_all("Approval Threshold", {"company": COMPANY}, pluck="name"):
            frappe.delete_doc("Approval Threshold", name)


def get_thresholds(site):
    return site.run_sql("SELECT amount FROM `tabApproval Threshold` WHERE company = %s", COMPANY, pluck=True)


@at_both_sizes
def test_connect_page_sets_missing_threshold(site, desk, threshold_input, size):
    name, principal = (
        generate_unique_name("clerk").replace(" ", "-"),
        site.connection["users"]["owner"]["email"],
    )
    desk.navigate("Form", "Wall Settings", size=size).assert_text(".page-actions", "Stop All Agents")
    desk.page.evaluate("frappe.new_doc('Wall Agent')")
    desk.assert_text(".wall-fields", f"Approval Threshold for {COMPANY}, in USD")
    desk.find(".wall-fields input[data-fieldname=agent]").fill(name)
    desk.find(".wall-fields input[data-fieldname=principal]").fill(principal)
    desk.find(".awesomplete [role=option]").filter(has_text=principal).click()
    desk.find(threshold_input).fill("invalid")
    desk.click("Create the Agent", ".wall-page")
    desk.assert_text(".modal.show", "invalid")
    assert (site.count_records("Wall Agent", name=name), get_thresholds(site)) == (0, [])
    desk.find(".modal.show .btn-modal-close").click()
    expect(desk.find(".modal-backdrop")).to_have_count(0)
    desk.find(threshold_input).fill("5,000")
    desk.assert_layout("connect-threshold")
    desk.click("Create the Agent", ".wall-page")
    desk.assert_text(".wall-ok", "The key works")
    assert (site.count_records("Wall Agent", name=name), get_thresholds(site)) == (1, [5000])


@at_both_sizes
def test_enabling_oauth_on_surface_prompts_for_threshold(site, desk, threshold_input, size):
    surface = site.create_surface(read=["Customer"])
    desk.navigate("Form", "Wall Surface", surface, size=size).assert_text(".page-head", surface)
    try:
        desk.page.evaluate("cur_frm.add_child('oauth_roles', {role: 'Sales User'})")
        desk.page.evaluate("cur_frm.dirty(); cur_frm.save()")
        desk.find(f".modal.show {threshold_input}").fill("750")
        desk.assert_layout("surface-threshold")
        desk.click("Save", ".modal.show")
        expect(desk.find(".modal.show")).to_have_count(0)
    finally:
        site.update_doc("Wall Surface", surface, oauth_roles=[])
    assert get_thresholds(site) == [750]
