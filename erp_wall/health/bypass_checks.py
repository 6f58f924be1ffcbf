"""Reports the features of later Frappe v16 releases through which a model can write without the wall."""

from collections.abc import Iterator

import frappe
from frappe import _

from erp_wall.health.findings import HealthFinding


def check_bypasses() -> Iterator[HealthFinding]:
    """Yield a warning for Frappe's MCP server and for Flow, each if it is enabled."""
    warnings = []
    if frappe.get_meta("System Settings").has_field("enable_mcp") and frappe.db.get_single_value(
        "System Settings", "enable_mcp", cache=False
    ):
        warnings.append(
            _(
                "Frappe's own MCP server at /api/v2/mcp is on. A model that holds a person's login writes there "
                "with no confirmation. Switch off Enable MCP in System Settings."
            )
        )
    if model_count := _count_enabled("Flow Model"):
        warnings.append(
            _(
                "Frappe Flow can write as a person, outside the wall. Enabled Flow Models: {0}. "
                "Enabled Flow Triggers, which never ask: {1}. Disable the Flow Models."
            ).format(model_count, _count_enabled("Flow Trigger"))
        )
    yield from (HealthFinding("warning", message) for message in warnings)
    if not warnings:
        yield HealthFinding("ok", _("Neither Frappe's own MCP server nor Flow is enabled."))


def _count_enabled(doctype: str) -> int:
    return frappe.db.count(doctype, {"enabled": 1}) if frappe.db.exists("DocType", doctype) else 0
