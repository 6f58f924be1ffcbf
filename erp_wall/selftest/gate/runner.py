"""Runs every generated case twice: with the gate enabled, and with it disabled."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from erp_wall.framework import data_loader
from erp_wall.selftest import setup
from erp_wall.selftest.gate import scoring
from erp_wall.selftest.gate.case_runner import CaseResult, GateCaseRunner, disable_gate
from erp_wall.selftest.gate.cases import Case, CaseGenerator, Scenario
from erp_wall.selftest.reports import SelftestReport


def run_selftest(
    progress: setup.Progress,
    seed: int,
    controls: int,
    per_kind: int,
    case_filter: Callable[[Case], bool] = bool,
) -> SelftestReport:
    """Run `controls` clean cases per scenario and `per_kind` cases per error kind, generated from `seed`."""
    setup.require_test_site()
    data_loader.check_files("gate_scenarios", Scenario)
    scenarios = data_loader.load_entries("gate_scenarios", Scenario)
    with closing(GateCaseRunner()) as runner:
        runner.company.check_accounts(scenarios)
        generator = CaseGenerator(scenarios, runner.company.month, seed)
        cases = list(filter(case_filter, generator.generate_cases(controls, per_kind)))
        scenario_names = {case.scenario for case in cases}
        history = [case for case in generator.generate_prior_month() if case.scenario in scenario_names]
        for number, case in enumerate(history, 1):
            runner.post_history(case)
            progress("Prior month", number, len(history))
        results_on = _run_cases(runner, cases, progress, gate_on=True)
        with disable_gate():
            results_off = _run_cases(runner, list(map(_renumber_case, cases)), progress, gate_on=False)
    return scoring.build_report(results_on, results_off, seed, runner.company.name)


def _run_cases(
    runner: GateCaseRunner, cases: list[Case], progress: setup.Progress, gate_on: bool
) -> list[CaseResult]:
    results = []
    for number, case in enumerate(cases, 1):
        results.append(runner.run_case(case, gate_on))
        progress(f"Gate {'on' if gate_on else 'off'}", number, len(cases))
    return results


def _renumber_case(case: Case) -> Case:
    """Return `case` with a new document number, so that its second run does not duplicate the first."""
    number = f"{case.actual.number}A"
    return replace(
        case, actual=replace(case.actual, number=number), proposed=replace(case.proposed, number=number)
    )
