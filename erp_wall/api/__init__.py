"""Defines the MCP endpoint and the endpoints that confirm, veto, undo and preview a registration."""

from typing import Any

import frappe

from erp_wall.mcp_server import user_actions
from erp_wall.proposals import desk


@frappe.whitelist(allow_guest=True, xss_safe=True)
def mcp() -> Any:
    # The SDK takes most of a second and 40 MB to load, so only a worker that serves an agent does.
    from erp_wall.mcp_server import transport

    return transport.handle_request(frappe.request)


@frappe.whitelist(allow_guest=True, xss_safe=True, methods=["POST"])
def reply() -> Any:
    return user_actions.handle_host_request()


@frappe.whitelist(methods=["POST"])
def confirm(registration: str, acknowledged: list[str] | str | None = None) -> Any:
    return user_actions.handle_desk_action(
        "confirm", desk.confirm_from_desk, registration, acknowledged=acknowledged
    )


@frappe.whitelist(methods=["POST"])
def veto(registration: str, reason: str | None = None) -> Any:
    return user_actions.handle_desk_action("veto", desk.veto_from_desk, registration, reason=reason)


@frappe.whitelist(methods=["POST"])
def undo(registration: str) -> Any:
    return user_actions.handle_desk_action("undo", desk.prepare_undo, registration)


@frappe.whitelist()
def preview(registration: str) -> Any:
    return user_actions.handle_page_request(registration)
