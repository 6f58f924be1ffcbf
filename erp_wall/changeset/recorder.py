"""Records the rows that a write changes by intercepting its SQL, since ERPNext updates many without a Document."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import frappe

from erp_wall.core.sql_parser import build_affected_rows_query, parse_write, strip_leading_comments
from erp_wall.core.verdicts import Json
from erp_wall.framework import data_loader, internals

WRITE_VERBS = ("insert", "update", "delete", "replac")
LEDGER_DOCTYPES = ("GL Entry", "Stock Ledger Entry")


class ChangeRecorder:
    def __init__(self) -> None:
        # By doctype and name, each row before its first change. None for an inserted row.
        self.original_rows: dict[str, dict[str, Json | None]] = {}
        self.written_doctypes: set[str] = set()
        # Tables that were written by a statement whose affected rows can't be determined.
        self.untracked_tables: set[str] = set()
        self._ignored_doctypes = data_loader.load_shipped_lists("structure", "doctypes")["bookkeeping"]

    def is_doctype_written(self, doctype: str) -> bool:
        return doctype in self.written_doctypes or "Singles" in self.written_doctypes

    @contextmanager
    def record_changes(self) -> Iterator[None]:
        db = frappe.local.db
        execute = db.execute_query

        def execute_and_record(query: str, values: Any = None) -> Any:
            statement = strip_leading_comments(query)
            if statement[:6].lower() in WRITE_VERBS:
                return self._record_write(execute, statement, values)
            return execute(query, values)

        with internals.patch_methods(db, execute_query=execute_and_record):
            yield

    def fetch_current_rows(self, doctype: str, names: list[str]) -> dict[str, Json]:
        if not names:
            return {}
        rows = frappe.db.sql(f"SELECT * FROM `tab{doctype}` WHERE name IN %s", (names,), as_dict=True)
        return {str(row.name): row for row in rows}

    def _record_write(self, execute: Any, statement: str, values: Any) -> Any:
        write = parse_write(statement)
        doctype = write.table.removeprefix("tab") if write else "?"
        self.written_doctypes.add(doctype)
        if doctype in self._ignored_doctypes or doctype.startswith("__"):
            return execute(statement, values)
        if not write or doctype in (write.table, "Singles", "Sessions") or write.verb == "replace":
            self.untracked_tables.add(doctype)
        elif write.verb == "insert":
            return self._record_insert(execute, doctype, statement, values)
        elif doctype not in LEDGER_DOCTYPES:
            self._snapshot_rows(execute, doctype, internals.get_cursor().mogrify(statement, values))
        return execute(statement, values)

    def _record_insert(self, execute: Any, doctype: str, statement: str, values: Any) -> Any:
        if "on duplicate key" in statement.lower():
            self.untracked_tables.add(doctype)
            return execute(statement, values)
        row_count = execute(f"{statement.rstrip('; ')}\nRETURNING name", values)
        for (name,) in internals.get_cursor().fetchall():
            self.original_rows.setdefault(doctype, {}).setdefault(str(name), None)
        return row_count

    def _snapshot_rows(self, execute: Any, doctype: str, statement: str) -> None:
        if not (select_query := build_affected_rows_query(statement)):
            self.untracked_tables.add(doctype)
            return
        execute(select_query)
        if rows := internals.get_cursor().fetchall():
            columns = [column[0] for column in internals.get_cursor().description]
            original_rows, name_index = self.original_rows.setdefault(doctype, {}), columns.index("name")
            for row in rows:
                if str(row[name_index]) not in original_rows:
                    original_rows[str(row[name_index])] = dict(zip(columns, row, strict=True))
