"""The command that reconciles metrics with ERPNext's reports."""

from typing import Any

import click

from erp_wall.commands.group import on_site, wall
from erp_wall.commands.inputs import get_record_names, resolve_names
from erp_wall.core.sanitize import sanitize_line
from erp_wall.framework import transactions
from erp_wall.framework.errors import convert_to_refusal

MAX_PRINTED_DIFFERENCES = 10
REPORT_TIMEOUT_SECONDS = 1800
# The Cash Flow report is reconciled together with this metric.
CASH_METRIC = "payments"


@wall.command("reconcile")
@click.argument("metrics", nargs=-1)
@click.option("--company", "companies", multiple=True, help="Default: every company.")
@click.option(
    "--period", default="last_month", show_default=True, help="Such as 2026-03, 2026 or last_quarter."
)
@on_site
def reconcile_metrics(metrics: tuple[str, ...], companies: tuple[str, ...], period: str) -> None:
    """Compare metrics with ERPNext's own reports. Exits 1 on a difference."""
    from erp_wall.metrics import catalog
    from erp_wall.metrics.reconciliation import Reconciler

    all_metrics = catalog.get_all_metrics()
    names, failure_count = resolve_names(metrics, all_metrics, "metric"), 0
    # One snapshot, so that concurrent postings affect neither the metric nor the report.
    with transactions.use_read_only_session(REPORT_TIMEOUT_SECONDS):
        for company in resolve_names(companies, get_record_names("Company"), "company"):
            click.echo(f"{company}, {period}")
            reconciler = Reconciler(company, period)
            failure_count += sum(_print_comparisons(name, reconciler, all_metrics[name]) for name in names)
            if CASH_METRIC in names:
                failure_count += _print_cash_flow(reconciler, all_metrics[CASH_METRIC])
    if failure_count:
        raise click.ClickException(f"Comparisons that differ or could not be made: {failure_count}.")
    click.echo("Every comparison agrees.")


def _print_cash_flow(reconciler: Any, metric: Any) -> int:
    """Print the report's difference from the ledger. Return 1 unless the omitted accounts explain all of it."""
    try:
        result = reconciler.compare_cash_flow(metric)
    except Exception as error:  # noqa: BLE001 - one broken report must not hide the other companies
        click.echo(f"  FAILED   Cash Flow: {convert_to_refusal(error).message} ({type(error).__name__})")
        return 1
    status = "DIFFERS" if result.unexplained else "agrees" if result.report == result.ledger else "omits"
    click.echo(
        f"  {status:8} Cash Flow: ledger {result.ledger:,}, report {result.report:,}, "
        f"difference {result.ledger - result.report:,}, unexplained {result.unexplained:,}"
    )
    for account, amount in result.omitted.items() if status != "agrees" else ():
        click.echo(f"             {sanitize_line(account, 80)}: {amount:,}")
    return int(bool(result.unexplained))


def _print_comparisons(name: str, reconciler: Any, metric: Any) -> int:
    """Print each comparison of `metric` with its reports, and return the number that differ or fail."""
    try:
        comparisons = list(reconciler.compare_metric(metric))
    except Exception as error:  # noqa: BLE001 - one broken metric or report must not hide the others
        click.echo(f"  FAILED   {name}: {convert_to_refusal(error).message} ({type(error).__name__})")
        return 1
    if not comparisons:
        click.echo(f"  skipped  {name}: {'nothing to compare' if metric.equals else 'it names no report'}")
    for report, params, figure_count, differences in comparisons:
        params_text = "".join(f" {key}={sanitize_line(str(value), 40)}" for key, value in params.items())
        click.echo(
            f"  {'DIFFERS' if differences else 'agrees':8} {name}{params_text}: {report}, {figure_count:,} figures"
        )
        for key, column, metric_value, report_value in differences[:MAX_PRINTED_DIFFERENCES]:
            difference = metric_value - report_value
            summary = f"metric {metric_value:,.2f}, report {report_value:,.2f}, difference {difference:,.2f}"
            click.echo(f"             {sanitize_line(key, 80)}, {column}: {summary}")
        if len(differences) > MAX_PRINTED_DIFFERENCES:
            click.echo(f"             and {len(differences) - MAX_PRINTED_DIFFERENCES:,} more")
    return sum(bool(comparison.differences) for comparison in comparisons)
