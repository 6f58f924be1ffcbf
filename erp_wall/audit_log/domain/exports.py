"""Writes and reads audit log exports, as JSON lines or CSV. Both hold every signed byte, so both verify."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

import orjson

from erp_wall.audit_log.domain.hash_chain import COLUMNS, Row

FORMAT = 1
POSITION_INDEX = COLUMNS.index("position")
# Where a spreadsheet could start a cell, whichever separator it expects, and see a formula there.
# An apostrophe is escaped too, so that escaping is reversible. So is an empty string, to differ from null.
FORMULA = re.compile(r"""^\Z|(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@＝＋－＠'])""")
ESCAPE_PREFIX = re.compile(r"(?:^|(?<=[;\t\r\n]))'")
MAX_CELL_LENGTH = 2**30


class InvalidExportError(Exception):
    pass


def write_export(path: Path, rows: Iterable[Row]) -> int:
    """Write `rows` to the new file `path`, as CSV if its suffix is .csv. Return the row count."""
    row_count = 0
    # The byte order mark is how Excel knows UTF-8.
    with path.open("x", encoding="utf-8-sig" if _is_csv(path) else "utf-8", newline="") as file:
        write_row = _create_csv_writer(file) if _is_csv(path) else _create_json_writer(file)
        for row in rows:
            write_row(row)
            row_count += 1
    return row_count


def escape_cell(text: str) -> str:
    """Insert an apostrophe wherever a spreadsheet could read `text` as a formula."""
    return FORMULA.sub("'", text)


def read_export(path: Path) -> Iterator[Row]:
    csv.field_size_limit(MAX_CELL_LENGTH)
    row_number = 1
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            records = (
                map(_unescape_record, csv.DictReader(file))
                if _is_csv(path)
                else (orjson.loads(line) for line in file if line.strip())
            )
            for record in records:
                yield _parse_row(record)
                row_number += 1
    except UnicodeDecodeError:
        raise InvalidExportError(f"{path.name} is not UTF-8. Verify the file as it was exported.") from None
    except (ValueError, csv.Error) as error:
        raise InvalidExportError(
            f"{path.name}, row {row_number:,}: {error}. Verify the file as it was exported."
        ) from None


def _create_csv_writer(file: TextIO) -> Callable[[Row], object]:
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow((*COLUMNS, "format"))
    return lambda row: writer.writerow(
        [*(escape_cell(value) if isinstance(value, str) else value for value in row), FORMAT]
    )


def _create_json_writer(file: TextIO) -> Callable[[Row], object]:
    return lambda row: file.write(
        orjson.dumps(dict(zip(COLUMNS, row, strict=True), format=FORMAT)).decode() + "\n"
    )


def _is_csv(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


def _unescape_record(record: dict[Any, Any]) -> dict[str, Any]:
    if None in record:
        raise ValueError("it has more cells than the header")
    return {column: ESCAPE_PREFIX.sub("", cell) if cell else None for column, cell in record.items()}


def _parse_row(record: Any) -> Row:
    if not isinstance(record, dict):
        raise ValueError("it is not an audit row")
    if missing_columns := [column for column in (*COLUMNS, "format") if column not in record]:
        raise ValueError(f"it has no column `{missing_columns[0]}`")
    if str(record["format"]) != str(FORMAT):
        raise ValueError(f"its format is {record['format']!r}, and this version reads {FORMAT}")
    # An unsigned column could say anything beside a row that verifies.
    if unknown_columns := record.keys() - {*COLUMNS, "format"}:
        raise ValueError(f"it has an unknown column {min(unknown_columns)!r}")
    row = [record[column] for column in COLUMNS]
    row[POSITION_INDEX] = str(row[POSITION_INDEX])
    if not row[POSITION_INDEX].isdecimal() or not all(
        value is None or isinstance(value, str) for value in row
    ):
        raise ValueError("a value has the wrong type")
    row[POSITION_INDEX] = int(row[POSITION_INDEX])
    return row
