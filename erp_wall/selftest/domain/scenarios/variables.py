"""Resolves `$name`, `$name.field.0` and `$today-30` in a scenario. `$$` is a literal dollar sign."""

import operator
import re
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import Any

from pydantic import BaseModel

from erp_wall.selftest.domain.placeholders import UnresolvedPathError, resolve_path, substitute_placeholders

Location = tuple[str | int, ...]
VARIABLE = re.compile(r"\$(?:\$|(?P<path>[a-z][a-z0-9_]*(?:\.\w+)*)(?P<days>(?<=\$today)[+-]\d{1,4})?)")


class UndefinedVariableError(LookupError):
    pass


def substitute_variables(template: Any, variables: Mapping[str, Any]) -> Any:
    """Replace each reference in `template` with its value in `variables`. A record becomes its name."""
    return substitute_placeholders(
        template, VARIABLE, lambda match: _resolve_variable(match, variables), _serialize_value
    )


def resolve_stored_value(template: Any, variables: Mapping[str, Any]) -> Any:
    """Resolve `template` for a step's `keep`. A record stays a dict, so that later steps can read its fields."""
    match = isinstance(template, str) and VARIABLE.fullmatch(template)
    return _resolve_variable(match, variables) if match else substitute_variables(template, variables)


def find_variable_references(value: Any, location: Location = ()) -> Iterator[tuple[Location, str]]:
    """Yield the location and name of each variable in `value`, which is itself at `location`."""
    if isinstance(value, str):
        for match in VARIABLE.finditer(value):
            if match["path"]:
                yield location, match["path"].partition(".")[0]
    elif isinstance(value, BaseModel | dict | list):
        for key, item in enumerate(value) if isinstance(value, list) else dict(value).items():
            yield from find_variable_references(item, (*location, key))


def _resolve_variable(match: re.Match[str], variables: Mapping[str, Any]) -> Any:
    if not match["path"]:
        return "$"
    try:
        value = resolve_path(variables, match["path"].split("."), operator.getitem)
    except UnresolvedPathError as error:
        raise UndefinedVariableError(f"{match[0]} has no value: {error.segment!r} is undefined") from None
    return value + timedelta(days=int(match["days"])) if match["days"] else value


def _serialize_value(value: Any) -> Any:
    if isinstance(value, dict) and "doctype" in value and "name" in value:
        return value["name"]
    return str(value) if isinstance(value, date) else value
