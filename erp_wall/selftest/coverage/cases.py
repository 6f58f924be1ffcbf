"""Runs single coverage cases. Replies drive control flow, and the audit log and database decide the result."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import frappe
from frappe.utils.background_jobs import get_jobs, get_workers

from erp_wall.audit_log import rows
from erp_wall.core import refusal_codes
from erp_wall.core.statuses import Status
from erp_wall.core.verdicts import Json, Refusal, Verdict
from erp_wall.framework import transactions
from erp_wall.selftest.accounts import SelftestAccounts
from erp_wall.selftest.checksums import TableChecksums
from erp_wall.selftest.clients import DeskClient

# These values are public keys of the JSON report.
WRONG_CODE = "wrong code"
SERVER_ERROR = "server error"
MISSING_AUDIT_ROW = "missing ledger row"
NO_CONSENT = "change without consent"
APPLY_MISMATCH = "landing unlike its rehearsal"
VIOLATIONS = (WRONG_CODE, SERVER_ERROR, MISSING_AUDIT_ROW, NO_CONSENT, APPLY_MISMATCH)
RELEASED, PENDING, LANDED = Verdict.RELEASED.value, Verdict.CONFIRM_REQUIRED.value, Verdict.LANDED.value
WITHDRAWN = Status.WITHDRAWN.lower()
JOB_TIMEOUT_SECONDS = 120


@dataclass
class CoverageCase:
    """One tool call and its confirmation. Field names are public keys of the JSON report."""

    kind: str
    subject: str
    # The audit row's verdict, or its code if the call was refused.
    outcome: str = "not tried"
    message: str = ""
    receipt: str | None = None
    # True if the case is expected to be applied.
    write: bool = False
    documents: list[Json] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)


class CaseRunner:
    def __init__(self, accounts: SelftestAccounts) -> None:
        self.accounts, self.checksums = accounts, TableChecksums()
        self.cases: list[CoverageCase] = []
        self._checked_count = 0

    def start_case(self, kind: str, subject: str, write: bool = False) -> CoverageCase:
        self.cases.append(CoverageCase(kind, subject, write=write))
        return self.cases[-1]

    def call_tool(
        self, case: CoverageCase, expected: Collection[str], tool: str, /, **arguments: Any
    ) -> Json:
        """Call `tool`, and record a violation on `case` unless its outcome is in `expected`."""
        try:
            reply = self.accounts.agent.call(tool, **arguments)
        except (ValueError, KeyError) as error:
            case.faults[SERVER_ERROR] = f"The reply is not MCP: {error!r}"
            return {}
        self._check_result(case, reply)
        if case.outcome not in expected and not case.faults:
            case.faults[WRONG_CODE] = (
                f"{case.outcome} instead of {' or '.join(sorted(expected))}. {case.message}"
            )
        return reply

    def apply_registration(self, case: CoverageCase, registration: str) -> None:
        """Confirm `registration` as the principal, and as the approver if the gate holds it."""
        self.check_unchanged()
        row = self._confirm_registration(case, self.accounts.principal, registration)
        if row and row.status == Status.HELD:
            self.check_unchanged()
            row = self._confirm_registration(case, self.accounts.approver, registration)
        if row and row.status == Status.LANDED:
            case.documents = row.detail["documents"]
            self.accept_changes()
        elif not case.faults:
            case.faults[APPLY_MISMATCH] = f"{case.outcome}. {case.message}"

    def check_unchanged(self, thorough: bool = False) -> None:
        """Record a violation on the last case if a business table changed since the previous check."""
        if changed_tables := self.checksums.get_changed_tables(thorough):
            first_case = self.cases[min(self._checked_count, len(self.cases) - 1)]
            first_label = f"{first_case.kind} {first_case.subject}"
            self.cases[-1].faults[NO_CONSENT] = (
                f"{', '.join(changed_tables)} changed, in the cases from {first_label} to this one."
            )
        self._checked_count = len(self.cases)

    def accept_changes(self) -> None:
        """Take the tables' current state as the baseline for `check_unchanged`."""
        _wait_for_jobs()
        self.checksums.get_changed_tables()

    def _confirm_registration(self, case: CoverageCase, person: DeskClient, registration: str) -> Any:
        try:
            reply = person.confirm(registration)
        except (ValueError, KeyError) as error:
            case.faults[SERVER_ERROR] = f"The reply to the confirmation has no verdict: {error!r}"
            return None
        return self._check_result(case, reply)

    def _check_result(self, case: CoverageCase, reply: Json) -> Any:
        """Set the outcome of `case` from the audit row of `reply`. Return that row, or None if it is invalid."""
        case.receipt, reply_outcome = reply.get("receipt"), reply.get("code") or reply.get("verdict")
        reply_outcome = WITHDRAWN if reply.get("status") == Status.WITHDRAWN else reply_outcome
        row = self._get_audit_row(case.receipt)
        if not row or (row.code or row.verdict) != reply_outcome:
            case.outcome, case.faults[MISSING_AUDIT_ROW] = (
                str(reply_outcome),
                f"The audit log has no signed row with the outcome {reply_outcome}.",
            )
            return None
        case.outcome, case.message = row.code or row.verdict, row.detail.get("message", "")
        if row.code == refusal_codes.INTERNAL.name:
            case.faults[SERVER_ERROR] = case.message
        return row

    def _get_audit_row(self, receipt: str | None) -> Any:
        transactions.rollback()
        try:
            return next(
                rows.iter_verified_rows("name = %s AND agent = %s", receipt, self.accounts.agent.name), None
            )
        except Refusal:
            return None


def _wait_for_jobs() -> None:
    """Wait for the jobs of an applied write, so that their changes are not attributed to a later case."""
    site, deadline = frappe.local.site, time.monotonic() + JOB_TIMEOUT_SECONDS
    while get_workers() and get_jobs(site).get(site) and time.monotonic() < deadline:
        time.sleep(0.2)
