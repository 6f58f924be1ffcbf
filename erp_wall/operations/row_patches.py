"""Applies a step's values to a document and its child rows."""

from datetime import date
from typing import Any

from erp_wall.cards import structure
from erp_wall.core import refusal_codes
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Json
from erp_wall.operations import clearing, form_defaults
from erp_wall.operations.context import OperationContext
from erp_wall.operations.step_values import REMOVE, get_row_values


def apply_values(context: OperationContext, document: Any, values: Json, previous_values: Json) -> None:
    """Set `values` on `document`, whose header before the step is `previous_values`.

    A row patch with `name` or `idx` updates that row, or deletes it with `remove`. One with neither adds a
    row. Other rows are unchanged, and an empty list deletes every row of its table.
    """
    tables = {name: rows for name, rows in values.items() if _is_table(document, name)}
    header_values = {name: value for name, value in values.items() if name not in tables}
    convert_dates_to_text(document)
    cleared_values = clearing.get_cleared_values(document, values)
    context.assign_values(document, header_values)
    document.update(cleared_values)
    form_defaults.copy_header_to_rows(document, previous_values)
    for table, patches in tables.items():
        if not patches:
            document.set(table, [])
        # Look up every row first, so that `idx` is the row's number before any removal.
        for patch, row in [(patch, find_row(document, table, patch)) for patch in patches]:
            if row and patch.get(REMOVE):
                document.remove(row)
            else:
                update_row(context, row or document.append(table, {}), patch)
        renumber_rows(document, table)
        context.include_in_preview(table)
    context.check_links()


def update_row(context: OperationContext, row: Any, patch: Json) -> None:
    values = get_row_values(patch)
    cleared_values = clearing.get_cleared_values(row, values)
    form_defaults.prepare_row_change(row, values)
    context.assign_values(row, values)
    row.update(cleared_values)


def find_row(document: Any, table: str, patch: Json) -> Any:
    """Return the row of `table` that `patch` selects by `name` or `idx`, or None if `patch` adds a row."""
    selector = next((selector for selector in ("name", "idx") if selector in patch), None)
    if not selector:
        if patch.get(REMOVE):
            raise refusal_codes.BAD_VALUE(f"To remove a row of {table}, give its `name`.")
        return None
    for row in document.get(table):
        if row.get(selector) == patch[selector]:
            return row
    message = f"{table} has no row with {selector} {quote_value(patch[selector])}."
    raise refusal_codes.NOT_FOUND(
        message, next="get_document gives each row's `name`. Leave it out to add a row."
    )


def renumber_rows(document: Any, table: str) -> None:
    for number, row in enumerate(document.get(table), 1):
        row.idx = number


def convert_dates_to_text(document: Any) -> None:
    """Convert the dates of `document` and its rows to strings, as the form sends them.

    ERPNext compares dates between rows, and fails on mixed types.
    """
    for record in (document, *document.get_all_children()):
        for name, value in list(vars(record).items()):
            if isinstance(value, date) and record.meta.has_field(name):
                setattr(record, name, str(value))


def _is_table(document: Any, fieldname: str) -> bool:
    field = document.meta.get_field(fieldname)
    return bool(field and structure.is_table(field))
