"""Reconciles the books with the audit log: finds executors' unrecorded writes and missing applied documents."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

import frappe
from frappe import _
from frappe.utils import get_datetime

from erp_wall.audit_log.rows import iter_verified_rows
from erp_wall.changeset.recorder import LEDGER_DOCTYPES
from erp_wall.framework import data_loader
from erp_wall.framework.users import EXECUTOR_DOMAIN, is_executor
from erp_wall.gate import scans

# An apply writes its audit row last, and no request lasts longer than this.
MAX_APPLY_DURATION = timedelta(seconds=120)
# What an apply writes besides its documents: postings, email, assignments and the gate's evidence records.
INDIRECT_DOCTYPES = (*LEDGER_DOCTYPES, "Email Queue", "Communication", "ToDo", "Gate Claim", scans.DOCTYPE)
EXECUTOR_WRITES_QUERY = """SELECT name, owner, creation, modified_by, modified FROM `tab{}`
    WHERE (owner LIKE %(executor)s AND creation BETWEEN %(start)s AND %(end)s)
    OR (modified_by LIKE %(executor)s AND modified BETWEEN %(start)s AND %(end)s)"""


class Mismatch(NamedTuple):
    problem: str
    doctype: str
    name: str
    at: datetime
    executor: str
    registration: str | None = None
    # A benign explanation, if Frappe's own records contain one.
    note: str | None = None


class AppliedWrites:
    """The writes applied since `start`. There is no end, since a later apply may delete an earlier one's document."""

    def __init__(self, start: datetime) -> None:
        self.timestamps: dict[str, list[datetime]] = defaultdict(list)
        self.created: set[tuple[str, str, str]] = set()
        self.live_documents: dict[tuple[str, str], Any] = {}
        subquery = "SELECT name FROM `tabWrite Registration` WHERE modified >= %s"
        for row in iter_verified_rows(f"outcome_of IN ({subquery}) AND status = 'Landed'", start):
            row.creation = get_datetime(row.creation)
            self.timestamps[row.executor].append(row.creation)
            for change in row.detail["documents"]:
                document = (change["doctype"], change["name"])
                if change["action"] == "created":
                    self.created.add((row.executor, *document))
                if change["action"] == "deleted":
                    self.live_documents.pop(document, None)
                else:
                    self.live_documents[document] = row

    def was_in_progress(self, executor: str, timestamp: datetime) -> bool:
        """Return True if `executor` completed an apply within MAX_APPLY_DURATION after `timestamp`."""
        timestamps = self.timestamps[executor]
        index = bisect_left(timestamps, timestamp)
        return index < len(timestamps) and timestamps[index] - timestamp <= MAX_APPLY_DURATION


def find_mismatches(from_date: date, to_date: date) -> list[Mismatch]:
    """Return the mismatches from `from_date` to `to_date` inclusive, newest first."""
    start, end = datetime.combine(from_date, time.min), datetime.combine(to_date, time.max)
    applied_writes = AppliedWrites(start)
    mismatches = [
        *_find_unrecorded_writes(applied_writes, start, end),
        *_find_missing_documents(applied_writes, end),
    ]
    return sorted(_annotate_renames(mismatches), key=lambda mismatch: mismatch.at, reverse=True)


def _find_unrecorded_writes(
    applied_writes: AppliedWrites, start: datetime, end: datetime
) -> Iterator[Mismatch]:
    period = {"executor": f"%{EXECUTOR_DOMAIN}", "start": start, "end": end}
    for doctype in _get_business_doctypes():
        for name, owner, creation, editor, modified in frappe.db.sql(
            EXECUTOR_WRITES_QUERY.format(doctype), period
        ):
            is_recorded = (owner, doctype, str(name)) in applied_writes.created or (
                _is_indirect_write(doctype, name) and applied_writes.was_in_progress(owner, creation)
            )
            if is_executor(owner) and start <= creation <= end and not is_recorded:
                yield Mismatch(_("Created with no apply"), doctype, str(name), creation, owner)
            elif (
                is_executor(editor)
                and start <= modified <= end
                and not applied_writes.was_in_progress(editor, modified)
            ):
                yield Mismatch(_("Changed with no apply"), doctype, str(name), modified, editor)


def _is_indirect_write(doctype: str, name: str) -> bool:
    if doctype == "File":
        return bool(frappe.db.get_value(doctype, name, "attached_to_doctype") == scans.DOCTYPE)
    return doctype in INDIRECT_DOCTYPES


def _get_business_doctypes() -> list[str]:
    excluded = {
        *data_loader.load_shipped_lists("structure", "doctypes")["bookkeeping"],
        "Audit Row",
        "Write Registration",
    }
    doctypes = frappe.get_all("DocType", {"istable": 0, "issingle": 0, "is_virtual": 0}, pluck="name")
    return [doctype for doctype in doctypes if doctype not in excluded and frappe.db.table_exists(doctype)]


def _find_missing_documents(applied_writes: AppliedWrites, end: datetime) -> Iterator[Mismatch]:
    by_doctype: dict[str, dict[str, Any]] = defaultdict(dict)
    for (doctype, name), row in applied_writes.live_documents.items():
        if row.creation <= end:
            by_doctype[doctype][name] = row
    for doctype, rows in by_doctype.items():
        existing_names = frappe.db.table_exists(doctype) and frappe.db.sql(
            f"SELECT name FROM `tab{doctype}` WHERE name IN %s", (list(rows),), pluck=True
        )
        for name in rows.keys() - set(map(str, existing_names or ())):
            row, deleter = rows[name], _get_deleting_user(doctype, name)
            note = deleter and not is_executor(deleter) and _("Deleted by {0}").format(deleter)
            yield Mismatch(
                _("Applied, but gone"),
                doctype,
                name,
                row.creation,
                row.executor,
                row.registration,
                note or None,
            )


def _get_deleting_user(doctype: str, name: str) -> Any:
    return frappe.db.get_value(
        "Deleted Document", {"deleted_doctype": doctype, "deleted_name": name}, "owner"
    )


def _annotate_renames(mismatches: list[Mismatch]) -> Iterator[Mismatch]:
    """Add a note to both `mismatches` that a rename causes, from the comment in which Frappe records it."""
    renames: dict[Mismatch, str] = {}
    missing = [mismatch for mismatch in mismatches if mismatch.registration]
    for new in (mismatch for mismatch in mismatches if missing and not mismatch.registration):
        filters = {"reference_doctype": new.doctype, "reference_name": new.name, "comment_type": "Edit"}
        for comment in frappe.get_all("Comment", filters, ["content", "owner"]):
            for old in missing:
                if old.doctype == new.doctype and frappe.bold(old.name) in comment.content:
                    renames[old] = renames[new] = _("Renamed from {0} to {1} by {2}").format(
                        old.name, new.name, comment.owner
                    )
    return (mismatch._replace(note=renames.get(mismatch, mismatch.note)) for mismatch in mismatches)
