"""Manages an agent's assistant and executor users. Neither can log in; the executor mirrors its principal."""

from collections.abc import Iterable
from typing import Any

import frappe
from frappe import _
from frappe.defaults import get_defaults_for
from frappe.permissions import AUTOMATIC_ROLES, get_user_permissions
from frappe.utils import add_to_date, now

from erp_wall.access.agents import Agent
from erp_wall.access.context import AccessContext
from erp_wall.cards.registry import Card
from erp_wall.core import refusal_codes
from erp_wall.framework import transactions
from erp_wall.framework.users import ASSISTANT_DOMAIN, EXECUTOR_DOMAIN

USER_PERMISSION_FIELDS = (
    *("allow", "for_value", "is_default", "apply_to_all_doctypes", "applicable_for", "hide_descendants"),
)
SYNC_TIMEOUT_SECONDS = 10
# Where ERPNext names a role that may post into a locked period.
EXEMPT_ROLES_QUERY = """
    SELECT role_allowed_for_frozen_entries FROM tabCompany
    UNION SELECT exempted_role FROM `tabAccounting Period`
    UNION SELECT value FROM tabSingles WHERE doctype = 'Stock Settings' AND field = 'stock_auth_role'
"""


def create_users(agent_name: str) -> tuple[str, str]:
    return (
        _create_user(agent_name + ASSISTANT_DOMAIN, f"{agent_name} (assistant)", "Website User"),
        _create_user(agent_name + EXECUTOR_DOMAIN, f"{agent_name} (executor)", "System User"),
    )


def retire_executor(agent_name: str) -> None:
    """Remove all permissions from the executor of `agent_name`. The user stays, because it owns documents."""
    _replace_permissions(agent_name + EXECUTOR_DOMAIN, roles=(), principal=None)


def retire_all_executors() -> None:
    for executor in frappe.get_all("User", {"name": ("like", f"%{EXECUTOR_DOMAIN}")}, pluck="name"):
        retire_executor(executor.removesuffix(EXECUTOR_DOMAIN))


def get_exempt_roles() -> set[str]:
    return {role for role in frappe.db.sql(EXEMPT_ROLES_QUERY, pluck=True) if role}


def get_executor_roles(agent: Agent) -> frozenset[str]:
    return (agent.access.roles & agent.surface_config.roles) - get_exempt_roles() - set(AUTOMATIC_ROLES)


def has_executor_permission(access: AccessContext, permission_type: str, card: Card) -> bool:
    """Return True if a role that the executor gets from `access` has `permission_type` on `card`."""
    if not access.surface:
        return True
    roles = access.roles & (access.surface.roles | set(AUTOMATIC_ROLES))
    return any(
        rule.get(permission_type) and rule.role in roles and not rule.permlevel
        for rule in card.meta.permissions
    )


def sync_executor(agent: Agent) -> str:
    """Copy the principal's roles and restrictions to the executor of `agent`, and return its name.

    Any change is committed.
    """
    executor = agent.name + EXECUTOR_DOMAIN
    if agent.executor != executor or agent.executor_enabled is None:
        raise refusal_codes.NOT_CONFIGURED(
            _("The agent {0} has no executor, so it can't write.").format(agent.name)
        )
    if agent.executor_enabled:
        raise refusal_codes.NOT_CONFIGURED(_("The executor {0} must be a disabled user.").format(executor))
    roles = get_executor_roles(agent)
    current_roles = set(frappe.get_roles(executor)) - set(AUTOMATIC_ROLES)
    if current_roles != roles or _get_restrictions(executor) != _get_restrictions(agent.principal):
        with transactions.hold_named_lock(f"executor:{agent.name}", SYNC_TIMEOUT_SECONDS):
            # The DELETEs take gap locks, so the syncs of two different agents can deadlock.
            transactions.retry_on_deadlock(lambda: _replace_permissions(executor, roles, agent.principal))
            transactions.commit()
    return executor


def _create_user(email: str, name: str, user_type: str) -> str:
    if frappe.db.exists("User", email):
        # An earlier agent's documents and registrations must not pass to a new principal.
        frappe.throw(_("An agent has had this name before. Choose another."))
    # Not insert(): User's controller would add a Contact, share the account with itself and fetch a gravatar.
    user = frappe.new_doc("User", email=email, first_name=name, full_name=name, user_type=user_type)
    user.update({"name": email, "enabled": 0, "send_welcome_email": 0, "thread_notify": 0})
    # Frappe admits 60 new users an hour, by `creation`. Agents must not use up people's sign-ups.
    user.update({"creation": add_to_date(now(), minutes=-61), "modified": now()})
    user.update({"owner": frappe.session.user, "modified_by": frappe.session.user}).db_insert()
    return email


def _get_restrictions(user: str) -> tuple[Any, ...]:
    user_permissions = {
        (doctype, rule["doc"], rule["applicable_for"] or "", bool(rule["is_default"]))
        for doctype, rules in get_user_permissions(user).items()
        for rule in rules
    }
    return user_permissions, get_defaults_for(user)


def _replace_permissions(executor: str, roles: Iterable[str], principal: str | None) -> None:
    frappe.db.delete("Has Role", {"parent": executor, "parenttype": "User"})
    frappe.db.delete("User Permission", {"user": executor})
    frappe.db.delete("DefaultValue", {"parent": executor})
    parent_values = {"parent": executor, "parenttype": "User"}
    records = [
        {"doctype": "Has Role", "parentfield": "roles", "role": role, **parent_values} for role in roles
    ]
    if principal:
        for rule in frappe.get_all("User Permission", {"user": principal}, list(USER_PERMISSION_FIELDS)):
            records.append({"doctype": "User Permission", "user": executor, **rule})
        for default in frappe.get_all(
            "DefaultValue", {"parent": principal}, ["defkey", "defvalue"], order_by="creation"
        ):
            records.append({"doctype": "DefaultValue", "parentfield": "defaults", **parent_values, **default})
    for record in records:
        frappe.get_doc(record).db_insert()
    frappe.db.after_commit.add(lambda: _clear_user_cache(executor, principal))


def _clear_user_cache(executor: str, principal: str | None) -> None:
    frappe.clear_cache(user=executor)
    frappe.local.role_permissions = {}
    if principal:
        # If the principal's cached copy was the stale one, the two would otherwise never agree.
        frappe.cache.hdel("user_permissions", principal)
