"""Defines the gate's review of a write, which is signed with the write's effects."""

from decimal import Decimal
from enum import StrEnum
from typing import Any

from pydantic import BaseModel

from erp_wall.core.canonical import compute_digest
from erp_wall.core.verdicts import Json, RefusalCode

REJECTED = RefusalCode(
    "gate_rejected", "An accounting check failed.", "Fix what the message names, and propose again."
)
EVIDENCE_NEEDED = RefusalCode(
    "evidence_needed",
    "Journals, supplier bills and payments need evidence.",
    "Use op `make` from the order, receipt or invoice, or give the step `evidence`: "
    '[{"doctype": "Bank Transaction", "name": …}], or [{"file": …, "figures": {"party", "number", "date", "total"}}] '
    'for a scan. With nothing else, [{"basis": "how the amount was arrived at"}] waits for an approver.',
)
UNACKNOWLEDGED = RefusalCode(
    "unacknowledged",
    "A box that the person must tick is not ticked.",
    "Tick each box on the page, and confirm again.",
)
SEGREGATION_OF_DUTIES = RefusalCode(
    "segregation_of_duties", "This person may not sign off this write.", "Another approver must."
)


class Outcome(StrEnum):
    PASS = "pass"
    # The principal must acknowledge it.
    FLAG = "flag"
    # An approver must sign it off.
    HOLD = "hold"
    REJECT = "reject"

    def __call__(self, text: str, *, quotes: tuple[str, str] | None = None, **values: Any) -> Finding:
        formatted_values = {
            name: f"{value:,}" if isinstance(value, Decimal) else str(value) for name, value in values.items()
        }
        return Finding(outcome=self, text=text, values=formatted_values, quotes=quotes)


FLAG, HOLD, REJECT = Outcome.FLAG, Outcome.HOLD, Outcome.REJECT
# The value of `quotes` for a finding that discloses general ledger data or stock costs.
GENERAL_LEDGER = ("GL Entry", "")
# This flag needs no acknowledgement: that of the file's unchecked figures covers the same comparison. The
# template identifies it, because a signed Finding has no code.
IMAGE_ONLY = "The file is an image, so the agent's figures could not be compared with its text."


class Finding(BaseModel):
    outcome: Outcome
    # A template. It is separate from `values`, so that it can be translated and they can be sanitized.
    text: str
    values: dict[str, str] = {}
    # Doctype and name of what a viewer must be able to read, besides the entry itself.
    quotes: tuple[str, str] | None = None
    check: str = ""
    # The entry's document. An indirect change has no step.
    doctype: str = ""
    name: str = ""
    step: int | None = None

    @property
    def key(self) -> str:
        """Return an identifier that is equal in the dry run and the apply. It omits document names, which differ."""
        return f"{self.check}-{compute_digest([self.step, self.doctype, self.text, self.values.get('account')])[:12]}"


class EvidenceSummary(BaseModel):
    """One item of evidence, as displayed to the person."""

    step: int
    doctype: str
    # Empty for a document that the same write creates.
    name: str = ""
    file: str = ""
    sha256: str = ""
    independent: bool
    # The figures are the agent's reading of the file.
    unchecked: bool = False
    figures: list[tuple[str, str]] = []
    # Whether they were found in the file's text layer.
    in_text: bool = False


class TrialSubmitResult(BaseModel):
    """The entries that a draft would post if submitted."""

    postings: list[Json] = []
    stock: list[Json] = []
    # ERPNext's reason, if it would not submit the draft.
    refused: str = ""


class Review(BaseModel):
    findings: list[Finding] = []
    evidence: list[EvidenceSummary] = []
    # By step.
    trials: dict[str, TrialSubmitResult] = {}
    # How many vouchers were checked.
    entries: int = 0

    def get_findings(self, outcome: Outcome) -> list[Finding]:
        return [finding for finding in self.findings if finding.outcome is outcome]

    @property
    def acknowledgements(self) -> dict[str, Finding | EvidenceSummary]:
        """Return the flags and unchecked evidence that the principal must acknowledge, by key."""
        flags: dict[str, Finding | EvidenceSummary] = {
            finding.key: finding for finding in self.get_findings(FLAG) if finding.text != IMAGE_ONLY
        }
        return flags | {
            f"figures-{summary.sha256[:12]}": summary for summary in self.evidence if summary.unchecked
        }
