"""Reads and classifies a doctype's fields from its Meta."""

from typing import Any

import frappe
from frappe.model import data_fieldtypes, table_fields

from erp_wall.framework import data_loader

Field = Any
Fields = dict[str, Field]

EXCLUDED_FIELD_TYPES = frozenset({"Password", "Signature", "Geolocation"})
TEXT_TYPES = frozenset(
    {"Data", "Read Only", "Small Text", "Text", "Long Text", "Text Editor", "Markdown Editor"}
    | {"HTML Editor", "Code", "JSON", "Autocomplete"}
)
HTML_TYPES = frozenset({"Text Editor", "HTML Editor"})
ADDRESS_FIELDS = ("address_line1", "address_line2", "city", "state", "pincode", "country")
DOCSTATUS_LABELS = ("Draft", "Submitted", "Cancelled")


def create_standard_field(fieldname: str, fieldtype: str, label: str) -> Field:
    return frappe._dict(fieldname=fieldname, fieldtype=fieldtype, label=label, read_only=1, permlevel=0)


ROW_FIELDS = {
    "name": create_standard_field("name", "Name", "ID"),
    "idx": create_standard_field("idx", "Int", "No."),
}
DOCUMENT_FIELDS = {
    field.fieldname: field
    for field in (
        create_standard_field("name", "Name", "ID"),
        create_standard_field("docstatus", "Int", "Document Status"),
        create_standard_field("owner", "Name", "Created By"),
        create_standard_field("creation", "Datetime", "Created On"),
        create_standard_field("modified", "Datetime", "Last Updated On"),
        create_standard_field("modified_by", "Name", "Last Updated By"),
    )
}


def get_stored_fields(meta: Any) -> Fields:
    """Return the fields of `meta` that store a value or a table, except `EXCLUDED_FIELD_TYPES`."""
    declared_fields = {
        field.fieldname: field
        for field in meta.fields
        if (field.fieldtype in data_fieldtypes or is_table(field))
        and field.fieldtype not in EXCLUDED_FIELD_TYPES
        and not field.get("is_virtual")
    }
    return (ROW_FIELDS if meta.istable else DOCUMENT_FIELDS) | declared_fields


def is_table(field: Field) -> bool:
    return field.fieldtype in table_fields


def get_select_options(field: Field) -> list[str]:
    if field.fieldtype != "Select":
        return []
    return [option.strip() for option in (field.options or "").split("\n") if option.strip()]


def is_listed_as(list_name: str, doctype: str, fieldname: str) -> bool:
    """Return True if `list_name` in data/structure/fields.yaml has `fieldname`, alone or with `doctype`."""
    entries = data_loader.load_shipped_lists("structure", "fields")[list_name]
    return fieldname in entries or f"{doctype}.{fieldname}" in entries


def is_identifier(doctype: str, fieldname: str) -> bool:
    """Return True if `fieldname` is the name of a bank, tax or personal identification number."""
    return is_listed_as("identifiers", doctype, fieldname.removeprefix("custom_"))


def is_named_by_user(meta: Any) -> bool:
    return (meta.autoname or "").lower() == "prompt"


def is_required(doctype: str, field: Field) -> bool:
    """Return True if the caller must supply `field`, because neither a default nor ERPNext fills it."""
    if is_listed_as("also_required", doctype, field.fieldname):
        return True
    mandatory = field.reqd or frappe.get_meta(doctype).autoname == f"field:{field.fieldname}"
    if not mandatory or field.default or field.fetch_from or field.read_only or field.fieldtype == "Check":
        return False
    if field.fieldtype == "Select" and not (field.options or "").startswith("\n"):
        return False
    if is_listed_as("filled_in_here", doctype, field.fieldname):
        return False
    if field.fieldname == "company" and field.options == "Company" and not frappe.is_table(doctype):
        return False
    return not (
        _has_controller_defaults(field.parent) and is_listed_as("filled_in", doctype, field.fieldname)
    )


def _has_controller_defaults(doctype: str) -> bool:
    """Return True if `doctype` is a standard transaction or its item row, whose controller sets defaults."""
    meta = frappe.get_meta(doctype)
    return bool(not meta.custom and (meta.is_submittable or meta.has_field("conversion_factor")))


def is_computed(doctype: str, field: Field, creating: bool = True) -> bool:
    """Return True if `field` can't be entered in the form, so an agent can't set it either."""
    if is_listed_as("on_create", doctype, field.fieldname):
        return not creating
    return bool(field.read_only or field.fieldtype == "Read Only" or field.fieldname == "amended_from")


def get_address_fields(doctype: str) -> Fields:
    """Return the Address fields from which a new `doctype` record creates its billing address."""
    if doctype not in ("Customer", "Supplier"):
        return {}
    return {name: frappe.get_meta("Address").get_field(name) for name in ADDRESS_FIELDS}
