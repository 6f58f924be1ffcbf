"""Defines the signed Registration model, which holds everything that a person's consent covers."""

from typing import Literal

import orjson
from pydantic import BaseModel, ValidationError

from erp_wall.changeset.domain.effects import Effects
from erp_wall.core.canonical import compute_digest, encode_canonical
from erp_wall.core.signing import InvalidSignatureError, Keyring
from erp_wall.core.statuses import Channel
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Json

SIGNING_PURPOSE = "registration"


class Registration(BaseModel):
    # Format 2 adds optional fields to format 1, so one model reads both.
    format: Literal[1, 2] = 2
    name: str
    title: str
    agent: str
    principal: str
    channel: Channel
    # Seconds since the epoch.
    created_at: float
    expires_at: float
    steps: list[Json]
    pins: list[Json]
    effects: Effects
    # Equal for two proposals with the same normalized steps.
    request_digest: str
    idempotency_key: str | None = None
    # Names of other registrations: the Stale predecessor, the one that this reverses, and a recent Landed one
    # with the same steps.
    replaces: str | None = None
    undoes: str | None = None
    repeats: str | None = None

    def get_steps(self) -> list[Step]:
        return [Step.model_validate(step) for step in self.steps]

    def sign_content(self, keyring: Keyring) -> tuple[str, str]:
        """Return the canonical JSON to store, and its signature by `keyring`."""
        content = encode_canonical(self.model_dump())
        return content, keyring.sign(SIGNING_PURPOSE, content.encode())


def verify_registration(
    keyring: Keyring, untrusted_content: str | None, signature: str | None
) -> Registration:
    """Parse `untrusted_content`. Raise InvalidSignatureError unless it is valid and matches `signature`."""
    try:
        stored = orjson.loads(untrusted_content or "")
        keyring.verify(SIGNING_PURPOSE, encode_canonical(stored).encode(), signature)
        return Registration.model_validate(stored)
    except ValueError, TypeError, ValidationError, RecursionError:
        raise InvalidSignatureError("its content can't be read") from None


def derive_credentials(keyring: Keyring, registration: Registration, asked_at: float) -> list[str]:
    """Return one credential for each key of `keyring`, for the relayed prompt at `asked_at`.

    The first is issued. Any is accepted, since the key may have been rotated. They are derived, so no
    secret is stored.
    """
    signatures = keyring.sign_with_all_keys(
        "credential", encode_canonical([registration.name, asked_at]).encode()
    )
    return ["wallonce_" + compute_digest(signature)[:32] for signature in signatures]
