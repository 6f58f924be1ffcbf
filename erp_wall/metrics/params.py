"""Parses a metric's params, and resolves the company and the period."""

from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import Any

import frappe
from frappe.utils.nestedset import get_descendants_of

from erp_wall.access import link_validation
from erp_wall.access.company_scope import get_company_field
from erp_wall.access.context import AccessContext
from erp_wall.access.default_company import select_default_company
from erp_wall.core import refusal_codes, value_parser
from erp_wall.core.fuzzy_match import match_name, suggest_names
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.framework.fiscal_years import get_fiscal_year
from erp_wall.framework.site import get_value_parser
from erp_wall.metrics.domain.metric_templates import get_metric_doctypes
from erp_wall.metrics.domain.periods import EARLIEST, Period, PeriodParser
from erp_wall.metrics.domain.schema import Metric, Param
from erp_wall.metrics.permissions import TablePermissions

DEFAULT_ROWS, MAX_ROWS = 20, 500
FIELD_TYPES = {
    "int": "Int",
    "number": "Float",
    "date": "Date",
    "text": "Data",
    "choice": "Select",
    "link": "Link",
}


@dataclass
class MetricRequest:
    company: str
    period: Period
    limit: int
    # The values that the result displays.
    params: Json = field(default_factory=dict)
    # The values bound to the SQL. A link is a tuple of the record and its descendants.
    bound_values: Json = field(default_factory=dict)
    assumptions: list[str] = field(default_factory=list)


def parse_request(permissions: TablePermissions, metric: Metric, raw_params: Json) -> MetricRequest:
    """Parse `raw_params` for `metric`, and apply the defaults and the User Permissions of `permissions`."""
    requested = _match_param_names(metric, raw_params)
    doctypes = get_metric_doctypes(metric)
    permission_params = {
        name: param.doctype or "" for name, param in metric.params.items() if param.applies_permissions
    }
    permissions.check_unrestricted(doctypes, applied={"Company", *permission_params.values()})
    companies = permissions.get_companies(doctypes)
    company = _resolve_company(permissions.access.user, companies, requested.get("company"))
    request = MetricRequest(
        company,
        _resolve_period(metric, requested, company),
        _parse_limit(requested.get("limit", DEFAULT_ROWS)),
    )
    if "company" not in requested and len(companies) > 1:
        request.assumptions.append(f"No company was named, so this is for the default one, {company}.")
    for name, param in metric.params.items():
        try:
            _parse_param(request, permissions.access, name, param, requested.get(name, param.default_value))
        except Refusal as refusal:
            raise refusal.add_location(name) from None
    for name, doctype in permission_params.items():
        if (allowed_names := permissions.get_allowed_names(doctype, doctypes)) is not None:
            request.bound_values[name] = tuple(
                allowed_names.intersection(request.bound_values[name] or allowed_names)
            ) or ("",)
            request.assumptions.append(f"Only the {doctype} records that the principal may see are counted.")
    return request


def _match_param_names(metric: Metric, raw_params: Json) -> Json:
    param_names = [
        "company",
        "period",
        *(["as_of"] if metric.time == "as_of" else []),
        *metric.params,
        "limit",
    ]
    requested = {}
    for raw_name, value in raw_params.items():
        if not (name := match_name(raw_name, param_names)):
            raise refusal_codes.BAD_ARGUMENTS(
                f"This metric has no param {quote_value(raw_name)}. It takes {', '.join(param_names)}.",
                near=suggest_names(raw_name, param_names, limit=1),
            )
        if value is not None and str(value).strip():
            requested[name] = value
    return requested


def _resolve_company(user: str, companies: list[str], raw_name: Any) -> str:
    if raw_name is not None:
        if company := match_name(str(raw_name), companies):
            return company
        raise refusal_codes.NOT_FOUND(
            f"No Company is named {quote_value(raw_name)}.", near=suggest_names(str(raw_name), companies)
        )
    if not companies:
        raise refusal_codes.NOT_PERMITTED("The principal may see none of this agent's companies.")
    return select_default_company(user, companies)


def _resolve_period(metric: Metric, requested: Json, company: str) -> Period:
    parser = PeriodParser(get_value_parser(), partial(_get_fiscal_period, company))
    if metric.time == "period":
        return parser.parse_period(requested.get("period", metric.default_period))
    if "as_of" in requested and "period" in requested:
        raise refusal_codes.BAD_ARGUMENTS("Give `as_of` or `period`, not both.")
    period = parser.parse_period(requested.get("as_of") or requested.get("period") or "today")
    today = parser.value_parser.today
    # The current period ends today, or balances would be aged to a future date.
    return Period(EARLIEST, today if period.first <= today <= period.last else period.last)


def _get_fiscal_period(company: str, day: date) -> Period:
    fiscal_year = get_fiscal_year(day, company)
    return Period(fiscal_year.start_date, fiscal_year.end_date)


def _parse_limit(raw_value: Any) -> int:
    limit: int = get_value_parser().parse_value("Int", raw_value)
    if not 1 <= limit <= MAX_ROWS:
        raise refusal_codes.BAD_VALUE(f"limit: {limit} is not from 1 to {MAX_ROWS}.")
    return limit


def _parse_param(
    request: MetricRequest, access: AccessContext, name: str, param: Param, raw_value: Any
) -> None:
    value = request.bound_values[name] = get_value_parser().parse_value(
        FIELD_TYPES[param.type], raw_value, param.options
    )
    if value is None:
        if param.required:
            raise refusal_codes.BAD_ARGUMENTS("this param is required.")
        return
    if param.type == "int" and not 0 <= value <= 100_000:
        raise refusal_codes.BAD_VALUE(f"{value} is not from 0 to 100,000.")
    if param.doctype:
        value = _resolve_link(access, param.doctype, value_parser.parse_text(value), request.company)
        is_tree = frappe.get_meta(param.doctype).is_nested_set()
        descendants = get_descendants_of(param.doctype, value, ignore_permissions=True) if is_tree else ()
        request.bound_values[name] = (value, *descendants)
    request.params[name] = value


def _resolve_link(access: AccessContext, doctype: str, raw_name: str, company: str) -> str:
    if access.surface:
        # A metric on the surface grants read access to the names that it groups by, within `company`. A
        # serial number can move between companies, so it keeps the surface's full company scope.
        scope = access.companies if doctype == "Serial No" or not get_company_field(doctype) else (company,)
        surface = replace(access.surface, readable=access.surface.readable | {doctype}, companies=scope)
        access = AccessContext(access.user, surface)
    return link_validation.require_names(access, doctype, [raw_name])[raw_name]
