"""Implements the permission hooks of Write Registration. The preview applies field permissions."""

from typing import Any

import frappe

from erp_wall.audit_log.roles import APPROVER, AUDITOR, MANAGER
from erp_wall.core.statuses import Status

OVERSIGHT_ROLES = frozenset({MANAGER, AUDITOR})
WAS_HELD_QUERY = (
    f"SELECT registration FROM `tabAudit Row` WHERE registration = {{}} AND status = '{Status.HELD}'"
)


def has_permission(doc: Any, user: str) -> bool:
    roles = frappe.get_roles(user)
    if doc.principal == user or OVERSIGHT_ROLES.intersection(roles):
        return True
    return APPROVER in roles and bool(frappe.db.sql(WAS_HELD_QUERY.format("%s"), doc.name))


def get_query_conditions(user: str | None) -> str:
    user = user or frappe.session.user
    roles = frappe.get_roles(user)
    if OVERSIGHT_ROLES.intersection(roles):
        return ""
    principal_condition = f"`tabWrite Registration`.principal = {frappe.db.escape(user)}"
    return (
        f"({principal_condition} OR EXISTS ({WAS_HELD_QUERY.format('`tabWrite Registration`.name')}))"
        if APPROVER in roles
        else principal_condition
    )


def on_user_rename(_user: Any, _event: str, old_name: str, new_name: str, _merge: bool) -> None:
    """Move the registrations of `old_name` to `new_name`.

    Open ones can no longer be applied, because their signed content has the old name.
    """
    frappe.db.sql(
        "UPDATE `tabWrite Registration` SET principal = %s WHERE principal = %s", (new_name, old_name)
    )
