"""Implements the authorization endpoint: the consent page on which a user authorizes a client."""

from typing import Any
from urllib.parse import quote

import frappe
from frappe import _
from frappe.sessions import get_csrf_token
from frappe.utils.jinja_globals import is_rtl
from oauthlib.common import add_params_to_uri
from oauthlib.oauth2 import FatalClientError, OAuth2Error
from werkzeug.utils import redirect
from werkzeug.wrappers import Response

from erp_wall.access import connections, surfaces
from erp_wall.access.browser_session import require_browser_user
from erp_wall.audit_log.rows import AuditContext
from erp_wall.core import urls
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.framework.site import get_public_url
from erp_wall.oauth import discovery, grants, http_adapter
from erp_wall.oauth.validator import CODE_GRANT

PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
}


def handle_authorization(request: Any) -> Response:
    """Render the consent page for `request`, or process its submission.

    Only the user's click redirects to a redirect URI, because anyone can register one.
    """
    if frappe.session.user == "Guest":
        return redirect(f"/login?redirect-to={quote(request.full_path, safe='')}", 303)
    oauth_request = None
    try:
        oauth_request = http_adapter.build_oauth_request(request.args)
        CODE_GRANT.validate_authorization_request(oauth_request)
        if request.method == "POST":
            return redirect(_handle_decision(oauth_request, require_browser_user(), request.form), 303)
        return _render_consent_form(oauth_request)
    except OAuth2Error as error:
        has_valid_redirect = oauth_request and not isinstance(error, FatalClientError)
        message = _("The program's request is not valid: {0}").format(error.description or error.error)
        return _render_page(
            400,
            problem=message,
            **(_get_return_link(oauth_request, error.error) if has_valid_redirect else {}),
        )
    except Refusal as refusal:
        AuditContext("oauth_consent", person=frappe.session.user).record_refusal(refusal)
        return _render_page(403, problem=refusal.message, **_get_return_link(oauth_request, "access_denied"))


def _render_consent_form(oauth_request: Any) -> Response:
    if not (surface_names := connections.get_allowed_surfaces(frappe.session.user)):
        message = _("This login may not connect programs. A Wall Manager can allow it for one of your roles.")
        return _render_page(403, problem=message, **_get_return_link(oauth_request, "access_denied"))
    return _render_page(
        200,
        program=oauth_request.client.client_name,
        destination=urls.get_redirect_host(oauth_request.redirect_uri),
        on_device=urls.is_local_redirect(oauth_request.redirect_uri),
        surfaces=[surfaces.get_surface(name) for name in surface_names],
        csrf_token=get_csrf_token(),
        connections_url=get_public_url("/desk/wall-connection"),
    )


def _handle_decision(oauth_request: Any, person: str, form: Any) -> str:
    if form.get("decision") == "allow":
        return _build_redirect_uri(
            oauth_request, code=grants.grant_consent(oauth_request, person, form.get("surface", ""))
        )
    grants.deny_consent(oauth_request, person)
    return _build_redirect_uri(oauth_request, error="access_denied")


def _get_return_link(oauth_request: Any, error: str) -> Json:
    return {
        "back": _build_redirect_uri(oauth_request, error=error),
        "destination": urls.get_redirect_host(oauth_request.redirect_uri),
    }


def _build_redirect_uri(oauth_request: Any, **parameters: str) -> str:
    parameters |= {"iss": discovery.get_issuer()} | (
        {"state": oauth_request.state} if oauth_request.state else {}
    )
    return str(add_params_to_uri(oauth_request.redirect_uri, list(parameters.items())))


def _render_page(status: int, **context: Any) -> Response:
    context |= {"person": frappe.session.user, "language": frappe.local.lang, "rtl": is_rtl()}
    page = frappe.get_template("erp_wall/templates/consent.html").render(context)
    return Response(page, status, PAGE_HEADERS, mimetype="text/html")
