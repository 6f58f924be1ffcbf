"""Tests the handling of v15, and of the assistant features in later v16 releases."""

from contextlib import contextmanager

import click
import erpnext
import frappe
import pytest

from erp_wall.cards import exclusions
from erp_wall.health import bypass_checks


def get_warnings(site):
    with site.run_as_admin():
        return [finding.message for finding in bypass_checks.check_bypasses() if finding.outcome == "warning"]


@contextmanager
def use_doctype(site, name):
    """Add a doctype under a name that Frappe 16.60 ships, with its `enabled` field."""
    fields = [{"fieldname": "enabled", "fieldtype": "Check", "label": "Enabled"}]
    try:
        with site.use_temporary_doc("DocType", name=name, module="Custom", custom=1, fields=fields):
            yield
    finally:
        frappe.db.sql_ddl(f"DROP TABLE IF EXISTS `tab{name}`")
        frappe.clear_cache()


@pytest.mark.parametrize("app", [frappe, erpnext], ids=lambda app: app.__name__)
def test_install_is_refused_on_v15(site, monkeypatch, app):
    first_hook = frappe.get_attr(frappe.get_hooks("before_install", app_name="erp_wall")[0])
    first_hook()
    monkeypatch.setattr(app, "__version__", "15.95.1")
    with pytest.raises(click.ClickException, match=f"This bench has {app.__name__} 15.95.1"):
        first_hook()


def test_doctor_warns_when_frappe_mcp_server_is_enabled(site):
    assert get_warnings(site) == []
    field = {"dt": "System Settings", "fieldname": "enable_mcp", "fieldtype": "Check", "label": "Enable MCP"}
    with site.use_temporary_doc("Custom Field", **field):
        assert get_warnings(site) == []
        site.execute_write("INSERT INTO tabSingles VALUES ('System Settings', 'enable_mcp', '1')")
        try:
            [warning] = get_warnings(site)
        finally:
            site.execute_write("DELETE FROM tabSingles WHERE field = 'enable_mcp'")
    assert "/api/v2/mcp" in warning


def test_doctor_warns_when_flow_model_is_enabled(site):
    with use_doctype(site, "Flow Model"), use_doctype(site, "Flow Trigger"):
        site.insert_doc("Flow Trigger", enabled=1)
        site.insert_doc("Flow Model", enabled=0)
        assert get_warnings(site) == []
        site.insert_doc("Flow Model", enabled=1)
        [warning] = get_warnings(site)
    assert "Enabled Flow Models: 1. Enabled Flow Triggers, which never ask: 1." in warning


@pytest.mark.parametrize("doctype", ["Flow Trigger", "Automation Flow"])
def test_automation_doctype_cannot_have_card(site, doctype):
    with use_doctype(site, doctype):
        with site.run_as_admin():
            assert exclusions.get_exclusion_reason(doctype) == "it runs code"
        with pytest.raises(frappe.ValidationError, match="it runs code"):
            site.insert_doc(
                "Semantic Card", document_type=doctype, domain="general", concept="An automation."
            )


@pytest.mark.parametrize("role", ["Flow User", "Studio User"])
def test_surface_rejects_assistant_role(site, role):
    with site.use_temporary_doc("Role", role_name=role), pytest.raises(frappe.ValidationError, match=role):
        site.create_surface(read=["Item"], roles=[{"role": role}])
