"""Keeps this app's doctypes out of a Transaction Deletion Record."""

from typing import Any

import frappe
from frappe import _


def prevent_mass_deletion(record: Any, _event: str) -> None:
    """Throw if `record` lists a doctype of this app. ERPNext empties the listed tables in SQL, without hooks."""
    doctypes = {
        row.get("doctype_name")
        for row in record.get_all_children()
        if row.parentfield != "doctypes_to_be_ignored"
    }
    if protected_doctypes := frappe.get_all(
        "DocType", {"module": "ERP Wall", "name": ("in", [*filter(None, doctypes), ""])}, pluck="name"
    ):
        frappe.throw(_("{0} can't be added, changed or deleted.").format(_(protected_doctypes[0])))
