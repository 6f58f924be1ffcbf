"""Finds the groups of parties whose amounts are summed together against a threshold."""

from datetime import timedelta

import frappe
from frappe.utils import now_datetime

from erp_wall.framework.users import is_machine_user
from erp_wall.gate.domain import payouts
from erp_wall.gate.domain.context import CheckContext
from erp_wall.gate.domain.party_names import normalize_party_name

NEW_PARTY_AGE = timedelta(days=30)


def get_party_groups(context: CheckContext) -> dict[str, list[str]]:
    """Return the group keys of each party of `context.entry`, keyed as in `approvals.get_party_amounts`."""
    groups = {}
    is_outgoing = context.entry.is_return or payouts.get_outflow(context) > 0
    for party_type, name in context.entry.parties:
        title_field = frappe.get_meta(party_type).get_title_field()
        party = frappe.db.get_value(party_type, name, ["owner", "creation", title_field], as_dict=True)
        keys = [f"similar:{party_type}:{normalize_party_name(party[title_field] or name)}"]
        is_new = is_machine_user(party.owner) and now_datetime() - party.creation < NEW_PARTY_AGE
        # Sales to new customers are ordinary, and move no money out.
        if is_new and (party_type != "Customer" or is_outgoing):
            keys.append("new:")
        groups[f"{party_type} {name}"] = keys
    return groups
