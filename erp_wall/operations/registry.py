"""Dispatches a step to its operation, which performs the write and returns the step's document."""

from collections.abc import Callable
from typing import Any

from erp_wall.core.steps import Step
from erp_wall.operations import attachments, chains, documents, indirect_changes, methods, restoration
from erp_wall.operations.context import OperationContext
from erp_wall.operations.domain.restore_spec import PIN_KEY, Reversal

OPERATIONS: dict[str, Callable[[OperationContext, Step], Any]] = {
    "create": documents.create_document,
    "update": documents.update_document,
    "submit": documents.submit_document,
    "cancel": documents.cancel_document,
    "amend": documents.amend_document,
    "delete": documents.delete_document,
    "make": chains.make_document,
    "call": methods.call_method,
    "workflow": documents.apply_workflow_action,
    "attach": attachments.attach_file,
}


def execute_step(context: OperationContext, step: Step) -> Any:
    """Execute `step`, with the reversal that an undo pinned to it, and return its document."""
    if not (pinned := context.get_pinned_values().get(PIN_KEY)):
        return OPERATIONS[step.op](context, step)
    reversal = Reversal.model_validate(pinned)
    if reversal.indirect_changes and context.step_number == 1:
        indirect_changes.check_unmodified(context.access, reversal.indirect_changes)
    if reversal.patch:
        document = restoration.restore_document(context, step, reversal.patch)
    else:
        document = OPERATIONS[step.op](context, step)
    if reversal.indirect_changes and context.step_number == len(context.pinned_values):
        indirect_changes.revert_changes(context.access, reversal.indirect_changes)
    return document
