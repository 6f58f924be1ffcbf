"""The permission guard and the hook guard. They run on all users' writes, so the cheapest check is first."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import frappe
from frappe import _
from frappe.permissions import has_permission as has_frappe_permission

from erp_wall.framework.users import is_assistant, is_executor, is_machine_user

READ_PERMISSIONS = frozenset({"read", "select"})
# Frappe records a failed job as the user who ran it.
EXEMPT_DOCTYPES = frozenset({"Error Log"})


class WriteGrant(NamedTuple):
    """Authorizes one executor to write: in a dry run, an apply, or a job that an apply enqueued."""

    executor: str
    principal: str
    registration: str | None


def get_write_grant() -> WriteGrant | None:
    return getattr(frappe.local, "wall_write_grant", None)


@contextmanager
def use_write_grant(grant: WriteGrant) -> Iterator[None]:
    previous_grant, frappe.local.wall_write_grant = get_write_grant(), grant
    try:
        yield
    finally:
        frappe.local.wall_write_grant = previous_grant


def has_permission(doc: Any, ptype: str | None, user: str) -> bool:
    """Limit a machine `user`: with a write grant, to its principal's permissions; else an executor to reads."""
    if not is_machine_user(user):
        return True
    grant = get_write_grant()
    if not grant or grant.executor != user:
        return ptype in READ_PERMISSIONS and not is_assistant(user)
    # The executor has no permission that the principal lacks, not even as a document's owner.
    if doc.is_new() and ptype != "create":
        return True
    return bool(has_frappe_permission(doc.doctype, ptype or "read", doc, grant.principal, print_logs=False))


def guard_write(doc: Any, event: str, *_arguments: Any) -> None:
    """Reject a machine user's write to `doc` without a write grant, even under `ignore_permissions`."""
    user = frappe.session.user
    if not is_machine_user(user) or doc.doctype in EXEMPT_DOCTYPES:
        return
    grant = get_write_grant()
    if not (is_executor(user) and grant and grant.executor == user):
        raise frappe.PermissionError(_("{0} may write only what a person has confirmed.").format(user))


def guard_machine_user(user: Any, event: str, *names: Any) -> None:
    """Reject renaming or enabling a machine user. The guards identify one by its email address."""
    if event == "before_rename" and any(is_machine_user(name) for name in names[:2]):
        frappe.throw(_("An agent's accounts can't be renamed, and no other user can take such a name."))
    if event == "validate" and is_machine_user(user.name) and user.enabled:
        frappe.throw(_("An agent's accounts must stay disabled."))
