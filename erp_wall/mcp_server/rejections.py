"""Converts an exception to a refusal, and records it in the audit log."""

from erp_wall.access import budgets
from erp_wall.access.agents import Agent
from erp_wall.access.redaction import QUOTING_CODES, redact_names
from erp_wall.audit_log.rows import AuditContext
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json, Refusal, Verdict
from erp_wall.framework.errors import convert_to_refusal


def record_rejection(
    audit: AuditContext, error: Exception, agent: Agent | None, registration: str | None = None
) -> Json:
    """Record `error` as a refusal in `audit`, and return the response body.

    If the audit row can't be written, the body has the code `ledger_unavailable`.
    """
    refusal = convert_to_refusal(error)
    needs_redaction = bool(agent) and refusal.code.name in QUOTING_CODES
    # The generic message is kept if redaction fails.
    message = refusal.code.meaning if needs_redaction else refusal.message
    try:
        audit.record_refusal(refusal, registration)
        if agent:
            budgets.record_refusal(agent, refusal)
            if needs_redaction:
                message = redact_names(agent.access, refusal.message)
    except Exception as audit_error:  # noqa: BLE001 - the caller must still get a response
        cause = convert_to_refusal(audit_error).message
        if not refusal.receipt:
            return build_rejection_body(
                refusal_codes.LEDGER_UNAVAILABLE(f"The audit log could not be written. {cause}")
            )
    return build_rejection_body(refusal) | {"message": message}


def build_rejection_body(refusal: Refusal) -> Json:
    return {"verdict": Verdict.REJECTED.value, **refusal.to_json(), "receipt": refusal.receipt}
