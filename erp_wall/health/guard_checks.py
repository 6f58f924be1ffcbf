"""Probes each guard with an operation that it must block, on a separate connection that is rolled back."""

import contextvars
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import frappe
from frappe import _
from frappe.auth import validate_auth_via_hooks
from frappe.utils import set_request

from erp_wall.access import agents, authentication
from erp_wall.core import refusal_codes
from erp_wall.framework import transactions
from erp_wall.framework.site import connect_to_site
from erp_wall.framework.users import ASSISTANT_DOMAIN, EXECUTOR_DOMAIN
from erp_wall.health.findings import HealthFinding

# Not a valid agent name, so it can't collide with a real agent.
PROBE_AGENT = "wall.doctor"
PROBE_USERS = (PROBE_AGENT + ASSISTANT_DOMAIN, PROBE_AGENT + EXECUTOR_DOMAIN)


def check_authentication_guard() -> Iterator[HealthFinding]:
    yield _run_probe(
        probe_authentication_guard,
        _("An agent's key is rejected by the REST API."),
        _("An agent's key is accepted by the REST API. Check that no app overrides `auth_hooks`."),
    )


def check_permission_guard() -> Iterator[HealthFinding]:
    yield _run_probe(
        probe_permission_guard,
        _("An agent's accounts may not create even what every user may."),
        _("An agent's account has permission to create a ToDo."),
    )


def check_hook_guard() -> Iterator[HealthFinding]:
    yield _run_probe(
        probe_hook_guard,
        _("An agent's accounts can't write outside an apply, even where code ignores permissions."),
        _("An agent's account wrote outside an apply. The write was rolled back."),
    )


def check_database_guard() -> Iterator[HealthFinding]:
    yield _run_probe(
        probe_database_guard,
        _("The database refuses a write during a read."),
        _("The database accepted a write in a read-only session. Check any proxy in front of it."),
    )


def _run_probe(probe: Callable[[], bool], success_message: str, failure_message: str) -> HealthFinding:
    return (
        HealthFinding("ok", success_message)
        if run_isolated(probe)
        else HealthFinding("failed", failure_message)
    )


def run_isolated(probe: Callable[[], bool]) -> bool:
    """Return the result of `probe`, run in a thread and on a connection of its own."""
    site = (frappe.local.site, frappe.local.sites_path)
    with ThreadPoolExecutor(1) as pool:
        # An empty context, so that the probe shares no frappe.local with the caller.
        future = pool.submit(contextvars.Context().run, _run_on_new_connection, probe, *site)
    return future.result()


def _run_on_new_connection(probe: Callable[[], bool], site: str, sites_path: str) -> bool:
    with connect_to_site(site, sites_path):
        # Frappe otherwise connects lazily, on the first query.
        frappe.db.connect()
        return probe()


def probe_authentication_guard() -> bool:
    key = agents.generate_secret(agents.KEY_PREFIX)
    agent = {
        "doctype": "Wall Agent",
        "name": PROBE_AGENT,
        "agent_name": PROBE_AGENT,
        "key_hash": agents.hash_secret(key),
    }
    frappe.get_doc(agent).db_insert()
    frappe.set_user("Guest")
    set_request(method="GET", path="/api/resource/Customer", headers={"Authorization": f"Bearer {key}"})
    return (
        is_raised(authentication.RequestRejectedError, validate_auth_via_hooks)
        and frappe.local.wall_refusal.code is refusal_codes.WRONG_DOOR
    )


def probe_permission_guard() -> bool:
    return not any(frappe.has_permission("ToDo", "create", _build_todo(user), user) for user in PROBE_USERS)


def probe_hook_guard() -> bool:
    def write_as(user: str) -> None:
        frappe.set_user(user)
        _build_todo(user).insert(ignore_permissions=True, ignore_links=True)

    return all(is_raised(frappe.PermissionError, write_as, user) for user in PROBE_USERS)


def probe_database_guard() -> bool:
    with transactions.use_read_only_session():
        # The guard must persist after a transaction ends.
        transactions.rollback()
        return is_raised(
            frappe.InReadOnlyMode, frappe.db.sql, "DELETE FROM tabToDo WHERE name = %s", PROBE_AGENT
        )


def _build_todo(user: str) -> Any:
    return frappe.get_doc(
        {"doctype": "ToDo", "description": PROBE_AGENT, "allocated_to": user, "owner": user}
    )


def is_raised(expected: type[Exception], function: Callable[..., Any], *arguments: Any) -> bool:
    try:
        function(*arguments)
    except expected:
        return True
    return False
