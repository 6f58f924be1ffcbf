"""Verifies and exports the audit log, in constant memory."""

from collections.abc import Iterator
from pathlib import Path

import frappe
from frappe import _
from frappe.utils import now_datetime

from erp_wall.audit_log import sealing
from erp_wall.audit_log.domain import archives, exports, hash_chain
from erp_wall.audit_log.rows import SELECT_QUERY
from erp_wall.core import refusal_codes
from erp_wall.framework.signing_keys import get_keyring

MAX_POSITION = 2**63 - 1


def iter_all_rows() -> Iterator[hash_chain.Row]:
    return iter_rows_between(-MAX_POSITION, MAX_POSITION)


def iter_rows_between(after: int, through: int) -> Iterator[hash_chain.Row]:
    """Yield the rows with `after` < position <= `through`, in order.

    The cursor is unbuffered, so the connection accepts no other query until the last row is read.
    """
    query = f"{SELECT_QUERY} FORCE INDEX (position) WHERE position > %s AND position <= %s ORDER BY position"
    with frappe.db.unbuffered_cursor():
        yield from frappe.db.sql(query, (after, through), as_list=True, as_iterator=True)


def verify_audit_log(
    checkpoint: hash_chain.Checkpoint = hash_chain.START, row_limit: int | None = None
) -> hash_chain.VerificationReport:
    """Seal pending rows, then verify the audit log, or its last `row_limit` rows, against `checkpoint`."""
    head, archive = sealing.seal_rows(), get_last_archive()
    if row_limit and head.position - row_limit > (archive.through.position if archive else 0):
        position = head.position - row_limit
        start = hash_chain.Checkpoint(
            position, frappe.db.get_value("Audit Row", {"position": position}, "seal")
        )
        return hash_chain.verify_chain(
            get_keyring(), iter_rows_between(position, MAX_POSITION), checkpoint, start
        )
    return archives.verify_with_archive(get_keyring(), iter_all_rows(), archive, checkpoint)


def get_last_archive() -> archives.Archive | None:
    # The index shows whether any row is gone. Only then is the table searched.
    if not frappe.db.sql("SELECT COUNT(*) < MAX(position) FROM `tabAudit Row` WHERE position > 0")[0][0]:
        return None
    rows = frappe.db.sql(f"{SELECT_QUERY} WHERE event = %s AND verdict = 'released'", archives.EVENT)
    records = filter(None, (archives.parse_archive_row(get_keyring(), row) for row in rows))
    return max(records, key=lambda archive: archive.through, default=None)


def export_audit_log(path: Path) -> int:
    """Seal pending rows, write all rows to `path`, and return the row count."""
    validate_private_path(path)
    sealing.seal_rows()
    return exports.write_export(path, iter_all_rows())


def get_export_file_name(extension: str) -> str:
    return f"erp-wall-ledger-{now_datetime():%Y%m%d-%H%M%S}.{extension}"


def validate_private_path(path: Path) -> None:
    """Raise `bad_arguments` if `path` is in a directory that the web server serves."""
    public_directories = (Path(frappe.get_site_path("public")), Path(frappe.local.sites_path, "assets"))
    if any(path.resolve().is_relative_to(directory.resolve()) for directory in public_directories):
        message = _("The web server gives anyone the files in {0}. Choose another directory.")
        raise refusal_codes.BAD_ARGUMENTS(message.format(path.parent))
