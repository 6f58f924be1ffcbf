"""Stores the last verified checkpoint outside the database, so that a truncated audit log is detected."""

from pathlib import Path

import frappe
from frappe import _

from erp_wall.audit_log import verification
from erp_wall.audit_log.domain import hash_chain
from erp_wall.core import refusal_codes


def get_checkpoint_path() -> Path:
    return Path(frappe.get_site_path("private", "erp-wall-checkpoint"))


def verify_and_store_checkpoint(row_limit: int | None = None) -> hash_chain.VerificationReport:
    """Verify the audit log, or its last `row_limit` rows. Store its head if all rows were verified."""
    checkpoint = _read_checkpoint()
    report = verification.verify_audit_log(checkpoint, row_limit)
    if not report.violation_count and not (row_limit and report.sealed_count >= row_limit):
        temporary_path = get_checkpoint_path().with_suffix(f".{frappe.generate_hash(length=8)}")
        temporary_path.write_text(f"{report.head}\n")
        temporary_path.replace(get_checkpoint_path())
    return report


def _read_checkpoint() -> hash_chain.Checkpoint:
    """Return the stored checkpoint, or the start of the chain if there is none."""
    try:
        return (
            hash_chain.Checkpoint.parse(get_checkpoint_path().read_text())
            if get_checkpoint_path().exists()
            else hash_chain.START
        )
    except ValueError:
        raise refusal_codes.NOT_CONFIGURED(
            _("{0} holds no checkpoint of the form position:seal.").format(get_checkpoint_path().resolve())
        ) from None
