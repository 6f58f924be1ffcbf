"""Creates an agent with the widest possible surface, its principal and an approver."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import frappe
from frappe.permissions import AUTOMATIC_ROLES
from frappe.utils.background_jobs import get_workers
from frappe.utils.scheduler import is_scheduler_inactive

from erp_wall.access import agents, machine_users
from erp_wall.access.surfaces import PRIVILEGED_ROLES
from erp_wall.audit_log.roles import APPROVER
from erp_wall.cards import registry
from erp_wall.core import refusal_codes
from erp_wall.core.steps import OPERATIONS
from erp_wall.framework import data_loader
from erp_wall.selftest import setup
from erp_wall.selftest.clients import AgentClient, DeskClient

# Frappe removes these roles from a user who is not linked to an Employee.
EMPLOYEE_ROLES = frozenset({"Employee", "Employee Self Service"})
# Never granted to an executor. It lets the principal read the records of every card.
PRINCIPAL_ONLY_ROLE = "System Manager"


@dataclass(frozen=True)
class SelftestAccounts:
    agent: AgentClient
    principal: DeskClient
    approver: DeskClient
    executor: str


def require_quiet_site() -> None:
    """Raise `not_configured` if scheduled jobs could write to the site during the run."""
    if get_workers() and not is_scheduler_inactive(verbose=False):
        raise refusal_codes.NOT_CONFIGURED(
            "This self-test attributes every table change to the agent, but the scheduler is active. "
            "First run: bench --site SITE scheduler pause"
        )


@contextmanager
def create_accounts(company: str | None = None) -> Iterator[SelftestAccounts]:
    """Yield new accounts whose default company is `company`, and disable them on exit."""
    setup.require_test_site()
    require_quiet_site()
    desk_roles = frappe.get_all("Role", {"disabled": 0, "desk_access": 1}, pluck="name")
    roles = sorted(set(desk_roles) - PRIVILEGED_ROLES - EMPLOYEE_ROLES - set(AUTOMATIC_ROLES))
    principal, approver = (
        setup.add_person([*roles, PRINCIPAL_ONLY_ROLE]),
        setup.add_person([*roles, APPROVER]),
    )
    if company:
        frappe.defaults.set_user_default("company", company, principal.email)
    agent = setup.add_agent(principal, _create_full_surface(roles))
    try:
        yield SelftestAccounts(
            agent, principal, approver, machine_users.sync_executor(agents.get_agent_by_name(agent.name))
        )
    finally:
        setup.disable_accounts(agent, principal, approver)


def _create_full_surface(roles: list[str]) -> str:
    served_cards = filter(None, map(registry.get_served_card, registry.get_all_cards()))
    reports = [name for name in data_loader.get_entry_names("reports") if frappe.db.exists("Report", name)]
    names_by_field = {
        "operations": OPERATIONS,
        "method_keys": data_loader.get_entry_names("methods"),
        "reports": reports,
        "metrics": data_loader.get_entry_names("metrics"),
    }
    surface = frappe.new_doc("Wall Surface", surface_name=f"exam-{secrets.token_hex(4)}")
    surface.update({fieldname: "\n".join(names) for fieldname, names in names_by_field.items()})
    surface.extend("roles", [{"role": role} for role in roles])
    surface.extend("cards", [{"card": card.doctype, "writable": not card.read_only} for card in served_cards])
    return str(surface.insert().name)
