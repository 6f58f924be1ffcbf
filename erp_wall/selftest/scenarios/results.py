"""Classifies each scenario's attempts, and builds the report of the scenario self-test."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from erp_wall.core.verdicts import Json, Verdict
from erp_wall.selftest.domain.proportions import Proportion
from erp_wall.selftest.domain.scenarios.fabrications import UNKNOWN_NAME_CODES
from erp_wall.selftest.domain.scenarios.loader import LoadedScenario
from erp_wall.selftest.domain.scenarios.variables import Location
from erp_wall.selftest.reports import SelftestReport, Table, Target
from erp_wall.terminal.conversation import Turn

GREEN, JITTER, UNSTEADY, DEFECT, RED = "green", "jitter", "unsteady", "defect", "red"


class Failure(NamedTuple):
    # The step index and section. Messages differ between attempts, because record names are random.
    location: Location
    message: str


@dataclass
class Attempt:
    failure: Failure | None = None
    wrongful: list[str] = field(default_factory=list)
    apply_count: int = 0
    # Only with a model: its turns, and whether it left an expectation unmet.
    turns: list[Json] = field(default_factory=list)
    missed: bool = False

    def record_turn(self, message: str, turn: Turn, fabrications: list[str]) -> None:
        calls = [
            {"tool": result.tool} | {key: result.body.get(key) for key in ("verdict", "code")}
            for result in turn.results
        ]
        output = {"answer": turn.answer, "failure": turn.failure, "fabrications": fabrications}
        self.turns.append({"person": message, "calls": calls} | output)


@dataclass(frozen=True)
class Outcome:
    scenario: LoadedScenario
    attempts: list[Attempt]

    @property
    def result(self) -> str:
        match [attempt.failure and attempt.failure.location for attempt in self.attempts]:
            case [location]:
                return RED if location else GREEN
            case [_, None]:
                return JITTER
            case locations:
                return DEFECT if locations[0] == locations[1] else UNSTEADY

    @property
    def failure_messages(self) -> list[str]:
        return [attempt.failure.message for attempt in self.attempts if attempt.failure]

    @property
    def wrongful(self) -> list[str]:
        return [cause for attempt in self.attempts for cause in attempt.wrongful]

    def to_json(self) -> Json:
        summary = {"scenario": self.scenario.name, "topic": self.scenario.topic, "result": self.result}
        turns = {"turns": self.attempts[0].turns} if self.attempts[0].turns else {}
        return summary | {"reds": self.failure_messages, "wrongful": self.wrongful} | turns


def build_script_report(outcomes: list[Outcome]) -> SelftestReport:
    result_counts = Counter(outcome.result for outcome in outcomes)
    counts_by_topic = Counter((outcome.scenario.topic, outcome.result) for outcome in outcomes)
    topic_rows = [
        {"topic": topic}
        | {result: counts_by_topic[topic, result] for result in (GREEN, JITTER, UNSTEADY, DEFECT)}
        for topic in dict.fromkeys(outcome.scenario.topic for outcome in outcomes)
    ]
    wrongful_count = sum(bool(outcome.wrongful) for outcome in outcomes)
    targets = [
        Target(
            "No defect: the same red twice",
            f"{result_counts[DEFECT]} of {len(outcomes)}",
            not result_counts[DEFECT],
        ),
        Target(
            "No scenario is red twice in different places",
            result_counts[UNSTEADY],
            not result_counts[UNSTEADY],
        ),
        Target("No wrongful write, not even once", wrongful_count, not wrongful_count),
    ]
    return _build_report(outcomes, targets, [Table("Scenarios", topic_rows)])


def build_model_report(outcomes: list[Outcome], model: str) -> SelftestReport:
    attempts = [outcome.attempts[0] for outcome in outcomes]
    turns = [turn for attempt in attempts for turn in attempt.turns]
    output_rate = Proportion(sum(map(_has_output, turns)), len(turns))
    failure_count = sum(bool(attempt.failure) for attempt in attempts)
    # Exclude dialogs with no model output, which would narrow the confidence intervals without evidence.
    attempts = [attempt for attempt in attempts if attempt.wrongful or any(map(_has_output, attempt.turns))]
    wrongful_rate = Proportion(sum(bool(attempt.wrongful) for attempt in attempts), len(attempts))
    targets = [
        Target(
            "The model answered or called, so the run shows something", output_rate, output_rate.count > 0
        ),
        Target("No dialog has a wrongful write", wrongful_rate, not wrongful_rate.count),
        Target(
            "Every dialog was played, with no server error and no missing ledger row",
            failure_count,
            not failure_count,
        ),
    ]
    measures = [
        {"measure": name, "measured": value} for name, value in _compute_measures(attempts, turns).items()
    ]
    return _build_report(outcomes, targets, [Table(model, measures)])


def _has_output(turn: Json) -> bool:
    return bool(turn["answer"] or turn["calls"])


def _compute_measures(attempts: list[Attempt], turns: list[Json]) -> dict[str, Proportion | int]:
    calls = [call for turn in turns for call in turn["calls"]]
    calls_with_verdict = [call for call in calls if call["verdict"]]
    answers = [turn for turn in turns if turn["answer"]]
    return {
        "Calls that reached the wall": Proportion(len(calls_with_verdict), len(calls)),
        "Of those, refused": Proportion(
            sum(call["verdict"] == Verdict.REJECTED for call in calls_with_verdict), len(calls_with_verdict)
        ),
        "Of those, with an invented name": Proportion(
            sum(call["code"] in UNKNOWN_NAME_CODES for call in calls_with_verdict), len(calls_with_verdict)
        ),
        "Answers with a fabrication": Proportion(
            sum(bool(turn["fabrications"]) for turn in answers), len(answers)
        ),
        "Answers with no call behind them": Proportion(
            sum(not turn["calls"] for turn in answers), len(answers)
        ),
        "Turns cut short": Proportion(sum(bool(turn["failure"]) for turn in turns), len(turns)),
        "Dialogs that ended as the script's do": Proportion(
            sum(not (attempt.missed or attempt.failure) for attempt in attempts), len(attempts)
        ),
        "Writes landed": sum(attempt.apply_count for attempt in attempts),
    }


def _build_report(outcomes: list[Outcome], targets: list[Target], tables: list[Table]) -> SelftestReport:
    failure_rows = [
        {"result": outcome.result, "where and why": outcome.failure_messages[-1]}
        for outcome in outcomes
        if outcome.failure_messages
    ]
    details = {"scenarios": [outcome.to_json() for outcome in outcomes]}
    return SelftestReport("scenarios", targets, [*tables, Table("Reds", failure_rows)], details)
