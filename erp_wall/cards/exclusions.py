"""Identifies the doctypes that no setting can put on a surface or make writable."""

from functools import cache

import frappe
from frappe.model.base_document import get_controller
from frappe.utils.caching import request_cache

from erp_wall.core.data_files import read_entry_file
from erp_wall.core.fuzzy_match import normalize_name
from erp_wall.core.verdicts import Refusal
from erp_wall.framework import data_loader

REASONS = {
    "rights": "it grants rights",
    "secrets": "it holds secrets",
    "code": "it runs code",
    "internal": "it is internal to the framework",
}
APP_MODULE = "ERP Wall"
# Agents cite these, so they may read them.
EVIDENCE_DOCTYPE = "Source Document"


@cache
def get_blocklist() -> dict[str, str]:
    """Return the shipped blocklist: by doctype, a key of `REASONS`."""
    files = (read_entry_file(path, list[str]) for path in data_loader.get_shipped_files("blocklist"))
    return {doctype: kind for file in files for kind, doctypes in file.items() for doctype in doctypes}


@request_cache
def _load_site_blocklist() -> tuple[dict[str, str], list[Refusal]]:
    """Return the blocked doctypes by normalized name, and the errors of invalid files."""
    loaded = data_loader.load_entries_with_errors("site_blocklist", list[str])
    doctypes = {normalize_name(doctype): doctype for names in loaded.entries.values() for doctype in names}
    return doctypes, list(loaded.errors.values())


def check_site_blocklist() -> None:
    """Raise `bad_data_file` if a blocklist file is invalid, since it could name any doctype."""
    if errors := _load_site_blocklist()[1]:
        raise errors[0]


def get_unknown_blocked_doctypes() -> list[str]:
    """Return the names in the site's blocklist that match no installed doctype."""
    installed = set(map(normalize_name, frappe.get_all("DocType", pluck="name")))
    return [doctype for key, doctype in _load_site_blocklist()[0].items() if key not in installed]


def get_exclusion_reason(doctype: str) -> str | None:
    """Return why `doctype` can't have a card, or None if it can."""
    if kind := get_blocklist().get(doctype):
        return REASONS[kind]
    if (blocked := _load_site_blocklist()[0]) and normalize_name(doctype) in blocked:
        return "this site's blocklist names it"
    try:
        meta = frappe.get_meta(doctype)
        get_controller(doctype)
    except frappe.DoesNotExistError, ImportError:
        frappe.clear_last_message()
        return "it does not exist, or has no controller"
    if meta.name != doctype:
        return f"its name is written {meta.name}"
    if meta.module == APP_MODULE and doctype != EVIDENCE_DOCTYPE:
        return "it is internal to ERP Wall"
    if meta.istable:
        return "it is a child table"
    if meta.is_virtual or not (meta.issingle or frappe.db.table_exists(doctype)):
        return "it has no table"
    return None


def is_never_writable(doctype: str) -> bool:
    read_only_doctypes = data_loader.load_shipped_lists("structure", "doctypes")["never_written"]
    return (
        doctype in read_only_doctypes
        or doctype.endswith(" Settings")
        or bool(frappe.get_meta(doctype).issingle)
    )
