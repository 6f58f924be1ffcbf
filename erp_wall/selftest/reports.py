"""Formats a self-test's report as text or JSON. Dataclass field names are the public JSON keys."""

import json
from dataclasses import dataclass, field
from typing import Any

from erp_wall.core.verdicts import Json
from erp_wall.selftest.domain.proportions import Proportion

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Target:
    # Programs identify a target by this text, so it is as public as the keys.
    goal: str
    measured: Proportion | int | str
    met: bool


@dataclass(frozen=True)
class Table:
    title: str
    # Every row has the same keys, which are the column headings.
    rows: list[Json]


@dataclass
class SelftestReport:
    exam: str
    targets: list[Target]
    tables: list[Table] = field(default_factory=list)
    # Included only in the JSON, such as one record per case.
    details: Json = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        return bool(self.targets) and all(target.met for target in self.targets)

    def to_text(self) -> str:
        target_rows = [
            {"": "ok" if target.met else "RED", "target": target.goal, "measured": target.measured}
            for target in self.targets
        ]
        tables = [*self.tables, Table("Targets", target_rows)]
        sections = [f"{table.title}\n{_format_table(table.rows)}" for table in tables if table.rows]
        return "\n\n".join([*sections, f"The {self.exam} exam is {'green' if self.passed else 'RED'}."])

    def to_json(self) -> str:
        return json.dumps(
            {"format": FORMAT_VERSION, "green": self.passed, **vars(self)}, default=_serialize_value, indent=1
        )


def _serialize_value(value: Any) -> Any:
    if isinstance(value, Proportion):
        return value.to_json()
    return vars(value) if isinstance(value, Target | Table) else str(value)


def _format_table(rows: list[Json]) -> str:
    lines = [list(rows[0]), *([str(cell) for cell in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(("  " + "  ".join(map(str.ljust, line, widths, strict=True))).rstrip() for line in lines)
