"""Makes a record that references a document, such as a File or a ToDo, readable only with that document.

Frappe alone lists a File to anyone who may read any document of the same doctype.
"""

from functools import cache
from typing import TYPE_CHECKING, Any

import frappe
from frappe.query_builder import Criterion
from frappe.query_builder.functions import IfNull

from erp_wall.access import company_scope
from erp_wall.cards import registry
from erp_wall.framework import data_loader

if TYPE_CHECKING:
    from erp_wall.access.context import AccessContext


@cache
def _get_reference_fields() -> dict[str, tuple[str, str]]:
    """Map each reference doctype to the fields that hold the referenced doctype and name."""
    entries = (entry.split(".") for entry in data_loader.load_shipped_lists("structure", "links")["pointers"])
    return {doctype: (doctype_field, name_field) for doctype, doctype_field, name_field in entries}


def is_reference_doctype(doctype: str) -> bool:
    return doctype in _get_reference_fields()


def can_read_referenced(access: AccessContext, document: Any) -> bool:
    """Return True if `document` references nothing, or a document that the user may read."""
    if document.doctype not in _get_reference_fields():
        return True
    target, name = map(document.get, _get_reference_fields()[document.doctype])
    if not target:
        return True
    if not _can_read_target(access, document.doctype, target):
        return False
    if document.get("attached_to_field") in _get_hidden_attachment_fields(access, target):
        return False
    if not name or frappe.get_meta(target).issingle:
        return True
    if not frappe.db.exists(target, name):
        # In a preview, both the record and the document that it references can be unsaved.
        return not frappe.db.exists(document.doctype, document.name)
    referenced = frappe.get_lazy_doc(target, name)
    return (
        access.is_in_scope(referenced)
        and access.has_permission("read", target, referenced)
        and can_read_referenced(access, referenced)
    )


def get_reference_conditions(access: AccessContext, doctype: str) -> list[Criterion]:
    """Return query conditions on `doctype` that are equivalent to `can_read_referenced`."""
    if doctype not in _get_reference_fields():
        return []
    table, (doctype_field, name_field) = frappe.qb.DocType(doctype), _get_reference_fields()[doctype]
    conditions = [IfNull(table[doctype_field], "") == ""]
    for target in company_scope.get_linked_doctypes(doctype, doctype_field):
        if not _can_read_target(access, doctype, target):
            continue
        condition = table[doctype_field] == target
        if not frappe.get_meta(target).issingle:
            filters = access.get_row_filters(target)
            readable_names = frappe.get_list(
                target, filters=filters, user=access.user, order_by=None, run=False
            )
            condition &= (IfNull(table[name_field], "") == "") | table[name_field].isin(readable_names)
        if doctype == "File" and (hidden_fields := _get_hidden_attachment_fields(access, target)):
            condition &= IfNull(table.attached_to_field, "").notin(hidden_fields)
        conditions.append(condition)
    return [Criterion.any(conditions)]


def _can_read_target(access: AccessContext, doctype: str, target: str) -> bool:
    # Only a File may reference another reference doctype, which bounds the recursion.
    if target in _get_reference_fields() and (doctype != "File" or target == "File"):
        return False
    return access.can_read(target)


def _get_hidden_attachment_fields(access: AccessContext, target: str) -> list[str]:
    card = registry.get_card_or_default(target)
    visible_fields = access.get_fields(card)
    tables = [table.fieldname for table in card.meta.get_table_fields()]
    return [
        field.fieldname
        for table in (None, *tables)
        for field in card.get_table_meta(table).get(
            "fields", {"fieldtype": ("in", ("Attach", "Attach Image"))}
        )
        if (table and table not in visible_fields) or field.fieldname not in access.get_fields(card, table)
    ]
