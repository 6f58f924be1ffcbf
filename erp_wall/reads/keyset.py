"""Keyset pagination: a page starts after the sort key of the previous page's last row."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from frappe.query_builder import Criterion, Order
from frappe.query_builder.functions import Cast
from pypika.terms import Function

from erp_wall.cards.structure import TEXT_TYPES, Field
from erp_wall.reads.domain.cursors import SortKey, build_cursor_refusal

# MariaDB sorts long text by a prefix but compares all of it, so both must use one explicit prefix.
MAX_SORT_LENGTH = 140
LONG_TEXT_TYPES = TEXT_TYPES - {"Data", "Read Only", "Autocomplete"} | {"Attach", "Attach Image", "Barcode"}


class SortTerm(NamedTuple):
    expression: Any
    direction: str


def is_long_text(field: Field) -> bool:
    return field.fieldtype in LONG_TEXT_TYPES or (field.get("length") or 0) > MAX_SORT_LENGTH


def get_sort_expression(table: Any, field: Field) -> Any:
    column = table[field.fieldname]
    return Function("LEFT", column, MAX_SORT_LENGTH) if is_long_text(field) else column


def fetch_page(
    query: Any, terms: Sequence[SortTerm], after: SortKey, limit: int
) -> tuple[list[Any], SortKey]:
    """Return up to `limit` rows of `query` that sort after the key `after`, and the next page's key.

    `terms` must order the rows uniquely. The returned key is empty on the last page.
    """
    # As text, a DECIMAL keeps the digits that a float would drop.
    query = query.select(*(Cast(term.expression, "CHAR") for term in terms))
    for term in terms:
        query = query.orderby(term.expression, order=Order[term.direction])
    if after:
        if len(after) != len(terms):
            raise build_cursor_refusal()
        query = query.where(_build_after_condition(terms, after))
    rows, key_start = query.limit(limit + 1).run(), -len(terms)
    next_key = list(rows[limit - 1][key_start:]) if len(rows) > limit else []
    return [row[:key_start] for row in rows[:limit]], next_key


def _build_after_condition(terms: Sequence[SortTerm], key: SortKey) -> Any:
    """Return the condition for rows that sort after `key` by `terms`. MariaDB sorts NULL first."""
    alternatives, ties = [], list[Any]()
    for (expression, direction), value in zip(terms, key, strict=True):
        if direction == "asc":
            is_after = expression.isnotnull() if value is None else expression > value
            alternatives.append(Criterion.all([*ties, is_after]))
        elif value is not None:
            alternatives.append(Criterion.all([*ties, (expression < value) | expression.isnull()]))
        ties.append(expression.isnull() if value is None else expression == value)
    return Criterion.any(alternatives) if alternatives else terms[0].expression.isin([None])
