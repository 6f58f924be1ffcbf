"""Implements the read_card tool, which describes a doctype in enough detail to write a valid document."""

from pydantic import Field as Argument

from erp_wall.access.agents import ToolCallContext
from erp_wall.access.context import AccessContext
from erp_wall.access.machine_users import has_executor_permission
from erp_wall.cards import chains_and_methods, structure
from erp_wall.cards.domain.chain_schema import MethodKey
from erp_wall.cards.registry import Card
from erp_wall.cards.structure import Field
from erp_wall.core.arguments import Arguments, Name
from erp_wall.core.verdicts import Json, ToolResult
from erp_wall.framework.users import get_user_language
from erp_wall.reads import run_report

MAX_OPTIONS = 14


class ReadCardArguments(Arguments):
    doctype: Name
    full: bool = Argument(False, description="Every field, not only the main ones")


def read_card(tool_call: ToolCallContext, arguments: ReadCardArguments) -> ToolResult:
    access = tool_call.agent.access
    return ToolResult(
        {"card": describe_card(access, access.get_readable_card(arguments.doctype), arguments.full)}
    )


def describe_card(access: AccessContext, card: Card, full: bool) -> Json:
    definition, meta = card.definition, card.meta
    is_chinese = get_user_language(access.user).startswith("zh")
    get_fields = access.get_fields if full else access.get_key_fields
    fields = get_fields(card)
    description = {
        "doctype": card.doctype,
        "concept": definition.concept,
        "concept_zh": (full or is_chinese) and definition.concept_zh,
        "aliases": full and definition.aliases,
        "states": meta.is_submittable and structure.DOCSTATUS_LABELS,
        "workflow": meta.get_workflow(),
        "name": "required on create" if structure.is_named_by_user(meta) else None,
        "fields": {
            name: _describe_field(card, None, field)
            for name, field in fields.items()
            if not structure.is_table(field)
        },
        "tables": {
            table: {
                name: _describe_field(card, table, field) for name, field in get_fields(card, table).items()
            }
            for table, table_field in fields.items()
            if structure.is_table(table_field)
        },
        "required_tables": [
            name for name, field in fields.items() if structure.is_table(field) and field.reqd
        ],
        "pitfalls": definition.pitfalls,
        "reports": list(run_report.get_available_reports(access, about=card.doctype)),
        **_describe_write_access(access, card),
    }
    return {key: value for key, value in description.items() if value}


def _describe_write_access(access: AccessContext, card: Card) -> Json:
    surface = access.surface
    if not surface:
        return {}
    is_writable_on_surface = card.doctype in surface.writable and not card.read_only
    is_writable = (
        is_writable_on_surface
        and access.has_permission("write", card.doctype)
        and has_executor_permission(access, "write", card)
    )
    method_keys = chains_and_methods.get_doctype_method_keys(surface, card.doctype) if is_writable else {}
    return {
        "read_only": not is_writable,
        "makes": [
            target
            for target in chains_and_methods.get_chain_targets(card.doctype)
            if target in surface.writable
        ],
        "method_keys": {
            name: {"does": key.description, "args": _describe_arguments(key)}
            for name, key in method_keys.items()
        },
    }


def _describe_arguments(key: MethodKey) -> Json:
    return {
        name: " ".join(
            [argument.type, "|".join(argument.options or argument.fields) or argument.of or ""]
        ).strip()
        for name, argument in key.args.items()
    }


def _describe_field(card: Card, table: str | None, field: Field) -> str:
    doctype = card.get_table_meta(table).name
    parts = [field.fieldtype]
    if field.fieldtype == "Link":
        parts.append(field.options)
    elif field.fieldtype == "Dynamic Link":
        parts.append(f"by {field.options}")
    elif options := structure.get_select_options(field):
        parts.append("|".join(options[:MAX_OPTIONS]) + ("|…" if len(options) > MAX_OPTIONS else ""))
    if structure.is_computed(doctype, field):
        parts.append("(read-only)")
    elif structure.is_required(doctype, field):
        parts.append("(required)")
    return " ".join(parts)
