"""Handles a confirmation, sign-off, veto or withdrawal from an authenticated caller, and expiry."""

from collections.abc import Collection
from contextlib import suppress

import frappe
from frappe import _
from frappe.utils import now_datetime

from erp_wall.access.context import AccessContext
from erp_wall.audit_log.rows import AuditContext
from erp_wall.core import refusal_codes
from erp_wall.core.statuses import Status
from erp_wall.core.verdicts import Refusal, ToolResult, Verdict
from erp_wall.framework import transactions
from erp_wall.proposals import apply, holds, repository, responses, transitions
from erp_wall.proposals.repository import RegistrationState

MAX_REASON_LENGTH = 500
VERDICT_BY_STATUS = {Status.LANDED: Verdict.LANDED, Status.HELD: Verdict.HELD}


def confirm_registration(
    audit: AuditContext, access: AccessContext, state: RegistrationState, acknowledged: Collection[str] = ()
) -> ToolResult:
    """Apply `state` on its principal's confirmation. `acknowledged` holds the acknowledgement keys.

    Confirming a Held registration again, on any channel, is not a sign-off.
    """
    if state.status in VERDICT_BY_STATUS:
        return _repeat_outcome(audit, access, state, VERDICT_BY_STATUS[state.status])
    _check_open(access, state)
    holds.check_acknowledged(access, state.registration, acknowledged)
    return _apply_and_respond(audit, access, state)


def sign_off_registration(audit: AuditContext, access: AccessContext, state: RegistrationState) -> ToolResult:
    if state.status is Status.LANDED:
        return _repeat_outcome(audit, access, state, Verdict.LANDED)
    _check_open(access, state)
    holds.check_approver(access, state.registration)
    return _apply_and_respond(audit, access, state)


def veto_registration(
    audit: AuditContext, access: AccessContext, state: RegistrationState, reason: str | None = None
) -> ToolResult:
    if len(reason or "") > MAX_REASON_LENGTH:
        raise refusal_codes.TOO_LARGE(_("A reason has at most {0} characters.").format(MAX_REASON_LENGTH))
    return _close_registration(
        audit, access, state, Status.VETOED, {"reason": reason.strip()} if reason else {}
    )


def withdraw_registration(audit: AuditContext, access: AccessContext, state: RegistrationState) -> ToolResult:
    return _close_registration(audit, access, state, Status.WITHDRAWN, {})


def expire_registrations() -> None:
    filters = {
        "status": ("in", (Status.PENDING.value, Status.HELD.value)),
        "expires_at": ("<", now_datetime()),
    }
    for name in frappe.get_all("Write Registration", filters, pluck="name", limit=1000):
        # A locked or tampered registration must not stop the others from expiring.
        with suppress(Refusal):
            repository.get_current_state(name)


def _apply_and_respond(audit: AuditContext, access: AccessContext, state: RegistrationState) -> ToolResult:
    new_state = apply.apply_registration(audit, state)
    return ToolResult(
        responses.describe_status(access, new_state),
        VERDICT_BY_STATUS[new_state.status],
        receipt=new_state.audit_row.name,
    )


def _close_registration(
    audit: AuditContext,
    access: AccessContext,
    state: RegistrationState,
    status: Status,
    detail: dict[str, str],
) -> ToolResult:
    if state.status is status:
        return _repeat_outcome(audit, access, state, Verdict.RELEASED)
    _check_open(access, state)
    new_state = transitions.mark_closed(audit, state.registration, status, detail)
    return ToolResult(responses.describe_status(access, new_state), receipt=new_state.audit_row.name)


def _repeat_outcome(
    audit: AuditContext, access: AccessContext, state: RegistrationState, verdict: Verdict
) -> ToolResult:
    """Return the recorded outcome of `state` again, with `verdict`.

    The repeated call is logged as `released`, so that only an apply has the verdict `landed`.
    """
    audit.record_verdict(
        Verdict.RELEASED, {"repeats": state.audit_row.name}, registration=state.registration.name
    )
    transactions.commit()
    return ToolResult(responses.describe_status(access, state), verdict, receipt=state.audit_row.name)


def _check_open(access: AccessContext, state: RegistrationState) -> None:
    if not state.status.is_open:
        description = responses.describe_status(access, state)
        raise refusal_codes.NOT_PENDING(
            description["say"], status=description["status"], successor=description.get("successor")
        )
