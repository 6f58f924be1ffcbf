"""Parses Frappe's filter syntaxes into a list of conditions."""

import re
from typing import Any, NamedTuple

from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import suggest_names
from erp_wall.core.request_limits import decode_json_string, quote_value

MAX_FILTERS = 30
MAX_FILTER_VALUES = 500
COMPARISON_OPERATORS = ("=", "!=", "<", ">", "<=", ">=")
PATTERN_OPERATORS = ("like", "not like")
MEMBERSHIP_OPERATORS = ("in", "not in")
TREE_OPERATORS = (
    *("descendants of", "descendants of (inclusive)", "not descendants of"),
    *("ancestors of", "not ancestors of"),
)
OPERATORS = (
    *COMPARISON_OPERATORS,
    *PATTERN_OPERATORS,
    *MEMBERSHIP_OPERATORS,
    *TREE_OPERATORS,
    "between",
    "is",
    "timespan",
)
OPERATOR_ALIASES = {"==": "=", "<>": "!=", "=<": "<=", "=>": ">="}
SYNTAX_HINT = 'Write filters as {"field": value}, {"field": [">", value]} or [["field", ">", value]].'


class Condition(NamedTuple):
    # A child doctype, in Frappe's four-part form.
    doctype: str | None
    path: str
    operator: str
    value: Any


def parse_filters(filters: Any) -> list[Condition]:
    if isinstance(filters, list) and filters and isinstance(filters[0], str):
        filters = [filters]
    entries = filters if isinstance(filters, list) else [filters or {}]
    conditions = [condition for entry in entries for condition in _parse_entry(entry)]
    if len(conditions) > MAX_FILTERS:
        raise refusal_codes.TOO_LARGE(f"There are {len(conditions)} filters; the limit is {MAX_FILTERS}.")
    return conditions


def _parse_entry(entry: Any) -> list[Condition]:
    if isinstance(entry, dict):
        return [
            _build_condition(None, path, *_split_operator(raw_condition))
            for path, raw_condition in entry.items()
        ]
    if isinstance(entry, list) and len(entry) == 2:
        return [_build_condition(None, entry[0], "=", entry[1])]
    if isinstance(entry, list) and len(entry) in (3, 4):
        return [_build_condition(entry[0] if len(entry) == 4 else None, *entry[-3:])]
    raise refusal_codes.BAD_ARGUMENTS(f"{quote_value(entry)} is not a filter.", next=SYNTAX_HINT)


def _split_operator(raw_condition: Any) -> tuple[Any, Any]:
    if not isinstance(raw_condition, list):
        return "=", raw_condition
    if len(raw_condition) != 2:
        raise refusal_codes.BAD_ARGUMENTS(
            f"{quote_value(raw_condition)} is not an operator and a value.", next=SYNTAX_HINT
        )
    return raw_condition[0], raw_condition[1]


def _build_condition(doctype: Any, path: Any, raw_operator: Any, value: Any) -> Condition:
    if not isinstance(path, str) or not isinstance(doctype, str | None):
        raise refusal_codes.BAD_ARGUMENTS(f"{quote_value(path)} is not a field name.", next=SYNTAX_HINT)
    operator = " ".join(str(raw_operator).lower().split())
    operator = OPERATOR_ALIASES.get(operator, operator)
    if operator not in OPERATORS:
        message = f"{quote_value(raw_operator)} is not an operator."
        raise refusal_codes.BAD_ARGUMENTS(message, next=SYNTAX_HINT, near=suggest_names(operator, OPERATORS))
    if operator in (*MEMBERSHIP_OPERATORS, "between"):
        value = _parse_value_list(value)
        if operator == "between" and len(value) != 2:
            raise refusal_codes.BAD_ARGUMENTS(
                f"`between` takes two values; it received {len(value)}.", next=SYNTAX_HINT
            )
    return Condition(doctype, path, operator, value)


def _parse_value_list(value: Any) -> list[Any]:
    value = decode_json_string(value)
    if isinstance(value, str) and re.search(r"\d,\d", value):
        raise refusal_codes.AMBIGUOUS_VALUE(
            f"{quote_value(value)} may be one value or several. Send a JSON list."
        )
    values = value.split(",") if isinstance(value, str) else value if isinstance(value, list) else [value]
    if not values:
        # Frappe would read it as "the field is empty".
        raise refusal_codes.BAD_ARGUMENTS("A filter's list of values is empty.", next=SYNTAX_HINT)
    if len(values) > MAX_FILTER_VALUES:
        raise refusal_codes.TOO_LARGE(
            f"A filter has {len(values):,} values; the limit is {MAX_FILTER_VALUES}."
        )
    return values
