"""Defines the signed model of a write's effects, as recorded in a dry run or an apply."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from erp_wall.changeset.domain.review import Review
from erp_wall.core.verdicts import Json

# The values of `docstatus`.
DRAFT, SUBMITTED, CANCELLED = range(3)
Action = Literal["created", "changed", "submitted", "cancelled", "deleted", "kept"]


class RowChange(BaseModel):
    name: str
    action: Action
    # The row as it ends up, or as it was if deleted. Empty values and zeros are left out.
    values: Json
    # The earlier value of each field that changed.
    before: Json = {}


class DocumentChange(RowChange):
    doctype: str
    # The first step that names this document. None for an indirect change.
    step: int | None = None
    tables: dict[str, TableChange] = {}
    # `field` and `table.field` for every value that the steps gave.
    asked: list[str] = []
    # By the same paths, the stock costs that the steps gave. Displaying one discloses nothing new.
    stated: dict[str, list[Any]] = {}
    # True if all fields are compared, not only the changed ones: for a draft, or a Workflow transition.
    vouched: bool = False

    @property
    def rows(self) -> list[RowChange]:
        return [row for table in self.tables.values() for row in table.rows]

    @property
    def records(self) -> list[tuple[str, RowChange]]:
        """Return the document and each of its rows, with their doctypes."""
        return [
            (self.doctype, self),
            *((table.doctype, row) for table in self.tables.values() for row in table.rows),
        ]


class TableChange(BaseModel):
    doctype: str
    rows: list[RowChange] = []


class Override(BaseModel):
    """A value that ERPNext replaced or ignored."""

    step: int
    table: str | None
    row: int | None
    field: str
    asked: Any
    stored: Any


class SideEffect(BaseModel):
    """Something that happens outside the database, or after the commit."""

    kind: Literal["job", "mail", "webhook", "assignment", "automation", "request", "file", "program", "table"]
    what: str


class Effects(BaseModel):
    documents: list[DocumentChange] = []
    # New GL Entry and Stock Ledger Entry rows. Those that rest on stock cost have `estimate`.
    postings: list[Json] = []
    stock: list[Json] = []
    # Doctype and name of each step's document.
    targets: list[tuple[str, str]] = []
    # Doctype and name of every new document and child row, in order of creation.
    new_names: list[tuple[str, str]] = []
    # Those of the new names that a dry run numbered from a provisional counter, unlike the apply's.
    provisional_names: list[str] = []
    overridden: list[Override] = []
    warnings: list[str] = []
    follows: list[SideEffect] = []
    # Hooks of other apps that the dry run skipped because they perform external I/O.
    skipped_hooks: list[str] = []
    # Format 1 only: the step at which the dry run was aborted. Such a registration is never applied.
    stopped_at: int | None = None
    # The result of the accounting gate.
    review: Review = Field(default_factory=Review)

    @property
    def has_external_io(self) -> bool:
        """Return True if the dry run blocked a request, file write or subprocess that the apply will allow."""
        return bool(self.skipped_hooks) or any(
            side_effect.kind in ("request", "file", "program") for side_effect in self.follows
        )
