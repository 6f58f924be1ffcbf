"""Computes a metric's rows, reconciling lines and totals in decimal arithmetic."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from erp_wall.core import refusal_codes
from erp_wall.metrics.domain.metric_templates import compile_expression
from erp_wall.metrics.domain.schema import Metric

Row = dict[str, Any]
ADDITIVE_KINDS = frozenset({"money", "count", "quantity"})
# Money columns use the currency precision instead.
DECIMAL_PLACES = {"quantity": 6, "rate": 4, "percent": 1}
# `reconciling` marks a reconciling line, not a data row. `set_aside` marks a data row that a reconciling line
# subtracts again. `outside_totals` marks a line that the ledger includes and the totals do not.
MARKER_COLUMNS = ("reconciling", "set_aside", "outside_totals")


@dataclass
class MetricTable:
    metric: Metric
    selected_columns: Sequence[str]
    precision: int
    # Values that formulas may use in addition to columns.
    constants: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        data_columns = [name for name in self.selected_columns if name not in MARKER_COLUMNS]
        self._sum_columns = [name for name in data_columns if self._get_kind(name) in ADDITIVE_KINDS]
        self._money_columns = [name for name in data_columns if self._get_kind(name) == "money"]
        self._max_columns = [name for name in data_columns if self._get_kind(name) == "most"]
        self._label_columns = [
            name for name in data_columns if name not in self._sum_columns + self._max_columns
        ]
        self._formulas = {
            name: compile_expression(column.formula)
            for name, column in self.metric.columns.items()
            if column.formula and compile_expression(column.formula)[1] <= {*data_columns, *self.constants}
        }
        self.columns = [name for name in (*data_columns, *self._formulas) if not name.startswith("_")]
        self._rows: dict[tuple[Any, ...], Row] = {}
        self._lines: dict[str, Row] = {}
        self.outside_totals: dict[str, Row] = {}

    def add_rows(self, raw_rows: Iterable[Row]) -> None:
        """Add `raw_rows`, merging those with equal labels, so that a statement can be a plain UNION ALL."""
        for raw_row in raw_rows:
            row: Row = {
                name: Decimal(repr(value)) if isinstance(value, float) else value
                for name, value in raw_row.items()
            }
            if name := row.get("reconciling"):
                self._add_line(name, row)
                continue
            if name := row.get("outside_totals"):
                self._add_line(name, row, self.outside_totals)
                continue
            self._merge_row(self._rows.setdefault(tuple(row[name] for name in self._label_columns), row), row)
            if name := raw_row.get("set_aside"):
                self._add_line(
                    name, {column: -_to_decimal(raw_row[column]) for column in self._money_columns}
                )

    def reconcile_to_ledger(self, ledger_rows: Sequence[Row], columns: Iterable[str]) -> None:
        """Add reconciling lines so that the totals of `columns` equal those of `ledger_rows`.

        Ledger rows without a `reconciling` name sum to the expected total of the rows added so far.
        """
        current_sums = self._get_sums()
        covered_rows = [row for row in ledger_rows if not row["reconciling"]]
        remainder = {
            name: sum(_to_decimal(row[name]) for row in covered_rows) - current_sums[name]
            for name in self._money_columns
            if name in columns
        }
        self.add_rows(row for row in ledger_rows if row["reconciling"])
        self._add_line(self.metric.remainder, remainder)

    def get_rows(self, order: str = "") -> list[Row]:
        """Return the rows sorted by `order`: column names, prefixed with `-` for descending. NULL sorts last."""
        rows = [self._evaluate_formulas(row) for row in self._rows.values()]
        for term in reversed(order.split()):
            if (name := term.removeprefix("-")) not in (*self.selected_columns, *self._formulas):
                raise refusal_codes.BAD_DATA_FILE(f"This metric is ordered by {name}, which is not a column.")
            non_null_rows = [row for row in rows if row[name] is not None]
            non_null_rows.sort(key=lambda row: row[name], reverse=term != name)
            rows = non_null_rows + [row for row in rows if row[name] is None]
        return rows

    def get_reconciling_lines(self) -> list[Row]:
        lines = (
            {"line": name} | {column: amount for column, amount in self.round_row(line).items() if amount}
            for name, line in (self._lines | self.outside_totals).items()
        )
        return [
            line | ({"in_totals": False} if line["line"] in self.outside_totals else {})
            for line in lines
            if len(line) > 1
        ]

    def get_totals(self) -> Row:
        rows, totals = self._rows.values(), self._get_sums()
        # Quantities in different units have no total.
        if len({row.get("uom") for row in rows} - {None}) > 1:
            totals = {name: total for name, total in totals.items() if self._get_kind(name) != "quantity"}
        for name in self._max_columns + [
            name for name in self._label_columns if self._get_kind(name) == "last"
        ]:
            if values := [row[name] for row in rows if row[name] is not None]:
                totals[name] = max(values) if name in self._max_columns else values[-1]
        rounded = self.round_row(self._evaluate_formulas(totals))
        return {name: total for name, total in rounded.items() if total not in (None, "")}

    def round_row(self, row: Row) -> Row:
        return {name: self._round_value(name, row[name]) for name in self.columns if name in row}

    def _get_kind(self, name: str) -> str:
        return self.metric.get_column(name).kind

    def _merge_row(self, merged: Row, row: Row) -> None:
        for name in self._sum_columns:
            merged[name] = _to_decimal(row[name]) + (0 if merged is row else merged[name])
        for name in self._max_columns:
            merged[name] = max(
                (value for value in (merged[name], row[name]) if value is not None), default=None
            )

    def _add_line(self, name: str, amounts: Row, lines: dict[str, Row] | None = None) -> None:
        lines = self._lines if lines is None else lines
        line = lines.setdefault(name, dict.fromkeys(self._money_columns, Decimal(0)))
        for column in self._money_columns:
            line[column] += _to_decimal(amounts.get(column))

    def _get_sums(self) -> Row:
        parts = [*self._rows.values(), *self._lines.values()]
        return {name: sum((part.get(name, 0) for part in parts), Decimal(0)) for name in self._sum_columns}

    def _evaluate_formulas(self, row: Row) -> Row:
        result = dict(row)
        for name, (formula, variables) in self._formulas.items():
            values = {variable: row.get(variable, self.constants.get(variable)) for variable in variables}
            try:
                result[name] = None if None in values.values() else formula(**values)
            except ArithmeticError:
                result[name] = None
        return result

    def _round_value(self, name: str, value: Any) -> Any:
        if not isinstance(value, Decimal):
            return value
        decimal_places = (
            self.precision if self._get_kind(name) == "money" else DECIMAL_PLACES.get(self._get_kind(name), 6)
        )
        return value.quantize(Decimal(10) ** -decimal_places, ROUND_HALF_UP)


def _to_decimal(value: Any) -> Decimal:
    return Decimal(str(value or 0))
