"""Times an operation through the wall and through its baseline."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

WARM_UP_ROUNDS = 4


@dataclass(frozen=True)
class Case:
    name: str
    wall: Callable[[], Any]
    baseline: Callable[[], Any]
    # The maximum acceptable ratio of wall to baseline.
    target: float
    rounds: int = 200
    # Runs before each round, untimed.
    prepare: Callable[[], Any] = lambda: None
    # Lets work that a worker does after its reply finish, so that it is not charged to the other side.
    pause: float = 0.0


@dataclass(frozen=True)
class Result:
    case: Case
    wall_ms: float
    baseline_ms: float

    def format_row(self) -> str:
        ratio = self.wall_ms / self.baseline_ms
        verdict = "met" if ratio <= self.case.target else "MISSED"
        times = f"{self.wall_ms:.1f} | {self.baseline_ms:.1f}"
        return f"| {self.case.name} | {times} | {ratio:.2f} | {self.case.target} | {verdict} |"


HEADING = "| Case | Wall, ms | Baseline, ms | Ratio | Target | |\n|---|---:|---:|---:|---:|---|"


def measure_case(case: Case) -> Result:
    """Return the median times of `case`. The two sides alternate, and swap order each round, so that noise
    affects both.
    """
    samples: dict[Callable[[], Any], list[float]] = {case.wall: [], case.baseline: []}
    warm_up_count = min(WARM_UP_ROUNDS, case.rounds // 3)
    for round_index in range(warm_up_count + case.rounds):
        case.prepare()
        for side in (case.wall, case.baseline) if round_index % 2 else (case.baseline, case.wall):
            time.sleep(case.pause)
            started_at = time.perf_counter()
            side()
            samples[side].append((time.perf_counter() - started_at) * 1000)
    return Result(
        case, *(statistics.median(samples[side][warm_up_count:]) for side in (case.wall, case.baseline))
    )
