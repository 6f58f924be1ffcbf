"""Implements the run_report tool, which returns one page of an ERPNext report."""

from collections.abc import Mapping
from typing import Any

import frappe
from pydantic import Field as Argument

from erp_wall.access.agents import ToolCallContext
from erp_wall.access.context import AccessContext
from erp_wall.cards.domain.report_schema import ReportDefinition, ReportFilter
from erp_wall.cards.structure import TEXT_TYPES
from erp_wall.core import refusal_codes
from erp_wall.core.arguments import Arguments, JsonObject, Name
from erp_wall.core.canonical import compute_digest
from erp_wall.core.fuzzy_match import match_name, suggest_names
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Json, Refusal, ToolResult
from erp_wall.framework import data_loader
from erp_wall.framework.errors import RETRYABLE_ERRORS, STATEMENT_TIMEOUT, format_plain_message, strip_html
from erp_wall.reads import cash_flow, output, report_filters
from erp_wall.reads.domain.cursors import decode_cursor, encode_cursor
from erp_wall.reads.report_columns import HiddenFields, get_releasable_columns, redact_off_surface_names
from erp_wall.reads.report_permissions import check_row_permissions

PAGE_ROWS = 50
MAX_PAGE_CELLS = 1200
INDENT = frappe._dict(fieldname="indent", fieldtype="Int")


class RunReportArguments(Arguments):
    report: Name
    filters: JsonObject | None = Argument(None, description="As find_card lists them")
    cursor: Name | None = None


def get_available_reports(access: AccessContext, about: str | None = None) -> Mapping[str, ReportDefinition]:
    """Return the surface's reports whose doctypes are all readable.

    With `about`, return only those whose primary doctype it is.
    """
    definitions = data_loader.load_entries("reports", ReportDefinition)
    report_names = access.surface.reports if access.surface else definitions
    reports = {
        name: definitions[name]
        for name in report_names
        if name in definitions and about in (None, definitions[name].reads[0])
    }
    readable_doctypes = set(
        filter(access.can_read, {doctype for report in reports.values() for doctype in report.reads})
    )
    return {name: report for name, report in reports.items() if readable_doctypes.issuperset(report.reads)}


def describe_filters(access: AccessContext, report: ReportDefinition) -> dict[str, str]:
    return {
        name: definition.format_summary() for name, definition in _get_visible_filters(access, report).items()
    }


def run_report(tool_call: ToolCallContext, arguments: RunReportArguments) -> ToolResult:
    access = tool_call.agent.access
    name, report = _resolve_report(access, arguments.report)
    try:
        filters = report_filters.resolve_filters(
            access, report, _get_visible_filters(access, report), arguments.filters or {}
        )
    except Refusal as refusal:
        refusal.details["filters"] = describe_filters(access, report)
        raise
    check_row_permissions(access, report, filters)
    result = _execute_report(name, filters | report_filters.get_implied_filters(report, filters), access.user)
    body: Json = {"report": name, "filters": filters} | _build_table(access, report, result)
    if name == cash_flow.REPORT and _can_read_movements(access):
        body |= cash_flow.describe_difference(filters, result["result"])
    body |= _paginate_rows(body["rows"], [name, filters], arguments.cursor)
    detail = {"report": name, "rows": len(body["rows"])}
    return ToolResult(body | {"governed": False}, detail=detail, rows_read=len(body["rows"]))


def _can_read_movements(access: AccessContext) -> bool:
    """Return False if a field hidden from `access` excludes the report's amounts or account names."""
    hidden_fields = HiddenFields(access, ("GL Entry", "Account"))
    return not (
        hidden_fields.matches_column("total", "Currency")
        or hidden_fields.matches_column("account", "Link", "Account")
    )


