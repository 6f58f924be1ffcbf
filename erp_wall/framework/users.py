"""Identifies machine users, and switches the current user and language."""

from collections.abc import Iterator
from contextlib import contextmanager

import frappe

# A machine user is identified by its email domain, so the guards need no lookup or cache.
ASSISTANT_DOMAIN = "@assistant.erp-wall.invalid"
EXECUTOR_DOMAIN = "@executor.erp-wall.invalid"
# What frappe.set_user overwrites. A Desk request needs its login back afterwards.
# Later v16 releases replace `jenv` with `jenv_restricted` and `jenv_unrestricted`.
REQUEST_STATE = (
    *("session", "form_dict", "user_perms", "new_doc_templates"),
    *("jenv", "jenv_restricted", "jenv_unrestricted"),
)


def is_assistant(user: str | None) -> bool:
    return (user or "").lower().endswith(ASSISTANT_DOMAIN)


def is_executor(user: str | None) -> bool:
    return (user or "").lower().endswith(EXECUTOR_DOMAIN)


def is_machine_user(user: str | None) -> bool:
    return is_assistant(user) or is_executor(user)


@contextmanager
def run_as_user(user: str) -> Iterator[None]:
    """Run the block as `user`, then restore the request's session."""
    local = frappe.local
    saved = {name: getattr(local, name, None) for name in REQUEST_STATE}
    # Both are keyed by user, so they stay true, and refilling them would cost a trip to Redis each.
    cache, role_permissions = local.cache, local.role_permissions
    local.session = frappe._dict()
    frappe.set_user(user)
    local.cache, local.role_permissions = cache, role_permissions
    try:
        yield
    finally:
        for name, value in saved.items():
            setattr(local, name, value)


@contextmanager
def use_language(language: str) -> Iterator[None]:
    previous_language, frappe.local.lang = frappe.local.lang, language
    try:
        yield
    finally:
        frappe.local.lang = previous_language


def get_user_language(user: str) -> str:
    return str(frappe.get_cached_value("User", user, "language") or get_site_language())


def get_site_language() -> str:
    return str(frappe.get_system_settings("language") or "en")
