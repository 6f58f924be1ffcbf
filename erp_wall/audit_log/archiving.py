"""Moves the audit log's oldest rows to an archive file."""

import hashlib
import os
from datetime import datetime
from functools import partial
from pathlib import Path

import frappe
from frappe import _
from frappe.utils.backups import get_backup_path

from erp_wall.audit_log import checkpoint_store, sealing, verification
from erp_wall.audit_log.domain import archives, exports, hash_chain
from erp_wall.audit_log.domain.archives import Archive, get_status
from erp_wall.audit_log.rows import AuditContext
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Verdict
from erp_wall.framework import transactions
from erp_wall.framework.signing_keys import get_keyring

BATCH_ROWS = 1000


def archive_rows(path: Path, before: datetime) -> int:
    """Move the rows sealed before `before` to the file `path`, and return how many were deleted.

    Nothing is deleted until both the audit log and the written file verify.
    """
    _validate_archive_path(path)
    with transactions.hold_named_lock("archive", 0):
        if checkpoint_store.verify_and_store_checkpoint().violation_count:
            raise refusal_codes.TAMPERED(
                _("The audit log does not verify, so nothing is archived. Run `wall doctor`.")
            )
        previous_archive = verification.get_last_archive()
        start = previous_archive.through if previous_archive else hash_chain.START
        through = _get_last_seal_before(before)
        if through.position <= start.position:
            raise refusal_codes.NOT_FOUND(
                _("The audit log has no rows from before {0} to archive.").format(before)
            )
        exports.write_export(path, verification.iter_rows_between(start.position, through.position))
        _verify_written_file(path, start, through)
        archive = Archive(
            after=start,
            through=through,
            kept_digest=_compute_retained_digest(through),
            file=path.name,
            file_sha256=_sync_and_hash(path),
        )
        return transactions.retry_on_deadlock(partial(_delete_archived_rows, archive))


def _validate_archive_path(path: Path) -> None:
    verification.validate_private_path(path)
    backup_directories = (get_backup_path(), frappe.get_site_path("private", "backups"))
    if path.resolve().parent in [Path(directory).resolve() for directory in backup_directories]:
        message = _(
            "Frappe deletes old files from {0}, and an archive is the only copy. Choose another directory."
        )
        raise refusal_codes.BAD_ARGUMENTS(message.format(path.parent))


def _get_last_seal_before(before: datetime) -> hash_chain.Checkpoint:
    """Return the last seal before `before`, excluding the chain's head, which the next seal needs."""
    query = """SELECT position, seal FROM `tabAudit Row` FORCE INDEX (position)
        WHERE position > 0 AND position < %s AND sealed_at < %s ORDER BY position DESC LIMIT 1"""
    rows = frappe.db.sql(query, (sealing.get_chain_head().position, before))
    return hash_chain.Checkpoint(*rows[0]) if rows else hash_chain.START


def _verify_written_file(path: Path, start: hash_chain.Checkpoint, through: hash_chain.Checkpoint) -> None:
    if hash_chain.verify_chain(get_keyring(), exports.read_export(path), through, start).violation_count:
        raise refusal_codes.TAMPERED(_("{0} does not verify, so nothing is archived.").format(path))


def _sync_and_hash(path: Path) -> str:
    with path.open("rb") as file:
        os.fsync(file.fileno())
        return hashlib.file_digest(file, "sha256").hexdigest()


def _compute_retained_digest(through: hash_chain.Checkpoint) -> str:
    digest = archives.RetainedRowsDigest()
    for row in filter(get_status, verification.iter_rows_between(0, through.position)):
        digest.add(row)
    return str(digest)


def _delete_archived_rows(archive: Archive) -> int:
    """Delete the rows of `archive` and record it, in one transaction. Return the row count.

    Rows are deleted by name, since deleting a range would lock the gap into which new rows are inserted.
    """
    query = "SELECT name FROM `tabAudit Row` WHERE position > %s AND position <= %s AND status IS NULL"
    deleted_count, end = 0, archive.through.position
    for batch_start in range(archive.after.position, end, BATCH_ROWS):
        if names := frappe.db.sql(query, (batch_start, min(batch_start + BATCH_ROWS, end)), pluck=True):
            frappe.db.sql("DELETE FROM `tabAudit Row` WHERE name IN %s", (names,))
            deleted_count += len(names)
    AuditContext(archives.EVENT, person=frappe.session.user).record_verdict(
        Verdict.RELEASED, archive.model_dump()
    )
    transactions.commit()
    return deleted_count
