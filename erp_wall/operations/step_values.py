"""Parses and validates a step's values against its card."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import frappe
from frappe.utils import sanitize_html

from erp_wall.access.context import AccessContext, match_field
from erp_wall.cards import structure
from erp_wall.cards.domain.chain_schema import Argument, MethodKey
from erp_wall.cards.registry import Card
from erp_wall.cards.structure import Field, Fields
from erp_wall.core import refusal_codes
from erp_wall.core.request_limits import decode_json_string, quote_value
from erp_wall.core.steps import MAX_ROWS, RecordName, get_referenced_step, validate_step_reference
from erp_wall.core.value_parser import LINK_TYPES, NUMBER_TYPES, ValueParser, parse_checkbox
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.framework.errors import strip_html
from erp_wall.framework.site import get_value_parser

TEMPLATE_SYNTAX = re.compile(r"\{[{%]")
PERCENTAGE = re.compile(r"percent|%|tax.rate", re.IGNORECASE)
REMOVE = "remove"
# The keys of a row patch that select the row or delete it.
ROW_CONTROL_KEYS = ("name", "idx", REMOVE)


def get_row_values(patch: Json) -> Json:
    """Return the field values of the row `patch`, without its `ROW_CONTROL_KEYS`."""
    return {name: value for name, value in patch.items() if name not in ROW_CONTROL_KEYS}


def is_derived_value(doctype: str, field: Field) -> bool:
    """Return True if `field` is a computed number or a fetched value.

    A requested value for it is never set. The preview reports it if ERPNext computes another.
    """
    is_number_or_fetched = field.fieldtype in NUMBER_TYPES or field.get("fetch_from")
    return bool(field.parent and is_number_or_fetched and structure.is_computed(doctype, field))


@dataclass
class StepValueParser:
    access: AccessContext
    card: Card
    step: int
    creating: bool

    @cached_property
    def value_parser(self) -> ValueParser:
        return get_value_parser()

    @cached_property
    def writable_levels(self) -> set[int]:
        return self.access.get_permission_levels(self.card, "write") | {0}

    def parse_document_values(self, raw_values: Json) -> Json:
        fields = self.access.get_fields(self.card)
        if self.creating:
            fields = structure.get_address_fields(self.card.doctype) | fields
        return self._parse_record(self.card.doctype, fields, raw_values)

    def parse_method_arguments(self, key: MethodKey, raw_values: Json) -> Json:
        arguments = {}
        for raw_name, value in raw_values.items():
            name = match_field(
                {name: frappe._dict(fieldname=name) for name in key.args}, raw_name, "The method"
            ).fieldname
            arguments[name] = self._parse_argument(name, key.args[name], value)
        if missing := [
            name
            for name, argument in key.args.items()
            if argument.required and arguments.get(name) in (None, [])
        ]:
            raise refusal_codes.MISSING_FIELDS(
                f"The method needs {', '.join(missing)} in `args`.", missing=missing
            )
        return arguments

    def _parse_argument(self, name: str, argument: Argument, value: Any) -> Any:
        if argument.type == "Rows":
            table = match_field(self.access.get_fields(self.card), str(argument.of), self.card.doctype)
            fields = self.access.get_fields(self.card, table.fieldname)
            return self._parse_rows(
                table, {name: fields[name] for name in argument.fields if name in fields}, value
            )
        options = "\n".join(argument.options) or argument.of
        return self._parse_value(
            frappe._dict(fieldname=name, fieldtype=argument.type, options=options), value
        )

    def _parse_record(self, doctype: str, fields: Fields, raw_values: Json) -> Json:
        values: Json = {}
        for raw_name, value in raw_values.items():
            if raw_name == "doctype" and value == doctype:
                continue
            field = match_field(fields, raw_name, doctype)
            if field.fieldname in values:
                raise refusal_codes.BAD_VALUE(f"{field.fieldname} is given twice.")
            self._check_writable(doctype, field)
            if structure.is_table(field):
                values[field.fieldname] = self._parse_rows(
                    field, self.access.get_fields(self.card, field.fieldname), value
                )
            else:
                values[field.fieldname] = self._parse_value(field, value)
        return values

    def _check_writable(self, doctype: str, field: Field) -> None:
        name = field.fieldname
        if field.permlevel not in self.writable_levels:
            raise refusal_codes.NOT_PERMITTED(f"The principal may not write {name} of {doctype}.")
        if field.fieldtype in ("Attach", "Attach Image"):
            raise refusal_codes.READ_ONLY(f"{name} holds a file.", next="Use op `attach`.")
        if name == "docstatus":
            raise refusal_codes.READ_ONLY(
                "docstatus can't be set.", next='Use "submit": true, or op `submit` or `cancel`.'
            )
        if structure.is_computed(doctype, field, self.creating) and not is_derived_value(doctype, field):
            raise refusal_codes.READ_ONLY(
                f"ERPNext sets {name} of {doctype} itself.", next=self._get_computed_field_hint(name)
            )

    def _get_computed_field_hint(self, fieldname: str) -> str:
        """Return what to do instead of setting `fieldname`. A pitfall on the card often says where it is stored."""
        if fieldname == "status" and not self.creating:
            return "Use op `submit` or `cancel`, or `call` with a method that the card lists."
        pitfalls = (text for text in self.card.definition.pitfalls if fieldname in re.findall(r"\w+", text))
        return next(
            pitfalls, "Leave it out. To link to an earlier document or return against it, use op `make`."
        )

    def _parse_rows(self, table: Field, fields: Fields, raw_rows: Any) -> list[Json]:
        rows = decode_json_string(raw_rows)
        rows = rows if isinstance(rows, list) else [] if rows is None else [rows]
        if len(rows) > MAX_ROWS:
            raise refusal_codes.TOO_LARGE(
                f"{table.fieldname} has {len(rows):,} rows; the limit is {MAX_ROWS:,}."
            )
        parsed_rows = []
        for number, row in enumerate(rows, 1):
            try:
                parsed_rows.append(self._parse_row(table, fields, decode_json_string(row)))
            except Refusal as refusal:
                raise refusal.add_location(f"{table.fieldname} row {number}") from None
        return parsed_rows

    def _parse_row(self, table: Field, fields: Fields, row: Any) -> Json:
        if isinstance(row, str) and table.fieldtype == "Table MultiSelect":
            row = {frappe.get_meta(table.options).get_link_fields()[0].fieldname: row}
        if not isinstance(row, dict):
            raise refusal_codes.BAD_VALUE(f"{quote_value(row)} is not an object of field values.")
        controls = {
            "name": self.value_parser.parse_value("Data", row.get("name")),
            "idx": None if self.creating else self.value_parser.parse_value("Int", row.get("idx")),
            REMOVE: bool(parse_checkbox(row.get(REMOVE) or 0)),
        }
        if self.creating and any(controls.values()):
            raise refusal_codes.BAD_VALUE("A new document's rows have no `name`, and none can be removed.")
        values = self._parse_record(table.options, fields, get_row_values(row))
        return {control: value for control, value in controls.items() if value} | values

    def _parse_value(self, field: Field, value: Any) -> Any:
        try:
            if get_referenced_step(value) is not None:
                return validate_step_reference(value, self.step)
            parsed_value = self.value_parser.parse_value(
                _get_input_type(field), value, structure.get_select_options(field)
            )
        except Refusal as refusal:
            raise refusal.add_location(field.fieldname) from None
        if isinstance(parsed_value, str) and structure.is_listed_as(
            "templates", field.parent, field.fieldname
        ):
            _reject_templates(field, parsed_value)
        return RecordName(parsed_value) if parsed_value and field.fieldtype in LINK_TYPES else parsed_value


def _get_input_type(field: Field) -> str:
    """Return the fieldtype to parse `field` as. ERPNext declares many percentages as Float."""
    is_percentage = field.fieldtype == "Float" and PERCENTAGE.search(f"{field.fieldname} {field.label}")
    return "Percent" if is_percentage else str(field.fieldtype)


def _reject_templates(field: Field, text: str) -> None:
    """Raise `unsafe_write` if `text` contains Jinja syntax, which can read any table.

    The stripped and sanitized forms are checked too, since removing a tag can join two braces.
    """
    if any(
        TEMPLATE_SYNTAX.search(variant) for variant in (text, strip_html(text, None), sanitize_html(text))
    ):
        message = f"{field.fieldname} holds {{{{ or {{%, which ERPNext may run as a template."
        raise refusal_codes.UNSAFE_WRITE(
            message, next="Write plain text. The person can add a template in Desk."
        )
