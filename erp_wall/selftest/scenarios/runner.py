"""Runs the selected scenarios on a shared fixture, and removes the fixture afterwards."""

from collections.abc import Sequence
from pathlib import Path

from erp_wall.framework.errors import format_plain_message
from erp_wall.selftest.accounts import require_quiet_site
from erp_wall.selftest.domain.scenarios.loader import LoadedScenario
from erp_wall.selftest.domain.scenarios.variables import Location
from erp_wall.selftest.reports import SelftestReport
from erp_wall.selftest.scenarios import library, results
from erp_wall.selftest.scenarios.assertions import Violation
from erp_wall.selftest.scenarios.dialog import Dialog
from erp_wall.selftest.scenarios.model_dialog import ModelDialog
from erp_wall.selftest.scenarios.results import Attempt, Failure, Outcome
from erp_wall.selftest.scenarios.scenario_fixture import ScenarioFixture
from erp_wall.selftest.scenarios.shared_fixture import SharedFixture
from erp_wall.selftest.setup import Progress, require_test_site
from erp_wall.terminal.model import Model


def run_selftest(
    progress: Progress, only: Sequence[str] = (), files: Sequence[Path] = (), model: Model | None = None
) -> SelftestReport:
    """Run the scenarios in `files` that match `only`. `model`, if given, replaces the scripted agent."""
    require_test_site()
    require_quiet_site()
    scenarios = library.select_scenarios(only, files, for_model=bool(model))
    outcomes = []
    with SharedFixture() as shared:
        for loaded in scenarios:
            outcomes.append(run_with_retry(shared, loaded, model))
            progress("Scenarios", len(outcomes), len(scenarios))
    return (
        results.build_model_report(outcomes, model.name) if model else results.build_script_report(outcomes)
    )


def run_with_retry(shared: SharedFixture, loaded: LoadedScenario, model: Model | None = None) -> Outcome:
    """Run `loaded`, and retry a failure once to tell a defect from jitter. A `model` run is not retried."""
    first_attempt = run_scenario(shared, loaded, model)
    return Outcome(
        loaded,
        [first_attempt, run_scenario(shared, loaded)]
        if first_attempt.failure and not model
        else [first_attempt],
    )


def run_scenario(shared: SharedFixture, loaded: LoadedScenario, model: Model | None = None) -> Attempt:
    """Run `loaded` until its first failing step, because later steps depend on earlier ones."""
    attempt = Attempt()
    location: Location = ()
    with ScenarioFixture(shared, loaded.scenario) as fixture:
        try:
            fixture.set_up()
            dialog = (ModelDialog if model else Dialog)(fixture, attempt, model)
            for index, step in enumerate(loaded.scenario.dialog):
                location = ("dialog", index)
                if violations := dialog.run_step(step):
                    break
        except Exception as error:  # noqa: BLE001 - an error in one scenario must not end the run
            violations = [Violation("setup", f"{type(error).__name__}: {format_plain_message(error)}")]
    if violations:
        location = (*location, violations[0].section)
        attempt.failure = Failure(location, loaded.format_error_at(location, violations[0].cause.rstrip(".")))
        attempt.wrongful = [violation.cause for violation in violations if violation.wrongful]
    return attempt
