"""Resolves the record names that a model sends against the records that its principal may select."""

from collections.abc import Collection
from typing import Any

import frappe

from erp_wall.access.context import AccessContext
from erp_wall.cards import registry
from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import normalize_name, suggest_names
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Refusal

MAX_CANDIDATES = 300
FRAGMENT_LENGTH = 3


def resolve_names(
    access: AccessContext, doctype: str, raw_names: Collection[str], ignore_user_permissions: bool = False
) -> dict[str, str]:
    """Map each of `raw_names` that the user may select to its stored name.

    `ignore_user_permissions` is for a Link field that Frappe itself exempts from User Permissions.
    """
    if not access.has_permission("select", doctype):
        raise refusal_codes.NOT_PERMITTED(f"The principal may not select a {doctype}.")
    spellings = {spelling for name in raw_names for spelling in (name, " ".join(name.split()))}
    rows = _list_selectable(
        access, doctype, [["name", "in", list(spellings)]], ignore_user_permissions=ignore_user_permissions
    )
    stored_names = {str(row.name) for row in rows}
    by_normalized_name = {normalize_name(name): name for name in stored_names}
    resolved = {
        name: name if name in stored_names else by_normalized_name.get(normalize_name(name))
        for name in raw_names
    }
    return {name: stored_name for name, stored_name in resolved.items() if stored_name}


def require_names(
    access: AccessContext, doctype: str, raw_names: Collection[str], ignore_user_permissions: bool = False
) -> dict[str, str]:
    """Call `resolve_names`, and raise `not_found` for the first of `raw_names` that it omits."""
    resolved = resolve_names(access, doctype, raw_names, ignore_user_permissions)
    if unknown_names := [name for name in raw_names if name not in resolved]:
        raise build_not_found_error(access, doctype, unknown_names[0])
    return resolved


def load_document(access: AccessContext, doctype: str, raw_name: str) -> Any:
    """Load the document `raw_name`. One that the user may not read raises `not_found`, like a missing one."""
    for name in dict.fromkeys((raw_name, " ".join(raw_name.split()))):
        try:
            document = frappe.get_lazy_doc(doctype, name)
        except frappe.DoesNotExistError:
            frappe.clear_last_message()
            continue
        if access.can_read(doctype, document):
            return document
    raise build_not_found_error(access, doctype, raw_name)


def build_not_found_error(access: AccessContext, doctype: str, raw_name: str) -> Refusal:
    return refusal_codes.NOT_FOUND(
        f"No {doctype} is named {quote_value(raw_name)}.",
        near=suggest_record_names(access, doctype, raw_name),
    )


def suggest_record_names(access: AccessContext, doctype: str, raw_name: str) -> list[str]:
    card = registry.get_served_card(doctype)
    if not card or card.meta.issingle or not access.can_read(doctype):
        return []
    title_field = card.meta.title_field
    columns = (
        ["name", title_field]
        if title_field in access.get_fields(card) and not card.meta.is_submittable
        else ["name"]
    )
    row_filters = access.get_row_filters(doctype, include_company_scope=False)
    words = normalize_name(raw_name).replace("%", " ").split()[:4]
    # Each pass is broader: the phrase, its words, then their prefixes and suffixes, which survive a typo.
    for fragments in (
        ["%".join(words)],
        words,
        [fragment for word in words for fragment in (word[:FRAGMENT_LENGTH], word[-FRAGMENT_LENGTH:])],
    ):
        or_filters = [[column, "like", f"%{fragment}%"] for column in columns for fragment in fragments]
        rows = _list_selectable(
            access, doctype, row_filters, or_filters=or_filters, fields=columns, limit=MAX_CANDIDATES
        )
        names_by_label = {
            str(row[column]): str(row.name) for column in columns for row in rows if row[column]
        }
        if matches := suggest_names(raw_name, names_by_label):
            return list(dict.fromkeys(names_by_label[match] for match in matches))
    return []


def _list_selectable(access: AccessContext, doctype: str, filters: list[Any], **options: Any) -> list[Any]:
    scoped = filters + access.get_scope_filters(doctype)
    return list(frappe.get_list(doctype, filters=scoped, user=access.user, order_by=None, **options))
