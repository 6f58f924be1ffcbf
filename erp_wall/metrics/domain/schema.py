"""Defines the schema of a metric's data file."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from erp_wall.core.data_files import DataEntry

Identifier = Annotated[str, StringConstraints(pattern=r"^[a-z_][a-z0-9_]*$")]
# Names of built-in params, bound values and template variables.
RESERVED_NAMES = frozenset(
    {"company", "period", "as_of", "limit", "from_date", "to_date", "today", "days_elapsed", "precision"}
    | {"default_finance_book", "perpetual", "books", "may"}
)


class Param(DataEntry):
    type: Literal["choice", "link", "int", "number", "date", "text"]
    options: tuple[Identifier, ...] = ()
    doctype: str | None = None
    default: str | int | float | None = None
    required: bool = False
    about: str = ""
    # If True, User Permissions on `doctype` restrict this param's values instead of causing a refusal.
    applies_permissions: bool = False
    # The name of one of the metric's lists. A value that makes that list empty is refused, since a total of
    # zero would be misleading.
    narrows: Identifier | None = None

    @model_validator(mode="after")
    def _validate_type(self) -> Self:
        if (self.type == "link") != bool(self.doctype):
            raise ValueError(
                f"`doctype` is {self.doctype!r} for type {self.type}; only type link takes it, and requires it"
            )
        if (self.type == "choice") != bool(self.options):
            raise ValueError(
                f"`options` is {list(self.options)} for type {self.type}; only type choice takes it, and requires it"
            )
        return self

    @property
    def default_value(self) -> Any:
        return self.options[0] if self.options and self.default is None else self.default


class Column(DataEntry):
    kind: Literal["label", "text", "money", "count", "quantity", "rate", "percent", "most", "last"] = "label"
    # Computed from other columns, for each row and for the totals.
    formula: str | None = None


class Reference(DataEntry):
    """The expected figures of a metric: an ERPNext `report`, or `sql` where a document stores the figure."""

    report: str
    filters: dict[str, Any] = Field(default_factory=dict)
    sql: str | None = None
    params: dict[str, Any] = Field(default_factory=dict)
    # Maps one param to a query for its values. The comparison runs once per value.
    each: dict[str, str] = Field(default_factory=dict, max_length=1)
    # Maps a report field to a query for the values whose rows are included.
    only: dict[str, str] = Field(default_factory=dict)
    # Maps metric columns to report fields. Without a key, totals are compared.
    key: dict[str, str] = Field(default_factory=dict)
    # Maps metric columns to expressions on a report row.
    values: dict[str, str] = Field(min_length=1)
    # The side whose keys are compared, if one side has only a subset of the other's.
    keys_from: Literal["both", "metric", "report"] = "both"
    when: str = "true"


def _expand_column_shorthand(column: Any) -> Any:
    return {"kind": column} if isinstance(column, str) else column


class Metric(DataEntry):
    description: str
    aliases: tuple[str, ...] = ()
    grain: str
    time: Literal["period", "as_of"] = "period"
    default_period: str = "this_month"
    params: dict[Identifier, Param] = Field(default_factory=dict)
    columns: dict[Identifier, Annotated[Column, BeforeValidator(_expand_column_shorthand)]]
    lists: dict[Identifier, str] = Field(default_factory=dict)
    sql: str
    order: str = ""
    ledger: str = ""
    remainder: str = "Other differences"
    provisional: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # Read only to classify rows, so the principal needs no read permission on them.
    consults: tuple[str, ...] = ()
    equals: tuple[Reference, ...] = ()

    @model_validator(mode="after")
    def _validate_names(self) -> Self:
        if conflicts := (RESERVED_NAMES & {*self.params, *self.lists}) or (
            self.params.keys() & self.lists.keys()
        ):
            raise ValueError(f"the name {min(conflicts)} is already taken")
        return self

    def get_column(self, name: str) -> Column:
        return self.columns.get(name) or LABEL_COLUMN

    @property
    def links(self) -> dict[str, str]:
        return {name: param.doctype for name, param in self.params.items() if param.doctype}


LABEL_COLUMN = Column()
