"""Validates a Semantic Card that an admin creates or edits."""

from typing import Any

import frappe
from frappe import _
from frappe.utils import escape_html

from erp_wall.cards import exclusions, registry, structure
from erp_wall.core.fuzzy_match import suggest_names
from erp_wall.core.value_parser import split_lines


def get_field_paths(doctype: str) -> dict[str, Any]:
    """Return the fields of `doctype` by path, which is `field` or `table.field`."""
    meta = frappe.get_meta(doctype)
    paths = {field.fieldname: field for field in meta.fields} | structure.DOCUMENT_FIELDS
    for table in meta.get_table_fields():
        paths |= {
            f"{table.fieldname}.{field.fieldname}": field for field in frappe.get_meta(table.options).fields
        }
    return paths


def prepare_new_card(card: Any) -> None:
    """Normalize the doctype name of `card`, and hide its identifier fields."""
    raw_name = (card.document_type or "").strip()
    card.document_type = frappe.db.get_value("DocType", raw_name) or raw_name
    _validate_doctype(card.document_type)
    paths = get_field_paths(card.document_type)
    identifiers = [path for path, field in paths.items() if structure.is_identifier("", field.fieldname)]
    card.hidden = "\n".join(dict.fromkeys([*split_lines(card.hidden), *identifiers]))


def validate_card(card: Any) -> None:
    _validate_doctype(card.document_type)
    for attribute in ("key_fields", "hidden"):
        for path in split_lines(card.get(attribute)):
            if error := get_field_path_error(card.document_type, attribute, path):
                frappe.throw(escape_html(error))


def get_field_path_error(doctype: str, attribute: str, path: str) -> str | None:
    if path in structure.DOCUMENT_FIELDS:
        return _("The standard field {0} can't be hidden.").format(path) if attribute == "hidden" else None
    if registry.has_field_path(doctype, path):
        return None
    suggestions = ", ".join(suggest_names(path, get_field_paths(doctype))) or "-"
    return str(_("{0} has no field {1}. Near matches: {2}").format(doctype, path, suggestions))


def _validate_doctype(doctype: str) -> None:
    if reason := exclusions.get_exclusion_reason(doctype):
        frappe.throw(escape_html(_("{0} can't have a card: {1}.").format(doctype, reason)))
