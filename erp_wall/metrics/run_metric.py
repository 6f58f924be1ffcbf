"""Implements the run_metric tool, which returns a metric's rows, totals and method."""

import frappe
from pydantic import Field as Argument

from erp_wall.access.agents import ToolCallContext
from erp_wall.access.context import AccessContext
from erp_wall.cards import registry
from erp_wall.core.arguments import Arguments, JsonObject, Name
from erp_wall.core.canonical import compute_digest
from erp_wall.core.verdicts import Json, ToolResult
from erp_wall.metrics import catalog
from erp_wall.metrics.domain.metric_tables import Row
from erp_wall.metrics.params import parse_request
from erp_wall.metrics.permissions import TablePermissions
from erp_wall.metrics.query_runner import MetricQueryRunner
from erp_wall.reads.report_columns import redact_off_surface_names

VOUCHER = frappe._dict(fieldname="voucher", fieldtype="Dynamic Link", options="voucher_type")


class RunMetricArguments(Arguments):
    metric: Name
    params: JsonObject = Argument(
        default_factory=dict,
        description="As find_metric lists; also company, limit. "
        'period: {"from","to"}, 2026-03, 2026-Q1, last_month, year_to_date, last_30_days...',
    )


def run_metric(tool_call: ToolCallContext, arguments: RunMetricArguments) -> ToolResult:
    name, metric = catalog.resolve_metric(tool_call.agent.surface_config, arguments.metric)
    permissions = TablePermissions(tool_call.agent.access)
    runner = MetricQueryRunner(permissions, metric, parse_request(permissions, metric, arguments.params))
    first, last = runner.request.period
    summary = {
        "metric": name,
        "company": runner.request.company,
        "period": {"from": first, "to": last} if metric.time == "period" else {"as_of": last},
        "currency": runner.company.default_currency,
        "totals": runner.table.get_totals(),
        "how": _describe_method(runner),
    }
    body: Json = summary | _build_rows(runner) | {"governed": True}
    row_count = len(body["rows"])
    # The digest shows whether a metric's file has changed since an answer was given.
    return ToolResult(
        body,
        detail=summary | {"rows": row_count, "version": compute_digest(metric.model_dump())[:12]},
        rows_read=row_count,
    )


def _describe_method(runner: MetricQueryRunner) -> Json:
    metric, request = runner.metric, runner.request
    how = {
        "definition": metric.description,
        "grain": runner.render_text(metric.grain),
        "params": request.params,
        "assumptions": request.assumptions + [note for note in map(runner.render_text, metric.notes) if note],
        "reconciling": runner.table.get_reconciling_lines(),
        "provisional": list(runner.iter_provisional_reasons()),
        "ties_to": list(dict.fromkeys(reference.report for reference in metric.equals)),
    }
    return {key: value for key, value in how.items() if value}


def _build_rows(runner: MetricQueryRunner) -> Json:
    all_rows, columns = runner.rows, list(runner.table.columns)
    rows = [runner.table.round_row(row) for row in all_rows[: runner.request.limit]]
    if VOUCHER.options in columns:
        redact_off_surface_names(runner.permissions.access, [VOUCHER], rows)
    untrusted = [name for name in columns if runner.metric.get_column(name).kind == "text"]
    for name, doctype in runner.metric.links.items():
        if name in columns and _add_titles(runner.permissions.access, rows, name, doctype):
            columns.insert(columns.index(name) + 1, f"{name}_name")
            untrusted.append(f"{name}_name")
    body: Json = {"columns": columns, "rows": [[row.get(name) for name in columns] for row in rows]}
    if not all_rows:
        body["note"] = "No rows: nothing in the books matches these params."
    elif len(rows) < len(all_rows):
        body["note"] = (
            f"The first {len(rows)} of {len(all_rows):,} rows; `totals` covers them all. See `limit`."
        )
    return body | ({"untrusted": untrusted} if untrusted else {})


def _add_titles(access: AccessContext, rows: list[Row], column: str, doctype: str) -> bool:
    """Add the title of the `doctype` record in `column` to each of `rows`, since a name can be a mere code.

    Return True if any title adds information to its name.
    """
    card = registry.get_card_or_default(doctype)
    title_field = card.meta.title_field
    if not (rows and title_field in access.get_fields(card) and access.has_permission("read", doctype)):
        return False
    filters = {"name": ("in", [row[column] for row in rows])}
    titles = dict(frappe.get_all(doctype, filters, ["name", title_field], as_list=True, order_by=None))
    for row in rows:
        row[f"{column}_name"] = titles.get(row[column])
    return any(text and text not in name for name, text in titles.items())
