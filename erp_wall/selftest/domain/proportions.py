"""A measured proportion and its confidence interval."""

from dataclasses import dataclass
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Proportion:
    count: int
    total: int

    @property
    def ratio(self) -> float:
        return self.count / self.total if self.total else 0.0

    @property
    def bounds(self) -> tuple[float, float]:
        """The Wilson 95% score interval, which has a nonzero width even when `count` is 0."""
        if not self.total:
            return 0.0, 1.0
        centre = self.count + Z_95**2 / 2
        spread = Z_95 * (self.count * (1 - self.ratio) + Z_95**2 / 4) ** 0.5
        scale = self.total + Z_95**2
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)

    def to_json(self) -> dict[str, object]:
        return {
            "count": self.count,
            "of": self.total,
            "wilson_95": [round(bound, 4) for bound in self.bounds],
        }

    def __str__(self) -> str:
        low, high = self.bounds
        return f"{self.count}/{self.total} ({low:.1%} to {high:.1%})"
