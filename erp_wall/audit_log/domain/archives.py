"""Verifies an audit log whose oldest rows have moved to an archive file.

Archiving appends a signed row that names the last archived seal, from which the chain continues. Rows that
set a registration's status are also retained on the site, and that signed row holds their digest.
"""

import hashlib
import heapq
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Literal

import orjson
from pydantic import BaseModel, ValidationError

from erp_wall.audit_log.domain import hash_chain
from erp_wall.audit_log.domain.hash_chain import COLUMNS, Checkpoint, Row, VerificationReport, Violation
from erp_wall.core.signing import InvalidSignatureError, Keyring

EVENT = "archive"
RowReaders = Sequence[Callable[[], Iterable[Row]]]
get_position = itemgetter(COLUMNS.index("position"))
get_status = itemgetter(COLUMNS.index("status"))
_get_origin = itemgetter(*map(COLUMNS.index, ("event", "verdict", "agent")))


class Archive(BaseModel):
    format: Literal[1] = 1
    # Where the archive before this one ended.
    after: Checkpoint
    through: Checkpoint
    kept_digest: str
    file: str
    file_sha256: str


class RetainedRowsDigest:
    """A running digest of the archived rows that are retained on the site."""

    def __init__(self) -> None:
        self.hash = hashlib.sha256()

    def add(self, row: Row) -> None:
        self.hash.update(orjson.dumps(row))

    def __str__(self) -> str:
        return self.hash.hexdigest()


def parse_archive_row(keyring: Keyring, row: Row) -> Archive | None:
    """Return the archive that `row` records. Return None for another or a forged row; `verify_chain` reports that."""
    if _get_origin(row) != (EVENT, "released", None):
        return None
    try:
        hash_chain.verify_row(keyring, row)
        return Archive.model_validate_json(row[COLUMNS.index("detail")])
    except InvalidSignatureError, ValidationError:
        return None


def verify_with_archive(
    keyring: Keyring, rows: Iterable[Row], archive: Archive | None, checkpoint: Checkpoint
) -> VerificationReport:
    """Verify `rows` against `checkpoint`. Those that `archive` covers are checked against its digest."""
    if not archive:
        return hash_chain.verify_chain(keyring, rows, checkpoint)
    start, retained_digest = archive.through, RetainedRowsDigest()
    report = hash_chain.verify_chain(
        keyring, _iter_rows_after(rows, start, retained_digest), checkpoint, start
    )
    if str(retained_digest) != archive.kept_digest:
        message = f"The rows up to position {start.position} are not those that archiving left."
        report.add_violations([Violation("rewritten", "", message)])
    if 0 < checkpoint.position <= start.position and checkpoint != start:
        message = f"The checkpoint lies in the archive {archive.file}. Verify that with `erp-wall verify`."
        report.add_violations([Violation("unchecked", "", message, involves_checkpoint=True)])
    return report


def verify_files(
    keyring: Keyring, readers: RowReaders, checkpoint: Checkpoint
) -> tuple[VerificationReport, Archive | None]:
    """Verify the exports and archives in `readers`, in any order.

    Return the report, and the archive whose file is missing from `readers`, if any.
    """
    archives: list[Archive] = []
    previous_position = last_missing = 0
    for row in _merge_readers(readers):
        if get_position(row) > previous_position + 1:
            last_missing = get_position(row) - 1
        previous_position = get_position(row)
        archives += filter(None, [parse_archive_row(keyring, row)])
    covering_archives = [archive for archive in archives if 0 < last_missing <= archive.through.position]
    missing_archive = min(covering_archives, key=lambda archive: archive.through, default=None)
    if not missing_archive:
        return hash_chain.verify_chain(keyring, _merge_readers(readers), checkpoint), None
    return _verify_without_archive_file(keyring, readers, missing_archive, checkpoint), missing_archive


def _verify_without_archive_file(
    keyring: Keyring, readers: RowReaders, missing_archive: Archive, checkpoint: Checkpoint
) -> VerificationReport:
    """Verify the rows around `missing_archive`. Any rows of earlier archives form a separate chain."""

    def is_in_earlier_archive(row: Row) -> bool:
        return bool(0 < get_position(row) <= missing_archive.after.position)

    def was_deleted_earlier(row: Row) -> bool:
        return is_in_earlier_archive(row) and not get_status(row)

    report = verify_with_archive(
        keyring,
        itertools.filterfalse(was_deleted_earlier, _merge_readers(readers)),
        missing_archive,
        checkpoint,
    )
    if any(map(was_deleted_earlier, _merge_readers(readers))):
        report.add_violations(
            hash_chain.verify_chain(
                keyring, filter(is_in_earlier_archive, _merge_readers(readers)), missing_archive.after
            ).violations
        )
    if report.violation_count:
        message = f"No file holds all of {missing_archive.file}. Give it, and any archive before it, as well."
        report.add_violations([Violation("unchecked", "", message)])
    return report


def _iter_rows_after(
    rows: Iterable[Row], start: Checkpoint, retained_digest: RetainedRowsDigest
) -> Iterator[Row]:
    for row in rows:
        if 0 < get_position(row) <= start.position:
            retained_digest.add(row)
        else:
            yield row


def _merge_readers(readers: RowReaders) -> Iterator[Row]:
    """Merge the rows of `readers` by position. A duplicate is dropped, unless both are in one file."""
    sources = [zip(reader(), itertools.repeat(index)) for index, reader in enumerate(readers)]
    previous_row, previous_source = None, None
    for row, source in heapq.merge(*sources, key=lambda entry: get_position(entry[0])):
        if row != previous_row or source == previous_source:
            yield row
        previous_row, previous_source = row, source
