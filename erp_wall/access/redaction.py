"""Removes from ERPNext's messages the names of records that a viewer may not see."""

from collections.abc import Collection, Iterable
from typing import Any

import frappe

from erp_wall.access.context import AccessContext
from erp_wall.cards import registry
from erp_wall.core import refusal_codes
from erp_wall.core.mentions import find_candidate_names, replace_names

# Refusals with these codes can quote ERPNext.
QUOTING_CODES = frozenset(
    code.name
    for code in (
        refusal_codes.ERPNEXT_REFUSED,
        refusal_codes.MISSING_FIELDS,
        refusal_codes.NOT_PERMITTED,
        refusal_codes.REPORT_FAILED,
    )
)
# Reference data that says nothing about the business.
PUBLIC_DOCTYPES = frozenset({"DocType", "Role", "Currency", "Country", "Language", "UOM", "Party Type"})
# Masters that can be named by a series, and that ERPNext's messages then quote by title.
TITLE_FIELDS = {
    "Customer": "customer_name",
    "Supplier": "supplier_name",
    "Employee": "employee_name",
    "Item": "item_name",
}
BUILT_IN_USERS = frozenset({"Administrator", "Guest"})
STORED_DOCTYPES_QUERY = """SELECT d.name, m.app_name = 'frappe' AND NOT d.custom
    FROM tabDocType d JOIN `tabModule Def` m ON m.name = d.module
    WHERE NOT (d.istable OR d.issingle OR d.is_virtual OR d.autoname <=> 'autoincrement')"""


def redact_names(access: AccessContext, message: str) -> str:
    """Return `message` with `(withheld)` for each record name that `access` may not see.

    ERPNext's messages don't say which doctype a name belongs to, so each phrase is looked up in all of them.
    """
    candidates = find_candidate_names(message) - BUILT_IN_USERS - {access.user}
    visibility: dict[str, bool] = {}
    for doctype, name, phrase in _find_records(candidates):
        # The lookup ignores case, but ERPNext prints a name as it is stored.
        if phrase not in candidates or visibility.get(phrase):
            continue
        # A bare number is more likely a row or a quantity, unless the message names its doctype.
        if not phrase.isdecimal() or doctype in message or frappe._(doctype) in message:
            visibility[phrase] = _is_visible(access, doctype, name)
    return replace_names(message, visibility)


def _is_visible(access: AccessContext, doctype: str, name: str) -> bool:
    if doctype in PUBLIC_DOCTYPES or (doctype == "Company" and name in access.companies):
        return True
    return access.is_on_surface(doctype) and access.can_read(doctype, frappe.get_lazy_doc(doctype, name))


def _find_records(phrases: Collection[str]) -> Iterable[tuple[str, str, str]]:
    """Return the doctype, name and matching phrase of each record whose name or title is in `phrases`."""
    if not phrases:
        return ()
    # Frappe's own doctypes without a card, such as Workspace, name their records after common words.
    included = {*registry.get_all_cards(), *PUBLIC_DOCTYPES, "User"}
    tables = set(frappe.db.get_tables())
    doctypes = [
        doctype
        for doctype, is_framework in frappe.db.sql(STORED_DOCTYPES_QUERY)
        if f"tab{doctype}" in tables and (doctype in included or not is_framework)
    ]
    populated = _select_from_each(doctypes, "(SELECT {index} FROM {table} LIMIT 1)")
    populated_doctypes = [doctypes[index] for (index,) in populated]
    lookup = "SELECT {index}, name FROM {table} WHERE name IN %(names)s"
    rows = _select_from_each(populated_doctypes, lookup, names=tuple(phrases))
    records = [(populated_doctypes[index], name, name) for index, name in rows]
    for doctype, fieldname in TITLE_FIELDS.items():
        filters = {fieldname: ("in", list(phrases))}
        titled = frappe.get_all(doctype, filters, ["name", fieldname], as_list=True)
        records += [(doctype, name, title) for name, title in titled]
    return records


def _select_from_each(doctypes: list[str], template: str, **values: tuple[str, ...]) -> list[Any]:
    selects = (
        template.format(index=index, table=f"`tab{doctype}`") for index, doctype in enumerate(doctypes)
    )
    return list(frappe.db.sql(" UNION ALL ".join(selects), values))
