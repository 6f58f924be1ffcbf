"""Defines the app's roles, and records in the audit log when a user gains or loses one."""

from typing import Any

import frappe

from erp_wall.audit_log.base_documents import record_change

ROLES = MANAGER, APPROVER, AUDITOR = "Wall Manager", "Wall Approver", "Wall Auditor"


def record_user_role_change(user: Any, _event: str) -> None:
    _record_role_change(user.name, _get_user_roles(user.get_doc_before_save()), _get_user_roles(user))


def record_role_row_change(row: Any, event: str) -> None:
    """Record a change to the Has Role `row`, which Frappe's REST API can write without its User."""
    before, after = (row, None) if event == "on_trash" else (row.get_doc_before_save(), row)
    for user, role in _get_row_grants(before) - _get_row_grants(after):
        _record_role_change(user, {role}, set())
    for user, role in _get_row_grants(after) - _get_row_grants(before):
        _record_role_change(user, set(), {role})


def _get_row_grants(row: Any) -> set[tuple[str, str]]:
    return {(row.parent, row.role)} if row and row.parenttype == "User" and row.role in ROLES else set()


def _get_user_roles(user: Any) -> set[str]:
    return {row.role for row in user.roles if row.role in ROLES} if user else set()


def _record_role_change(user: str, before: set[str], after: set[str]) -> None:
    # During install, Frappe gives Administrator each new role, possibly before the Audit Row table exists.
    if before != after and not frappe.flags.in_install:
        roles = {"added": sorted(after - before), "removed": sorted(before - after)}
        record_change("changed", "User", user, {"roles": roles})
