"""Defines the OAuth endpoints. They read the raw request, since Frappe merges and sanitises arguments."""

from typing import Any

import frappe

from erp_wall.oauth import client_registration, consent, grants, http_adapter, tokens


@frappe.whitelist(allow_guest=True, xss_safe=True, methods=["POST"])
def register() -> Any:
    return http_adapter.build_json_response(lambda: client_registration.register_client(frappe.request), 201)


@frappe.whitelist(allow_guest=True, xss_safe=True, methods=["GET", "POST"])
def authorize() -> Any:
    return consent.handle_authorization(frappe.request)


@frappe.whitelist(allow_guest=True, xss_safe=True, methods=["POST"])
def token() -> Any:
    return http_adapter.build_json_response(lambda: tokens.exchange_token(frappe.request.form))


@frappe.whitelist(allow_guest=True, xss_safe=True, methods=["POST"])
def revoke() -> Any:
    return http_adapter.build_json_response(lambda: tokens.revoke_token(frappe.request.form))


@frappe.whitelist(methods=["POST"])
def disconnect(connection: str) -> None:
    grants.disconnect_client(connection)
