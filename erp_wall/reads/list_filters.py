"""Validates list filters against the visible fields, and parses their values."""

from datetime import datetime, time
from typing import Any, NamedTuple

import frappe
from frappe.utils import get_timespan_date_range

from erp_wall.access import company_scope, link_validation
from erp_wall.access.context import AccessContext
from erp_wall.cards import structure
from erp_wall.cards.registry import Card
from erp_wall.cards.structure import DOCSTATUS_LABELS, Field
from erp_wall.core import refusal_codes, value_parser
from erp_wall.core.fuzzy_match import match_name, normalize_name
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Refusal
from erp_wall.framework.site import get_value_parser
from erp_wall.reads.domain.filter_parser import (
    MEMBERSHIP_OPERATORS,
    PATTERN_OPERATORS,
    TREE_OPERATORS,
    Condition,
    parse_filters,
)

NAME_OPERATORS = ("=", "!=", *MEMBERSHIP_OPERATORS)


class ListFilter(NamedTuple):
    table: str | None
    field: Field
    operator: str
    value: Any


def validate_filters(access: AccessContext, card: Card, raw_filters: Any) -> list[ListFilter]:
    return [_validate_filter(access, card, condition) for condition in parse_filters(raw_filters)]


def to_frappe_filters(access: AccessContext, card: Card, filters: list[ListFilter]) -> list[Any]:
    """Convert `filters` to `frappe.get_list` conditions, and add the row restrictions of `access`."""
    conditions = access.get_row_filters(card.doctype) + _get_table_filters(card, None, filters)
    for table in dict.fromkeys(list_filter.table for list_filter in filters if list_filter.table):
        child_doctype = card.get_table_meta(table).name
        # A subquery, because Frappe joins on the child doctype alone, which two table fields can share.
        parent_filter = {"parenttype": card.doctype, "parentfield": table}
        child_filters = [
            parent_filter,
            *access.get_scope_filters(child_doctype),
            *_get_table_filters(card, table, filters),
        ]
        parents = frappe.get_all(
            child_doctype, fields=["parent"], filters=child_filters, order_by=None, run=False
        )
        conditions.append(frappe.qb.DocType(card.doctype).name.isin(parents))
    return conditions


def _get_table_filters(card: Card, table: str | None, filters: list[ListFilter]) -> list[Any]:
    return [
        [
            card.get_table_meta(table).name,
            list_filter.field.fieldname,
            list_filter.operator,
            list_filter.value,
        ]
        for list_filter in filters
        if list_filter.table == table
    ]


def check_filter_names(access: AccessContext, card: Card, filters: list[ListFilter], has_rows: bool) -> None:
    """Refuse a link value in `filters` that names no record, which would otherwise give an empty result."""
    for _, field, operator, value in filters:
        is_name = operator in TREE_OPERATORS or (
            field.fieldtype in value_parser.LINK_TYPES and operator in NAME_OPERATORS
        )
        # Rows that matched `=` prove the name, and save a query.
        if not is_name or (has_rows and operator == "="):
            continue
        unresolved_names = [name for name in (value if operator in MEMBERSHIP_OPERATORS else [value]) if name]
        targets = _get_link_targets(card, field, filters) if unresolved_names else []
        readable_targets = [target for target in targets if access.can_read(target)]
        for target in readable_targets:
            resolved_names = link_validation.resolve_names(
                access, target, unresolved_names, bool(field.ignore_user_permissions)
            )
            unresolved_names = [name for name in unresolved_names if name not in resolved_names]
        if unresolved_names and readable_targets and readable_targets == targets:
            refusals = [
                link_validation.build_not_found_error(access, target, unresolved_names[0])
                for target in readable_targets
            ]
            raise max(refusals, key=lambda refusal: "near" in refusal.details)


def _get_link_targets(card: Card, field: Field, filters: list[ListFilter]) -> list[str]:
    if field.fieldname == "name":
        return [card.doctype]
    if field.fieldtype == "Link":
        return [field.options]
    doctypes = [
        list_filter.value
        for list_filter in filters
        if (list_filter.field.fieldname, list_filter.operator) == (field.options, "=")
    ]
    return doctypes or company_scope.get_linked_doctypes(field.parent, field.options)


