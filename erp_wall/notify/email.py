"""Sends notification emails, if Wall Settings enables them."""

from functools import partial

import frappe
from frappe import _
from frappe.desk.doctype.notification_settings.notification_settings import is_email_notifications_enabled
from frappe.email.doctype.email_account.email_account import EmailAccount
from frappe.utils import escape_html

from erp_wall.framework import counters
from erp_wall.framework.configuration import is_enabled

# An agent that proposes and withdraws in a loop must not fill a mailbox.
MAX_EMAILS_PER_HOUR = 20


def send_email(user: str, subject: str, url: str) -> None:
    """Email `user` a link to `url`, at most MAX_EMAILS_PER_HOUR times. `subject` is one line of plain text."""
    if not (is_enabled("email_notices") and is_email_notifications_enabled(user) and can_send_email()):
        return
    email = frappe.get_cached_value("User", user, "email")
    # After a flush this counts every mail to `email`, which errs towards sending fewer.
    recover = partial(counters.count_created, "Email Queue Recipient", recipient=email)
    if counters.increment_counter(f"mail:{user}", counters.HOUR, recover=recover) <= MAX_EMAILS_PER_HOUR:
        link = f'<a class="btn btn-primary" href="{escape_html(url)}">{_("Open in ERPNext")}</a>'
        frappe.sendmail(
            recipients=[email],
            subject=subject,
            message=f"<p>{escape_html(subject)}</p><p>{link}</p>",
        )


def can_send_email() -> bool:
    return bool(EmailAccount.find_outgoing())
