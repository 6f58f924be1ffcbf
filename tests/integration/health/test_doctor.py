"""The doctor passes on a healthy site, and each check fails on the defect that it covers."""

import json
from contextlib import contextmanager, nullcontext

import frappe
import pytest
from frappe.utils import add_to_date, now_datetime

from erp_wall.access import authentication, write_guards
from erp_wall.audit_log import checkpoint_store
from erp_wall.framework import configuration, transactions
from erp_wall.health import account_checks, doctor, gate_checks, guard_checks
from sandbox.shop import COMPANY
from tests.support.harness import build_customer_step
from tests.support.settings import enable_scheduler, get_scheduled_job, override_setting


@pytest.fixture(autouse=True)
def delete_checkpoint(site):
    """Delete the stored checkpoint afterwards, because other tests truncate the audit log."""
    yield
    checkpoint_store.get_checkpoint_path().unlink(missing_ok=True)


def get_failures(site, check):
    with site.run_as_admin():
        return [finding.message for finding in check() if finding.outcome == "failed"]


@contextmanager
def override_column(site, table, name, column, value):
    ((original,),) = site.run_sql(f"SELECT {column} FROM `{table}` WHERE name = %s", name)
    statement = f"UPDATE `{table}` SET {column} = %s WHERE name = %s"
    site.execute_write(statement, value, name)
    try:
        yield
    finally:
        site.execute_write(statement, original, name)


@pytest.mark.parametrize(
    ("check", "module", "name", "stub_result"),
    [
        (guard_checks.check_authentication_guard, authentication, "_restrict_to_path", None),
        (guard_checks.check_permission_guard, write_guards, "has_permission", True),
        (guard_checks.check_hook_guard, write_guards, "guard_write", None),
        (guard_checks.check_database_guard, transactions, "use_read_only_session", nullcontext()),
    ],
    ids=["authentication", "permission", "hooks", "database"],
)
def test_guard_check_fails_when_guard_is_disabled(site, monkeypatch, check, module, name, stub_result):
    before = (site.count_records("ToDo"), site.count_records("Wall Agent"))
    assert get_failures(site, check) == []
    monkeypatch.setattr(module, name, lambda *arguments, **options: stub_result)
    assert len(get_failures(site, check)) == 1
    assert (site.count_records("ToDo"), site.count_records("Wall Agent")) == before


def test_executor_exempt_from_period_lock_fails_until_repaired(site):
    agent = site.create_agent()
    agent.propose(build_customer_step())
    with (
        enable_scheduler(site),
        override_column(site, "tabCompany", COMPANY, "role_allowed_for_frozen_entries", "Projects User"),
    ):
        failed_run = site.run_command("doctor")
        assert failed_run.returncode == 1
        assert (
            f"{agent.executor} holds Projects User, which may post into a locked period" in failed_run.stdout
        )
        assert site.count_records("Notification Log", for_user="admin@example.com", link="/desk/wall-doctor")
        assert site.get_audit_rows(event="doctor")[-1].code == "unhealthy"
        repaired_run = site.run_command("doctor", "--repair")
        assert repaired_run.returncode == 0, repaired_run.stdout
        assert not site.count_records("Has Role", parent=agent.executor, role="Projects User")
        assert site.get_audit_rows(event="doctor")[-1].verdict == "released"


def test_enabled_executor_account_fails(site, clerk):
    with override_column(site, "tabUser", clerk.executor, "enabled", 1):
        assert clerk.executor in get_failures(site, account_checks.check_executors)[0]


def test_stop_and_resume_commands(site, clerk):
    with site.override_values("Wall Settings", "Wall Settings", stop_writes=0, stop_agents=0):
        proposal = clerk.propose(build_customer_step())
        site.run_command("stop", "--writes")
        clerk.assert_proposal_refused("stopped", build_customer_step())
        assert clerk.call("read_card", doctype="Customer")["verdict"] == "released"
        site.run_command("stop")
        assert json.loads(site.get_audit_rows(event="configure")[-1].arguments)["stop_agents"]["to"] == 1
        clerk.assert_refused("stopped", "read_card", doctype="Customer")
        assert (clerk.confirm(proposal)["code"], site.get_status(proposal["registration"])) == (
            "stopped",
            "Pending",
        )
        site.run_command("resume")
        assert len(clerk.apply_proposal(proposal)) == 1


