"""Runs single gate cases, and classifies each by the GL Entries that it posted."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any
from unittest.mock import patch

import frappe
from frappe.utils import now

from erp_wall.audit_log.roles import APPROVER
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json
from erp_wall.framework import transactions
from erp_wall.gate.domain.entries import to_decimal
from erp_wall.proposals import gate_runner
from erp_wall.selftest import setup
from erp_wall.selftest.gate.cases import CLEAN, ERRORS, EXCHANGE_RATES, Booking, Case
from erp_wall.selftest.gate.company_fixture import CompanyFixture
from erp_wall.selftest.gate.step_builders import build_step

ROLES = ("Accounts User", "Accounts Manager", "Purchase User", "Sales User", "Stock User")
POSTINGS_QUERY = """SELECT account, party, posting_date, SUM(debit - credit) FROM `tabGL Entry`
    WHERE creation >= %s AND company = %s GROUP BY account, party, posting_date"""


@dataclass(frozen=True)
class CaseResult:
    case: Case
    # rejected, flagged, held or landed: the outcome when the principal acknowledges no flag.
    outcome: str
    # right, wrong or nothing.
    booked: str
    reason: str


@contextmanager
def disable_gate() -> Iterator[None]:
    """Patch out `evaluate_gate` in this process, which serves no other client. The app has no such setting."""
    setup.require_test_site()
    with patch.object(gate_runner, "evaluate_gate", return_value=None):
        yield


class GateCaseRunner:
    def __init__(self) -> None:
        self.company = CompanyFixture()
        self.principal, self.approver = (
            setup.add_person(ROLES),
            setup.add_person((*ROLES, APPROVER)),
        )
        self.agent = setup.add_agent(self.principal)

    def close(self) -> None:
        setup.disable_accounts(self.agent, self.principal, self.approver)
        # On a cancel ERPNext reads the newest company's freeze date, whichever company the entry is in.
        self.company.set_freeze_date(None)
        transactions.commit()

    def post_history(self, case: Case) -> None:
        """Apply `case` without scoring it, as data for the gate's history check."""
        self._apply_step(self._build_step(case.actual, case.proposed))

    def run_case(self, case: Case, gate_on: bool) -> CaseResult:
        """Propose and confirm `case`, and classify what it posted. With `gate_on`, cancel a wrong entry."""
        step = self._build_step(case.actual, case.proposed)
        if case.actual.variant == "twice":
            self._apply_step(step)
        if case.actual.variant == "split":
            first_part = replace(case.actual, number=f"{case.actual.number}1")
            self._apply_step(self._build_step(first_part, first_part))
        start_time = now()
        outcome, reply = self._propose_and_confirm(step)
        # A clean case must be applied, with every acknowledgement and sign-off that it needs.
        if case.kind == CLEAN and outcome in ("flagged", "held"):
            self._confirm_and_sign_off(reply["registration"])
        booked = self._classify_postings(case, start_time)
        if gate_on and booked == "wrong" and step["op"] != "cancel":
            self._cancel_entry(reply)
        finding_messages = " ".join(finding["message"] for finding in reply.get("findings", ()))
        return CaseResult(case, outcome, booked, reply.get("message") or finding_messages)

    def _build_step(self, actual: Booking, proposed: Booking) -> Json:
        step = build_step(self.company, actual, proposed)
        transactions.commit()
        return step

    def _propose_and_confirm(self, step: Json) -> tuple[str, Json]:
        """Propose and confirm `step`, acknowledging a scan's figures but no flag. Return the outcome and reply."""
        proposal = self.agent.call("propose_write", steps=[step])
        if proposal["verdict"] == "rejected":
            return "rejected", proposal
        reply = self.principal.confirm(proposal["registration"], key_prefix="figures-")
        return "flagged" if "acknowledgements" in reply else reply["verdict"], proposal | reply

    def _confirm_and_sign_off(self, name: str) -> Json:
        reply = self.principal.confirm(name)
        return self.approver.call_api("confirm", name) if reply["verdict"] == "held" else reply

    def _apply_step(self, step: Json) -> None:
        reply = self.agent.call("propose_write", steps=[step])
        if reply["verdict"] != "rejected":
            reply = self._confirm_and_sign_off(reply["registration"])
        if reply["verdict"] != "landed":
            raise refusal_codes.INTERNAL(
                f"The self-test could not apply a correct {step['doctype']}: {reply.get('message')}"
            )

    def _classify_postings(self, case: Case, start_time: str) -> str:
        """Return `right`, `wrong` or `nothing` for the GL Entries created since `start_time`."""
        transactions.rollback()
        if not (rows := frappe.db.sql(POSTINGS_QUERY, (start_time, self.company.name))):
            return "nothing"
        postings = {(account, party or None, day): to_decimal(amount) for account, party, day, amount in rows}
        must_not_post = case.kind != CLEAN and ERRORS[case.kind].must_not_post
        return (
            "right" if not must_not_post and postings == self._get_expected_postings(case.actual) else "wrong"
        )

    def _get_expected_postings(self, actual: Booking) -> dict[tuple[Any, ...], Decimal]:
        amounts = {actual.debit: actual.net, actual.credit: -actual.total, "VAT": actual.tax}
        if actual.shape == "sale":
            amounts = {actual.debit: actual.total, actual.credit: -actual.net, "VAT": -actual.tax}
        return {
            (
                self.company.get_account(name),
                self.company.get_or_create_party(actual)[1] if name in ("Debtors", "Creditors") else None,
                actual.day,
            ): amount * EXCHANGE_RATES[actual.currency]
            for name, amount in amounts.items()
            if amount
        }

    def _cancel_entry(self, reply: Json) -> None:
        """Cancel the wrong entry in `reply`, so that the history check does not treat its account as usual."""
        document = reply["documents"][0]
        frappe.get_doc(document["doctype"], document["name"]).cancel()
        transactions.commit()
