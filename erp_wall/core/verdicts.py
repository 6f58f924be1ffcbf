"""Defines the outcome of a call: verdicts, refusals with their stable codes, and tool results."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar

Json = dict[str, Any]


class Verdict(StrEnum):
    RELEASED = "released"
    REJECTED = "rejected"
    CONFIRM_REQUIRED = "confirm_required"
    HELD = "held"
    LANDED = "landed"


@dataclass(frozen=True)
class RefusalCode:
    """A kind of refusal. Calling it with a message makes the exception to raise."""

    name: str
    meaning: str
    next: str
    registry: ClassVar[dict[str, RefusalCode]] = {}

    def __post_init__(self) -> None:
        if self.registry.setdefault(self.name, self) != self:
            raise ValueError(f"Two refusal codes are named {self.name}")

    def __call__(self, message: str, *, next: str = "", **details: Any) -> Refusal:
        return Refusal(
            self, message, next or self.next, {key: value for key, value in details.items() if value}
        )


class Refusal(Exception):
    def __init__(self, code: RefusalCode, message: str, next: str, details: Json) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.next = next
        self.details = details
        # Set if the audit row was already written, together with a status change.
        self.receipt: str | None = None

    def add_location(self, location: str) -> Refusal:
        """Return a copy of this refusal with `location` as a prefix of its message."""
        return Refusal(self.code, f"{location}: {self.message}", self.next, self.details)

    def to_json(self) -> Json:
        return {"code": self.code.name, "message": self.message, "next": self.next, **self.details}


@dataclass
class ToolResult:
    body: Json
    verdict: Verdict = Verdict.RELEASED
    # Stored in the audit row, and not sent to the agent.
    detail: Json = field(default_factory=dict)
    # Set if the audit row was already written, together with a status change.
    receipt: str | None = None
    # Counted against the agent's budget.
    rows_read: int = 0
    # The registration that a trusted chat host should ask its user to confirm, using `say`.
    registration_to_confirm: str | None = None
    # Media type and bytes of an image that follows the text block.
    image: tuple[str, bytes] | None = None