def _resolve_report(access: AccessContext, raw_name: str) -> tuple[str, ReportDefinition]:
    report_names = access.surface.reports if access.surface else ()
    if not (name := match_name(raw_name, report_names)):
        available_reports = get_available_reports(access)
        message = f"This agent is offered no report {quote_value(raw_name)}."
        raise refusal_codes.OFF_SURFACE(
            message,
            next="Use find_card.",
            near=suggest_names(raw_name, available_reports) or list(available_reports),
        )
    if not (report := data_loader.load_entries("reports", ReportDefinition).get(name)):
        data_loader.check_files("reports", ReportDefinition)
        raise refusal_codes.NOT_CONFIGURED(f"No data file declares the filters of the report {name}.")
    for doctype in report.reads:
        access.get_readable_card(doctype)
    return name, report


def _get_visible_filters(access: AccessContext, report: ReportDefinition) -> dict[str, ReportFilter]:
    """Return the filters of `report`, except those on hidden fields, whose values could be found by guessing."""
    hidden_fields = HiddenFields(access, report.reads)
    return {
        name: definition
        for name, definition in report.filters.items()
        if name == "company"
        or not hidden_fields.matches_column(definition.field or name, definition.type, definition.of)
    }


def _execute_report(name: str, filters: Json, user: str) -> Json:
    # Imported lazily: it loads three spreadsheet libraries, which most workers never need.
    from frappe.desk import query_report

    try:
        report_doc = query_report.get_report_doc(name)
        # Otherwise a slow run makes Frappe switch the report to background runs, for everyone.
        report_doc.prepared_report = 1
        return dict(query_report.generate_report_result(report_doc, frappe._dict(filters), user))
    except (frappe.PermissionError, *RETRYABLE_ERRORS):
        raise
    except Exception as error:
        if error.args[:1] == (STATEMENT_TIMEOUT,):
            raise
        error_prefix = "" if isinstance(error, frappe.ValidationError) else f"{type(error).__name__}: "
        raise refusal_codes.REPORT_FAILED(
            f"{name} failed. {error_prefix}{format_plain_message(error)}"
        ) from error


def _build_table(access: AccessContext, report: ReportDefinition, result: Json) -> Json:
    columns_by_name = {column.fieldname: column for column in map(frappe._dict, result["columns"])}
    # Frappe's total row is a list, whatever the others are.
    names = [column["fieldname"] for column in result["columns"]]
    rows = [
        row if isinstance(row, dict) else dict(zip(names, row, strict=False))
        for row in result["result"] or ()
        if row
    ]
    redact_off_surface_names(access, list(columns_by_name.values()), rows)
    nonempty_columns = [
        column
        for column in (*columns_by_name.values(), INDENT)
        if any(output.is_set(row.get(column.fieldname)) for row in rows)
    ]
    releasable_names = get_releasable_columns(access, report, list(columns_by_name.values()), rows)
    released_columns = [
        column for column in nonempty_columns if column is INDENT or column.fieldname in releasable_names
    ]
    cells = [[_format_cell(column, row.get(column.fieldname)) for column in released_columns] for row in rows]
    notes = {
        "labels": {
            column.fieldname: strip_html(str(column.label))
            for column in released_columns
            if any(map(str.isdigit, str(column.label)))
        },
        "untrusted": [
            column.fieldname for column in released_columns if (column.fieldtype or "Data") in TEXT_TYPES
        ],
        "columns_withheld": len(nonempty_columns) - len(released_columns),
    }
    table = {
        "columns": [column.fieldname for column in released_columns],
        "rows": [row for row in cells if any(map(output.is_set, row))],
    }
    return table | {name: note for name, note in notes.items() if note}


def _format_cell(column: Any, value: Any) -> Any:
    return output.format_value(column, value, output.MAX_LIST_TEXT_LENGTH)


def _paginate_rows(rows: list[Any], query: Any, cursor: str | None) -> Json:
    offset, previous_digest = decode_cursor(query, cursor)
    if offset and previous_digest != compute_digest(rows[:offset])[:8]:
        raise refusal_codes.BUSY(
            "The report's earlier rows have changed.", next="Start again, without the cursor."
        )
    end = offset + max(1, min(PAGE_ROWS, MAX_PAGE_CELLS // len(rows[0]) if rows else 1))
    page = {"rows": rows[offset:end], "row_count": len(rows)}
    return page | (
        {"next_cursor": encode_cursor(query, end, compute_digest(rows[:end])[:8])} if end < len(rows) else {}
    )
