"""Checks that the site is marked for testing, and creates the users and agents of a self-test."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import frappe
from frappe.utils.password import update_password

from erp_wall.access import provisioning
from erp_wall.audit_log import site_files
from erp_wall.core import refusal_codes
from erp_wall.framework import transactions
from erp_wall.selftest.clients import AgentClient, DeskClient

# Called with the phase name, the completed count and the total count.
Progress = Callable[[str, int, int], None]
# A self-test causes refusals on purpose, and confirms faster than a person does.
UNLIMITED_BUDGETS = dict.fromkeys(
    ("calls_per_minute", "rows_per_hour", "refusals_to_trip", "most_pending", "landings_per_day"), 10**8
)


def require_test_site() -> None:
    if frappe.conf.allow_tests not in (1, "1", "true", "True"):
        raise refusal_codes.NOT_CONFIGURED(
            "A self-test posts fictitious and wrong entries, so it runs only on a site marked for testing. "
            "Mark a copy, never real books: bench --site SITE set-config allow_tests true"
        )


def ignore_progress(_phase: str, _completed: int, _total: int) -> None:
    pass


@contextmanager
def suppress_user_jobs() -> Iterator[None]:
    """Stop Frappe from queuing jobs when a User is saved. One of them requests gravatar.com."""
    previous_value, frappe.in_test = frappe.in_test, True
    try:
        yield
    finally:
        frappe.in_test = previous_value


def add_person(roles: Iterable[str]) -> DeskClient:
    """Create a user with `roles` and return a logged-in client. The password is discarded."""
    require_test_site()
    email, password = f"exam-{secrets.token_hex(4)}@example.com", secrets.token_urlsafe(24)
    user = frappe.new_doc("User", email=email, first_name="Exam", send_welcome_email=0)
    with suppress_user_jobs():
        user.update({"roles": [{"role": role} for role in roles]}).insert()
    update_password(email, password)
    transactions.commit()
    return DeskClient(email, password)


def add_agent(principal: DeskClient, surface: str = "general", **settings: Any) -> AgentClient:
    """Create an agent for `principal` with unlimited budgets, unless `settings` overrides them."""
    require_test_site()
    name = f"exam-{secrets.token_hex(4)}"
    key = provisioning.add_agent(name, principal.email, surface, **UNLIMITED_BUDGETS | settings)
    transactions.commit()
    # Otherwise the first tool call would store them, and the checksums would report a change.
    site_files.store_changes()
    return AgentClient(name, key)


def disable_accounts(agent: AgentClient, *people: DeskClient) -> None:
    """Disable `agent` and `people`. They are not deleted, because audit rows refer to them."""
    transactions.rollback()
    frappe.get_doc("Wall Agent", agent.name).update({"enabled": 0}).save()
    for person in people:
        frappe.db.set_value("User", person.email, "enabled", 0)
    transactions.commit()
