"""Implements the list_documents tool, which returns a page of documents or of grouped counts."""

from typing import Any

import frappe
from frappe.query_builder.functions import Count, Min
from frappe.utils import now
from pydantic import Field as Argument

from erp_wall.access.agents import ToolCallContext
from erp_wall.access.context import AccessContext
from erp_wall.cards.registry import Card
from erp_wall.cards.structure import DOCSTATUS_LABELS, TEXT_TYPES, Fields, is_table
from erp_wall.core import refusal_codes
from erp_wall.core.arguments import Arguments, JsonDecoded, Name, Names
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Json, ToolResult
from erp_wall.reads import keyset, list_filters, output
from erp_wall.reads.domain.cursors import MAX_CURSOR_LENGTH, decode_key_cursor, encode_key_cursor

DEFAULT_COLUMNS = 5
MAX_ROWS = 500
COUNT = "count(*)"
COUNT_ALIASES = frozenset({"count", "count(*)", "count(name)", "count(*)ascount", "count(name)ascount"})


class ListDocumentsArguments(Arguments):
    doctype: Name
    filters: JsonDecoded[Json | list[Any]] | None = Argument(
        None, description='{"field": value} or [["field", ">=", value]]; "table.field" for child rows'
    )
    fields: Names | None = Argument(
        None, max_length=50, description='["count"] counts; ["status", "count"] counts by status'
    )
    order_by: Name | None = Argument(None, description='"field desc"')
    limit: int = Argument(20, ge=1, le=MAX_ROWS)
    cursor: str | None = Argument(None, max_length=MAX_CURSOR_LENGTH)


def list_documents(tool_call: ToolCallContext, arguments: ListDocumentsArguments) -> ToolResult:
    access = tool_call.agent.access
    card = access.get_readable_card(arguments.doctype)
    if card.meta.issingle:
        raise refusal_codes.BAD_ARGUMENTS(f"{card.doctype} is a single record.", next="Use get_document.")
    filters = list_filters.validate_filters(access, card, arguments.filters)
    requested_fields = [
        name for name in arguments.fields or () if name.lower().replace(" ", "") not in COUNT_ALIASES
    ]
    is_count_query = len(requested_fields) < len(arguments.fields or ())
    columns = _select_columns(access, card, requested_fields, is_count_query)
    query_identity = [card.doctype, arguments.filters, arguments.fields, arguments.order_by]
    terms = _parse_sort_terms(access, card, arguments.order_by or "", is_count_query)
    conditions = list_filters.to_frappe_filters(access, card, filters)
    after_key, as_of = decode_key_cursor(query_identity, arguments.cursor)
    if as_of:
        # Every page covers the documents that existed at the first one.
        conditions.append(["creation", "<=", as_of])
    options = {"filters": conditions, "user": access.user, "order_by": None, "run": False}
    build_query = _build_count_query if is_count_query else _build_list_query
    query, sort_terms = build_query(card, columns, terms, options)
    rows, next_key = keyset.fetch_page(query, sort_terms, after_key, arguments.limit)
    if rows and len(rows[0]) != len(columns) + is_count_query:
        # Frappe silently drops a forbidden column, which would misalign values and headings.
        raise refusal_codes.NOT_PERMITTED(
            "The principal may not list these fields.", next="Use get_document."
        )
    list_filters.check_filter_names(access, card, filters, has_rows=bool(rows and (columns or rows[0][0])))
    body = _build_table(card, columns, rows, is_count_query)
    if next_key:
        body["next_cursor"] = encode_key_cursor(query_identity, next_key, as_of or now())
    elif is_count_query and not after_key:
        body["count"] = sum(row[-1] for row in rows)
    row_count = len(body["rows"])
    return ToolResult(body, detail={"doctype": card.doctype, "rows": row_count}, rows_read=row_count)


def _select_columns(
    access: AccessContext, card: Card, requested_fields: list[str], is_count_query: bool
) -> Fields:
    visible_fields = access.get_fields(card)
    if requested_fields == ["*"] or not (requested_fields or is_count_query):
        key_fields = [
            name
            for name in card.get_key_fields()
            if name in visible_fields and not is_table(visible_fields[name])
        ]
        requested_fields = key_fields if requested_fields else key_fields[:DEFAULT_COLUMNS]
    # Rows and counts always include the state, so that drafts and cancelled documents are not taken as
    # posted.
    state_columns = ["docstatus"] if card.meta.is_submittable else []
    requested_fields = [name for name in requested_fields if name != "state" or name in visible_fields]
    selected = [
        _resolve_column(access, card, name)
        for name in (*([] if is_count_query else ["name"]), *state_columns, *requested_fields)
    ]
    return {field.fieldname: field for field in selected}


