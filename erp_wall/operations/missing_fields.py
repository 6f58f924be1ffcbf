"""Builds one refusal that lists every required field that a document lacks."""

import re
from collections.abc import Iterator
from typing import Any

import frappe

from erp_wall.access.context import AccessContext
from erp_wall.cards import structure
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Refusal
from erp_wall.framework.errors import format_plain_message

MANDATORY_ERROR_PATTERN = re.compile(r"\[.*\]: ([\w, ]+)")
PARTY_FIELDS = ("party_type", "party")


def build_missing_fields_error(
    access: AccessContext, document: Any, input_rows: list[Any] | None, error: Exception
) -> Refusal | None:
    """Return the refusal for the `error` that saving `document` raised, or None if no field is missing.

    `input_rows` are a new document's rows before ERPNext added any, and None for an existing document.
    """
    missing = [] if input_rows is None else list(dict.fromkeys(_iter_missing_fields(document, input_rows)))
    mandatory_match = isinstance(error, frappe.MandatoryError) and MANDATORY_ERROR_PATTERN.fullmatch(
        str(error)
    )
    if mandatory_match:
        fieldnames = {path.rpartition(".")[2] for path in missing}
        missing += [name for name in dict.fromkeys(mandatory_match[1].split(", ")) if name not in fieldnames]
    if not missing:
        return None
    has_message = isinstance(error, frappe.ValidationError) and not mandatory_match
    cause = f" ERPNext said: {format_plain_message(error)}" if has_message else ""
    visible_fields = access.get_fields(access.get_card(document.doctype))
    if any(document.meta.has_field(name) and name not in visible_fields for name in missing):
        message = f"{document.doctype} needs a field that is hidden from this agent."
        return refusal_codes.OFF_SURFACE(message, next="The person can do it in Desk.")
    return refusal_codes.MISSING_FIELDS(
        f"{document.doctype} needs {', '.join(missing)}.{cause}", missing=missing
    )


def _iter_missing_fields(document: Any, rows: list[Any]) -> Iterator[str]:
    optional_fields = PARTY_FIELDS if document.get("payment_type") == "Internal Transfer" else ()
    for record in (document, *rows):
        prefix = f"{record.parentfield}." if record is not document else ""
        for field in record.meta.fields:
            name = field.fieldname
            if (
                structure.is_required(record.doctype, field)
                and not record.get(name)
                and name not in optional_fields
            ):
                yield prefix + name
    if structure.is_named_by_user(document.meta) and not document.get("__newname"):
        yield "name"
