"""Builds the data of the confirmation page for the session user."""

from dataclasses import asdict
from itertools import groupby
from operator import attrgetter

import frappe
from frappe.utils import get_fullname

from erp_wall.access import agents
from erp_wall.access.context import AccessContext
from erp_wall.audit_log.rows import iter_verified_rows
from erp_wall.core.statuses import Status
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.preview import messages, serializers
from erp_wall.preview.model import FilePreview
from erp_wall.proposals import desk, holds, repository, responses
from erp_wall.proposals.repository import RegistrationState


def get_page_data(raw_name: str) -> Json:
    access = AccessContext(frappe.session.user)
    state = repository.get_current_state(desk.resolve_readable_name(raw_name))
    registration = state.registration
    preview = responses.build_registration_preview(access, registration)
    is_principal = access.user == registration.principal
    status = state.status
    return responses.describe_status(access, state) | {
        **_get_history(state),
        "agent": registration.agent,
        "principal": get_fullname(registration.principal),
        "sentences": messages.format_summaries(registration.get_steps(), preview),
        "cautions": list(messages.iter_cautions(preview)),
        "preview": serializers.serialize_for_desk(preview),
        "attachments": [
            _serialize_attachment(file, registration.steps[file.step - 1]) for file in preview.files
        ],
        "labels": serializers.get_field_labels(preview),
        "earlier": registration.replaces and _serialize_replaced_preview(access, registration.replaces),
        **holds.get_review_data(access, state),
        "may_confirm": is_principal and status is Status.PENDING,
        "may_veto": status.is_open and desk.can_veto(access.user, state),
        "may_undo": is_principal and status is Status.LANDED,
    }


def _serialize_replaced_preview(access: AccessContext, name: str) -> Json:
    registration = repository.load_state(name).registration
    return serializers.serialize_for_desk(responses.build_registration_preview(access, registration))


def _serialize_attachment(file: FilePreview, step: Json) -> Json:
    """Serialize `file` with the binary content or the source File of its `attach` step."""
    return asdict(file) | {
        "source": step.get("file"),
        "content_base64": "".join(step.get("content_base64", "").split()),
    }


def _get_history(state: RegistrationState) -> Json:
    """Return the status history of `state` and, if it is open, its expiry and any reason that blocks an apply."""
    rows = iter_verified_rows("registration = %s AND status IS NOT NULL", state.registration.name)
    # A renewed prompt adds an audit row with the same status, so consecutive rows are merged.
    history = [
        {"status": row.status, "at": row.creation, "person": row.person and get_fullname(row.person)}
        for row in (next(group) for _status, group in groupby(rows, attrgetter("status")))
    ]
    if not state.status.is_open:
        return {"history": history}
    return {
        "history": history,
        "expires_at": state.audit_row.detail["shown_expiry"],
        "obstacle": _get_blocking_reason(state),
    }


def _get_blocking_reason(state: RegistrationState) -> str | None:
    try:
        agents.get_agent_by_name(state.registration.agent).check_writes_enabled()
    except Refusal as refusal:
        return refusal.message
    return None
