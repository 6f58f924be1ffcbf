"""Deletes the rows that a run created, identified by their owner: a user that only this run can use."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

import frappe
from frappe.model.base_document import get_controller
from frappe.model.delete_doc import add_to_deleted_document

from erp_wall.audit_log.base_documents import ConfigurationDocument
from erp_wall.audit_log.rows import iter_verified_rows
from erp_wall.framework import transactions

# Primary keys by doctype.
Rows = dict[str, list[Any]]
# The audit log and registrations are permanent. Frappe updates the others by delete and insert, so a new row
# can hold an existing setting.
RETAINED_DOCTYPES = frozenset(
    {"Audit Row", "Write Registration", "DefaultValue", "Property Setter", "Custom Field"}
)
# Dependent rows that have another owner: the table, its link column, and the linked doctype.
DEPENDENTS = (
    ("tabMode of Payment Account", "company", "Company"),
    ("tabDefaultValue", "parent", "User"),
    ("tabHas Role", "parent", "User"),
    ("tabUser Permission", "user", "User"),
    ("tabNotification Log", "for_user", "User"),
    ("tabNotification Settings", "name", "User"),
    ("tabActivity Log", "user", "User"),
    ("tabSessions", "user", "User"),
    ("__Auth", "name", "User"),
    ("tabNotification Log", "document_name", "Wall Agent"),
    ("tabNotification Log", "document_name", "Write Registration"),
    ("tabGate Claim", "registration", "Write Registration"),
)


def remove_owned_rows(owners: Collection[str], since: datetime) -> None:
    """Delete the rows that `owners` created since `since`, and their dependent rows."""
    transactions.rollback()
    transactions.retry_on_deadlock(lambda: _delete_owned_rows(tuple(owners), since))


def _delete_owned_rows(owners: tuple[str, ...], since: datetime) -> None:
    rows = _find_owned_rows(owners, since)
    agents = rows.get("Wall Agent", [""])
    registrations = frappe.get_all("Write Registration", {"agent": ("in", agents)}, pluck="name")
    _record_deletions(rows, registrations)
    deleted_rows = rows | {"Write Registration": registrations}
    for table, column, doctype in DEPENDENTS:
        if deleted_rows.get(doctype) and table in frappe.db.get_tables():
            frappe.db.sql(f"DELETE FROM `{table}` WHERE `{column}` IN %s", (deleted_rows[doctype],))
    for doctype, names in rows.items():
        _delete_rows(doctype, names, owners)
        _delete_history(doctype, names, since)
    transactions.commit()


def _find_owned_rows(owners: tuple[str, ...], since: datetime) -> Rows:
    tables_query = """SELECT table_name FROM information_schema.columns
        WHERE table_schema = DATABASE() AND table_name LIKE 'tab%%' AND column_name = 'owner'"""
    doctypes = sorted(
        {table.removeprefix("tab") for table in frappe.db.sql(tables_query, (), pluck=True)}
        - RETAINED_DOCTYPES
    )
    select = "SELECT {}, CAST(name AS CHAR) FROM `tab{}` WHERE {} >= %(since)s AND owner IN %(owners)s"
    # An agent's machine users have a backdated `creation`.
    query_parameters = (
        (index, name, "modified" if name == "User" else "creation") for index, name in enumerate(doctypes)
    )
    query = " UNION ALL ".join(select.format(*parts) for parts in query_parameters)
    rows: Rows = defaultdict(list)
    for index, name in frappe.db.sql(query, {"since": since, "owners": owners}):
        rows[doctypes[index]].append(name)
    return dict(rows)


def _record_deletions(rows: Rows, registrations: list[str]) -> None:
    """Add a Deleted Document for each applied document in `rows`, as Frappe does, so that auditors can trace it."""
    applied_rows = iter_verified_rows("outcome_of IN %s AND status = 'Landed'", [*registrations, ""])
    for doctype, name in {
        (entry["doctype"], entry["name"]) for row in applied_rows for entry in row.detail["documents"]
    }:
        if name in rows.get(doctype, ()):
            add_to_deleted_document(frappe.get_doc(doctype, name))
    for doctype, names in rows.items():
        # Their `on_trash` writes an audit row, or deletes the file from disk.
        if doctype == "File" or issubclass(get_controller(doctype), ConfigurationDocument):
            for name in names:
                frappe.get_doc(doctype, name).on_trash()


def _delete_history(doctype: str, names: list[Any], since: datetime) -> None:
    date_filter = {"creation": (">=", since)}
    if not frappe.is_table(doctype):
        frappe.db.delete(
            "Comment", date_filter | {"reference_doctype": doctype, "reference_name": ("in", names)}
        )
        frappe.db.delete("Version", date_filter | {"ref_doctype": doctype, "docname": ("in", names)})


def _delete_rows(doctype: str, names: list[Any], owners: tuple[str, ...]) -> None:
    where = f"FROM `tab{doctype}` WHERE name IN %s AND owner IN %s"
    is_tree = frappe.db.has_column(doctype, "lft")
    bounds = frappe.db.sql(f"SELECT lft, rgt {where}", (names, owners)) if is_tree else ()
    frappe.db.sql(f"DELETE {where}", (names, owners))
    # Close the gaps in the nested set's `lft` and `rgt` numbering.
    for bound in sorted((bound for pair in bounds for bound in pair if bound), reverse=True):
        renumber_query = (
            f"UPDATE `tab{doctype}` SET lft = lft - (lft > %(at)s), rgt = rgt - 1 WHERE rgt > %(at)s"
        )
        frappe.db.sql(renumber_query, {"at": bound})
    for name in () if frappe.is_table(doctype) else names:
        frappe.clear_document_cache(doctype, name)
