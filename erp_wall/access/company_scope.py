"""Restricts records to a set of companies, by their company fields or by the documents that they link to."""

from collections.abc import Sequence
from typing import Any

import frappe
from frappe.query_builder import Criterion
from frappe.query_builder.functions import IfNull

from erp_wall.framework import data_loader


def get_company_field(doctype: str) -> str | None:
    return next(iter(get_company_fields(doctype)), None)


def has_owner_links(doctype: str) -> bool:
    """Return True if a record of `doctype` can belong to a company through a linked document."""
    return bool(_get_owner_links(doctype))


def is_in_scope(document: Any, companies: Sequence[str]) -> bool:
    """Return True if `document`, which may be unsaved, belongs to no company outside `companies`."""
    doctype = document.doctype
    if any(document.get(field) not in (None, "", *companies) for field in get_company_fields(doctype)):
        return False
    for field in _get_owner_links(doctype):
        target = field.options if field.fieldtype == "Link" else document.get(field.options)
        name = document.get(field.fieldname)
        if not (name and target and _has_company(target)):
            continue
        if _build_out_of_scope_query(target, companies).where(frappe.qb.DocType(target).name == name).run():
            return False
    return True


def get_scope_conditions(doctype: str, companies: Sequence[str]) -> list[Criterion]:
    """Return query conditions on `doctype` that are equivalent to `is_in_scope`."""
    table = frappe.qb.DocType(doctype)
    conditions = [_build_company_condition(table[field], companies) for field in get_company_fields(doctype)]
    for field in _get_owner_links(doctype):
        link = IfNull(table[field.fieldname], "")
        if field.fieldtype == "Link":
            conditions.append(link.notin(_build_out_of_scope_query(field.options, companies)))
            continue
        for target in filter(_has_company, get_linked_doctypes(doctype, field.options)):
            conditions.append(
                (IfNull(table[field.options], "") != target)
                | link.notin(_build_out_of_scope_query(target, companies))
            )
    return conditions


def get_linked_doctypes(doctype: str, fieldname: str) -> list[str]:
    """Return the existing doctypes that records of `doctype` name in `fieldname`."""
    table, doctypes = frappe.qb.DocType(doctype), frappe.qb.DocType("DocType")
    linked_names = frappe.qb.from_(table).select(table[fieldname]).distinct()
    return list(
        frappe.qb.from_(doctypes)
        .select(doctypes.name)
        .where(doctypes.name.isin(linked_names))
        .run(pluck=True)
    )


def _build_company_condition(column: Any, companies: Sequence[str]) -> Criterion:
    return column.isin([*companies, ""]) | column.isnull()


def _build_out_of_scope_query(doctype: str, companies: Sequence[str]) -> Any:
    table = frappe.qb.DocType(doctype)
    conditions = [table[field].notin([*companies, ""]) for field in get_company_fields(doctype)]
    return frappe.qb.from_(table).select(table.name).where(Criterion.any(conditions))


def _has_company(doctype: str) -> bool:
    try:
        meta = frappe.get_meta(doctype)
    except frappe.DoesNotExistError:
        frappe.clear_last_message()
        return False
    return not (meta.issingle or meta.is_virtual) and bool(get_company_fields(doctype))


def get_company_fields(doctype: str) -> list[str]:
    if doctype == "Company":
        return ["name"]
    links = [field for field in frappe.get_meta(doctype).get_link_fields() if field.options == "Company"]
    if any(field.fieldname == "company" for field in links):
        return ["company"]
    # `ignore_user_permissions` marks a link that only mentions a company, such as an internal customer's.
    return [field.fieldname for field in links if not field.ignore_user_permissions]


def _get_owner_links(doctype: str) -> list[Any]:
    """Return the link fields through which a record of `doctype` belongs to a company.

    These are the owners in data/structure/links.yaml and, for a doctype with no company field, its required
    links, or all of them if it is custom.
    """
    meta = frappe.get_meta(doctype)
    owner_links = data_loader.load_shipped_lists("structure", "links")["owners"]
    lacks_company_field = not meta.istable and not get_company_fields(doctype)
    return [
        field
        for field in (*meta.get_link_fields(), *meta.get_dynamic_link_fields())
        if (
            f"{doctype}.{field.fieldname}" in owner_links
            or (lacks_company_field and (field.reqd or meta.custom))
        )
        and (field.fieldtype != "Link" or _has_company(field.options))
    ]
