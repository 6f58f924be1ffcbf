"""Plans the steps that reverse an applied write. They need a dry run and a confirmation like any others."""

from typing import Any, NamedTuple

import frappe
from frappe import _
from frappe.utils import get_datetime

from erp_wall.changeset import effects_builder
from erp_wall.changeset.domain.effects import DocumentChange, RowChange, TableChange
from erp_wall.changeset.domain.effects_diff import ITEM_PRICE, PRICE_LIST_FIELDS
from erp_wall.core import refusal_codes
from erp_wall.core.statuses import Status
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.framework.users import is_executor
from erp_wall.operations import snapshots
from erp_wall.operations.domain.restore_spec import (
    PIN_KEY,
    DocumentPatch,
    IndirectChanges,
    Reversal,
    RowPatch,
)
from erp_wall.operations.step_values import REMOVE
from erp_wall.proposals.repository import RegistrationState

ORDER_LINES_METHOD = "update_order_items"
REVERSIBLE_OPERATIONS = ("create", "make", "update", "submit")


class UndoPlan(NamedTuple):
    # The name of the registration to reverse.
    registration: str
    steps: list[Step]
    # By step: the pinned values that hold its Reversal.
    pinned_values: list[Json]


def build_plan(state: RegistrationState) -> UndoPlan:
    """Return the plan that reverses `state`, from its signed effects. Raise NO_UNDO if there is none."""
    registration, detail = state.registration, state.audit_row.detail
    if state.status is not Status.LANDED:
        raise refusal_codes.NO_UNDO(
            _("Only a landed write can be undone."), next="Withdraw it, if it is still waiting."
        )
    if registration.effects.stopped_at:
        raise refusal_codes.NO_UNDO(
            _("This write could not be previewed, so the earlier values are not known.")
        )
    stored_names = {
        document["step"]: document["name"] for document in detail["documents"] if document.get("step")
    }
    changes = [change for change in registration.effects.documents if change.step]
    steps, reversals = [], []
    for change in reversed(changes):
        document_steps = [
            step
            for step, target in zip(registration.steps, registration.effects.targets, strict=True)
            if target == (change.doctype, change.name)
        ]
        is_retained = (
            change.action == "created"
            and not change.values.get("docstatus")
            and _is_used_by_posting(change, changes)
        )
        if is_retained:
            continue
        step, patch = _reverse_change(change, stored_names[change.step], document_steps, state.audit_row)
        if step:
            steps.append(Step.model_validate(step))
            reversals.append(Reversal(patch=patch))
    if not steps:
        raise refusal_codes.NO_UNDO(_("This write changed nothing that could be set back."))
    reversals[0].indirect_changes = reversals[-1].indirect_changes = _get_indirect_changes(state)
    return UndoPlan(registration.name, steps, [{PIN_KEY: entry.model_dump()} for entry in reversals])


