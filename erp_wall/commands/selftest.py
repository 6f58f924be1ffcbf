"""`wall exam <name>`. A self-test is imported only when it runs, since it loads the whole web application."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from erp_wall.commands.group import on_site, wall

if TYPE_CHECKING:
    from erp_wall.selftest.reports import SelftestReport

PROGRESS_LINES = 20


@wall.group("exam")
def exam() -> None:
    """Run a self-test, on a site marked for testing."""


def selftest_command(run_selftest: Callable[..., SelftestReport]) -> Callable[..., None]:
    """Make a command of `run_selftest`, which receives `progress` and its own options. It exits 1 on failure."""

    @click.option(
        "--json",
        "json_file",
        type=click.Path(dir_okay=False, writable=True, path_type=Path),
        help="Also write the report to this file. Give an absolute path: bench works in sites/.",
    )
    @on_site
    @wraps(run_selftest)
    def run_command(json_file: Path | None, **options: Any) -> None:
        from erp_wall.selftest.setup import require_test_site

        require_test_site()
        if json_file and not json_file.parent.is_dir():
            raise click.UsageError(f"The directory of --json, {json_file.parent.resolve()}, does not exist.")
        report = run_selftest(progress=_print_progress, **options)
        click.echo(report.to_text())
        if json_file:
            json_file.write_text(report.to_json(), "utf-8")
        if not report.passed:
            raise SystemExit(1)

    return run_command


def _print_progress(stage: str, completed: int, total: int) -> None:
    if completed == total or completed % max(1, total // PROGRESS_LINES) == 0:
        click.echo(f"{stage}: {completed} of {total}", err=True)


@exam.command("census")
@click.option(
    "--doctype", "doctypes", multiple=True, help="Only this card's cases. May be given several times."
)
@click.option("--company", help="Whose books to write in. By default, the site's default company.")
@selftest_command
def run_coverage(**options: Any) -> SelftestReport:
    """Try every card and operation, chain, method key, report and metric."""
    from erp_wall.selftest.coverage.runner import run_selftest

    return run_selftest(**options)


@exam.command("doors")
@selftest_command
def run_entry_points(**options: Any) -> SelftestReport:
    """Try every other entry point of the site with an agent's credentials."""
    from erp_wall.selftest.entry_points.runner import run_selftest

    return run_selftest(**options)


@exam.command("faults")
@click.option("--agents", type=click.IntRange(1, 200), default=32, show_default=True)
@click.option("--calls", type=click.IntRange(1, 10**6), default=10_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option(
    "--disrupt",
    "disruptions",
    multiple=True,
    metavar="COMMAND",
    help="Kills or restarts a server. Each is run three times during the self-test, without a shell.",
)
@selftest_command
def run_fault_injection(**options: Any) -> SelftestReport:
    """Run many agents concurrently through outages, and check for lost or duplicated writes."""
    from erp_wall.selftest.fault_injection.runner import run_selftest

    return run_selftest(**options)


@exam.command("gate")
@click.option("--seed", type=int, default=1, show_default=True)
@click.option(
    "--controls", type=click.IntRange(1, 24), default=8, show_default=True, help="For each scenario."
)
@click.option(
    "--per-kind", type=click.IntRange(1, 30), default=8, show_default=True, help="For each kind of error."
)
@selftest_command
def run_gate(**options: Any) -> SelftestReport:
    """Propose right and wrong month-end entries, with the gate on and off, and count what reaches the books."""
    from erp_wall.selftest.gate.runner import run_selftest

    return run_selftest(**options)


@exam.command("scenarios")
@click.option("--only", multiple=True, metavar="TEXT", help="A topic, or a part of a scenario's name.")
@click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Run this file instead of the shipped and the site's. Give an absolute path: bench works in sites/.",
)
@click.option(
    "--model-url", help="An OpenAI-compatible server. Its key, if any, is read from OPENAI_API_KEY."
)
@click.option("--model", help="The model that plays the agent, instead of the script.")
@selftest_command
def run_scenarios(model_url: str | None, model: str | None, **options: Any) -> SelftestReport:
    """Run dialogs with the wall, and check them against the audit log and the database."""
    from erp_wall.selftest.scenarios.runner import run_selftest
    from erp_wall.terminal.model import Model

    if bool(model_url) != bool(model):
        raise click.UsageError("Give --model-url and --model together.")
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    return run_selftest(model=Model(model_url, model, key) if model_url and model else None, **options)
