"""Detects drift: changes to the site since an admin's last review, and broken definitions."""

import json
from collections.abc import Iterator, Mapping

import frappe
from frappe import _
from frappe.utils import now

from erp_wall.audit_log.rows import AuditContext
from erp_wall.cards import chains_and_methods, registry, snapshots
from erp_wall.cards.domain.drift_diff import DriftFinding, Snapshot, diff_snapshots
from erp_wall.cards.domain.report_schema import ReportDefinition
from erp_wall.core.canonical import compute_digest, encode_compact
from erp_wall.core.verdicts import Verdict
from erp_wall.framework import data_loader, erpnext_api

REVIEW_DOCTYPE = "Drift Review"
SNAPSHOT_VERSION = 1


def get_drift_findings() -> list[DriftFinding]:
    """Return the broken definitions, then the changes that await review."""
    return [*_find_broken_definitions(), *diff_snapshots(_get_reviewed_snapshot(), snapshots.take_snapshot())]


def compute_fingerprint(findings: list[DriftFinding]) -> str:
    """Return a digest of the `findings` that an admin can accept."""
    return compute_digest([finding for finding in findings if finding.change != "broken"])


def accept_drift(fingerprint: str) -> None:
    """Store the current snapshot as reviewed, if `fingerprint` matches the current findings."""
    frappe.has_permission(REVIEW_DOCTYPE, "write", throw=True)
    current = snapshots.take_snapshot()
    findings = diff_snapshots(_get_reviewed_snapshot(), current)
    if compute_fingerprint(findings) != fingerprint:
        frappe.throw(_("The site has changed since this list was shown. Reload it, and review it again."))
    _store_snapshot(current)
    audit = AuditContext(
        "configure",
        encode_compact([f"{finding.change} {finding.name}" for finding in findings[:100]]),
        person=frappe.session.user,
    )
    audit.record_verdict(
        Verdict.RELEASED, {"action": "accepted", "doctype": REVIEW_DOCTYPE, "findings": len(findings)}
    )


def take_first_snapshot() -> None:
    if not _get_reviewed_snapshot():
        _store_snapshot(snapshots.take_snapshot())


def _get_reviewed_snapshot() -> Snapshot:
    payload = json.loads(frappe.db.get_single_value(REVIEW_DOCTYPE, "snapshot", cache=False) or "{}")
    snapshot: Snapshot = payload["site"] if payload.get("version") == SNAPSHOT_VERSION else {}
    return snapshot


def _store_snapshot(snapshot: Snapshot) -> None:
    text = encode_compact({"version": SNAPSHOT_VERSION, "site": snapshot})
    frappe.db.set_single_value(
        REVIEW_DOCTYPE, {"snapshot": text, "reviewed_by": frappe.session.user, "reviewed_on": now()}
    )


def _find_broken_definitions() -> Iterator[DriftFinding]:
    errors_by_kind: dict[str, Mapping[str, str | None]] = {
        "card": {doctype: registry.get_unavailable_reason(doctype) for doctype in registry.get_all_cards()},
        "method key": {
            name: chains_and_methods.get_method_key_error(key)
            for name, key in chains_and_methods.get_method_keys().items()
        },
        "chain": {
            name: chains_and_methods.get_chain_error(chain)
            for name, chain in chains_and_methods.get_chains().items()
        },
        "report": dict.fromkeys(_find_missing_reports(), "the site has no such report"),
        "ERPNext name": {
            name.path: f"it does not exist, and is needed for {name.feature}"
            for name in erpnext_api.find_missing_names()
        },
    }
    for kind, errors in errors_by_kind.items():
        yield from (
            DriftFinding("broken", kind, name, f"not served: {error}")
            for name, error in errors.items()
            if error
        )


def _find_missing_reports() -> list[str]:
    surface_reports = "\n".join(filter(None, frappe.get_all("Wall Surface", pluck="reports"))).splitlines()
    installed_reports = frappe.get_all("Report", pluck="name")
    return [
        name
        for name in data_loader.load_entries("reports", ReportDefinition)
        if name in surface_reports and name not in installed_reports
    ]
