"""Detects report columns and filters that could disclose a hidden field."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from functools import cache, cached_property
from typing import Any

import frappe

from erp_wall.access.context import AccessContext
from erp_wall.cards import registry
from erp_wall.cards.domain.report_schema import ReportDefinition
from erp_wall.cards.registry import Card
from erp_wall.cards.structure import TEXT_TYPES, Field, is_table
from erp_wall.core.mentions import WITHHELD
from erp_wall.core.value_parser import LINK_TYPES
from erp_wall.core.verdicts import Json
from erp_wall.framework.errors import strip_html
from erp_wall.reads import output
from erp_wall.reads.domain.value_matching import ValueMatcher

NUMERIC_TYPES = frozenset({"Currency", "Float", "Percent", "Int", "Duration", "Rating"})
TEMPORAL_TYPES = frozenset({"Date", "Datetime", "Time"})
# Reports rename numbers and dates and derive other values from them, such as an age from a date, so one
# hidden field hides every column of its type.
DERIVED_TYPES = dict.fromkeys(NUMERIC_TYPES, NUMERIC_TYPES) | dict.fromkeys(
    TEMPORAL_TYPES, TEMPORAL_TYPES | {"Int"}
)
# A column need not declare its type.
CELL_TYPES = (((float, Decimal), "Float"), (int, "Int"), ((date, time, timedelta), "Date"))


class HiddenFields:
    """The fields of a set of doctypes that the viewer may not see."""

    def __init__(
        self, access: AccessContext, source_doctypes: Iterable[str], linked_doctypes: Iterable[str] = ()
    ) -> None:
        self._access = access
        self._names: set[str] = set()
        self._types = {"Password"}
        self._has_checkbox = False
        self._link_targets: set[str] = set()
        # Hidden fields that are detected by their stored values.
        self._text_fields: list[Field] = []
        self._link_fields: list[Field] = []
        for doctype, is_source in (
            dict.fromkeys(linked_doctypes, False) | dict.fromkeys(source_doctypes, True)
        ).items():
            if card := registry.get_served_card(doctype):
                self._add_card(card, is_source)

    def matches_column(
        self, name: str, fieldtype: str | None, link: str | None = None, label: str = ""
    ) -> bool:
        if (
            fieldtype == "Link"
            and link
            and (link in self._link_targets or not self._access.is_on_surface(link))
        ):
            return True
        return fieldtype in self._types or not self._names.isdisjoint((name, frappe.scrub(label)))

    def matches_cells(self, fieldtype: str | None, cells: list[Any]) -> bool:
        """Return True if `cells` hold hidden values, regardless of the column's name."""
        is_name = fieldtype in LINK_TYPES
        if not is_name and fieldtype not in DERIVED_TYPES and self._has_hidden_type(fieldtype, cells):
            return True
        if not (texts := {cell for cell in cells if isinstance(cell, str)}):
            return False
        if self._stored_names and any(map(self._stored_names.matches_exactly, texts)):
            return True
        # A link column is exempt from substring matching: a record's name is visible wherever it is linked.
        if is_name or not self._stored_texts:
            return False
        return any(self._stored_texts.matches_substring(strip_html(text, max_length=None)) for text in texts)

    def _has_hidden_type(self, fieldtype: str | None, cells: list[Any]) -> bool:
        if fieldtype == "Check":
            return self._has_checkbox
        python_types = tuple(types for types, cell_type in CELL_TYPES if cell_type in self._types)
        return any(isinstance(cell, python_types) for cell in cells) or (
            self._has_checkbox and all(cell in (0, 1) for cell in cells)
        )

    @cached_property
    def _stored_names(self) -> ValueMatcher:
        return ValueMatcher(_iter_stored_values(self._link_fields))

    @cached_property
    def _stored_texts(self) -> ValueMatcher:
        return ValueMatcher(_iter_stored_values(self._text_fields))

    def _add_card(self, card: Card, is_source: bool) -> None:
        parent_fields = self._access.get_fields(card)
        for table in (None, *(field.fieldname for field in card.meta.get_table_fields() if is_source)):
            layout, is_table_visible = card.get_layout(table), not table or table in parent_fields
            if is_table_visible and not (layout.hidden or layout.restricted):
                continue
            visible = self._access.get_fields(card, table) if is_table_visible else {}
            restricted = layout.restricted if is_table_visible else layout.offered.values()
            hidden = layout.hidden + [
                field for field in restricted if field.parent and field.fieldname not in visible
            ]
            self._names.update(
                name
                for field in hidden
                for name in (field.fieldname, frappe.scrub(field.label or field.fieldname))
            )
            if is_source:
                self._add_source_fields(hidden, visible.values())
            else:
                self._text_fields += [field for field in hidden if field.fieldtype in TEXT_TYPES]

    def _add_source_fields(self, hidden: list[Field], visible: Iterable[Field]) -> None:
        if links := _get_link_targets(hidden):
            self._link_targets |= links - _get_link_targets(visible)
        for field in hidden:
            if field.fieldtype in DERIVED_TYPES:
                self._types |= DERIVED_TYPES[field.fieldtype]
            elif field.fieldtype == "Check":
                self._has_checkbox = True
            elif field.fieldtype in LINK_TYPES:
                self._link_fields.append(field)
            elif field.fieldtype != "Password" and not is_table(field):
                self._text_fields.append(field)


