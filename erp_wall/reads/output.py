"""Formats stored values for tool results."""

from collections.abc import Iterable, Mapping
from typing import Any

from erp_wall.cards.structure import HTML_TYPES, TEXT_TYPES, Field
from erp_wall.core.verdicts import Json
from erp_wall.framework.errors import strip_html

MAX_LIST_TEXT_LENGTH = 300
MAX_DOCUMENT_TEXT_LENGTH = 5000


def format_value(field: Field, value: Any, max_length: int) -> Any:
    if not isinstance(value, str):
        return value
    if field.fieldtype in HTML_TYPES:
        value = strip_html(value, max_length=None)
    return (
        value
        if len(value) <= max_length
        else f"{value[:max_length]}… ({len(value) - max_length:,} more characters)"
    )


def mark_untrusted(fields: Iterable[tuple[str, Field]]) -> Json:
    """Return the `untrusted` result key for the free-text entries of `fields`, given as (path, field) pairs."""
    paths = list(dict.fromkeys(path for path, field in fields if field.fieldtype in TEXT_TYPES))
    return {"untrusted": paths} if paths else {}


def is_set(value: Any) -> bool:
    return value is not None and value != ""


def select_values(record: Any, fields: Mapping[str, Field], max_length: int) -> Json:
    return {
        name: format_value(field, record.get(name), max_length)
        for name, field in fields.items()
        if is_set(record.get(name))
    }
