"""Notifies users of a status change. It runs after the commit, so it can't affect the write."""

from functools import partial

import frappe
from frappe import _
from frappe.utils import escape_html, get_fullname, get_link_to_form
from frappe.utils.user import get_users_with_role

from erp_wall.audit_log.roles import APPROVER
from erp_wall.core.sanitize import sanitize_line
from erp_wall.core.statuses import Channel, Status
from erp_wall.core.verdicts import Json
from erp_wall.framework import transactions
from erp_wall.framework.configuration import is_enabled
from erp_wall.framework.site import get_registration_url
from erp_wall.framework.users import get_site_language, get_user_language, run_as_user, use_language
from erp_wall.notify import desk_notifications, email
from erp_wall.proposals.domain.registrations import Registration

DOCTYPE = "Write Registration"


def schedule_notifications(
    registration: Registration, status: Status, detail: Json, person: str | None
) -> None:
    """Notify users that `registration` has `status`, after the commit and after the HTTP response."""
    callback = partial(_notify_after_commit, registration, status, detail, person)
    if frappe.request:
        frappe.db.after_commit.add(lambda: frappe.request.after_response.add(callback))
    else:
        frappe.db.after_commit.add(callback)


def _notify_after_commit(
    registration: Registration, status: Status, detail: Json, person: str | None
) -> None:
    try:
        with run_as_user("Administrator"):
            transactions.retry_on_deadlock(lambda: _send_notifications(registration, status, detail, person))
    except Exception:  # noqa: BLE001 - the status is committed, and the response has been sent
        transactions.rollback()
        frappe.log_error("ERP Wall", frappe.get_traceback(), defer_insert=True)


def _send_notifications(registration: Registration, status: Status, detail: Json, person: str | None) -> None:
    previous_recipients = [] if status is Status.PENDING else _mark_notifications_read(registration)
    recipients = _get_recipients(registration, status, person)
    for user in recipients:
        _notify_user(user, registration, status)
    if status is Status.LANDED:
        _add_timeline_comments(registration, detail["documents"], str(person))
    message = {"registration": registration.name, "status": status.value}
    for user in {registration.principal, *previous_recipients, *recipients}:
        frappe.publish_realtime("erp_wall_status", message, user=user, after_commit=True)
    transactions.commit()


def _mark_notifications_read(registration: Registration) -> list[str]:
    users = [registration.principal, *get_users_with_role(APPROVER)]
    return desk_notifications.mark_notifications_read(users, DOCTYPE, registration.name)


def _get_recipients(registration: Registration, status: Status, person: str | None) -> list[str]:
    """Return the users who must act on `status`, or the principal if `person` is another user."""
    principal = registration.principal
    if status is Status.HELD:
        approvers = get_users_with_role(APPROVER)
        return [user for user in approvers if user != principal or is_enabled("sole_operator")]
    return [principal] if status is Status.PENDING or person not in (None, principal) else []


def _notify_user(user: str, registration: Registration, status: Status) -> None:
    with use_language(get_user_language(user)):
        subject = _format_subject(registration, status)
        desk_notifications.notify_users([user], subject, DOCTYPE, registration.name)
        # On a chat channel, the person is already being prompted.
        if status is not Status.PENDING or registration.channel is Channel.DESK:
            email.send_email(user, subject, get_registration_url(registration.name))


def _format_subject(registration: Registration, status: Status) -> str:
    """Return the subject for `status`. It has no amounts, because permissions don't apply to email."""
    if status is Status.PENDING:
        return str(_("{0} asks you to confirm: {1}").format(registration.agent, registration.title))
    if status is Status.HELD:
        principal = sanitize_line(get_fullname(registration.principal), 60)
        return str(_("{0} asks you to sign off: {1}").format(principal, registration.title))
    return f"{_(status.value)}: {registration.title}"


def _add_timeline_comments(registration: Registration, documents: list[Json], person: str) -> None:
    """Add a comment owned by `person` to each of `documents` that the write named or created."""
    # The timeline displays the owner's name before the comment.
    with use_language(get_site_language()):
        template = (
            _("confirmed this, as the agent {0} proposed in {1}")
            if person == registration.principal
            else _("signed this off, as the agent {0} proposed in {1} and {2} confirmed")
        )
    link = get_link_to_form(DOCTYPE, registration.name)
    content = template.format(registration.agent, link, escape_html(get_fullname(registration.principal)))
    for document in documents:
        if (document.get("step") or document["action"] == "created") and document["action"] != "deleted":
            comment = frappe.new_doc("Comment", comment_type="Info", content=content)
            comment.update({"reference_doctype": document["doctype"], "reference_name": document["name"]})
            comment.update({"comment_email": person, "comment_by": get_fullname(person)})
            with run_as_user(person):
                comment.db_insert()
