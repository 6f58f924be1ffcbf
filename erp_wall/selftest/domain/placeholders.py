"""Resolves placeholders in YAML data: `<name>` in samples, and `$name` in scenarios."""

import re
from collections.abc import Callable, Iterable
from typing import Any


class UnresolvedPathError(LookupError):
    def __init__(self, segment: str) -> None:
        super().__init__(segment)
        self.segment = segment


def substitute_placeholders(
    template: Any,
    pattern: re.Pattern[str],
    resolve: Callable[[re.Match[str]], Any],
    serialize: Callable[[Any], Any],
) -> Any:
    """Return a copy of `template` in which each match of `pattern` is replaced by `resolve(match)`.

    A string that is exactly one placeholder takes the type of its value. `serialize` converts resolved
    values and non-string scalars to JSON types: YAML parses an unquoted 2027-01-02 as a date.
    """

    def substitute(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: substitute(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [substitute(item) for item in value]
        if not isinstance(value, str):
            return serialize(value)
        if full_match := pattern.fullmatch(value):
            return serialize(resolve(full_match))
        return pattern.sub(lambda match: str(serialize(resolve(match))), value)

    return substitute(template)


def resolve_path(root: Any, segments: Iterable[str], get_field: Callable[[Any, str], Any]) -> Any:
    """Follow `segments` from `root`: by index in a list, and with `get_field` in any other value."""
    value = root
    for segment in segments:
        try:
            value = value[int(segment)] if isinstance(value, list) else get_field(value, segment)
        except AttributeError, LookupError, TypeError, ValueError:
            raise UnresolvedPathError(segment) from None
    return value