def _reverse_change(
    change: DocumentChange, name: str, steps: list[Json], audit_row: Any
) -> tuple[Json | None, DocumentPatch | None]:
    """Return the step that reverses `change`, if one is needed, and the patch that it restores."""
    target, applied_at = {"doctype": change.doctype, "name": name}, get_datetime(audit_row.creation)
    # Frappe reuses the number of a deleted document, so `name` may now identify another document.
    if not frappe.db.exists(change.doctype, {"name": name, "creation": ("<=", applied_at)}):
        raise refusal_codes.NO_UNDO(_("{0} {1} was deleted or renamed.").format(_(change.doctype), name))
    for step in steps:
        is_new_document = change.action == "created" and step["op"] not in ("amend", "cancel")
        if not (
            is_new_document or step["op"] in REVERSIBLE_OPERATIONS or step.get("method") == ORDER_LINES_METHOD
        ):
            raise _build_irreversible_error(step)
    current = frappe.get_doc(change.doctype, name)
    if current.docstatus != change.values.get("docstatus", 0):
        raise snapshots.build_changed_refusal(current)
    if change.action in ("created", "submitted"):
        if not current.docstatus:
            if current.modified > applied_at and not is_executor(current.modified_by):
                raise snapshots.build_changed_refusal(current)
            return {"op": "delete", **target}, None
        if change.doctype == "Journal Entry" and not current.reversal_of:
            return {"op": "make", "doctype": change.doctype, "source": target, "submit": True}, None
        return {"op": "cancel", **target}, None
    if not change.asked or all(record.action == "kept" for _doctype, record in change.records):
        return None, None
    patch = _build_patch(change, current, audit_row.detail.get("added_rows", {}))
    values = _get_step_values(change, current, patch)
    if any(step.get("method") == ORDER_LINES_METHOD for step in steps):
        if set(values) != {"items"}:
            raise refusal_codes.NO_UNDO(_("The lines and other fields of this order changed together."))
        for row in change.tables["items"].rows:
            if row.action == "deleted":
                _check_row_unlinked(change.tables["items"].doctype, row)
        # The method requires a row, even if the write changed only columns that ERPNext derives.
        rows = values["items"] or [{"name": current.items[0].name}]
        return {"op": "call", **target, "method": ORDER_LINES_METHOD, "args": {"items": rows}}, patch
    step = {"op": "update", **target, "values": values}
    if any(original.get("evidence") for original in steps):
        # The write's evidence supports its own values, not the earlier ones.
        step["evidence"] = [
            {"basis": _("Restores the values from before {0}.").format(audit_row.registration)}
        ]
    return step, patch


def _build_irreversible_error(step: Json) -> Refusal:
    reasons = {
        "cancel": _("A cancelled document can't be brought back. Amend it instead."),
        "amend": _("The original is cancelled and can't be brought back. Amend the new one instead."),
        "workflow": _("Only the Workflow's own actions can move a document back."),
        "attach": _("Agents can't remove a file. Remove it in Desk."),
    }
    return refusal_codes.NO_UNDO(
        reasons.get(step["op"], _("{0} has no known reverse.").format(step.get("method", step["op"])))
    )


def _is_used_by_posting(master: DocumentChange, changes: list[DocumentChange]) -> bool:
    """Return True if a submitted document in `changes` links to `master`. The link remains after cancellation."""
    return any(
        master.name in record.values.values()
        for change in changes
        if change.values.get("docstatus")
        for record in (change, *change.rows)
    )


def _get_indirect_changes(state: RegistrationState) -> IndirectChanges:
    """Return the indirect changes of `state` that the undo must revert.

    For a posting, these are only Item Prices: cancelling reverses the rest, and keeps batches and serial
    numbers.
    """
    changes = state.registration.effects.documents
    has_posting = any(
        change.step and change.action in ("created", "submitted") and change.values.get("docstatus")
        for change in changes
    )

    def is_reverted(doctype: str, step: int | None) -> bool:
        return not step and (doctype == ITEM_PRICE or not has_posting)

    indirect_changes = [change for change in changes if is_reverted(change.doctype, change.step)]
    if any(change.action == "deleted" for change in indirect_changes):
        raise refusal_codes.NO_UNDO(
            _("This write also deleted another document, which can't be brought back.")
        )
    return IndirectChanges(
        applied_at=str(state.audit_row.creation),
        created=[
            (entry["doctype"], entry["name"])
            for entry in state.audit_row.detail["documents"]
            if entry["action"] == "created" and is_reverted(entry["doctype"], entry.get("step"))
        ],
        changed=[change for change in indirect_changes if change.action in ("changed", "kept")],
    )


