import csv
import json

import pytest
from click.testing import CliRunner

from erp_wall.audit_log.domain import archives, exports, hash_chain
from erp_wall.core.signing import Keyring
from erp_wall.terminal.cli import cli

HEX_KEYS = {"1": "11" * 32}
KEYRING = Keyring(HEX_KEYS)
EDGE_CASE_TEXTS = [
    *("=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "＝1", "a;=1", 'a;"=1', "a\n=1", "a\r\n'b", "a\rb"),
    *("'", "''", "'=1", ";'", "", None, "发票", "a\0b", "\u2028", "\ufeff", "x" * 200_000),
]


class AuditLogBuilder:
    def __init__(self):
        self.rows, self.head, self.archived = [], hash_chain.START, hash_chain.START

    def add_row(self, **values):
        defaults = {"name": f"r{self.head.position + 1}", "event": "read", "verdict": "released"}
        row = [
            (defaults | values | {"anchor": str(self.head)}).get(column)
            for column in hash_chain.SIGNED_COLUMNS
        ]
        signature, sealed_at = hash_chain.sign_row(KEYRING, row), f"t{self.head.position}"
        self.head = hash_chain.create_next_seal(KEYRING, self.head, signature, sealed_at)
        self.rows.append([*row, signature, self.head.position, sealed_at, self.head.seal])

    def archive_rows(self, since=0):
        """Archive the rows after position `since`, and return the rows of the archive file."""
        archived_rows = [row for row in self.rows if archives.get_position(row) > since]
        self.rows, retained_digest = (
            list(filter(archives.get_status, self.rows)),
            archives.RetainedRowsDigest(),
        )
        for row in self.rows:
            retained_digest.add(row)
        record = archives.Archive(
            after=self.archived,
            through=self.head,
            kept_digest=str(retained_digest),
            file=f"after-{since}",
            file_sha256="",
        )
        self.archived = self.head
        self.add_row(event="archive", detail=record.model_dump_json())
        return archived_rows


@pytest.fixture
def run_verify(tmp_path):
    (tmp_path / "keys.json").write_text(json.dumps({"erp_wall_keys": HEX_KEYS}))

    def run(*files, options=(), suffix="jsonl", edit=lambda text: text):
        paths = [tmp_path / f"{index}.{suffix}" for index in range(len(files))]
        for path, rows in zip(paths, files, strict=True):
            path.unlink(missing_ok=True)
            exports.write_export(path, rows)
            path.write_bytes(edit(path.read_bytes()))
        result = CliRunner().invoke(
            cli, ["verify", *map(str, paths), "--keys", str(tmp_path / "keys.json"), *options]
        )
        assert result.exit_code == (0 if "The audit log verifies" in result.output else 1)
        return result.output

    return run


@pytest.fixture
def audit_log():
    audit_log = AuditLogBuilder()
    for status in (None, "Pending", None, "Vetoed", None):
        audit_log.add_row(status=status)
    return audit_log


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_export_round_trips_any_text(tmp_path, suffix):
    audit_log = AuditLogBuilder()
    for text in EDGE_CASE_TEXTS:
        audit_log.add_row(arguments=text)
    assert exports.write_export(tmp_path / f"export.{suffix}", audit_log.rows) == len(EDGE_CASE_TEXTS)
    assert list(exports.read_export(tmp_path / f"export.{suffix}")) == audit_log.rows


@pytest.mark.parametrize("separator", ",;\t")
def test_csv_has_no_formula_cell_with_any_separator(tmp_path, separator):
    audit_log = AuditLogBuilder()
    for text in EDGE_CASE_TEXTS[:-1]:
        audit_log.add_row(arguments=text)
    exports.write_export(tmp_path / "export.csv", audit_log.rows)
    with (tmp_path / "export.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == []


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_export_verifies_and_edit_is_detected(run_verify, audit_log, suffix):
    assert f"5 rows, up to checkpoint {audit_log.head}" in run_verify(audit_log.rows, suffix=suffix)
    edited = run_verify(audit_log.rows, suffix=suffix, edit=lambda text: text.replace(b"Vetoed", b"Landed"))
    assert edited.startswith("edited     r4")


def test_missing_duplicate_and_truncated_rows_are_detected(run_verify, audit_log):
    rows = audit_log.rows
    assert "Positions 3 to 3 are missing" in run_verify(rows[:2] + rows[3:])
    assert "Positions 1 to 1 are missing" in run_verify(rows[1:])
    assert "taken twice" in run_verify(rows[:3] + rows[2:])
    assert "ends at position 4" in run_verify(rows[:4], options=["--checkpoint", str(audit_log.head)])


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: b"", "no audit rows"),
        (lambda text: text[:-20], "row 5"),
        (lambda text: text.decode().encode("utf-16"), "not UTF-8"),
        (lambda text: text.replace(b'"format":1', b'"format":2'), "its format is 2"),
        (lambda text: text.replace(b'"format"', b'"approved":"yes","format"'), "unknown column 'approved'"),
        (lambda text: text.replace(b'"code":null', b'"code":[]'), "wrong type"),
    ],
)
def test_invalid_export_is_refused_with_its_cause(run_verify, audit_log, edit, message):
    assert message in run_verify(audit_log.rows, edit=edit)


def test_archives_verify_with_export_or_are_reported_unchecked(run_verify, audit_log):
    first_archive = audit_log.archive_rows()
    audit_log.add_row(status="Landed")
    audit_log.add_row()
    second_archive = audit_log.archive_rows(since=5)
    assert run_verify(audit_log.rows, second_archive, first_archive).splitlines() == [
        f"The audit log verifies: 9 rows, up to checkpoint {audit_log.head}"
    ]
    assert "Not checked: positions up to 5" in run_verify(audit_log.rows, second_archive)
    assert "Not checked: positions up to 8" in run_verify(audit_log.rows)
    assert "does not verify" in run_verify(audit_log.rows, second_archive, first_archive[1:])
    assert "does not verify" in run_verify(audit_log.rows[1:])


def test_missing_rows_require_signed_archive_row(run_verify, audit_log):
    early_checkpoint = hash_chain.Checkpoint(2, audit_log.rows[1][-1])
    audit_log.archive_rows()
    assert "lies in the archive" in run_verify(
        audit_log.rows, options=["--checkpoint", str(early_checkpoint)]
    )
    assert "are missing" in run_verify(audit_log.rows, edit=lambda text: text.replace(b"after-0", b"after-9"))


def test_missing_archive_is_not_reported_as_tampering(run_verify, audit_log):
    first_archive = audit_log.archive_rows()
    audit_log.add_row(status="Landed")
    audit_log.add_row()
    second_archive = audit_log.archive_rows(since=5)
    assert "Not checked: positions up to 8, archived in after-5" in run_verify(audit_log.rows, first_archive)
    assert "No file holds all of after-0" in run_verify(second_archive)
    assert "does not verify" in run_verify(audit_log.rows, first_archive[:-1])
    first_archive[0][hash_chain.COLUMNS.index("agent")] = "other"
    assert "does not verify" in run_verify(audit_log.rows, first_archive)
