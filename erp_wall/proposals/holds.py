"""Checks acknowledgements and sign-offs, and reads the holds of a Held registration."""

from collections.abc import Collection

import frappe
from frappe import _

from erp_wall.access.agents import can_be_principal
from erp_wall.access.context import AccessContext
from erp_wall.audit_log.roles import APPROVER
from erp_wall.audit_log.rows import AuditContext
from erp_wall.changeset.domain.review import HOLD, SEGREGATION_OF_DUTIES, UNACKNOWLEDGED, Finding
from erp_wall.core import refusal_codes
from erp_wall.core.statuses import Status
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.framework.configuration import is_enabled
from erp_wall.framework.users import run_as_user
from erp_wall.gate.domain.approvals import Approver, get_sign_off_error
from erp_wall.operations import workflows
from erp_wall.preview import findings
from erp_wall.preview.builder import to_document
from erp_wall.proposals.domain.registrations import Registration
from erp_wall.proposals.repository import RegistrationState
from erp_wall.proposals.step_validation import get_required_permissions, validate_steps

# The key of the acknowledgement that distinguishes a sole operator's sign-off from a repeated confirmation.
SOLE_OPERATOR = "sole_operator"


def check_acknowledged(
    access: AccessContext, registration: Registration, acknowledged: Collection[str]
) -> None:
    """Raise UNACKNOWLEDGED unless `acknowledged` has the key of every acknowledgement of `registration`."""
    if registration.effects.review.acknowledgements.keys() - set(acknowledged):
        acknowledgements = findings.list_acknowledgements(access, registration.effects)
        unacknowledged = [
            acknowledgement
            for acknowledgement in acknowledgements
            if acknowledgement["key"] not in acknowledged
        ]
        raise UNACKNOWLEDGED(
            _("Tick this first: {0}").format(unacknowledged[0]["text"]), acknowledgements=unacknowledged
        )


def get_recorded_holds(state: RegistrationState) -> list[Finding]:
    return [Finding.model_validate(hold) for hold in state.audit_row.detail.get("holds", ())]


def has_unapproved_holds(holds: list[Finding], state: RegistrationState) -> bool:
    """Return True if a key in `holds` is missing from the audit row of `state`.

    A sign-off covers only the holds that were displayed to the approver.
    """
    return not {finding.key for finding in holds} <= {finding.key for finding in get_recorded_holds(state)}


def get_sign_off_detail(audit: AuditContext, state: RegistrationState) -> Json:
    """Return the sign-off's part of the Landed audit row's detail. It is empty unless `state` is Held."""
    if state.status is not Status.HELD:
        return {}
    is_principal = audit.person == state.registration.principal
    return {"signed_off": sorted({finding.check for finding in get_recorded_holds(state)})} | (
        {SOLE_OPERATOR: True} if is_principal else {}
    )


def check_approver(access: AccessContext, registration: Registration) -> None:
    """Raise a Refusal unless the user of `access` may sign off `registration`."""
    submitted_changes = [change for change in registration.effects.documents if change.action == "submitted"]
    makers = [workflows.get_maker(frappe._dict(change.values)) for change in submitted_changes if change.step]
    approver = Approver(access.user, can_be_principal(access.user), APPROVER in access.roles)
    if reason := get_sign_off_error(approver, registration.principal, makers, is_enabled(SOLE_OPERATOR)):
        raise SEGREGATION_OF_DUTIES(_(reason))
    try:
        _check_approver_permissions(access, registration)
    except Refusal:
        raise refusal_codes.NOT_PERMITTED(_("You can sign off only what you could do yourself.")) from None


def can_sign_off(access: AccessContext, state: RegistrationState) -> bool:
    if state.status is not Status.HELD:
        return False
    try:
        check_approver(access, state.registration)
    except Refusal:
        return False
    return True


def get_review_data(access: AccessContext, state: RegistrationState) -> Json:
    """Return the findings, evidence and acknowledgements of `state` that the user of `access` may see."""
    effects, may_sign_off = state.registration.effects, can_sign_off(access, state)
    current_findings = effects.review.findings
    if state.status is Status.HELD:
        current_findings = [
            *get_recorded_holds(state),
            *(finding for finding in current_findings if finding.outcome is not HOLD),
        ]
    acknowledgements = []
    if access.user == state.registration.principal and state.status is Status.PENDING:
        acknowledgements = findings.list_acknowledgements(access, effects)
    elif access.user == state.registration.principal and may_sign_off:
        acknowledgements = [
            {"key": SOLE_OPERATOR, "text": _("I sign off my own write, as this site's sole operator.")}
        ]
    return {
        "findings": findings.serialize_findings(access, effects, current_findings)
        + findings.list_passed_checks(effects.review, current_findings),
        "evidence": findings.serialize_evidence(
            access, effects, state.status in (Status.HELD, Status.LANDED)
        ),
        "acknowledgements": acknowledgements,
        "may_sign_off": may_sign_off,
    }


def _check_approver_permissions(access: AccessContext, registration: Registration) -> None:
    """Raise a Refusal unless the user of `access` has every permission that `registration` requires."""
    with run_as_user(access.user):
        steps = validate_steps(access, registration.get_steps())
    changes = {(change.doctype, change.name): change for change in registration.effects.documents}
    for step, target in zip(steps, registration.effects.targets, strict=False):
        document = to_document(changes[target])
        if not all(
            access.has_permission(permission, document.doctype, document)
            for permission in ("read", *get_required_permissions(step))
        ):
            raise refusal_codes.NOT_PERMITTED(step.doctype)
