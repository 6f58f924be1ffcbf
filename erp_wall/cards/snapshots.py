"""Takes a snapshot of the site's schema for the drift check.

It queries the tables directly, because loading every Meta takes many seconds.
"""

from typing import Any

import frappe
from frappe.model import data_fieldtypes, table_fields
from frappe.utils import cint

from erp_wall.cards import chains_and_methods, exclusions
from erp_wall.cards.domain.drift_diff import DOCTYPE, FIELD, Snapshot

DOCTYPE_FLAGS = {"istable": "child table", "issingle": "single", "is_submittable": "submittable"}
FIELD_FLAGS = {"reqd": "required", "read_only": "read-only", "mask": "masked", "is_virtual": "virtual"}
FIELD_PROPERTIES = ("fieldname", "fieldtype", "options", "permlevel", "fetch_from", *FIELD_FLAGS)


def take_snapshot() -> Snapshot:
    """Return the site's doctypes, fields and method keys, omitting blocklisted doctypes and this app's."""
    doctypes = {
        doctype.name: ", ".join([f"in {doctype.module}", *_get_flag_labels(doctype, DOCTYPE_FLAGS)])
        for doctype in frappe.get_all("DocType", fields=["name", "module", *DOCTYPE_FLAGS])
        if doctype.name not in exclusions.get_blocklist() and doctype.module != exclusions.APP_MODULE
    }
    return {
        DOCTYPE: doctypes,
        FIELD: {
            f"{doctype}.{name}": _describe_field(field)
            for (doctype, name), field in _get_all_fields().items()
            if doctype in doctypes and field.fieldtype in (*data_fieldtypes, *table_fields)
        },
        "method key": {
            name: chains_and_methods.format_signatures(key)
            for name, key in chains_and_methods.get_method_keys().items()
        },
    }


def _get_all_fields() -> dict[tuple[str, str], Any]:
    standard = frappe.get_all("DocField", {"parenttype": "DocType"}, ["parent", *FIELD_PROPERTIES])
    custom_properties = filter(frappe.get_meta("Custom Field").has_field, FIELD_PROPERTIES)
    custom = frappe.get_all("Custom Field", fields=["dt as parent", *custom_properties])
    fields = {(field.parent, field.fieldname): field for field in (*standard, *custom)}
    filters = {"doctype_or_field": "DocField", "property": ("in", FIELD_PROPERTIES)}
    for setter in frappe.get_all("Property Setter", filters, ["doc_type", "field_name", "property", "value"]):
        if field := fields.get((setter.doc_type, setter.field_name)):
            field[setter.property] = setter.value
    return fields


def _describe_field(field: Any) -> str:
    options = "|".join(filter(None, (field.options or "").splitlines()))
    parts = [f"{field.fieldtype} {options}".strip(), *_get_flag_labels(field, FIELD_FLAGS)]
    if cint(field.permlevel):
        parts.append(f"level {cint(field.permlevel)}")
    if field.fetch_from:
        parts.append(f"copied from {field.fetch_from}")
    return ", ".join(parts)


def _get_flag_labels(record: Any, labels: dict[str, str]) -> list[str]:
    return [label for flag, label in labels.items() if cint(record.get(flag))]
