"""Runs each report and metric with its defaults, and with each other option of each parameter."""

from erp_wall.cards.domain.report_schema import ReportDefinition
from erp_wall.core.verdicts import Json
from erp_wall.metrics.domain.schema import Metric
from erp_wall.selftest.coverage.cases import RELEASED
from erp_wall.selftest.coverage.record_factory import RecordFactory
from erp_wall.selftest.coverage.samples import RecordUnavailableError


def run_metric_cases(records: RecordFactory, name: str, metric: Metric) -> None:
    required_values = {key: f"<{param.doctype}>" for key, param in metric.params.items() if param.required}
    overrides = [{key: option} for key, param in metric.params.items() for option in param.options[1:]]
    _run_variants(records, "metric", name, "params", required_values | {"company": "<Company>"}, overrides)
    case = records.runner.start_case("find metric", name)
    records.runner.call_tool(case, {RELEASED}, "find_metric", question=metric.description)


def run_report_cases(records: RecordFactory, name: str, report: ReportDefinition) -> None:
    required_values = {
        key: f"<{definition.of}>" for key, definition in report.filters.items() if definition.required
    }
    overrides = [
        {key: option}
        for key, definition in report.filters.items()
        for option in definition.options
        if option != definition.default
    ]
    _run_variants(records, "report", name, "filters", required_values, overrides)


def _run_variants(
    records: RecordFactory, kind: str, name: str, argument_name: str, template: Json, overrides: list[Json]
) -> None:
    runner = records.runner
    try:
        required_values = records.fill_template(template)
    except RecordUnavailableError as error:
        runner.start_case(kind, name).message = str(error)
        return
    for override in ({}, *overrides):
        case = runner.start_case(
            kind, " ".join([name, *(f"{key}={value}" for key, value in override.items())])
        )
        runner.call_tool(
            case, {RELEASED}, f"run_{kind}", **{kind: name, argument_name: required_values | override}
        )
