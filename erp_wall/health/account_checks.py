"""Checks the agents' accounts and keys."""

import stat
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import frappe
from frappe import _
from frappe.permissions import AUTOMATIC_ROLES

from erp_wall.access import agents, machine_users, provisioning
from erp_wall.access.surfaces import PRIVILEGED_ROLES
from erp_wall.core.urls import LOOPBACK_HOSTS
from erp_wall.framework.signing_keys import get_keyring
from erp_wall.framework.users import ASSISTANT_DOMAIN, EXECUTOR_DOMAIN, is_assistant
from erp_wall.health.findings import HealthFinding

MACHINE_USER_PATTERNS = (f"%{ASSISTANT_DOMAIN}", f"%{EXECUTOR_DOMAIN}")


def check_executors() -> Iterator[HealthFinding]:
    problems = [*_find_unlocked_accounts(), *_find_excess_roles(), *_find_missing_accounts()]
    yield from (HealthFinding("failed", problem) for problem in problems)
    if not problems:
        yield HealthFinding(
            "ok", _("No agent's account can log in, administer the site or post into a locked period.")
        )
    for name in frappe.get_all("Wall Agent", {"enabled": 1}, pluck="name"):
        if not agents.get_agent_by_name(name).principal_enabled:
            yield HealthFinding(
                "warning", _("The principal of {0} is disabled, so its calls are refused.").format(name)
            )


def repair_executors() -> None:
    """Synchronize every executor's roles, as is otherwise done before its next write."""
    for name in frappe.get_all("Wall Agent", pluck="name"):
        machine_users.sync_executor(agents.get_agent_by_name(name))


def check_keys() -> Iterator[HealthFinding]:
    keyring = get_keyring()
    yield HealthFinding(
        "ok", _("Signing with key {0}, of {1} held.").format(keyring.current_key_id, len(keyring.keys))
    )
    if Path(frappe.get_site_path("site_config.json")).stat().st_mode & stat.S_IROTH:
        yield HealthFinding(
            "warning",
            _("site_config.json holds the signing keys and is readable by all. Run `chmod o-r` on it."),
        )
    for agent in frappe.get_all("Wall Agent", fields=["name", "retired_key_hashes"]):
        for expiry in provisioning.get_retired_keys(agent).values():
            yield HealthFinding(
                "warning", _("The old key of {0} works until {1}.").format(agent.name, expiry[:16])
            )
    site_url = urlsplit(frappe.conf.host_name or "")
    if not frappe.conf.host_name:
        yield HealthFinding("warning", _("`host_name` is not set, so links may carry the wrong address."))
    elif site_url.scheme != "https" and site_url.hostname not in LOOPBACK_HOSTS:
        yield HealthFinding("warning", _("`host_name` is not https, so agents' keys travel in the clear."))


def check_oauth_registration() -> Iterator[HealthFinding]:
    """Warn if Frappe's dynamic client registration is on. It is no failure, since other clients may need it."""
    if frappe.get_cached_value("OAuth Settings", "OAuth Settings", "enable_dynamic_client_registration"):
        message = _(
            "Any program can register with Frappe's own OAuth provider, and ask a person for a token "
            "that is their whole login and goes around the wall. Unless something needs that, "
            "untick Enable Dynamic Client Registration in OAuth Settings. The wall does not use it."
        )
        yield HealthFinding("warning", message)
    else:
        yield HealthFinding("ok", _("No program can register itself with Frappe's own OAuth provider."))


def _find_unlocked_accounts() -> Iterator[str]:
    query = """SELECT name FROM tabUser WHERE (name LIKE %s OR name LIKE %s)
        AND (enabled OR api_key != '' OR name IN (SELECT name FROM __Auth WHERE doctype = 'User'))"""
    for user in frappe.db.sql(query, MACHINE_USER_PATTERNS, pluck=True):
        yield _("{0} is enabled, or has a password or an API key. It must have none.").format(user)


def _find_excess_roles() -> Iterator[str]:
    exempt_roles = machine_users.get_exempt_roles()
    for role in sorted(exempt_roles & {"All", "Guest", "Desk User"}):
        yield _("The role {0} may post into a locked period, and every executor has it.").format(role)
    query = "SELECT parent, role FROM `tabHas Role` WHERE parenttype = 'User' AND (parent LIKE %s OR parent LIKE %s)"
    for user, role in frappe.db.sql(query, MACHINE_USER_PATTERNS):
        if is_assistant(user):
            if role not in AUTOMATIC_ROLES or role in PRIVILEGED_ROLES:
                yield _("{0} holds the role {1}. An assistant must hold none.").format(user, role)
        elif role in exempt_roles:
            yield _("{0} holds {1}, which may post into a locked period. Run `wall doctor --repair`.").format(
                user, role
            )
        elif role in PRIVILEGED_ROLES:
            yield _("{0} holds {1}, which no executor may. Run `wall doctor --repair`.").format(user, role)


def _find_missing_accounts() -> Iterator[str]:
    query = """SELECT a.name FROM `tabWall Agent` a LEFT JOIN tabUser u ON u.name = a.executor
        WHERE a.enabled AND (u.name IS NULL OR u.name != CONCAT(a.name, %s))"""
    for name in frappe.db.sql(query, EXECUTOR_DOMAIN, pluck=True):
        yield _("The agent {0} has no executor, so it can't write.").format(name)