def test_gate_check_warns_without_approver(site):
    site.run_sql("DELETE FROM `tabHas Role` WHERE role = 'Wall Approver' AND parent != 'Administrator'")
    frappe.local.wall_settings = None
    messages = [finding.message for finding in gate_checks.check_gate_readiness()]
    frappe.db.rollback()
    assert messages[-1].startswith("Nobody can sign off")


def test_drift_check_fails_for_broken_card(site):
    with (
        override_column(site, "tabSemantic Card", "Customer", "hidden", "no_such_field"),
        site.run_as_admin(),
    ):
        configuration.bump_revision()
        messages = [finding.message for finding in doctor.check_drift() if finding.outcome == "failed"]
        frappe.db.rollback()
    assert any(message.startswith("card Customer: not served") for message in messages)


def test_scheduler_check_fails_for_stopped_job(site):
    with override_column(
        site, "tabScheduled Job Type", get_scheduled_job("health.doctor.run_health_checks").name, "stopped", 1
    ):
        assert "doctor.run_health_checks is stopped" in get_failures(site, doctor.check_scheduler)[0]


def test_scheduler_check_fails_when_disabled_or_idle(site, monkeypatch):
    with override_setting(site, "System Settings", "enable_scheduler", 0):
        assert "is off" in get_failures(site, doctor.check_scheduler)[0]
    with enable_scheduler(site):
        assert get_failures(site, doctor.check_scheduler) == []
        later = add_to_date(now_datetime(), minutes=doctor.MAX_SCHEDULER_IDLE_MINUTES + 1)
        monkeypatch.setattr(doctor, "now_datetime", lambda: later)
        assert "has run for 30 minutes" in get_failures(site, doctor.check_scheduler)[0]


def test_daily_doctor_job_notifies_managers_of_failure(site, clerk):
    filters = {"for_user": "admin@example.com", "link": "/desk/wall-doctor"}
    before, job = (
        site.count_records("Notification Log", **filters),
        get_scheduled_job("health.doctor.run_health_checks"),
    )
    with (
        enable_scheduler(site),
        override_column(site, "tabUser", clerk.executor, "enabled", 1),
        site.run_as_admin(),
    ):
        assert job.is_event_due(add_to_date(now_datetime(), days=1))
        job.execute()
    (failure,) = site.get_audit_rows(event="doctor")[-1].detail["failures"]
    assert clerk.executor in failure["message"]
    assert site.count_records("Notification Log", **filters) == before + 1


@pytest.mark.parametrize(("enabled", "outcome"), [(1, "warning"), (0, "ok")])
def test_oauth_check_warns_of_frappe_dynamic_registration(site, enabled, outcome):
    with override_setting(site, "OAuth Settings", "enable_dynamic_client_registration", enabled):
        assert [finding.outcome for finding in account_checks.check_oauth_registration()] == [outcome]


def test_audit_log_check_fails_for_edited_row_and_truncation(site, clerk):
    receipt = clerk.call("read_card", doctype="Customer")["receipt"]
    assert get_failures(site, doctor.check_audit_log) == []
    with override_column(site, "tabAudit Row", receipt, "agent", "someone-else"):
        assert get_failures(site, doctor.check_audit_log)[0].startswith(receipt)
        assert "restored a backup" not in get_failures(site, doctor.check_audit_log)[0]
        assert get_failures(site, lambda: doctor.check_audit_log(newest_rows=3))[0].startswith(receipt)
    position, seal = checkpoint_store.get_checkpoint_path().read_text().split(":")
    checkpoint_store.get_checkpoint_path().write_text(f"{int(position) + 1000}:{seal}")
    assert "restored a backup" in get_failures(site, doctor.check_audit_log)[0]
    assert "The audit log ends at" in get_failures(site, doctor.check_audit_log)[0]


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("connect", {"agent": "mine", "principal": "controller@example.com", "surface": "general"}),
        ("rotate_key", {"agent": "clerk", "overlap_hours": 1}),
        *((method, {"agent": "clerk"}) for method in ("host_key", "revoke_keys", "reset_breaker")),
        ("examine", {}),
        ("chart", {"chart_name": "Wall Verdicts"}),
        ("export", {"kind": "csv"}),
    ],
)
def test_admin_api_rejects_other_users(site, clerk, method, arguments):
    before = site.count_records("Audit Row")
    assert clerk.desk.post(f"erp_wall.api.admin.{method}", **arguments).status_code == 403
    assert site.count_records("Audit Row") == before
