"""Defines the endpoint of the inbox page."""

import frappe

from erp_wall.core.verdicts import Json
from erp_wall.proposals import inbox


@frappe.whitelist()
def waiting(known: list[str] | None = None) -> Json:
    """Return the user's inbox, without summaries for the registration names in `known`."""
    return inbox.get_inbox(frozenset(known or ()))
