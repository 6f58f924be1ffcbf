"""Checks the workers' writes and receipts against the database and the audit log."""

from collections import Counter
from collections.abc import Iterator

import frappe

from erp_wall.audit_log import verification
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Verdict
from erp_wall.proposals import repository
from erp_wall.selftest.fault_injection.traffic import RETRYABLE_OUTCOMES, TrafficWorker, Write
from erp_wall.selftest.reports import SelftestReport, Table, Target

EXPECTED_OUTCOMES = (
    *Verdict,
    *RETRYABLE_OUTCOMES,
    refusal_codes.NOT_FOUND.name,
    refusal_codes.NOT_PENDING.name,
)
INVARIANTS = {
    "lost": "No write is lost that the person was told had landed",
    "doubled": "No write lands twice",
    "partial": "No write lands in part",
    "unconsented": "No write lands without consent",
    "unrecorded": "A write is in the books exactly when the ledger says that it landed",
    "mislabelled": "Each registration's status is the ledger's",
    "failed": "No outage ends a good registration as Failed",
}


def build_report(workers: list[TrafficWorker], disruption_count: int) -> SelftestReport:
    writes = [write for worker in workers for write in worker.writes]
    violations = [(violation, write) for write in writes for violation in _find_violations(write)]
    violation_counts = Counter(violation for violation, _ in violations)
    applied_count = sum(write.reported_applied for write in writes)
    missing_row_count = sum(_count_missing_audit_rows(worker) for worker in workers)
    audit_violation_count = verification.verify_audit_log().violation_count
    outcomes = sum((worker.outcomes for worker in workers), Counter[str]())
    totals = {
        "agents": len(workers),
        "answered calls": sum(worker.calls for worker in workers),
        "disruptions": disruption_count,
    }
    unexpected_count = sum(count for outcome, count in outcomes.items() if outcome not in EXPECTED_OUTCOMES)
    return SelftestReport(
        "faults",
        [
            Target(
                "Writes landed, so the run shows something",
                f"{applied_count} of {len(writes)}",
                applied_count > 0,
            ),
            *(
                Target(goal, violation_counts[violation], not violation_counts[violation])
                for violation, goal in INVARIANTS.items()
            ),
            Target("No good call is refused for good", unexpected_count, not unexpected_count),
            Target("Every receipt has its ledger row", missing_row_count, not missing_row_count),
            Target("The ledger verifies", audit_violation_count, not audit_violation_count),
        ],
        [
            Table("The run", [totals]),
            Table(
                "Replies, tries again included",
                [{"outcome": name, "count": count} for name, count in outcomes.most_common()],
            ),
            Table(
                "Faults",
                [{"fault": violation, "registration": write.registration} for violation, write in violations],
            ),
        ],
    )


def _find_violations(write: Write) -> Iterator[str]:
    """Yield the key in `INVARIANTS` of each invariant that `write` violates."""
    # ERPNext would give a second customer of the same name a suffix.
    customers = frappe.get_all("Customer", {"customer_name": ("like", f"{write.customer}%")}, pluck="name")
    gl_entry_count = frappe.db.count(
        "GL Entry", {"party_type": "Customer", "party": ("in", [*customers, write.customer])}
    )
    apply_count = frappe.db.count(
        "Audit Row", {"registration": write.registration or "-", "verdict": "landed"}
    )
    status = write.registration and repository.load_state(write.registration).status
    checks = {
        "lost": write.reported_applied and not customers,
        "doubled": max(len(customers), gl_entry_count, apply_count) > 1,
        "partial": gl_entry_count != len(customers) * write.invoiced,
        "unconsented": customers and not write.confirmed,
        "unrecorded": apply_count != len(customers),
        "mislabelled": status
        and status != frappe.db.get_value("Write Registration", write.registration, "status"),
        "failed": status == "Failed",
    }
    return (name for name, is_violated in checks.items() if is_violated)


def _count_missing_audit_rows(worker: TrafficWorker) -> int:
    return len(worker.receipts) - int(frappe.db.count("Audit Row", {"name": ("in", [*worker.receipts, "-"])}))
