"""Defines and validates the steps of a proposal."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from erp_wall.core import refusal_codes
from erp_wall.core.arguments import Arguments, JsonDecoded, JsonObject, Name, OneOrMany
from erp_wall.core.canonical import compute_digest
from erp_wall.core.request_limits import decode_json_string
from erp_wall.core.verdicts import Json

Operation = Literal[
    "create", "update", "submit", "cancel", "amend", "delete", "make", "call", "workflow", "attach"
]
OPERATIONS: tuple[Operation, ...] = get_args(Operation)
MAX_STEPS = 100
MAX_ROWS = 1000
MAX_EVIDENCE = 20
# The required and the optional fields of each operation.
FIELDS_BY_OPERATION: dict[str, tuple[set[str], set[str]]] = {
    "create": (set(), {"values", "name", "submit", "evidence"}),
    "update": ({"name", "values"}, {"submit", "evidence"}),
    "submit": ({"name"}, {"submit", "evidence"}),
    "cancel": ({"name"}, set()),
    "amend": ({"name"}, {"values", "submit", "evidence"}),
    "delete": ({"name"}, set()),
    "make": ({"source"}, {"values", "submit", "evidence"}),
    "call": ({"name", "method"}, {"args"}),
    "workflow": ({"name", "action"}, {"evidence"}),
    "attach": ({"name"}, {"file", "file_name", "content", "content_base64"}),
}


class RecordName(str):
    """A record name, which a request digest compares regardless of case and spacing."""


def _decode_step_reference(value: Any) -> Any:
    return (
        decode_json_string(value)
        if isinstance(value, str) and value.replace(" ", "").startswith('{"step":')
        else value
    )


def get_referenced_step(value: Any) -> int | None:
    """Return n if `value` is the step reference `{'step': n}`, or else None."""
    value = _decode_step_reference(value)
    if isinstance(value, dict) and set(value) == {"step"} and str(value["step"]).isdecimal():
        return int(str(value["step"])[:9])
    return None


NameOrStep = Annotated[Name | Json, BeforeValidator(_decode_step_reference)]


class StepSource(Arguments):
    doctype: Name
    name: NameOrStep


class Step(Arguments):
    op: Annotated[Operation, BeforeValidator(lambda op: op.strip().lower() if isinstance(op, str) else op)]
    doctype: Name
    name: NameOrStep | None = Field(None, description='{"step": 1}, here or in a link, is step 1\'s document')
    values: JsonObject | None = Field(
        None,
        description="In update, a row with `name` changes, one without is added, remove:true deletes. "
        "In make, list only the items wanted, by item_code",
    )
    submit: bool | None = None
    source: JsonDecoded[StepSource] | None = Field(
        None, description="For make. The same doctype makes a return or reversal"
    )
    method: Name | None = Field(None, description="For call: a method key from the card")
    args: JsonObject | None = None
    action: Name | None = Field(None, description="For workflow")
    file: Name | None = Field(None, description="For attach: an existing File, or else file_name and content")
    file_name: Name | None = None
    content: str | None = None
    content_base64: str | None = None
    evidence: OneOrMany[JsonObject] | None = Field(
        None,
        max_length=MAX_EVIDENCE,
        description="Journals, bills and payments need it, unless made from a source. Each is {doctype, name} "
        "of a Bank Transaction or Source Document; {file, figures: {party, number, date, total, net, tax, "
        "currency, direction: Out|In, lines: [{net, tax}]}} for a scan; or {basis}, which needs an approver",
    )

    @model_validator(mode="after")
    def _validate_operation_fields(self) -> Self:
        required, optional = FIELDS_BY_OPERATION[self.op]
        provided = set(self.to_json()) - {"op", "doctype"}
        if missing := required - provided:
            raise ValueError(f"{self.op} needs {' and '.join(sorted(missing))}")
        if unused := provided - required - optional:
            raise ValueError(f"{self.op} takes no {' or '.join(sorted(unused))}")
        return self

    def to_json(self) -> Json:
        return {
            name: dict(value) if isinstance(value, StepSource) else value for name, value in self if value
        }


def validate_step_reference(value: Any, step_number: int) -> Json:
    """Return the reference `value` in canonical form. Raise unless it names a step before `step_number`."""
    referenced_step = get_referenced_step(value)
    if referenced_step is None or not 1 <= referenced_step < step_number:
        raise refusal_codes.BAD_VALUE(
            f'Only an earlier step can be referred to, as {{"step": n}} with n below {step_number}.'
        )
    return {"step": referenced_step}


def compute_request_digest(steps: list[Step]) -> str:
    """Return a digest of `steps` that is equal for equivalent proposals."""
    return compute_digest([_normalize_record_names(step.to_json()) for step in steps])


def _normalize_record_names(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _normalize_record_names(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_normalize_record_names(item) for item in value]
    return " ".join(value.split()).casefold() if isinstance(value, RecordName) else value
