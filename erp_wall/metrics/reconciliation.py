"""Compares each metric with ERPNext's own report, on the site's own data."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

import frappe
from frappe.desk import query_report

from erp_wall.access.context import AccessContext
from erp_wall.core.canonical import encode_canonical
from erp_wall.core.verdicts import Json
from erp_wall.framework.fiscal_years import get_fiscal_year
from erp_wall.metrics.domain.metric_tables import MetricTable, Row
from erp_wall.metrics.domain.metric_templates import compile_expression
from erp_wall.metrics.domain.schema import Metric, Reference
from erp_wall.metrics.params import parse_request
from erp_wall.metrics.permissions import TablePermissions
from erp_wall.metrics.query_runner import MetricQueryRunner
from erp_wall.reads import cash_flow

Sums = dict[tuple[str, str], Decimal]
# Half a cent, plus a margin for float error. Reports return floats, and round quantities to three places.
TOLERANCE = Decimal("0.00501")


class Difference(NamedTuple):
    key: str
    column: str
    metric: Decimal
    report: Decimal


class Comparison(NamedTuple):
    report: str
    params: Json
    compared: int
    differences: list[Difference]


@dataclass
class Reconciler:
    company: str
    period: Any
    # Cached rows by report and filters: reports are slow, and several metrics use the same one.
    _reports: dict[str, list[Row]] = field(default_factory=dict)

    def compare_metric(self, metric: Metric) -> Iterator[Comparison]:
        for reference in metric.equals:
            for params in self._get_param_sets(metric, reference):
                runner = self._create_runner(metric, params)
                if compile_expression(reference.when)[0](**runner.template_context):
                    yield self._compare_reference(runner, reference, params)

    def compare_cash_flow(self, metric: Metric) -> cash_flow.CashReconciliation:
        """Reconcile the Cash Flow report with the ledger, for the period as `metric` resolves it."""
        first, last = self._create_runner(metric, {}).request.period
        filters = {
            "company": self.company,
            "period_start_date": str(first),
            "period_end_date": str(last),
            "periodicity": "Yearly",
            "filter_based_on": "Date Range",
            "include_default_book_entries": 1,
        }
        return cash_flow.reconcile_cash(filters, _run_report(cash_flow.REPORT, filters))

    def _create_runner(self, metric: Metric, params: Json) -> MetricQueryRunner:
        permissions = TablePermissions(AccessContext(frappe.session.user))
        raw_params = (
            {"company": self.company} | ({} if "as_of" in params else {"period": self.period}) | params
        )
        return MetricQueryRunner(permissions, metric, parse_request(permissions, metric, raw_params))

    def _get_param_sets(self, metric: Metric, reference: Reference) -> list[Json]:
        if not reference.each:
            return [reference.params]
        ((name, sql),) = reference.each.items()
        # The values are queried before any param is set, so no param can be required.
        optional_params = {
            key: param.model_copy(update={"required": False}) for key, param in metric.params.items()
        }
        runner = self._create_runner(metric.model_copy(update={"params": optional_params}), {})
        return [reference.params | {name: str(value)} for value in runner.run_list_query(sql)]

    def _compare_reference(self, runner: MetricQueryRunner, reference: Reference, params: Json) -> Comparison:
        table = runner.table
        metric_rows = runner.rows if reference.key else [table.get_totals(), *table.outside_totals.values()]
        metric_sums = _sum_by_key(
            metric_rows, reference.key.keys(), {column: column for column in reference.values}
        )
        report_sums = _sum_by_key(
            self._get_reference_rows(runner, reference), reference.key.values(), reference.values
        )
        sums_by_side = {"metric": metric_sums, "report": report_sums, "both": metric_sums | report_sums}
        pairs = [
            Difference(key, column, metric_sums[key, column], report_sums[key, column])
            for key, column in sorted(sums_by_side[reference.keys_from])
        ]
        differences = [
            pair for pair in pairs if abs(pair.metric - pair.report) > _get_tolerance(table, pair.column)
        ]
        return Comparison(reference.report, params, len(pairs), differences)

    def _get_reference_rows(self, runner: MetricQueryRunner, reference: Reference) -> list[Row]:
        rows = (
            runner.run_select(reference.sql)[1] if reference.sql else self._get_report_rows(runner, reference)
        )
        for name, sql in reference.only.items():
            included_values = set(runner.run_list_query(sql))
            rows = [row for row in rows if row.get(name) in included_values]
        return [row for row in rows if all(row.get(name) for name in reference.key.values())]

    def _get_report_rows(self, runner: MetricQueryRunner, reference: Reference) -> list[Row]:
        filters = {name: _resolve_filter(runner, value) for name, value in reference.filters.items()}
        if (key := encode_canonical([reference.report, filters])) not in self._reports:
            self._reports[key] = _run_report(reference.report, filters)
        return self._reports[key]


def _get_tolerance(table: MetricTable, column: str) -> Decimal:
    """Return the largest difference in `column` that rounding explains, which is never less than TOLERANCE.

    Money totals in `table` are rounded to the currency precision, while a report may keep more digits.
    """
    if table.metric.get_column(column).kind != "money":
        return TOLERANCE
    return max(TOLERANCE, TOLERANCE.scaleb(2 - table.precision))


def _resolve_filter(runner: MetricQueryRunner, raw_value: Any) -> Any:
    """Resolve the placeholders in `raw_value`.

    `:name` is a bound value or a list's first entry, and `[:name]` is the entire list.
    """
    if isinstance(raw_value, list):
        return [value for entry in raw_value for value in _resolve_values(runner, entry) if value != ""]
    return _resolve_values(runner, raw_value)[0]


def _resolve_values(runner: MetricQueryRunner, raw_value: Any) -> list[Any]:
    if not (isinstance(raw_value, str) and raw_value.startswith(":")):
        return [raw_value]
    if raw_value in (":fiscal_year", ":fiscal_year_start"):
        fiscal_year = get_fiscal_year(runner.request.period.last, runner.request.company)
        return [fiscal_year.name if raw_value == ":fiscal_year" else str(fiscal_year.start_date)]
    value = runner.get_bound_value(raw_value[1:])
    return list(value) if isinstance(value, tuple) else [str(value)]


def _run_report(name: str, filters: Json) -> list[Row]:
    report = frappe.get_doc("Report", name)
    if report.report_type == "Script Report" and report.is_standard == "Yes":
        # query_report.run would convert a slow report to a prepared report for all users.
        rows = report.execute_module(frappe._dict(filters))[1]
    else:
        rows = query_report.run(name, filters, ignore_prepared_report=True)["result"]
    return [row for row in rows or () if isinstance(row, dict)]


def _sum_by_key(rows: Iterable[Row], key: Iterable[str], values: dict[str, str]) -> Sums:
    sums: Sums = defaultdict(Decimal)
    for row in rows:
        label = ", ".join(str(row[name]) for name in key) or "total"
        for column, source in values.items():
            formula, variables = compile_expression(source)
            sums[label, column] += Decimal(str(formula(**{name: row.get(name) or 0 for name in variables})))
    return sums