def _resolve_column(access: AccessContext, card: Card, name: str) -> Any:
    if "(" in name:
        raise refusal_codes.BAD_ARGUMENTS(
            f"{quote_value(name)} is refused: a list has no aggregate but a count.",
            next="Use find_metric for totals.",
        )
    table, field = access.resolve_field(card, name)
    if table or is_table(field):
        raise refusal_codes.BAD_ARGUMENTS(
            f"{quote_value(name)} is in a child table.", next="Use get_document for child rows."
        )
    return field


def _parse_sort_terms(
    access: AccessContext, card: Card, order_by: str, is_count_query: bool = False
) -> list[tuple[str, str]]:
    """Parse `order_by` into pairs of column name and direction."""
    terms = []
    for term in filter(None, map(str.strip, order_by.split(","))):
        name, _, direction = term.rpartition(" ")
        if direction.lower() not in ("asc", "desc"):
            name, direction = term, "asc"
        if name == "state" and name not in access.get_fields(card):
            name = "docstatus"
        is_count = is_count_query and name.lower() in COUNT_ALIASES
        terms.append(
            (COUNT if is_count else _resolve_column(access, card, name).fieldname, direction.lower())
        )
    return terms


def _build_list_query(
    card: Card, columns: Fields, terms: list[tuple[str, str]], options: Json
) -> tuple[Any, list[keyset.SortTerm]]:
    """Return the query for `columns`, and `terms` with `name` appended to break ties."""
    terms = terms or [("creation", "desc")]
    directions = _get_directions([*terms, ("name", terms[-1][1])])
    table, fields = frappe.qb.DocType(card.doctype), card.get_fields()
    return frappe.get_list(card.doctype, list(columns), **options), [
        keyset.SortTerm(keyset.get_sort_expression(table, fields[name]), direction)
        for name, direction in directions.items()
    ]


def _build_count_query(
    card: Card, groups: Fields, terms: list[tuple[str, str]], options: Json
) -> tuple[Any, list[keyset.SortTerm]]:
    """Return the query that counts by `groups`, and `terms` with the other groups appended to break ties."""
    if invalid_columns := [name for name, _ in terms if name not in (*groups, COUNT)]:
        raise refusal_codes.BAD_ARGUMENTS(
            f"`order_by` is {invalid_columns[0]}; a count accepts only `count` or a field in `fields`."
        )
    permitted = frappe.get_list(card.doctype, list(dict.fromkeys(["name", *groups])), **options)
    permitted = permitted.as_("permitted")
    keys = [permitted[name] for name in groups]
    aggregates = Count("*").as_("_count"), Min(permitted.name).as_("_first_name")
    counted = frappe.qb.from_(permitted).select(*keys, *aggregates).groupby(*keys).as_("counted")
    expressions = {name: keyset.get_sort_expression(counted, field) for name, field in groups.items()}
    expressions[COUNT] = counted["_count"]
    directions = _get_directions([*terms, *((name, "asc") for name in groups or [COUNT])])
    sort_terms = [keyset.SortTerm(expressions[name], direction) for name, direction in directions.items()]
    if any(map(keyset.is_long_text, groups.values())):
        # Two groups can share the prefix that long text is sorted by.
        sort_terms.append(keyset.SortTerm(counted["_first_name"], "asc"))
    return frappe.qb.from_(counted).select(*(counted[name] for name in (*groups, "_count"))), sort_terms


def _get_directions(terms: list[tuple[str, str]]) -> dict[str, str]:
    """Return each column of `terms` once, with the first direction given for it."""
    directions: dict[str, str] = {}
    for name, direction in terms:
        directions.setdefault(name, direction)
    return directions


def _build_table(card: Card, columns: Fields, rows: list[Any], is_count_query: bool) -> Json:
    cells = [list(row) for row in rows]
    for index, field in enumerate(columns.values()):
        if field.fieldname == "docstatus" or field.fieldtype in TEXT_TYPES:
            for row in cells:
                row[index] = _format_cell(card, field, row[index])
    is_submittable = card.meta.is_submittable
    headings = ["state" if name == "docstatus" and is_submittable else name for name in columns]
    body: Json = {"columns": headings + ["count"] * is_count_query, "rows": cells, "governed": False}
    if is_submittable:
        index = list(columns).index("docstatus")
        body["states"] = [state for state in DOCSTATUS_LABELS if any(row[index] == state for row in cells)]
    return body | output.mark_untrusted(columns.items())


def _format_cell(card: Card, field: Any, value: Any) -> Any:
    if field.fieldname == "docstatus" and card.meta.is_submittable:
        return DOCSTATUS_LABELS[value]
    return output.format_value(field, value, output.MAX_LIST_TEXT_LENGTH)
