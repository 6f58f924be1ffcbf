"""Implements the `call` operation, which runs the function of a method key."""

from typing import Any

import frappe

from erp_wall.cards import chains_and_methods
from erp_wall.cards.domain.chain_schema import Argument
from erp_wall.changeset.domain.effects import SUBMITTED
from erp_wall.core import refusal_codes
from erp_wall.core.steps import Step
from erp_wall.operations import workflows
from erp_wall.operations.context import OperationContext
from erp_wall.operations.step_values import ROW_CONTROL_KEYS


def call_method(context: OperationContext, step: Step) -> Any:
    key = chains_and_methods.get_method_keys()[str(step.method)]
    document = context.load_document(step.doctype, step.name)
    if key.right != "write" and document.docstatus != SUBMITTED:
        raise refusal_codes.WRONG_STATE(f"{step.method} applies only to a submitted {document.doctype}.")
    context.require_permission(key.right, document)
    workflows.check_editable(context.access, document)
    raw_arguments = {name: value for name, value in (step.args or {}).items() if value is not None}
    arguments = {
        name: _resolve_argument(context, document, key.args[name], value)
        for name, value in raw_arguments.items()
    }
    if "." not in key.function:
        getattr(document, key.function)(**arguments)
    else:
        function = chains_and_methods.import_function(key.function)
        function(document if key.takes_document else document.name, **arguments)
    return document


def _resolve_argument(context: OperationContext, document: Any, argument: Argument, value: Any) -> Any:
    if argument.type == "Rows":
        context.include_in_preview(str(argument.of))
        return [_resolve_row_links(context, document, str(argument.of), row) for row in value]
    if argument.type == "Link":
        return context.resolve_links(str(argument.of), [context.resolve_reference(value)]).popitem()[1]
    return argument.options.get(value, value) if argument.options else context.resolve_reference(value)


def _resolve_row_links(
    context: OperationContext, document: Any, table: str, row: dict[str, Any]
) -> dict[str, Any]:
    meta = frappe.get_meta(document.meta.get_field(table).options)
    resolved_row = {}
    for name, value in row.items():
        field = None if name in ROW_CONTROL_KEYS else meta.get_field(name)
        is_link = value and field and field.fieldtype == "Link"
        resolved_row[name] = (
            context.resolve_links(field.options, [context.resolve_reference(value)]).popitem()[1]
            if field and is_link
            else value
        )
        if field:
            context.include_in_preview(f"{table}.{name}")
    return resolved_row
