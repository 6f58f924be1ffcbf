"""Defines the schema of document chains and method keys in data files."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from erp_wall.core.data_files import DataEntry


class Chain(DataEntry):
    """An entry named `<source doctype> > <new doctype>`, with either `mapper` or `maker`."""

    # The path of a function that takes the source document's name, as ERPNext's mappers do.
    mapper: str | None = None
    # The registered name or path of a function that takes the source document and the step's values.
    maker: str | None = None
    # Quantities are stored negative, and may be given either way.
    returns: bool = False
    # The source may have no items, and then the step's items are added rather than chosen.
    adds_items: bool = False
    # The source must be a draft, not submitted.
    from_draft: bool = False
    defaults: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _validate_function(self) -> Self:
        if bool(self.mapper) == bool(self.maker):
            raise ValueError("exactly one of `mapper` and `maker` is required")
        return self


class Argument(DataEntry):
    type: Literal["Data", "Text", "Int", "Float", "Check", "Date", "Select", "Link", "Rows"]
    required: bool = False
    # For a Link, its doctype. For Rows, the document's table that they patch.
    of: str | None = None
    # For a Select: by option that an agent sends, the value that is passed to the function.
    options: dict[str, str] = Field(default_factory=dict)
    # For Rows: the fields that may be given.
    fields: tuple[str, ...] = ()


class MethodKey(DataEntry):
    description: str
    doctypes: tuple[str, ...]
    # The permission that the principal needs on the document.
    right: Literal["write", "submit", "cancel"]
    # A document method, or the dotted name of a function that takes the document's name first.
    function: str
    # Pass the document to `function` instead of its name.
    takes_document: bool = False
    args: dict[str, Argument] = Field(default_factory=dict)


def format_chain_name(source: str, target: str) -> str:
    return f"{source} > {target}"
