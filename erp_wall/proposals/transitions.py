"""Records the outcome of a registration: its new status and the audit row's detail. Each function commits."""

import time

from frappe import _

from erp_wall.access.agents import Agent
from erp_wall.audit_log.rows import AuditContext
from erp_wall.changeset.domain.effects import Effects
from erp_wall.changeset.domain.review import Finding
from erp_wall.core import refusal_codes, statuses
from erp_wall.core.statuses import Status
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Json, Refusal, Verdict
from erp_wall.framework import transactions
from erp_wall.proposals import holds, registration_builder, repository
from erp_wall.proposals.domain.registrations import Registration
from erp_wall.proposals.dry_run import DryRunResult
from erp_wall.proposals.repository import RegistrationState


def mark_landed(
    audit: AuditContext, state: RegistrationState, actual: Effects, executor: str
) -> RegistrationState:
    """Set the status to Landed, and commit it together with the write whose effects are `actual`."""
    registration = state.registration
    detail = _build_audit_detail(registration.effects, actual) | holds.get_sign_off_detail(audit, state)
    new_state = repository.set_status(
        audit, registration, Status.LANDED, Verdict.LANDED, detail, executor=executor
    )
    transactions.commit()
    return new_state


def mark_held(audit: AuditContext, registration: Registration, findings: list[Finding]) -> RegistrationState:
    """Set the status to Held, and record `findings` as the holds that an approver must sign off."""
    detail = {
        "expires_at": round(time.time(), 3) + statuses.HELD_TTL_SECONDS,
        "holds": [finding.model_dump(exclude_defaults=True) for finding in findings],
    }
    new_state = repository.set_status(audit, registration, Status.HELD, Verdict.HELD, detail)
    transactions.commit()
    return new_state


def mark_stale(
    audit: AuditContext, agent: Agent, registration: Registration, steps: list[Step], actual: DryRunResult
) -> Refusal:
    """Set the status to Stale, register a successor with the `actual` effects, and return the refusal to raise."""
    inherited_fields = registration.model_dump(
        include={"request_digest", "idempotency_key", "undoes", "repeats"}
    )
    # An apply defers jobs and webhooks until its commit, so they may be missing from `actual`.
    actual.effects.follows += [
        side_effect
        for side_effect in registration.effects.follows
        if side_effect.kind in ("job", "webhook") and side_effect not in actual.effects.follows
    ]
    successor = registration_builder.build_registration(
        agent, steps, actual.effects, actual.pinned_values, replaces=registration.name, **inherited_fields
    )
    repository.insert_registration(repository.create_audit_context(successor, "repropose"), successor)
    refusal = refusal_codes.STALE(
        _("Something changed after the preview, so nothing was written."), successor=successor.name
    )
    _record_refusal(audit, registration, Status.STALE, refusal)
    return refusal


def mark_failed(audit: AuditContext, registration: Registration, refusal: Refusal, executor: str) -> None:
    """Set the status to Failed, and add the receipt and the status to `refusal`."""
    _record_refusal(audit, registration, Status.FAILED, refusal, executor)


def mark_closed(
    audit: AuditContext, registration: Registration, status: Status, detail: Json
) -> RegistrationState:
    """Set the status to `status`, which is Vetoed or Withdrawn."""
    new_state = repository.set_status(
        audit, registration, status, Verdict.REJECTED, detail, code=status.lower()
    )
    transactions.commit()
    return new_state


def _record_refusal(
    audit: AuditContext,
    registration: Registration,
    status: Status,
    refusal: Refusal,
    executor: str | None = None,
) -> None:
    detail = {"message": refusal.message, **refusal.details}
    new_state = repository.set_status(
        audit, registration, status, Verdict.REJECTED, detail, code=refusal.code.name, executor=executor
    )
    transactions.commit()
    refusal.receipt = new_state.audit_row.name
    refusal.details["status"] = status.value


def _build_audit_detail(previewed: Effects, actual: Effects) -> Json:
    documents = [
        {"doctype": change.doctype, "name": change.name, "action": change.action}
        | ({"step": change.step} if change.step else {})
        for change in actual.documents
    ]
    # Undo needs the stored names of rows that were added to existing documents.
    added_row_names = {
        row.name
        for change in previewed.documents
        if change.step and change.action != "created"
        for table in change.tables.values()
        for row in table.rows
        if row.action == "created"
    }
    name_pairs = zip(
        sorted(previewed.new_names, key=_get_doctype),
        sorted(actual.new_names, key=_get_doctype),
        strict=False,
    )
    added_rows = {
        previewed_name: stored_name
        for (_, previewed_name), (_, stored_name) in name_pairs
        if previewed_name in added_row_names
    }
    return {"documents": documents} | ({"added_rows": added_rows} if added_rows else {})


def _get_doctype(entry: tuple[str, str]) -> str:
    return entry[0]
