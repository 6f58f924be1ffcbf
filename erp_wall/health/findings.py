"""Defines the result type of a health check."""

from typing import Literal, NamedTuple


class HealthFinding(NamedTuple):
    # Only `failed` means that a guarantee is violated.
    outcome: Literal["ok", "warning", "failed"]
    message: str
