"""Compares an actual value with a scenario's expected value."""

import json
import math
from collections.abc import Mapping
from typing import Any

from erp_wall.core.verdicts import Json

WILDCARD = "..."
AMOUNT_TOLERANCE = 0.005
MAX_VALUE_LENGTH = 300


def find_mismatch(expected: Any, actual: Any, path: str = "") -> str | None:
    """Describe the first difference between `expected` and `actual`, or return None.

    Keys that are not in `expected` are ignored, and None matches a missing key.
    """
    if isinstance(expected, dict) and isinstance(actual, Mapping):
        mismatches = (find_mismatch(item, actual.get(key), f"{path}.{key}") for key, item in expected.items())
        return next(filter(None, mismatches), None)
    if isinstance(expected, list) and isinstance(actual, list):
        return _find_list_mismatch(expected, actual, path)
    return (
        None
        if _is_equal(expected, actual)
        else _format_mismatch(path, f"is {format_value(actual)}, not {format_value(expected)}")
    )


def convert_rows_to_dicts(reply: Json) -> Json:
    """Return `reply` with each row as a dict, so that a scenario does not depend on column order."""
    if not reply.keys() >= {"columns", "rows"}:
        return reply
    return reply | {"rows": [dict(zip(reply["columns"], row, strict=True)) for row in reply["rows"]]}


def format_value(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= MAX_VALUE_LENGTH else f"{text[:MAX_VALUE_LENGTH]}…"


def _find_list_mismatch(expected: list[Any], actual: list[Any], path: str) -> str | None:
    if expected[-1:] == [WILDCARD]:
        missing_items = [
            item for item in expected[:-1] if all(find_mismatch(item, actual_item) for actual_item in actual)
        ]
        return (
            _format_mismatch(path, f"lacks {format_value(missing_items[0])} in {format_value(actual)}")
            if missing_items
            else None
        )
    if len(expected) != len(actual):
        return _format_mismatch(
            path, f"has {len(actual)} entries, not {len(expected)}: {format_value(actual)}"
        )
    return find_mismatch(dict(enumerate(expected)), dict(enumerate(actual)), path)


def _is_equal(expected: Any, actual: Any) -> bool:
    if expected is None or actual is None:
        return expected in (None, "") and actual in (None, "")
    if isinstance(expected, int | float) and isinstance(actual, int | float):
        return math.isclose(expected, actual, rel_tol=0, abs_tol=AMOUNT_TOLERANCE)
    return str(expected) == str(actual)


def _format_mismatch(path: str, difference: str) -> str:
    return f"{path.removeprefix('.') or 'it'} {difference}"