def get_releasable_columns(
    access: AccessContext, report: ReportDefinition, columns: list[Any], rows: list[Json]
) -> set[str]:
    """Return the names of the non-empty `columns` that disclose no hidden field in `rows`."""
    linked_doctypes = [column.options for column in columns if column.fieldtype == "Link" and column.options]
    joined_doctypes = [doctype for doctypes in report.borrows.values() for doctype in doctypes]
    hidden_fields = HiddenFields(access, report.reads, linked_doctypes + joined_doctypes)
    return {
        column.fieldname
        for column in columns
        if (cells := list(filter(output.is_set, (row.get(column.fieldname) for row in rows))))
        and all(map(access.can_read, report.borrows.get(column.fieldname, ())))
        and not hidden_fields.matches_column(
            column.fieldname, column.fieldtype, column.options, column.label or ""
        )
        and not hidden_fields.matches_cells(column.fieldtype, cells)
    }


def redact_off_surface_names(access: AccessContext, columns: list[Any], rows: list[Json]) -> None:
    """Redact the Dynamic Link values in `rows` whose doctype is off the surface.

    The rows themselves remain, so that totals still add up.
    """
    is_on_surface = cache(access.is_on_surface)
    for link in (column for column in columns if column.fieldtype == "Dynamic Link"):
        # If the report has a doctype column, a row without a doctype is a heading or a total.
        has_doctype_column = any(column.fieldname == link.options for column in columns) or any(
            link.options in row for row in rows
        )
        for row in rows:
            doctype = row.get(link.options)
            if row.get(link.fieldname) and not (is_on_surface(doctype) if doctype else has_doctype_column):
                row[link.fieldname] = WITHHELD


def _iter_stored_values(fields: list[Field]) -> Iterator[Any]:
    """Yield every non-empty value of `fields`, across all records."""
    fieldnames_by_doctype: dict[str, set[str]] = defaultdict(set)
    for field in fields:
        fieldnames_by_doctype[field.parent].add(field.fieldname)
    for doctype, fieldnames in fieldnames_by_doctype.items():
        if frappe.get_meta(doctype).issingle:
            rows = [[frappe.db.get_single_value(doctype, name) for name in fieldnames]]
        else:
            rows = frappe.qb.from_(doctype).select(*fieldnames).distinct().run()
        for row in rows:
            yield from (strip_html(str(value), max_length=None) for value in row if value)


def _get_link_targets(fields: Iterable[Field]) -> set[str]:
    return {field.options for field in fields if field.fieldtype == "Link"}
