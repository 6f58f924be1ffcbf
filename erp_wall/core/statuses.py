"""Defines a registration's statuses, channels and time limits. Timestamps are Unix times in seconds."""

from enum import StrEnum

from erp_wall.core import refusal_codes

PENDING_TTL_SECONDS = 24 * 3600
HELD_TTL_SECONDS = 7 * 24 * 3600
CREDENTIAL_TTL_SECONDS = 600
MIN_REPLY_DELAY_SECONDS = 3


class Status(StrEnum):
    PENDING = "Pending"
    HELD = "Held"
    LANDED = "Landed"
    VETOED = "Vetoed"
    WITHDRAWN = "Withdrawn"
    EXPIRED = "Expired"
    STALE = "Stale"
    FAILED = "Failed"

    @property
    def is_open(self) -> bool:
        return self in (Status.PENDING, Status.HELD)


class Channel(StrEnum):
    DESK = "desk"
    HOST = "host"
    RELAYED = "relayed"


def check_reply_timing(prompted_at: float, now: float) -> None:
    """Refuse a reply at `now` that is too soon or too long after `prompted_at`.

    Neither refusal ends the registration: it can still be confirmed in Desk.
    """
    if now - prompted_at < MIN_REPLY_DELAY_SECONDS:
        raise refusal_codes.TOO_SOON(
            f"A confirmation counts only {MIN_REPLY_DELAY_SECONDS} seconds after the question."
        )
    if now - prompted_at > CREDENTIAL_TTL_SECONDS:
        raise refusal_codes.BAD_CREDENTIAL(
            f"The question was asked more than {CREDENTIAL_TTL_SECONDS // 60} minutes ago."
        )
