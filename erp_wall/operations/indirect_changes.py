"""Reverts what a write did to documents that no step named, such as an Item Price."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import frappe
from frappe.utils import get_datetime

from erp_wall.access.context import AccessContext
from erp_wall.changeset.domain.effects import CANCELLED, SUBMITTED, DocumentChange, TableChange
from erp_wall.core.verdicts import Json
from erp_wall.operations import restoration, snapshots
from erp_wall.operations.domain.restore_spec import IndirectChanges
from erp_wall.operations.domain.snapshot_diff import Difference


def check_unmodified(access: AccessContext, changes: IndirectChanges) -> None:
    """Raise NO_UNDO if reverting `changes` would overwrite a later change. Call it before the first step."""
    for document, change in _load_changed_documents(changes):
        values = _get_unrestored_values(document, change)
        if any(snapshots.get_value(document, name) != change.values.get(name) for name in values):
            raise snapshots.build_changed_refusal(document, access)


def revert_changes(access: AccessContext, changes: IndirectChanges) -> None:
    """Revert whichever of `changes` ERPNext has not reverted itself. Call it after the last step."""
    for document, change in _load_changed_documents(changes):
        _restore_values(access, document, change)
    applied_at = get_datetime(changes.applied_at)
    for doctype, name in reversed(changes.created):
        # A later document can have the name of a deleted one.
        if not frappe.db.exists(doctype, {"name": name, "creation": ("<=", applied_at)}):
            continue
        document = frappe.get_doc(doctype, name)
        if document.docstatus == CANCELLED:
            continue
        if document.docstatus == SUBMITTED:
            raise snapshots.build_mismatch_refusal(access, document, [Difference(None, None, "docstatus")])
        if document.modified > applied_at:
            raise snapshots.build_changed_refusal(document, access)
        frappe.delete_doc(doctype, name)


def _load_changed_documents(changes: IndirectChanges) -> Iterator[tuple[Any, DocumentChange]]:
    for change in changes.changed:
        if frappe.db.exists(change.doctype, change.name):
            yield frappe.get_doc(change.doctype, change.name), change


def _restore_values(access: AccessContext, document: Any, change: DocumentChange) -> None:
    if values := _get_unrestored_values(document, change):
        restoration.set_values(document, values)
        document.save().reload()
    differences = [Difference(None, None, name) for name in _get_unrestored_values(document, change)]
    differences += [
        Difference(table, None, None)
        for table, table_change in change.tables.items()
        if not _is_table_restored(document.get(table), table_change)
    ]
    if differences:
        raise snapshots.build_mismatch_refusal(access, document, differences)


def _get_unrestored_values(document: Any, change: DocumentChange) -> Json:
    """Return the earlier values in `change` that `document` does not have.

    Read-only fields are omitted: on an indirectly changed document they are running totals and statuses.
    """
    return {
        name: value
        for name, value in change.before.items()
        if snapshots.is_editable(change.doctype, name) and snapshots.get_value(document, name) != value
    }


def _is_table_restored(rows: list[Any], change: TableChange) -> bool:
    """Compare `rows` by content, since ERPNext recreates many tables on every save."""
    fieldnames = [field.fieldname for field in frappe.get_meta(change.doctype).fields]
    editable = [name for name in fieldnames if snapshots.is_editable(change.doctype, name)]

    def get_key(row: Any) -> tuple[Any, ...]:
        return tuple(snapshots.get_value(row, name) for name in editable)

    before = Counter(get_key(row.values | row.before) for row in change.rows if row.action != "created")
    after = Counter(get_key(row.values) for row in change.rows if row.action != "deleted")
    current = Counter(map(get_key, rows))
    return all(current[key] == before[key] for key in before | after if before[key] != after[key])
