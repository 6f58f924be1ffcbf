"""Parses report filters, and applies the defaults that Desk would."""

from datetime import date
from typing import Any

import frappe
from frappe.utils import add_months, getdate

from erp_wall.access import link_validation
from erp_wall.access.context import AccessContext
from erp_wall.access.default_company import select_default_company
from erp_wall.cards.domain.report_schema import ReportDefinition, ReportFilter, parse_report_filters
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.framework.fiscal_years import get_fiscal_year
from erp_wall.framework.site import get_value_parser


def resolve_filters(
    access: AccessContext,
    report: ReportDefinition,
    visible_filters: dict[str, ReportFilter],
    raw_filters: Json,
) -> Json:
    """Return the parsed `raw_filters` with defaults applied, in the order that `report` declares."""
    requested = parse_report_filters(raw_filters, visible_filters)
    filters: Json = {}
    for name, definition in report.filters.items():
        try:
            if name in requested:
                filters[name] = _parse_filter_value(access, definition, requested[name], filters)
            elif name == "company":
                filters[name] = _get_default_company(access)
            elif definition.required:
                raise refusal_codes.BAD_ARGUMENTS("It is required.")
            elif definition.default is not None and definition.type != "Date":
                filters[name] = [definition.default] if definition.many else definition.default
        except Refusal as refusal:
            raise refusal.add_location(f"Filter {name}") from None
    filters |= _get_default_dates(report, filters)
    return {name: filters[name] for name in report.filters if name in filters}


def get_implied_filters(report: ReportDefinition, filters: Json) -> Json:
    """Return the fixed and fiscal-year filters that `report` requires and the agent cannot set."""
    if not report.fiscal_year:
        return dict(report.fixed)
    years = {get_fiscal_year(filters[name], filters.get("company")).name for name in report.date_filters}
    if len(years) > 1:
        # ERPNext would clamp the dates to one year, and report that only through msgprint.
        raise refusal_codes.BAD_VALUE(
            f"This report covers one fiscal year; the dates fall in {' and '.join(sorted(years))}."
        )
    return {**report.fixed, report.fiscal_year: years.pop()}


def _parse_filter_value(
    access: AccessContext, definition: ReportFilter, raw_values: list[Any], parsed_filters: Json
) -> Any:
    values = [
        get_value_parser().parse_value(definition.type, value, definition.options) for value in raw_values
    ]
    if definition.type == "Link":
        if not (doctype := definition.of or parsed_filters.get(str(definition.by))):
            raise refusal_codes.BAD_ARGUMENTS(f"It needs the filter {definition.by}.")
        if not access.is_on_surface(doctype) and doctype != "Company":
            raise refusal_codes.OFF_SURFACE(f"This agent is offered no doctype {doctype}.")
        resolved_names = link_validation.require_names(access, doctype, values)
        values = [resolved_names[name] for name in values]
    return values if definition.many else values[0]


def _get_default_company(access: AccessContext) -> str:
    companies = frappe.get_list(
        "Company", filters=access.get_scope_filters("Company"), pluck="name", user=access.user
    )
    return select_default_company(access.user, companies)


def _get_default_dates(report: ReportDefinition, filters: Json) -> Json:
    """Return the date filters of `report`. A missing date is computed from the one in `filters`, if any."""
    requested_dates = [filters[name] for name in report.date_filters if name in filters]
    anchor = getdate(requested_dates[0] if requested_dates else None)
    dates = {
        name: filters.get(name) or str(_resolve_default_date(str(default), anchor, filters.get("company")))
        for name in report.date_filters
        if (default := report.filters[name].default) or name in filters
    }
    if list(dates.values()) != sorted(dates.values()):
        raise refusal_codes.BAD_VALUE(" is after ".join(f"{name} {day}" for name, day in dates.items()) + ".")
    return dates


def _resolve_default_date(default: str, anchor: date, company: str | None) -> Any:
    if default.startswith("fiscal_year"):
        fiscal_year = get_fiscal_year(anchor, company)
        return fiscal_year.start_date if default.endswith("start") else fiscal_year.end_date
    return getdate() if default == "today" else add_months(anchor, -1 if default == "month_ago" else -12)