def _resolve_stored_name(access: AccessContext, field: Field, value: Any) -> Any:
    """Return the stored name for a link `value` with irregular whitespace.

    The database ignores case and surrounding spaces, but not a doubled space inside a name.
    """
    if isinstance(value, list):
        return [_resolve_stored_name(access, field, item) for item in value]
    if field.fieldtype != "Link" or not isinstance(value, str) or value == " ".join(value.split()):
        return value
    return (
        link_validation.resolve_names(access, field.options, [value]).get(value, value)
        if access.can_read(field.options)
        else value
    )


def _validate_filter(access: AccessContext, card: Card, condition: Condition) -> ListFilter:
    path = _get_field_path(access, card, condition)
    if normalize_name(path) == "state" and "state" not in card.get_fields():
        path = "docstatus"
    table, field = access.resolve_field(card, path)
    if structure.is_table(field):
        raise refusal_codes.BAD_ARGUMENTS(
            f"{field.fieldname} is a table. Filter on `{field.fieldname}.<field>`."
        )
    tree_doctype = card.doctype if field.fieldname == "name" else field.options
    if condition.operator in TREE_OPERATORS and (
        table or field.fieldtype not in ("Link", "Name") or not _is_tree(access, tree_doctype)
    ):
        raise refusal_codes.BAD_ARGUMENTS(
            f"`{condition.operator}` needs a link to a tree that this agent may read."
        )
    try:
        operator, value = _normalize_condition(field, condition.operator, condition.value)
        return ListFilter(table, field, operator, _resolve_stored_name(access, field, value))
    except Refusal as refusal:
        raise refusal.add_location(f"Filter on {field.fieldname}") from None


def _is_tree(access: AccessContext, doctype: str) -> bool:
    return access.can_read(doctype) and bool(access.get_card(doctype).meta.is_tree)


def _get_field_path(access: AccessContext, card: Card, condition: Condition) -> str:
    if not condition.doctype or match_name(condition.doctype, [card.doctype]):
        return condition.path
    tables = {
        field.options: name
        for name, field in reversed(access.get_fields(card).items())
        if structure.is_table(field)
    }
    if child := match_name(condition.doctype, tables):
        return f"{tables[child]}.{condition.path}"
    raise refusal_codes.UNKNOWN_FIELD(
        f"{quote_value(condition.doctype)} is not a child table of {card.doctype}."
    )


def _normalize_condition(field: Field, operator: str, value: Any) -> tuple[str, Any]:
    if operator == "is":
        return operator, value_parser.parse_choice(str(value), ("set", "not set"))
    if operator in PATTERN_OPERATORS:
        return operator, get_value_parser().parse_value("Text", value) or ""
    if operator == "timespan":
        span = (
            get_timespan_date_range(normalize_name(str(value)))
            if field.fieldtype in ("Date", "Datetime")
            else None
        )
        if not span:
            raise refusal_codes.BAD_VALUE(
                f"{quote_value(value)} is not a timespan of a date field, such as `last month`."
            )
        return _normalize_condition(field, "between", [str(day) for day in span])
    if operator in MEMBERSHIP_OPERATORS:
        return operator, [_parse_value(field, item) or _get_empty_value(field) for item in value]
    if operator == "between":
        return operator, [_parse_bound(field, value[0], time.min), _parse_bound(field, value[1], time.max)]
    if operator in ("=", "!=") and _parse_value(field, value) is None:
        return "is", "not set" if operator == "=" else "set"
    if operator == "=" and field.fieldtype == "Datetime":
        return _normalize_condition(field, "between", [value, value])
    return operator, _parse_bound(field, value, time.max if operator in ("<=", ">") else time.min)


def _get_empty_value(field: Field) -> Any:
    return 0 if field.fieldtype in (*value_parser.NUMBER_TYPES, "Check") else ""


def _parse_bound(field: Field, value: Any, default_time: time) -> Any:
    """Parse the comparison `value`. For a Datetime `field`, a date without a time gets `default_time`."""
    parsed = _parse_value(field, value)
    if parsed is None:
        raise refusal_codes.BAD_VALUE("The value is empty.")
    if field.fieldtype == "Datetime" and ":" not in str(value):
        return str(datetime.combine(get_value_parser().parse_date(value), default_time))
    return parsed


def _parse_value(field: Field, value: Any) -> Any:
    if field.fieldname == "docstatus" and (state := match_name(str(value), DOCSTATUS_LABELS)):
        return DOCSTATUS_LABELS.index(state)
    fieldtype = "Link" if field.fieldtype == "Name" else field.fieldtype
    return get_value_parser().parse_value(fieldtype, value, structure.get_select_options(field))
