"""Implements the get_document tool, which returns the selected fields and child rows of one document."""

from typing import Any

from pydantic import Field as Argument

from erp_wall.access import link_validation
from erp_wall.access.agents import ToolCallContext
from erp_wall.access.context import AccessContext
from erp_wall.cards.registry import Card
from erp_wall.cards.structure import DOCSTATUS_LABELS, Fields, is_table
from erp_wall.core import refusal_codes
from erp_wall.core.arguments import Arguments, Name, Names
from erp_wall.core.verdicts import Json, ToolResult
from erp_wall.reads import output

ALL_FIELDS = "*"
# Fields by child table name. The key None holds the parent's fields.
Selection = dict[str | None, Fields]


class GetDocumentArguments(Arguments):
    doctype: Name
    name: Name | None = None
    fields: Names | None = Argument(
        None, max_length=200, description='Default: the main ones. "table.field" and "*" work'
    )


def get_document(tool_call: ToolCallContext, arguments: GetDocumentArguments) -> ToolResult:
    access = tool_call.agent.access
    card = access.get_readable_card(arguments.doctype)
    selection = _select_fields(access, card, arguments.fields or [])
    if not (raw_name := card.doctype if card.meta.issingle else arguments.name):
        raise refusal_codes.BAD_ARGUMENTS(f"`name` is needed: there can be more than one {card.doctype}.")
    record = link_validation.load_document(access, card.doctype, raw_name)
    document: Json = {"doctype": card.doctype, "name": record.name}
    if card.meta.is_submittable:
        document["state"] = DOCSTATUS_LABELS[record.docstatus]
    document |= output.select_values(record, selection[None], output.MAX_DOCUMENT_TEXT_LENGTH)
    returned_fields = [(name, field) for name, field in selection[None].items() if name in document]
    rows_read = 1
    for table, fields in selection.items():
        if table and (rows := _get_child_rows(access, record, table, fields)):
            document[table] = rows
            rows_read += len(rows)
            returned_fields += [
                (f"{table}.{name}", field)
                for name, field in fields.items()
                if any(name in row for row in rows)
            ]
    detail = {"doctype": card.doctype, "name": record.name}
    return ToolResult(
        {"document": document} | output.mark_untrusted(returned_fields), detail=detail, rows_read=rows_read
    )


def _get_child_rows(access: AccessContext, record: Any, table: str, fields: Fields) -> list[Json]:
    rows = (row for row in record.get(table) or () if access.is_in_scope(row))
    return [
        {"name": row.name} | output.select_values(row, fields, output.MAX_DOCUMENT_TEXT_LENGTH)
        for row in rows
    ]


def _select_fields(access: AccessContext, card: Card, paths: list[str]) -> Selection:
    selects_all = ALL_FIELDS in paths
    get_fields = access.get_fields if selects_all else access.get_key_fields
    selection: Selection = {None: {}}
    selected: list[tuple[str | None, Any]]
    if selects_all or not paths:
        selected = [(None, field) for field in get_fields(card).values()]
    else:
        # `state` is returned for every submittable document, so requesting it is not an error.
        requested_paths = [path for path in paths if path != "state" or not card.meta.is_submittable]
        selected = [access.resolve_field(card, path) for path in requested_paths]
    for table, field in selected:
        if is_table(field):
            selection.setdefault(field.fieldname, {}).update(get_fields(card, field.fieldname))
        else:
            selection.setdefault(table, {})[field.fieldname] = field
    return selection
