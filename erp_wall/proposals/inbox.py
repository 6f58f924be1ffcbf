"""Lists the open registrations that the session user can confirm or sign off."""

import frappe
from frappe.utils import get_fullname, now_datetime

from erp_wall.access.context import AccessContext
from erp_wall.audit_log.roles import APPROVER
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.preview import messages
from erp_wall.proposals import repository, responses

MAX_ENTRIES = 50
INBOX_QUERY = """SELECT name, title, status, agent, principal, creation, COUNT(*) OVER () AS total
    FROM `tabWrite Registration`
    WHERE status IN ('Pending', 'Held') AND expires_at > %s AND (principal = %s OR (status = 'Held' AND %s))
    ORDER BY status = 'Held' AND principal = %s, creation DESC LIMIT %s"""


def get_inbox(cached_names: frozenset[str]) -> Json:
    """Return the inbox entries, newest first, with the user's own Held registrations last.

    Summaries are omitted for `cached_names`, which the client already has.
    """
    access = AccessContext(frappe.session.user)
    values = (now_datetime(), access.user, APPROVER in access.roles, access.user, MAX_ENTRIES)
    records = frappe.db.sql(INBOX_QUERY, values, as_dict=True)
    entries = [
        {
            "registration": record.name,
            "status": record.status,
            "agent": record.agent,
            "principal": get_fullname(record.principal),
            "own": record.principal == access.user,
            "proposed_at": str(record.creation),
            "sentences": None
            if record.name in cached_names
            else _get_summaries(access, record.name) or [record.title],
        }
        for record in records
    ]
    return {"entries": entries, "total": records[0].total if records else 0}


def _get_summaries(access: AccessContext, name: str) -> list[str]:
    try:
        registration = repository.load_state(name).registration
    except Refusal:
        # The signature is invalid. The confirmation page reports that.
        return []
    # A summary needs only the steps' documents, and permission checks on the rest dominate the cost.
    effects = registration.effects
    step_changes = [change for change in effects.documents if change.step]
    reduced_effects = effects.model_copy(update={"documents": step_changes, "postings": [], "stock": []})
    preview = responses.build_registration_preview(
        access, registration.model_copy(update={"effects": reduced_effects})
    )
    return messages.format_summaries(registration.get_steps(), preview)
