"""Compares two snapshots of a document, to verify an undo."""

from itertools import zip_longest
from typing import NamedTuple

from erp_wall.core.verdicts import Json


class Difference(NamedTuple):
    table: str | None
    row_number: int | None
    # None if the row is missing on one side.
    fieldname: str | None


def find_differences(expected: Json, actual: Json) -> list[Difference]:
    """Compare the snapshots `expected` and `actual` of one document. Rows are paired by index."""
    differences = []
    for name, value in expected.items():
        if not isinstance(value, list):
            differences += [Difference(None, None, name)] if value != actual[name] else []
            continue
        for number, (expected_row, actual_row) in enumerate(zip_longest(value, actual[name]), 1):
            if expected_row is None or actual_row is None:
                differences.append(Difference(name, number, None))
            else:
                differences += [
                    Difference(name, number, column)
                    for column in expected_row
                    if expected_row[column] != actual_row[column]
                ]
    return differences
