"""Defines the audit log's row format, and verifies its hash chain.

A row is signed when it is written, which needs no lock. Seconds later it is sealed: it gets a position, and
a signature over that position, its own signature and the previous seal. Each row also signs its anchor, the
newest seal at the time, so that removing old seals to have them recreated is detected.
"""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import orjson

from erp_wall.core.signing import InvalidSignatureError, Keyring

SIGNED_COLUMNS = (
    "name",
    "creation",
    "event",
    "verdict",
    "code",
    "agent",
    "principal",
    "channel",
    "person",
    "executor",
    "registration",
    "status",
    "outcome_of",
    "arguments",
    "detail",
    "anchor",
)
COLUMNS = (*SIGNED_COLUMNS, "signature", "position", "sealed_at", "seal")
SIGNED_COLUMN_COUNT = len(SIGNED_COLUMNS)
MAX_TRACKED_ANCHORS = 50_000
MAX_REPORTED_VIOLATIONS = 100

# Values in the order of COLUMNS: text, null, and an integer position that is 0 until sealed.
Row = Sequence[Any]


class Checkpoint(NamedTuple):
    position: int = 0
    seal: str = ""

    def __str__(self) -> str:
        return f"{self.position}:{self.seal}"

    @classmethod
    def parse(cls, text: str) -> Checkpoint:
        position, seal = text.strip().split(":")
        return cls(int(position), seal)


START = Checkpoint()


class Violation(NamedTuple):
    kind: str
    row: str
    message: str
    # True if the violation is relative to the given checkpoint, as it is after a backup is restored.
    involves_checkpoint: bool = False


@dataclass
class VerificationReport:
    sealed_count: int = 0
    unsealed_count: int = 0
    head: Checkpoint = START
    violation_count: int = 0
    violations: list[Violation] = field(default_factory=list)

    def add_violations(self, violations: Iterable[Violation]) -> None:
        for violation in violations:
            self.violation_count += 1
            if len(self.violations) < MAX_REPORTED_VIOLATIONS:
                self.violations.append(violation)


def sign_row(keyring: Keyring, row: Row) -> str:
    return keyring.sign("row", orjson.dumps(row[:SIGNED_COLUMN_COUNT]))


def verify_row(keyring: Keyring, row: Row) -> None:
    keyring.verify("row", orjson.dumps(row[:SIGNED_COLUMN_COUNT]), row[SIGNED_COLUMN_COUNT])


def create_next_seal(keyring: Keyring, head: Checkpoint, signature: str, sealed_at: str) -> Checkpoint:
    position = head.position + 1
    return Checkpoint(
        position, keyring.sign("seal", orjson.dumps((head.seal, position, signature, sealed_at)))
    )


def verify_chain(
    keyring: Keyring, rows: Iterable[Row], checkpoint: Checkpoint = START, start: Checkpoint = START
) -> VerificationReport:
    """Verify `rows`, ordered by position, against `checkpoint`. `start` is the seal before the first row."""
    report = VerificationReport(head=start)
    anchors = _AnchorWindow(start)
    for row in rows:
        name, (anchor, signature, position, sealed_at, seal) = row[0], row[SIGNED_COLUMN_COUNT - 1 :]
        try:
            verify_row(keyring, row)
        except InvalidSignatureError as error:
            report.add_violations([Violation("edited", name, f"The row was edited or inserted: {error}.")])
        if not position:
            report.unsealed_count += 1
            continue
        anchors.track_batch(sealed_at, report.head)
        try:
            keyring.verify("seal", orjson.dumps((report.head.seal, position, signature, sealed_at)), seal)
        except InvalidSignatureError:
            report.add_violations([_classify_broken_link(name, position, report.head.position)])
        if anchor not in anchors.positions:
            report.add_violations(anchors.check_unknown_anchor(name, anchor))
        report.sealed_count += 1
        report.head = Checkpoint(position, seal)
        if position == checkpoint.position and report.head != checkpoint:
            message = f"Position {position} differs from the checkpoint."
            report.add_violations([Violation("rewritten", name, message, involves_checkpoint=True)])
    if report.head.position < checkpoint.position:
        message = (
            f"The audit log ends at position {report.head.position}, the checkpoint at {checkpoint.position}."
        )
        report.add_violations([Violation("cut", "", message, involves_checkpoint=True)])
    return report


def _classify_broken_link(name: str, position: int, previous_position: int) -> Violation:
    if position > previous_position + 1:
        return Violation("removed", name, f"Positions {previous_position + 1} to {position - 1} are missing.")
    if position <= previous_position:
        return Violation("inserted", name, f"Position {position} is taken twice.")
    return Violation(
        "reordered", name, f"The row at position {position} was not sealed after the one before it."
    )


class _AnchorWindow:
    """The last seal of each recent batch. Only these can be the anchor of a later row."""

    def __init__(self, start: Checkpoint) -> None:
        self.positions = OrderedDict({str(start): start.position})
        self.batch_sealed_at = None

    def track_batch(self, sealed_at: Any, head: Checkpoint) -> None:
        if sealed_at != self.batch_sealed_at:
            self.batch_sealed_at = sealed_at
            self.positions[str(head)] = head.position
            if len(self.positions) > MAX_TRACKED_ANCHORS:
                self.positions.popitem(last=False)

    def check_unknown_anchor(self, name: str, anchor: str | None) -> Iterator[Violation]:
        position = (anchor or "").partition(":")[0]
        if position.isdecimal() and int(position) >= next(iter(self.positions.values())):
            yield Violation(
                "rewritten", name, f"The rows up to position {position} are not as this row saw them."
            )
