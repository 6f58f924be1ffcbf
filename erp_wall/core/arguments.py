"""Defines the base model of tool arguments, and converts validation errors to refusals."""

import typing
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import suggest_names
from erp_wall.core.request_limits import decode_json_string, quote_value
from erp_wall.core.verdicts import Json

T = TypeVar("T")
MAX_REPORTED_ERRORS = 8


def _coerce_to_list(value: Any) -> Any:
    value = decode_json_string(value)
    return value if isinstance(value, list) else [value]


def _coerce_to_names(value: Any) -> Any:
    value = decode_json_string(value)
    return value.split(",") if isinstance(value, str) else value


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=140)]
JsonObject = Annotated[Json, BeforeValidator(decode_json_string)]
OneOrMany = Annotated[list[T], BeforeValidator(_coerce_to_list)]
Names = Annotated[list[Name], BeforeValidator(_coerce_to_names)]
JsonDecoded = Annotated[T, BeforeValidator(decode_json_string)]


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @classmethod
    def parse(cls, payload: Any) -> Self:
        """Validate `payload`, a mapping or its JSON text. Raise `bad_arguments` with the first errors."""
        payload = decode_json_string(payload)
        if isinstance(payload, dict):
            # Models send null for an optional argument that they mean to leave out.
            payload = {
                key: value
                for key, value in payload.items()
                if value is not None or key not in cls.model_fields
            }
        try:
            return cls.model_validate(payload)
        except ValidationError as validation_error:
            errors = validation_error.errors(include_url=False, include_input=False)[:MAX_REPORTED_ERRORS]
            unknown_names = [str(error["loc"][-1]) for error in errors if error["type"] == "extra_forbidden"]
            suggestions = [
                match
                for name in unknown_names
                for match in suggest_names(name, _get_field_names(cls), limit=1)
            ]
            raise refusal_codes.BAD_ARGUMENTS(
                " ".join(map(_format_error, errors)), near=suggestions
            ) from None


def _format_error(error: ErrorDetails) -> str:
    # List indexes are reported from 1, like step numbers.
    parts = [str(part + 1) if isinstance(part, int) else part for part in error["loc"]]
    location = quote_value(".".join(part for part in parts if "[" not in part) or "arguments")
    if error["type"] == "extra_forbidden":
        return f"{location} is not an argument."
    return f"{location}: {error['msg'].removeprefix('Value error, ')}."


def _get_field_names(annotation: Any) -> set[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = annotation.model_fields
        return set(fields).union(*(_get_field_names(field.annotation) for field in fields.values()))
    return set[str]().union(*map(_get_field_names, typing.get_args(annotation)))
