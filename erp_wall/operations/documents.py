"""Implements the create, update, submit, cancel, amend, delete and workflow operations."""

from typing import Any

import frappe

from erp_wall.cards import structure
from erp_wall.changeset.domain.effects import CANCELLED, DRAFT, SUBMITTED
from erp_wall.core import refusal_codes
from erp_wall.core.exceptions import ExternalIOBlockedError
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Refusal
from erp_wall.framework import data_loader
from erp_wall.framework.errors import RETRYABLE_ERRORS
from erp_wall.operations import bill_rounding, form_defaults, missing_fields, row_patches, workflows
from erp_wall.operations.context import OperationContext

PROPAGATED_ERRORS = (Refusal, ExternalIOBlockedError, *RETRYABLE_ERRORS)


def create_document(context: OperationContext, step: Step) -> Any:
    # Avoid `new_doc`, whose defaults would take precedence over the party's.
    document = frappe.get_doc({"doctype": step.doctype, "__islocal": 1, "__newname": step.name})
    return save_with_values(context, step, document)


def update_document(context: OperationContext, step: Step) -> Any:
    document = (
        load_in_state(context, step, DRAFT) if step.submit else load_in_state(context, step, DRAFT, SUBMITTED)
    )
    workflows.check_editable(context.access, document)
    context.require_permission("submit" if document.docstatus == SUBMITTED else "write", document)
    return save_with_values(context, step, document)


def submit_document(context: OperationContext, step: Step) -> Any:
    return save_with_values(
        context, step.model_copy(update={"submit": True}), load_in_state(context, step, DRAFT)
    )


def cancel_document(context: OperationContext, step: Step) -> Any:
    return _cancel_document(context, load_in_state(context, step, SUBMITTED))


def amend_document(context: OperationContext, step: Step) -> Any:
    original = load_in_state(context, step, SUBMITTED, CANCELLED)
    context.require_permission("amend", original)
    if original.docstatus == SUBMITTED:
        _cancel_document(context, original).reload()
    copy = frappe.copy_doc(original)
    copy.update({"amended_from": original.name, "docstatus": DRAFT, "set_posting_time": 1})
    workflows.reset_workflow_state(copy)
    # Patches name the original's rows. The copy's get new names when it is inserted.
    for row, original_row in zip(copy.get_all_children(), original.get_all_children(), strict=True):
        row.name = original_row.name
    return save_with_values(context, step, copy, is_mapped=True)


def delete_document(context: OperationContext, step: Step) -> Any:
    document = load_in_state(context, step, DRAFT, CANCELLED)
    context.require_permission("delete", document)
    frappe.delete_doc(document.doctype, document.name)
    return document


def apply_workflow_action(context: OperationContext, step: Step) -> Any:
    document = context.load_document(step.doctype, step.name)
    return workflows.apply_action(context.access, document, str(step.action))


def save_with_values(context: OperationContext, step: Step, document: Any, is_mapped: bool = False) -> Any:
    """Apply the values of `step` and the form's defaults to `document`, then save or submit it.

    `is_mapped` means that `document` took its party, prices and taxes from another document.
    """
    values = step.values or {}
    workflows.check_not_bypassed(document, values, "submit" if step.submit else None)
    previous_values = dict(vars(document))
    row_patches.apply_values(context, document, values, previous_values)
    form_defaults.apply_form_defaults(context.access, document, values, previous_values, is_mapped)
    bill_rounding.set_rounding(context.access, step, document)
    context.apply_pinned_values(document)
    if is_new := document.is_new():
        _prepare_for_insert(document)
    input_rows = document.get_all_children() if is_new else None
    try:
        _save_document(document, bool(step.submit), has_unsaved_changes=bool(is_new or values))
    except frappe.PermissionError:
        if is_new and _is_private(context, document):
            raise _build_unreadable_error(document) from None
        raise
    except PROPAGATED_ERRORS:
        raise
    except Exception as error:
        if refusal := missing_fields.build_missing_fields_error(context.access, document, input_rows, error):
            raise refusal from None
        raise
    for permission_type in ("create" if is_new else "write", *(["submit"] if step.submit else [])):
        context.require_permission(permission_type, document)
    if not context.access.has_permission("read", document.doctype, document):
        raise _build_unreadable_error(document)
    return document


def _is_private(context: OperationContext, document: Any) -> bool:
    """Return True if the principal could create `document` only as its owner, as with a private Note."""
    owned_copy = frappe.get_doc(document.as_dict() | {"owner": context.access.user})
    return context.access.has_permission(
        "create", owned_copy.doctype, owned_copy
    ) and not context.access.has_permission("create", owned_copy.doctype, document)


def _build_unreadable_error(document: Any) -> Refusal:
    return refusal_codes.NOT_PERMITTED(
        f"The principal could not read this {document.doctype} if the write were applied. "
        "The executor owns the documents that an agent creates, so they can't be private.",
        next="Make it public, if it can be and the person agrees. Otherwise they can make it in Desk.",
    )


def _save_document(document: Any, submit: bool, has_unsaved_changes: bool) -> None:
    form_rules = data_loader.load_shipped_lists("structure", "forms")
    is_single_pass = document.doctype in form_rules["submitted_in_one_pass"] and not any(
        map(document.get, form_rules["need_a_second_pass"])
    )
    if not submit or (has_unsaved_changes and not is_single_pass):
        document.save()
    if submit:
        # See `overrides.document.run_before_save`.
        document.flags.wall_skips_save = has_unsaved_changes and is_single_pass
        document.submit()


def load_in_state(context: OperationContext, step: Step, *docstatuses: int) -> Any:
    """Load the document of `step`. Raise `wrong_state` unless its docstatus is in `docstatuses`."""
    document = context.load_document(step.doctype, step.name)
    if document.docstatus not in docstatuses:
        state = structure.DOCSTATUS_LABELS[document.docstatus].lower()
        raise refusal_codes.WRONG_STATE(
            f"{document.doctype} {document.name} is {state}, so `{step.op}` does not apply."
        )
    return document


def _cancel_document(context: OperationContext, document: Any) -> Any:
    workflows.check_not_bypassed(document, {}, "cancel")
    context.require_permission("cancel", document)
    document.cancel()
    return document


def _prepare_for_insert(document: Any) -> None:
    for row in document.get_all_children():
        row.name = None
    if document.get("is_return"):
        # The controller builds `status_updater` in its constructor, which a mapper calls before it sets
        # `is_return`.
        document.status_updater = frappe.get_doc(document.as_dict()).status_updater
