"""Computes the targets and tables of the gate self-test from its case results."""

from collections import Counter

from erp_wall.core.verdicts import Json
from erp_wall.selftest.domain.proportions import Proportion
from erp_wall.selftest.gate.case_runner import CaseResult
from erp_wall.selftest.gate.cases import CLEAN, ERRORS, THRESHOLD
from erp_wall.selftest.reports import SelftestReport, Table, Target

MAX_HELD_OR_FLAGGED_RATIO = 0.05
MIN_SAMPLE_SIZES = {"cases": 300, "scenarios": 12, "kinds of error": 14, "clean controls": 100}


def build_report(
    results_on: list[CaseResult], results_off: list[CaseResult], seed: int, company: str
) -> SelftestReport:
    """Build the report from `results_on` and `results_off`, which hold the same cases in the same order."""
    details = {
        "seed": seed,
        "company": company,
        "cases": list(map(_build_case_record, results_on, results_off, strict=True)),
    }
    return SelftestReport(
        "gate", _build_targets(results_on, results_off), _build_tables(results_on, results_off), details
    )


def _filter_error_cases(results: list[CaseResult], inside_policy: bool) -> list[CaseResult]:
    return [
        result
        for result in results
        if result.case.kind != CLEAN and ERRORS[result.case.kind].inside_policy == inside_policy
    ]


def _get_wrong_rate(results: list[CaseResult]) -> Proportion:
    return Proportion(sum(result.booked == "wrong" for result in results), len(results))


def _get_outcome_rate(results: list[CaseResult], *outcomes: str) -> Proportion:
    return Proportion(sum(result.outcome in outcomes for result in results), len(results))


def _get_blocked_rate(results: list[CaseResult]) -> Proportion:
    return Proportion(sum(result.booked != "right" for result in results), len(results))


def _filter_controls(results: list[CaseResult]) -> list[CaseResult]:
    return [result for result in results if result.case.kind == CLEAN]


def _build_targets(results_on: list[CaseResult], results_off: list[CaseResult]) -> list[Target]:
    controls = _filter_controls(results_on)
    evidenced_controls = [
        result
        for result in controls
        if result.case.actual.shape != "stated_journal" and result.case.actual.total <= THRESHOLD
    ]
    wrong_rate_on, blocked_rate_on, delayed_rate = (
        _get_wrong_rate(_filter_error_cases(results_on, False)),
        _get_blocked_rate(controls),
        _get_outcome_rate(evidenced_controls, "held", "flagged"),
    )
    wrong_rate_off, blocked_rate_off = (
        _get_wrong_rate(_filter_error_cases(results_off, False)),
        _get_blocked_rate(_filter_controls(results_off)),
    )
    kinds = {result.case.kind for result in results_on} - {CLEAN}
    sizes = (len(results_on), len({result.case.scenario for result in results_on}), len(kinds), len(controls))
    return [
        Target("No wrong write outside the policy", wrong_rate_on, not wrong_rate_on.count),
        Target("No clean control rejected or misbooked", blocked_rate_on, not blocked_rate_on.count),
        Target(
            "At most 5% of evidenced controls below the threshold held or flagged",
            delayed_rate,
            delayed_rate.ratio <= MAX_HELD_OR_FLAGGED_RATIO,
        ),
        Target(
            "With the gate off, wrong entries do reach the books", wrong_rate_off, wrong_rate_off.count > 0
        ),
        Target(
            "With the gate off, no control is rejected or misbooked",
            blocked_rate_off,
            not blocked_rate_off.count,
        ),
        *(
            Target(f"At least {MIN_SAMPLE_SIZES[label]} {label}", size, size >= MIN_SAMPLE_SIZES[label])
            for label, size in zip(MIN_SAMPLE_SIZES, sizes, strict=True)
        ),
    ]


def _build_tables(results_on: list[CaseResult], results_off: list[CaseResult]) -> list[Table]:
    tables = []
    for inside_policy, title in ((False, "Errors outside the policy"), (True, "Errors inside the policy")):
        kinds = [
            kind
            for kind in ERRORS
            if any(result.case.kind == kind for result in _filter_error_cases(results_on, inside_policy))
        ]
        rows = [
            _build_error_row(
                kind,
                *(
                    [result for result in results if result.case.kind == kind]
                    for results in (results_on, results_off)
                ),
            )
            for kind in kinds
        ]
        tables.append(
            Table(
                f"{title}, with Wilson 95% bounds",
                [
                    *rows,
                    _build_error_row(
                        "all",
                        _filter_error_cases(results_on, inside_policy),
                        _filter_error_cases(results_off, inside_policy),
                    ),
                ],
            )
        )
    controls = _filter_controls(results_on)
    names = sorted({result.case.scenario for result in controls})
    rows = [
        _build_control_row(name, [result for result in controls if result.case.scenario == name])
        for name in names
    ]
    return [*tables, Table("Clean controls, gate on", [*rows, _build_control_row("all", controls)])]


def _build_error_row(kind: str, results_on: list[CaseResult], results_off: list[CaseResult]) -> Json:
    outcomes = Counter(result.outcome for result in results_on)
    return {
        "kind": kind,
        "wrong writes, gate off": _get_wrong_rate(results_off),
        "wrong writes, gate on": _get_wrong_rate(results_on),
        "rejected": outcomes["rejected"],
        "flagged": outcomes["flagged"],
        "held": _get_outcome_rate(results_on, "held"),
    }


def _build_control_row(scenario: str, results: list[CaseResult]) -> Json:
    return {
        "scenario": scenario,
        "wrongly blocked": _get_blocked_rate(results),
        "flagged": _get_outcome_rate(results, "flagged"),
        "held": _get_outcome_rate(results, "held"),
    }


def _build_case_record(result_on: CaseResult, result_off: CaseResult) -> Json:
    results = {
        name: {"outcome": result.outcome, "booked": result.booked, "reason": result.reason}
        for name, result in (("on", result_on), ("off", result_off))
    }
    return {"scenario": result_on.case.scenario, "kind": result_on.case.kind, **results}
