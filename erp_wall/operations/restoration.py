"""Saves a document with its earlier values, and refuses unless ERPNext stores exactly those."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import frappe
from frappe.utils import getdate

from erp_wall.cards import structure
from erp_wall.changeset.domain.effects import DRAFT, SUBMITTED
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Json
from erp_wall.operations import clearing, documents, order_lines, row_patches, snapshots, workflows
from erp_wall.operations.context import OperationContext
from erp_wall.operations.domain.restore_spec import DocumentPatch, RowPatch
from erp_wall.operations.domain.snapshot_diff import find_differences


def restore_document(context: OperationContext, step: Step, patch: DocumentPatch) -> Any:
    """Apply `patch` to the document of `step`, whose own values only select the fields to preview.

    The form's logic is skipped, since it would derive new prices and dates from the restored ones.
    """
    document = documents.load_in_state(context, step, DRAFT, SUBMITTED)
    values = step.values or step.args or {}
    workflows.check_editable(context.access, document)
    workflows.check_not_bypassed(document, values, None)
    permission_type = "submit" if document.docstatus == SUBMITTED else "write"
    context.require_permission(permission_type, document)
    paths = _list_paths(values)
    for path in paths:
        context.include_in_preview(path)
    requested = frozenset(path.rpartition(".")[2] for path in paths) - {"set_posting_time"}

    _apply_patch(document, patch)
    _fill_fetched_values(document)
    expected = snapshots.take_snapshot(document, requested)
    with _preserve_item_prices(document):
        if step.op == "call":
            _save_order(document, patch)
        else:
            document.save()
    stored = frappe.get_doc(document.doctype, document.name)
    if differences := find_differences(expected, snapshots.take_snapshot(stored, requested)):
        raise snapshots.build_mismatch_refusal(context.access, stored, differences)
    context.require_permission(permission_type, stored)
    return stored


def _list_paths(values: Json) -> list[str]:
    """Return `field` and `table.field` for each of `values`."""
    tables = {table: rows for table, rows in values.items() if isinstance(rows, list)}
    return [*values, *(f"{table}.{name}" for table, rows in tables.items() for row in rows for name in row)]


def _apply_patch(document: Any, patch: DocumentPatch) -> None:
    set_values(document, patch.values)
    for table, patches in patch.tables.items():
        _patch_table(document, table, patches)
    row_patches.convert_dates_to_text(document)
    # Otherwise ERPNext replaces the posting date with today's on every save of a draft.
    if document.docstatus == DRAFT and getdate(document.get("posting_date")) != getdate():
        document.set_posting_time = 1


def _fill_fetched_values(document: Any) -> None:
    """Fill the empty read-only `fetch_from` fields of the rows of `document`, as saving a draft does.

    A row that ERPNext added during validation, such as a shipping charge, lacks them until the next save.
    """
    for row in document.get_all_children() if document.docstatus == DRAFT else ():
        for field in row.meta.get_fields_to_fetch():
            link, _dot, source = field.fetch_from.partition(".")
            link_field = row.meta.get_field(link)
            is_missing = row.get(link) and not row.get(field.fieldname)
            if is_missing and link_field.fieldtype == "Link" and (field.read_only or field.hidden):
                row.set(
                    field.fieldname,
                    frappe.db.get_value(link_field.options, row.get(link), source, cache=True),
                )


def _patch_table(document: Any, table: str, patches: list[RowPatch]) -> None:
    rows = {row.name: row for row in document.get(table)}
    for patch in patches:
        if patch.action == "insert" and patch.name not in rows:
            row = document.append(table, {"name": patch.name, "__islocal": 1})
            columns = structure.get_stored_fields(row.meta).keys() - structure.ROW_FIELDS.keys()
            set_values(row, dict.fromkeys(columns) | patch.values)
        elif patch.action == "insert" or patch.name not in rows:
            raise snapshots.build_changed_refusal(document)
        elif patch.action == "delete":
            document.get(table).remove(rows[patch.name])
        else:
            set_values(rows[patch.name], patch.values)
    document.get(table).sort(key=lambda row: row.idx)
    row_patches.renumber_rows(document, table)


def set_values(record: Any, values: Json) -> None:
    """Set `values` on `record`. None becomes the field's empty value, which ERPNext does not refill."""
    for name, value in values.items():
        field = record.meta.get_field(name)
        record.set(name, clearing.get_empty_value(field) if field and value is None else value)


def _save_order(target: Any, patch: DocumentPatch) -> None:
    """Store the submitted order `target`.

    ERPNext's function updates reserved quantities and statuses, but takes few columns and no row order.
    """
    for row in target.items:
        if row.is_new():
            row.db_insert()
    order_lines.store_rows(target)
    order = frappe.get_doc(target.doctype, target.name)
    set_values(order, patch.values)
    for table in patch.tables:
        stored_names = {row.name for row in order.get(table)}
        for row in target.get(table):
            row.set("__islocal", row.name not in stored_names)
        order.set(table, target.get(table))
    row_patches.convert_dates_to_text(order)
    order.flags.ignore_validate_update_after_submit = True
    order.calculate_taxes_and_totals()
    order.save()


@contextmanager
def _preserve_item_prices(document: Any) -> Iterator[None]:
    """Revert the Item Prices that ERPNext inserts or updates as it saves `document`."""
    item_codes = [row.item_code for row in document.get("items") or () if row.get("item_code")]
    earlier_rates = _get_price_rates(item_codes)
    yield
    for name, rate in _get_price_rates(item_codes).items():
        if name not in earlier_rates:
            frappe.db.delete("Item Price", {"name": name})
        elif rate != earlier_rates[name]:
            frappe.db.set_value("Item Price", name, "price_list_rate", earlier_rates[name])


def _get_price_rates(item_codes: list[str]) -> dict[str, float]:
    filters = {"item_code": ("in", item_codes)}
    return dict(frappe.get_all("Item Price", filters, ["name", "price_list_rate"], as_list=True))
