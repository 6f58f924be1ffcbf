"""Compares a write's actual effects with its preview, allowing only for what no dry run can predict."""

import frappe
from frappe.modules.utils import get_module_app

from erp_wall.cards import structure
from erp_wall.changeset import effects_builder
from erp_wall.changeset.domain import effects_diff
from erp_wall.changeset.domain.effects import DocumentChange, Effects
from erp_wall.changeset.domain.effects_diff import FieldKind, VolatileWords
from erp_wall.core.value_parser import LINK_TYPES, NUMBER_TYPES

CORE_APPS = ("frappe", "erpnext")
# Frappe's own doctypes in which an integration stores a response.
RESPONSE_DOCTYPES = ("File", "Integration Request")


def has_changed(previewed: Effects, actual: Effects, volatile_words: VolatileWords) -> bool:
    """Return True if `actual` differs from `previewed` in anything but `volatile_words`."""
    return bool(effects_diff.diff_effects(previewed, actual, effects_builder.classify_field, volatile_words))


def has_changed_beyond_app_data(previewed: Effects, actual: Effects, volatile_words: VolatileWords) -> bool:
    """Return True if `actual` differs from `previewed`, ignoring `volatile_words` and other apps' response
    data.

    Use it for a write whose external I/O was blocked in the dry run. The code that performs the I/O may
    store the response in its Custom Fields and log records.
    """
    filled_fields = {
        (doctype, fieldname)
        for change in previewed.documents
        for doctype, row in change.records
        for fieldname in row.values
    }

    def get_kind(doctype: str, fieldname: str) -> FieldKind:
        field = frappe.get_meta(doctype).get_field(fieldname)
        if field and field.get("is_custom_field") and field.fieldtype not in (*NUMBER_TYPES, *LINK_TYPES):
            is_empty_text = (
                field.fieldtype in structure.TEXT_TYPES and (doctype, fieldname) not in filled_fields
            )
            if is_empty_text or field.read_only or field.hidden:
                return FieldKind.IGNORED
        return effects_builder.classify_field(doctype, fieldname)

    return bool(
        effects_diff.diff_effects(_drop_app_logs(previewed), _drop_app_logs(actual), get_kind, volatile_words)
    )


def differs_only_in_text(previewed: Effects, actual: Effects) -> bool:
    """Return True if `previewed` and `actual` differ, and only in free-text fields."""
    locations = effects_diff.diff_effects(previewed, actual, effects_builder.classify_field)
    fields = [
        len(location) == 3 and frappe.get_meta(location[0]).get_field(location[2]) for location in locations
    ]
    return bool(fields) and all(field and field.fieldtype in structure.TEXT_TYPES for field in fields)


def _drop_app_logs(effects: Effects) -> Effects:
    documents = [change for change in effects.documents if not _is_app_log(change)]
    return effects.model_copy(update={"documents": documents})


def _is_app_log(change: DocumentChange) -> bool:
    if change.step or change.action != "created":
        return False
    meta = frappe.get_meta(change.doctype)
    is_core = not meta.custom and get_module_app(meta.module) in CORE_APPS
    return change.doctype in RESPONSE_DOCTYPES or not (is_core or meta.is_submittable)
