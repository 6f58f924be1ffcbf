"""Defines the preview: the effects of a write, reduced to what one viewer may read."""

from dataclasses import dataclass, field
from typing import Literal

from erp_wall.changeset.domain.effects import Action, Override, SideEffect
from erp_wall.core.verdicts import Json

WithheldPart = Literal["costs", "documents", "fields", "postings", "stock", "warnings"]


@dataclass(kw_only=True)
class RecordPreview:
    """The visible fields of a document or a child row."""

    values: Json
    # The previous value of each changed field.
    before: Json = field(default_factory=dict)


@dataclass(kw_only=True)
class RowPreview(RecordPreview):
    # Set only for a row that is added to or deleted from an existing document.
    action: Action | None = None


@dataclass(kw_only=True)
class DocumentPreview(RecordPreview):
    doctype: str
    action: Action
    # None if the apply assigns the name.
    name: str | None = None
    # The numbers of the steps that target the document. Empty for an indirect change.
    steps: list[int] = field(default_factory=list)
    # The label of `docstatus`, for a submittable doctype.
    state: str | None = None
    tables: dict[str, list[RowPreview]] = field(default_factory=dict)


@dataclass(kw_only=True)
class FilePreview:
    """The file of an `attach` step."""

    name: str
    # The name of the existing file that the step copies.
    copy_of: str | None
    text: str | None
    step: int


@dataclass(kw_only=True)
class Preview:
    documents: list[DocumentPreview]
    # The readable columns of each new GL Entry and Stock Ledger Entry.
    postings: list[Json]
    stock_moves: list[Json]
    overrides: list[Override]
    warnings: list[str]
    side_effects: list[SideEffect]
    skipped_hooks: list[str]
    # Registration format 1 only: the step at which the dry run was aborted.
    aborted_at_step: int | None
    withheld: set[WithheldPart]
    files: list[FilePreview] = field(default_factory=list)
    # The names of related registrations.
    repeats: str | None = None
    replaces: str | None = None
    undoes: str | None = None
    lacks_independent_evidence: bool = False

    def get_documents_by_step(self) -> dict[int, DocumentPreview]:
        return {number: document for document in self.documents for number in document.steps}