def _build_patch(change: DocumentChange, current: Any, added_rows: dict[str, str]) -> DocumentPatch:
    """Return the patch that reverts `change`. Raise NO_UNDO if it would overwrite a later change.

    `added_rows` maps the name of each new row in the dry run to its stored name.
    """
    patch = DocumentPatch(values=_get_earlier_values(current, current, change, change.asked))
    for table, table_change in change.tables.items():
        requested_fields = _get_requested_columns(change, table)
        stored_rows = {row.name: row for row in current.get(table)}
        row_patches = []
        for row in table_change.rows:
            if row.action == "deleted":
                row_patches.append(RowPatch(name=row.name, action="insert", values=row.values))
            elif row.action == "created":
                name = _find_added_row(current, table, table_change, row, added_rows.get(row.name))
                row_patches.append(RowPatch(name=name, action="delete"))
            elif row.before:
                if row.name not in stored_rows:
                    raise snapshots.build_changed_refusal(current)
                values = _get_earlier_values(current, stored_rows[row.name], row, requested_fields)
                row_patches.append(RowPatch(name=row.name, action="update", values=values))
        if row_patches:
            patch.tables[table] = row_patches
    return patch


def _get_requested_columns(change: DocumentChange, table: str) -> list[str]:
    return [path.partition(".")[2] for path in change.asked if path.startswith(f"{table}.")]


def _get_earlier_values(document: Any, record: Any, change: RowChange, requested_fields: list[str]) -> Json:
    """Return the values that `record`, which is `document` or one of its rows, had before `change`."""
    for name in change.before:
        is_checked = name in requested_fields or snapshots.is_compared(record.doctype, name)
        if is_checked and snapshots.get_value(record, name) != change.values.get(name):
            raise snapshots.build_changed_refusal(document)
    return {
        name: value
        for name, value in change.before.items()
        if name in (*requested_fields, "set_posting_time")
        or not effects_builder.is_balance(record.doctype, name)
    }


def _find_added_row(
    document: Any, table: str, table_change: TableChange, added_row: RowChange, stored_name: str | None
) -> str:
    """Return the current name of `added_row`. ERPNext renames the rows of a table that it regenerates."""
    fieldnames = [
        field.fieldname
        for field in frappe.get_meta(table_change.doctype).fields
        if snapshots.is_editable(table_change.doctype, field.fieldname)
        and field.fieldname not in PRICE_LIST_FIELDS
    ]
    for row in sorted(document.get(table), key=lambda row: row.name != stored_name):
        if (row.name == stored_name or row.idx == added_row.values.get("idx")) and all(
            snapshots.get_value(row, name) == added_row.values.get(name) for name in fieldnames
        ):
            return str(row.name)
    raise snapshots.build_changed_refusal(document)


def _get_step_values(change: DocumentChange, current: Any, patch: DocumentPatch) -> Json:
    """Return the part of `patch` that the write requested, which is checked against the principal's permissions."""
    values: Json = {}
    for name in (path for path in change.asked if "." not in path):
        if not isinstance(current.get(name), list):
            values[name] = patch.values.get(name, snapshots.get_value(current, name))
            continue
        columns = _get_requested_columns(change, name)
        values[name] = [
            row_values for row in patch.tables.get(name, ()) if (row_values := _get_row_values(row, columns))
        ]
    return values


def _get_row_values(patch: RowPatch, columns: list[str]) -> Json:
    if patch.action == "delete":
        return {"name": patch.name, REMOVE: True}
    values = {name: patch.values[name] for name in columns if name in patch.values}
    return {"name": patch.name, **values} if values and patch.action == "update" else values


def _check_row_unlinked(doctype: str, row: RowChange) -> None:
    """Raise NO_UNDO if the deleted `row` was mapped from another document.

    ERPNext can't restore that link on a submitted order, so the row would not count against its source.
    """
    for link in frappe.get_meta(doctype).get_link_fields():
        if row.values.get(link.fieldname) and link.read_only and frappe.get_meta(link.options).is_submittable:
            raise refusal_codes.NO_UNDO(
                _("A removed row came from a {0}, and that link can't be put back.").format(_(link.options)),
                next="Make the document again from its source.",
            )
