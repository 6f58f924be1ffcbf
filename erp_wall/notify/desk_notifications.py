"""Creates Desk notifications and marks them as read."""

from collections.abc import Iterable

import frappe
from frappe.utils import escape_html
from frappe.utils.user import get_users_with_role

from erp_wall.audit_log.roles import MANAGER
from erp_wall.framework.users import run_as_user


def get_managers() -> list[str]:
    return list(get_users_with_role(MANAGER)) or ["Administrator"]


def notify_users(
    users: Iterable[str], subject: str, doctype: str, name: str, link: str | None = None
) -> None:
    """Create a notification for each of `users` about the document `name`. `subject` is plain text."""
    values = {"doctype": "Notification Log", "type": "Alert", "subject": escape_html(subject), "link": link}
    # The session user may be an assistant, which can't write.
    with run_as_user("Administrator"):
        for user in users:
            frappe.get_doc(
                values | {"for_user": user, "document_type": doctype, "document_name": name}
            ).insert()


def mark_notifications_read(users: list[str], doctype: str, name: str) -> list[str]:
    """Mark the notifications of `users` about the document `name` as read. Return the users who had one."""
    filters = {"for_user": ("in", users), "document_type": doctype, "document_name": name}
    notifications = frappe.get_all("Notification Log", filters, ["name", "for_user"], order_by=None)
    for notification in notifications:
        frappe.db.set_value("Notification Log", notification.name, "read", 1, update_modified=False)
    return [notification.for_user for notification in notifications]
