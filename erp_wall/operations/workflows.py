"""Enforces an active Workflow, treating the principal as the document's maker and the acting user."""

from typing import Any

import frappe
from frappe import _
from frappe.model.workflow import apply_workflow, can_cancel_document, get_transitions, get_workflow

from erp_wall.access.context import AccessContext
from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import match_name
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Json
from erp_wall.framework.users import EXECUTOR_DOMAIN, is_executor, run_as_user


def check_not_bypassed(document: Any, values: Json, operation: str | None) -> None:
    """Refuse `values` or an `operation` that bypasses the Workflow of `document`.

    Frappe itself allows a direct submit or cancel.
    """
    if not (workflow := _get_active_workflow(document)):
        return
    if workflow.workflow_state_field in values:
        raise refusal_codes.WORKFLOW(f"The Workflow {workflow.name} sets {workflow.workflow_state_field}.")
    if operation == "submit" or (operation == "cancel" and not can_cancel_document(document.doctype)):
        raise refusal_codes.WORKFLOW(
            f"The Workflow {workflow.name} decides who may {operation} a {document.doctype}."
        )


def check_editable(access: AccessContext, document: Any) -> None:
    """Refuse unless the principal has a role that may edit `document` in its Workflow state.

    Frappe enforces "Only Allow Edit For" only in the browser.
    """
    if not (workflow := _get_active_workflow(document)):
        return
    state = document.get(workflow.workflow_state_field)
    editors = {row.allow_edit for row in workflow.states if row.state == state and row.allow_edit}
    if editors and not editors & access.roles:
        message = f"In the state {state}, only {', '.join(sorted(editors))} may edit this {document.doctype}."
        raise refusal_codes.WORKFLOW(message, next="Tell the person.")


def reset_workflow_state(document: Any) -> None:
    if workflow := _get_active_workflow(document):
        document.set(workflow.workflow_state_field, None)


def apply_action(access: AccessContext, document: Any, raw_action: str) -> Any:
    if not _get_active_workflow(document):
        raise refusal_codes.WORKFLOW(
            f"{document.doctype} has no active Workflow.", next="Use op `submit` or `cancel`."
        )
    with run_as_user(access.user):
        transitions = {row.action: row for row in get_transitions(document)}
    if not (action := match_name(raw_action, transitions)):
        raise refusal_codes.WORKFLOW(
            f"The principal can't take the action {quote_value(raw_action)} now.", near=list(transitions)
        )
    transition = transitions[action]
    if not transition.allow_self_approval and get_maker(document) == access.user:
        raise refusal_codes.WORKFLOW(
            "The principal made this document, and may not approve it.", next="Someone else must, in Desk."
        )
    if transition.allowed not in frappe.get_roles():
        raise refusal_codes.OFF_SURFACE(
            f"{action} takes the role {transition.allowed}, which the surface does not offer."
        )
    return apply_workflow(document.as_dict(), action) or document


def get_maker(document: Any) -> str:
    """Return the owner of `document` or, if that is an executor, its agent's principal."""
    if not is_executor(document.owner):
        return str(document.owner)
    # If the agent was deleted, its registrations still name the principal.
    agent = document.owner.removesuffix(EXECUTOR_DOMAIN)
    principal = frappe.db.get_value("Wall Agent", agent, "principal")
    return str(principal or frappe.db.get_value("Write Registration", {"agent": agent}, "principal"))


def reject_self_approval(document: Any, _event: str) -> None:
    """Reject the principal's approval in Desk of a `document` that their agent created.

    Frappe's self-approval check compares only the owner, which is the executor.
    """
    if not is_executor(document.owner) or not (workflow := _get_active_workflow(document)):
        return
    previous = document.get_doc_before_save()
    state_change = (
        previous and previous.get(workflow.workflow_state_field),
        document.get(workflow.workflow_state_field),
    )
    roles = frappe.get_roles()
    transitions = [
        row
        for row in workflow.transitions
        if (row.state, row.next_state) == state_change and row.allowed in roles
    ]
    if (
        state_change[0] != state_change[1]
        and transitions
        and not any(row.allow_self_approval for row in transitions)
        and get_maker(document) == frappe.session.user
    ):
        frappe.throw(_("Self approval is not allowed"))


def _get_active_workflow(document: Any) -> Any:
    return get_workflow(document.doctype) if document.meta.get_workflow() else None
