"""Defines the schema of reports in data files, and parses their filters.

ERPNext declares a report's filters and defaults in JavaScript, where the server can't read them.
"""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from erp_wall.core import refusal_codes
from erp_wall.core.data_files import DataEntry
from erp_wall.core.fuzzy_match import match_name, suggest_names
from erp_wall.core.request_limits import decode_json_string, quote_value

MAX_FILTER_VALUES = 100
DATE_DEFAULTS = ("today", "month_ago", "year_ago", "fiscal_year_start", "fiscal_year_end")


class ReportFilter(DataEntry):
    type: Literal["Link", "Date", "Select", "Check", "Int", "Data"]
    # For a Link, its doctype; or else `by`, the filter that names the doctype.
    of: str | None = None
    by: str | None = None
    options: tuple[str, ...] = ()
    # The report takes a list.
    many: bool = False
    required: bool = False
    # For a Date, one of DATE_DEFAULTS.
    default: str | int | None = None
    # The fieldname that it filters on the doctypes in `reads`, if that differs from the filter's name.
    field: str | None = None

    @model_validator(mode="after")
    def _validate_type(self) -> Self:
        if self.type == "Link" and bool(self.of) == bool(self.by):
            raise ValueError("a Link needs either `of` or `by`")
        if self.type == "Select" and not self.options:
            raise ValueError("a Select needs options")
        choices = DATE_DEFAULTS if self.type == "Date" else self.options
        if choices and self.default not in (None, *choices):
            raise ValueError(f"the default must be one of {', '.join(choices)}")
        return self

    def format_summary(self) -> str:
        kind = "|".join(self.options) or self.of or (self.by and f"a name of {self.by}") or self.type
        default = "" if self.default is None else f" (default {self.default})"
        return kind + " list" * self.many + (" (required)" if self.required else default)


class ReportDefinition(DataEntry):
    about: str
    aliases: tuple[str, ...] = ()
    # The doctypes whose data it shows. Each must be on the surface, and readable by the principal.
    reads: tuple[str, ...]
    # Columns that it fills from other doctypes. Each is left out unless its doctypes are offered too.
    borrows: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    # A filter named `company` gets the principal's company by default, and holds the surface's scope.
    filters: dict[str, ReportFilter] = Field(default_factory=dict)
    # Filter values that are always passed, and that an agent can't override.
    fixed: dict[str, str | int] = Field(default_factory=dict)
    # The filter that is sent as the fiscal year in which the `from_date` or `to_date` given falls.
    fiscal_year: str | None = None

    @model_validator(mode="after")
    def _validate_references(self) -> Self:
        if not self.reads:
            raise ValueError("`reads` must name a doctype")
        for index, report_filter in enumerate(self.filters.values()):
            if report_filter.by and report_filter.by not in list(self.filters)[:index]:
                raise ValueError(f"`by: {report_filter.by}` must name a filter above it")
        return self

    @property
    def date_filters(self) -> list[str]:
        """The names of the Date filters in declaration order: start, then end."""
        return [name for name, report_filter in self.filters.items() if report_filter.type == "Date"]


def parse_report_filters(
    raw_filters: Mapping[str, Any], declared_filters: Mapping[str, ReportFilter]
) -> dict[str, list[Any]]:
    """Return the values of `raw_filters` by their names in `declared_filters`, omitting empty filters."""
    filters: dict[str, list[Any]] = {}
    for raw_name, value in raw_filters.items():
        if not (name := match_name(raw_name, declared_filters)):
            raise refusal_codes.BAD_ARGUMENTS(
                f"The report has no filter {quote_value(raw_name)}.",
                near=suggest_names(raw_name, declared_filters),
            )
        if name in filters:
            raise refusal_codes.BAD_ARGUMENTS(f"The filter {name} is given twice.")
        decoded = decode_json_string(value) if declared_filters[name].many else value
        items = decoded if isinstance(decoded, list) else [decoded]
        filters[name] = [item for item in items if item is not None and str(item).strip()]
        if len(filters[name]) > (limit := MAX_FILTER_VALUES if declared_filters[name].many else 1):
            raise refusal_codes.BAD_ARGUMENTS(f"The filter {name} takes at most {limit}, and no operator.")
    return {name: values for name, values in filters.items() if values}
