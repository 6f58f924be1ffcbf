"""Defines what an undo restores. It is signed with the registration, in each step's pinned values."""

from typing import Literal

from pydantic import BaseModel

from erp_wall.changeset.domain.effects import DocumentChange
from erp_wall.core.verdicts import Json

PIN_KEY = "reversal"


class RowPatch(BaseModel):
    name: str
    action: Literal["insert", "update", "delete"]
    values: Json = {}


class DocumentPatch(BaseModel):
    """The earlier value of every column that a write changed, read-only columns included."""

    values: Json = {}
    tables: dict[str, list[RowPatch]] = {}


class IndirectChanges(BaseModel):
    """Documents that a write created or changed although no step named them."""

    # The creation time of the audit row that recorded the write.
    applied_at: str
    # Doctype and stored name.
    created: list[tuple[str, str]] = []
    changed: list[DocumentChange] = []


class Reversal(BaseModel):
    # None if the step runs as an ordinary operation.
    patch: DocumentPatch | None = None
    # Set on the first and the last step, which check and revert them.
    indirect_changes: IndirectChanges | None = None
