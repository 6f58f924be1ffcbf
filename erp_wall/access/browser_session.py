"""Verifies that a request comes from a person's browser session, as confirmation and OAuth require."""

import hmac

import frappe
from frappe import _

from erp_wall.core import refusal_codes
from erp_wall.framework.users import is_machine_user


def require_browser_user() -> str:
    """Return the user of a POST with a session cookie and CSRF token, or raise `not_a_person`.

    Frappe alone would also accept an API key, a `sid` argument, or a session that has no CSRF token yet.
    """
    request, session = frappe.request, frappe.session
    if not request or request.method != "POST" or frappe.flags.in_safe_exec:
        raise refusal_codes.NOT_A_PERSON(_("This takes a person's own click."))
    if (
        "Authorization" in request.headers
        or request.cookies.get("sid") != session.sid
        or is_machine_user(session.user)
    ):
        raise refusal_codes.NOT_A_PERSON(_("This takes your own browser login, not a key or a token."))
    if session.data.impersonated_by or session.data.audit_user:
        raise refusal_codes.NOT_A_PERSON(_("Nobody can do this while impersonating someone."))
    csrf_token = request.headers.get("X-Frappe-CSRF-Token") or request.form.get("csrf_token") or ""
    if not session.data.csrf_token or not hmac.compare_digest(
        csrf_token.encode(), session.data.csrf_token.encode()
    ):
        raise refusal_codes.NOT_A_PERSON(_("The page's CSRF token is missing. Reload the page."))
    return str(session.user)
