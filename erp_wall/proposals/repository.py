"""Stores registrations, and reads their status from the audit log. The status column is a copy for queries."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import frappe
from frappe import _
from frappe.utils import convert_utc_to_system_timezone, now

from erp_wall.audit_log.rows import AuditContext, iter_verified_rows
from erp_wall.core import refusal_codes
from erp_wall.core.request_limits import quote_value
from erp_wall.core.signing import InvalidSignatureError
from erp_wall.core.statuses import CREDENTIAL_TTL_SECONDS, Status
from erp_wall.core.verdicts import Json, Refusal, Verdict
from erp_wall.framework import transactions
from erp_wall.framework.signing_keys import get_keyring
from erp_wall.proposals import notifications
from erp_wall.proposals.domain import registrations
from erp_wall.proposals.domain.registrations import Registration

LOCK_TIMEOUT_SECONDS = 100
# Copies of signed values, for list views and queries.
COPIED_COLUMNS = ("name", "title", "agent", "principal", "channel", "request_digest", "idempotency_key")
STATUS_QUERY = "SELECT status FROM `tabWrite Registration` WHERE name = %s"


@dataclass(frozen=True)
class RegistrationState:
    registration: Registration
    status: Status
    # The audit row that set `status`.
    audit_row: Any

    @property
    def expires_at(self) -> float:
        return float(self.audit_row.detail.get("expires_at", 0))


def generate_name() -> str:
    return f"WR-{secrets.token_hex(6).upper()}"


def insert_registration(audit: AuditContext, registration: Registration) -> RegistrationState:
    """Sign and insert `registration` with its first audit row, in the current transaction."""
    content, signature = registration.sign_content(get_keyring())
    values = {column: getattr(registration, column) for column in COPIED_COLUMNS} | {
        "channel": registration.channel.value,
        "content": content,
        "signature": signature,
        "status": Status.PENDING.value,
        "expires_at": _format_timestamp(registration.expires_at),
        "creation": (timestamp := now()),
        "modified": timestamp,
        "owner": "Administrator",
    }
    frappe.db.sql(
        f"INSERT INTO `tabWrite Registration` ({', '.join(values)}) VALUES ({', '.join(['%s'] * len(values))})",
        list(values.values()),
    )
    detail = {
        "signature": signature,
        "asked_at": round(time.time(), 3),
        "expires_at": registration.expires_at,
    }
    state = _record_status(audit, registration, Status.PENDING, Verdict.CONFIRM_REQUIRED, detail)
    notifications.schedule_notifications(registration, Status.PENDING, state.audit_row.detail, audit.person)
    return state


def renew_prompt(audit: AuditContext, state: RegistrationState) -> RegistrationState:
    """Record in the current transaction that the person is prompted again about the Pending `state`.

    `asked_at` is reset only if the previous prompt has expired. No notification is sent.
    """
    asked_at, timestamp = state.audit_row.detail["asked_at"], round(time.time(), 3)
    if timestamp - asked_at >= CREDENTIAL_TTL_SECONDS:
        asked_at = timestamp
    detail = {"asked_at": asked_at, "expires_at": state.registration.expires_at}
    renewed = _record_status(audit, state.registration, Status.PENDING, Verdict.CONFIRM_REQUIRED, detail)
    _update_status_column(state.registration.name, Status.PENDING, renewed.audit_row.detail["shown_expiry"])
    return renewed


def set_status(
    audit: AuditContext,
    registration: Registration,
    status: Status,
    verdict: Verdict,
    detail: Json,
    **audit_columns: Any,
) -> RegistrationState:
    """Change the status of the stored `registration` in the current transaction, and schedule notifications.

    If `status` is open, `detail` must contain `expires_at`.
    """
    state = _record_status(audit, registration, status, verdict, detail, **audit_columns)
    _update_status_column(registration.name, status, state.audit_row.detail.get("shown_expiry"))
    notifications.schedule_notifications(registration, status, state.audit_row.detail, audit.person)
    return state


def resolve_name(raw_name: str, **filters: str) -> str:
    """Return the normalized `raw_name`. Raise NOT_FOUND unless a registration has it and matches `filters`."""
    name = raw_name.strip().upper()[:140]
    if not frappe.db.exists("Write Registration", {"name": name, **filters}):
        raise refusal_codes.NOT_FOUND(
            _("There is no registration {0}.").format(quote_value(raw_name)),
            next="Use the name that propose_write gave.",
        )
    return name


@contextmanager
def lock_registration(name: str) -> Iterator[RegistrationState]:
    """Lock the registration `name` and yield its verified state.

    An expiry, a detected tampering or a repair of the status column is committed first.
    """
    with transactions.hold_named_lock(f"registration:{name}", LOCK_TIMEOUT_SECONDS):
        try:
            state = load_state(name)
        except Refusal as refusal:
            if refusal.code is refusal_codes.TAMPERED:
                _mark_tampered(name, refusal)
            raise
        if state.status.is_open and state.expires_at < time.time():
            state = set_status(
                create_audit_context(state.registration, "expire"),
                state.registration,
                Status.EXPIRED,
                Verdict.REJECTED,
                {},
                code="expired",
            )
            transactions.commit()
        elif frappe.db.sql(STATUS_QUERY, name)[0][0] != state.status:
            _update_status_column(name, state.status, None)
            transactions.commit()
        yield state


def get_current_state(name: str) -> RegistrationState:
    """Return the state of `name` without waiting: during an apply, that is the state before it."""
    try:
        with transactions.limit_lock_waits(0), lock_registration(name) as state:
            return state
    except Refusal as refusal:
        if refusal.code is not refusal_codes.BUSY:
            raise
    return load_state(name)


def load_state(name: str) -> RegistrationState:
    """Return the state of `name` from its signed content and audit rows. Raise TAMPERED if verification fails."""
    record = frappe.db.sql("SELECT * FROM `tabWrite Registration` WHERE name = %s", name, as_dict=True)[0]
    rows = list(iter_verified_rows("registration = %s AND status IS NOT NULL", name))
    try:
        registration = registrations.verify_registration(get_keyring(), record.content, record.signature)
        if not any(row.detail.get("signature") == record.signature for row in rows):
            raise InvalidSignatureError("the audit log has no row for it")
        # A final status takes precedence, even if the clocks of the servers that wrote the rows differ.
        row = max(rows, key=lambda row: (bool(row.outcome_of), row.status == Status.HELD, row.name))
        state = RegistrationState(registration, Status(row.status), row)
        if state.status.is_open:
            _verify_copied_columns(record, state)
    except InvalidSignatureError as cause:
        raise refusal_codes.TAMPERED(_("{0} can't be trusted: {1}.").format(name, cause)) from None
    return state


def get_last_prompt_time(name: str) -> float:
    """Return the time of the latest prompt for `name`. The minimum reply delay and the credential's TTL start then."""
    return max(
        float(row.detail["asked_at"])
        for row in iter_verified_rows("registration = %s AND status = 'Pending'", name)
    )


