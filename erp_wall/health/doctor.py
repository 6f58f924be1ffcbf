"""Runs the health checks, and reports their failures."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import frappe
from frappe import _
from frappe.utils import add_days, add_to_date, getdate, now_datetime
from frappe.utils.scheduler import is_scheduler_inactive

from erp_wall.audit_log import checkpoint_store
from erp_wall.audit_log.rows import AuditContext
from erp_wall.cards import drift
from erp_wall.core.verdicts import Json, Refusal, Verdict
from erp_wall.framework import transactions
from erp_wall.framework.configuration import is_enabled
from erp_wall.framework.errors import convert_to_refusal
from erp_wall.framework.site import get_public_url
from erp_wall.health import (
    account_checks,
    bypass_checks,
    compatibility,
    gate_checks,
    guard_checks,
    site_file_checks,
    write_reconciliation,
)
from erp_wall.health.findings import HealthFinding
from erp_wall.notify import desk_notifications, email

Check = Callable[[], Iterable[HealthFinding]]
MAX_SCHEDULER_IDLE_MINUTES = 30
RECONCILED_DAYS = 2
MAX_REPORTED_ERRORS = 5


def run_health_checks(newest_rows: int | None = None) -> list[Json]:
    """Return every check's findings, record the run in the audit log, and notify managers of failures.

    If `newest_rows` is given, only that many of the newest audit rows are verified.
    """
    checks: dict[str, Check] = {
        _("Authentication guard"): guard_checks.check_authentication_guard,
        _("Permission guard"): guard_checks.check_permission_guard,
        _("Hook guard"): guard_checks.check_hook_guard,
        _("Database guard"): guard_checks.check_database_guard,
        _("Frappe probes"): compatibility.check_failed_probes,
        _("Other assistants"): bypass_checks.check_bypasses,
        _("Executors"): account_checks.check_executors,
        _("Keys"): account_checks.check_keys,
        _("OAuth"): account_checks.check_oauth_registration,
        _("Scheduler"): check_scheduler,
        _("Switches"): check_switches,
        _("Site files"): site_file_checks.check_site_files,
        _("Gate"): gate_checks.check_gate_readiness,
        _("Drift"): check_drift,
        _("Audit log"): partial(check_audit_log, newest_rows),
        _("Applied writes"): check_applied_writes,
    }
    findings = [
        {"check": name, **finding._asdict()}
        for name, check in checks.items()
        for finding in _run_check(check)
    ]
    _report_failures([finding for finding in findings if finding["outcome"] == "failed"])
    return findings


def _run_check(check: Check) -> list[HealthFinding]:
    try:
        return list(check())
    except Exception as error:  # noqa: BLE001 - a check that can't run has failed, and the others must still run
        transactions.rollback()
        return [HealthFinding("failed", convert_to_refusal(error).message)]


def _report_failures(failures: list[Json]) -> None:
    if failures:
        names = ", ".join(dict.fromkeys(finding["check"] for finding in failures))
        subject, managers = (
            _("ERP Wall's doctor found a failure: {0}").format(names),
            desk_notifications.get_managers(),
        )
        desk_notifications.notify_users(managers, subject, "Page", "wall-doctor", link="/desk/wall-doctor")
        for manager in managers:
            email.send_email(manager, subject, get_public_url("/desk/wall-doctor"))
        # Commit the notifications first, because the failure may be in the audit log or its signing key.
        transactions.commit()
    verdict = Verdict.REJECTED if failures else Verdict.RELEASED
    audit = AuditContext("doctor", person=frappe.session.user)
    try:
        audit.record_verdict(verdict, {"failures": failures}, code="unhealthy" if failures else None)
    except Refusal:
        if not failures:
            raise
    transactions.commit()


def check_scheduler() -> Iterator[HealthFinding]:
    fields = ["method", "stopped", "creation", "last_execution"]
    jobs = frappe.get_all("Scheduled Job Type", {"method": ("like", "erp\\_wall.%")}, fields)
    enabled_methods = {job.method for job in jobs if not job.stopped}
    events = frappe.get_hooks("scheduler_events", app_name="erp_wall")
    method_lists = [
        *events["cron"].values(),
        *(methods for frequency, methods in events.items() if frequency != "cron"),
    ]
    for method in sorted({method for methods in method_lists for method in methods} - enabled_methods):
        yield HealthFinding("failed", _("The scheduled job {0} is stopped or missing.").format(method))
    yield _check_scheduler_activity(jobs)


def _check_scheduler_activity(jobs: list[Any]) -> HealthFinding:
    idle_cutoff = add_to_date(now_datetime(), minutes=-MAX_SCHEDULER_IDLE_MINUTES)
    if is_scheduler_inactive(verbose=False):
        disabled_message = _(
            "The scheduler is off or paused, so no mail goes out and this check does not run daily."
        )
        return HealthFinding("failed", f"{disabled_message} {_('Run `bench --site SITE enable-scheduler`.')}")
    if any(job.last_execution and job.last_execution > idle_cutoff for job in jobs):
        return HealthFinding("ok", _("The scheduler is running."))
    if all(job.creation > idle_cutoff for job in jobs):
        return HealthFinding("warning", _("No scheduled job has run yet. Look again in a few minutes."))
    idle_message = _("No scheduled job has run for {0} minutes. Check the scheduler and the workers.")
    return HealthFinding("failed", idle_message.format(MAX_SCHEDULER_IDLE_MINUTES))


def check_switches() -> Iterator[HealthFinding]:
    if is_enabled("stop_agents"):
        yield HealthFinding("warning", _("All agents are stopped in Wall Settings."))
    if is_enabled("stop_writes"):
        yield HealthFinding("warning", _("All writes are stopped in Wall Settings."))
    if is_enabled("email_notices") and not email.can_send_email():
        yield HealthFinding("warning", _("Email is switched on, but the site has no outgoing Email Account."))
    for name in frappe.get_all("Wall Agent", {"tripped": 1, "enabled": 1}, pluck="name"):
        yield HealthFinding("warning", _("The breaker of {0} has tripped.").format(name))


def check_drift() -> Iterator[HealthFinding]:
    findings = drift.get_drift_findings()
    broken = [finding for finding in findings if finding.change == "broken"]
    yield from (
        HealthFinding("failed", f"{finding.kind} {finding.name}: {finding.detail}")
        for finding in broken[:MAX_REPORTED_ERRORS]
    )
    if unreviewed_count := len(findings) - len(broken):
        yield HealthFinding(
            "warning", _("{0} changes to the site wait in Drift Review.").format(unreviewed_count)
        )
    if not findings:
        yield HealthFinding("ok", _("The site is as it was last reviewed."))


def check_audit_log(newest_rows: int | None = None) -> Iterator[HealthFinding]:
    report = checkpoint_store.verify_and_store_checkpoint(newest_rows)
    for violation in report.violations[:MAX_REPORTED_ERRORS]:
        advice = _("If you restored a backup on purpose, delete {0}.").format(
            checkpoint_store.get_checkpoint_path().resolve()
        )
        yield HealthFinding(
            "failed",
            f"{violation.row} {violation.message} {advice if violation.involves_checkpoint else ''}".strip(),
        )
    if report.violation_count > MAX_REPORTED_ERRORS:
        yield HealthFinding(
            "failed",
            _("There are {0} violations in total. Run `wall verify`.").format(report.violation_count),
        )
    if not report.violation_count:
        is_partial = newest_rows and report.sealed_count >= newest_rows
        message = _("The newest {0} rows verify.") if is_partial else _("All {0} rows verify.")
        yield HealthFinding("ok", message.format(f"{report.sealed_count + report.unsealed_count:,}"))


def check_applied_writes() -> Iterator[HealthFinding]:
    today = getdate()
    mismatches = write_reconciliation.find_mismatches(add_days(today, 1 - RECONCILED_DAYS), today)
    if unexplained := [mismatch for mismatch in mismatches if not mismatch.note]:
        message = _("{0} writes since yesterday don't match the audit log. See the report Unmatched Writes.")
        yield HealthFinding("warning", message.format(len(unexplained)))
    else:
        yield HealthFinding("ok", _("What executors wrote since yesterday matches the applied writes."))
