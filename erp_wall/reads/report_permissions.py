"""Enforces the viewer's row permissions on reports, which query the database with their own SQL."""

from typing import Any

import frappe
from frappe.desk.reportview import build_match_conditions
from frappe.query_builder.functions import IfNull
from frappe.utils.nestedset import get_descendants_of

from erp_wall.access.context import AccessContext
from erp_wall.cards.domain.report_schema import ReportDefinition
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json


def check_row_permissions(access: AccessContext, report: ReportDefinition, filters: Json) -> None:
    """Refuse `report` if `filters` cover a record that `access` may not read.

    Frappe drops forbidden rows from some reports only, and leaves them in the totals.
    """
    for doctype in report.reads:
        # A `company` filter has already been validated against the company scope.
        scope = access.get_row_filters(doctype, include_company_scope="company" not in filters)
        if not scope and not build_match_conditions(doctype, access.user):
            continue
        narrowing_filters = _get_narrowing_filters(doctype, report, filters)
        permitted = frappe.get_list(
            doctype, filters=narrowing_filters + scope, user=access.user, order_by=None, run=False
        )
        is_forbidden = frappe.qb.DocType(doctype).name.notin(permitted)
        if frappe.get_all(doctype, filters=[*narrowing_filters, is_forbidden], order_by=None, limit=1):
            raise refusal_codes.NOT_PERMITTED(
                f"This report would draw on {doctype} records that the principal or this agent may not see.",
                next="Narrow it with its filters, or use list_documents.",
            )


def _get_narrowing_filters(doctype: str, report: ReportDefinition, filters: Json) -> list[Any]:
    meta, conditions = frappe.get_meta(doctype), []
    for name, value in filters.items():
        definition = report.filters[name]
        field, link_doctype = (
            meta.get_field(definition.field or name),
            definition.of or filters.get(definition.by or ""),
        )
        if definition.type == "Link" and field and field.options == link_doctype:
            names = value if definition.many else [value]
            # Reports expand a group to its descendants, except for a parent company.
            if link_doctype != "Company" and frappe.get_meta(link_doctype).is_tree:
                names = names + [
                    descendant
                    for ancestor in names
                    for descendant in get_descendants_of(link_doctype, ancestor, ignore_permissions=True)
                ]
            # Some reports keep a record that leaves the field empty, as with a finance book or a batch.
            conditions.append(IfNull(frappe.qb.DocType(doctype)[field.fieldname], "").isin([*names, ""]))
    return conditions