def create_audit_context(registration: Registration, event: str, person: str | None = None) -> AuditContext:
    return AuditContext(
        event, "", registration.agent, registration.principal, registration.channel.value, person
    )


def _record_status(
    audit: AuditContext,
    registration: Registration,
    status: Status,
    verdict: Verdict,
    detail: Json,
    **audit_columns: Any,
) -> RegistrationState:
    """Append the audit row that gives `registration` its `status`."""
    if status.is_open:
        detail = detail | {"shown_expiry": _format_timestamp(detail["expires_at"])}
    receipt = audit.record_verdict(
        verdict, detail, registration=registration.name, status=status, **audit_columns
    )
    audit_row = frappe._dict(name=receipt, detail=detail, person=audit.person, **audit_columns)
    return RegistrationState(registration, status, audit_row)


def _verify_copied_columns(record: Any, state: RegistrationState) -> None:
    for column in COPIED_COLUMNS:
        if record[column] != getattr(state.registration, column):
            raise InvalidSignatureError(f"its {column} is not the one that was signed")
    if str(record.expires_at) != state.audit_row.detail["shown_expiry"]:
        raise InvalidSignatureError("its expiry is not the one that was signed")


def _mark_tampered(name: str, refusal: Refusal) -> None:
    if not frappe.db.exists("Audit Row", {"outcome_of": name}):
        detail = {"message": refusal.message}
        AuditContext("check").record_verdict(
            Verdict.REJECTED, detail, code=refusal.code.name, registration=name, status=Status.FAILED
        )
        _update_status_column(name, Status.FAILED, None)
        transactions.commit()


def _format_timestamp(timestamp: float) -> str:
    return f"{convert_utc_to_system_timezone(datetime.fromtimestamp(timestamp, UTC)):%Y-%m-%d %H:%M:%S}"


def _update_status_column(name: str, status: Status, shown_expiry: str | None) -> None:
    frappe.db.sql(
        """UPDATE `tabWrite Registration`
        SET status = %s, modified = %s, expires_at = COALESCE(%s, expires_at) WHERE name = %s""",
        (status.value, now(), shown_expiry, name),
    )
