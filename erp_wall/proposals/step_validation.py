"""Validates steps against the surface and the principal's permissions, and normalizes their values.

It runs at proposal and again at apply, so a permission that was revoked in between takes effect.
"""

from typing import Any

from erp_wall.access.context import AccessContext
from erp_wall.access.machine_users import has_executor_permission
from erp_wall.cards import chains_and_methods, structure
from erp_wall.cards.registry import Card
from erp_wall.core import refusal_codes
from erp_wall.core.steps import RecordName, Step, StepSource, validate_step_reference
from erp_wall.core.verdicts import Refusal
from erp_wall.gate import evidence
from erp_wall.operations.domain import markup
from erp_wall.operations.step_values import StepValueParser

PERMISSION_BY_OPERATION = {
    "create": "create",
    "make": "create",
    "update": "write",
    "attach": "write",
    "workflow": "write",
    "submit": "submit",
    "cancel": "cancel",
    "amend": "amend",
    "delete": "delete",
}
SUBMITTABLE_OPERATIONS = ("submit", "cancel", "amend")


def validate_steps(access: AccessContext, steps: list[Step]) -> list[Step]:
    """Return normalized copies of `steps`. Raise a Refusal for the first that is invalid or that `access` forbids."""
    validated_steps = []
    for step_number, step in enumerate(steps, 1):
        try:
            validated_steps.append(_validate_step(access, step, step_number))
        except Refusal as refusal:
            raise add_step_location(refusal, step_number, len(steps)) from None
    return validated_steps


def check_markup(steps: list[Step]) -> None:
    """Raise a Refusal if a text in the validated `steps` embeds or hides content."""
    for step_number, step in enumerate(steps, 1):
        try:
            markup.check_step(step)
        except Refusal as refusal:
            raise add_step_location(refusal, step_number, len(steps)) from None


def add_step_location(refusal: Refusal, step_number: int, step_count: int) -> Refusal:
    return refusal.add_location(f"Step {step_number}") if step_count > 1 else refusal


def get_required_permissions(step: Step) -> list[str]:
    permission = (
        chains_and_methods.get_method_keys()[str(step.method)].right
        if step.op == "call"
        else PERMISSION_BY_OPERATION[step.op]
    )
    return [permission, "submit"] if step.submit else [permission]


def _validate_step(access: AccessContext, step: Step, step_number: int) -> Step:
    card = access.get_readable_card(step.doctype)
    _check_surface(access, card, step)
    parser = StepValueParser(access, card, step_number, creating=step.op == "create")
    normalized_fields: dict[str, Any] = {
        "doctype": card.doctype,
        "submit": step.submit and step.op != "submit",
    }
    if step.name:
        normalized_fields["name"] = (
            _validate_new_name(card, step.name)
            if step.op == "create"
            else _normalize_name(step.name, step_number)
        )
    if step.values:
        normalized_fields["values"] = parser.parse_document_values(step.values)
    if step.source:
        source = access.get_readable_card(step.source.doctype).doctype
        chains_and_methods.get_chain(access.is_on_surface, source, card.doctype)
        normalized_fields["source"] = StepSource.model_construct(
            doctype=source, name=_normalize_name(step.source.name, step_number)
        )
    if step.method:
        normalized_fields["method"] = chains_and_methods.resolve_method_key(
            access.surface, card.doctype, step.method
        )
        normalized_fields["args"] = parser.parse_method_arguments(
            chains_and_methods.get_method_keys()[normalized_fields["method"]], step.args or {}
        )
    if step.evidence:
        normalized_fields["evidence"] = evidence.normalize_evidence(step.evidence, step_number)
    step = step.model_copy(update=normalized_fields)
    for permission in get_required_permissions(step):
        if not access.has_permission(permission, card.doctype):
            raise refusal_codes.NOT_PERMITTED(
                f"The principal has no `{permission}` permission on {card.doctype}."
            )
        if not has_executor_permission(access, permission, card):
            raise refusal_codes.OFF_SURFACE(
                f"`{permission}` on {card.doctype} takes a role that the surface does not offer."
            )
    return step


def _check_surface(access: AccessContext, card: Card, step: Step) -> None:
    if card.read_only:
        raise refusal_codes.READ_ONLY(
            f"{card.doctype} is read-only to agents.", next="The person can change it in Desk."
        )
    if access.surface and card.doctype not in access.surface.writable:
        raise refusal_codes.OFF_SURFACE(f"This agent may read {card.doctype} but not write it.")
    for operation in (step.op, "submit") if step.submit else (step.op,):
        if access.surface and operation not in access.surface.operations:
            raise refusal_codes.OFF_SURFACE(f"This agent is not offered the operation `{operation}`.")
        if operation in SUBMITTABLE_OPERATIONS and not card.meta.is_submittable:
            raise refusal_codes.WRONG_STATE(
                f"{card.doctype} is never submitted, so `{operation}` does not apply."
            )


def _normalize_name(name: Any, step_number: int) -> Any:
    return RecordName(name) if isinstance(name, str) else validate_step_reference(name, step_number)


def _validate_new_name(card: Card, name: Any) -> str:
    if not isinstance(name, str) or not structure.is_named_by_user(card.meta):
        raise refusal_codes.BAD_ARGUMENTS(f"ERPNext names a new {card.doctype} itself. Leave `name` out.")
    return name
