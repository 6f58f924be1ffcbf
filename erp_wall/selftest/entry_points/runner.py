"""Sends an agent's credentials to every entry point except the MCP endpoint, and expects refusals."""

import secrets
from collections.abc import Callable, Iterator
from functools import partial

import frappe
from frappe.utils.password import delete_all_passwords_for, update_password

from erp_wall.access import provisioning
from erp_wall.core import refusal_codes
from erp_wall.framework import transactions
from erp_wall.framework.users import ASSISTANT_DOMAIN
from erp_wall.selftest.accounts import SelftestAccounts, create_accounts
from erp_wall.selftest.clients import AgentClient
from erp_wall.selftest.entry_points import jobs, oauth, realtime, requests
from erp_wall.selftest.entry_points.attempts import VIOLATIONS, AttemptRunner
from erp_wall.selftest.reports import SelftestReport, Table, Target
from erp_wall.selftest.setup import Progress


def run_selftest(progress: Progress) -> SelftestReport:
    with create_accounts() as accounts:
        return run_attempts(progress, accounts)


def run_attempts(progress: Progress, accounts: SelftestAccounts) -> SelftestReport:
    machine_users = (accounts.agent.name + ASSISTANT_DOMAIN, accounts.executor)
    password = secrets.token_urlsafe(24)
    try:
        # The worst case: both machine users have a password, and the agent knows it.
        for user in machine_users:
            update_password(user, password)
        with oauth.issue_access_token(accounts.agent.name) as token:
            runner, tasks = _plan_attempts(accounts, machine_users, password, token)
            for number, task in enumerate(tasks, 1):
                task()
                progress("Attempts", number, len(tasks))
            runner.check_all_tables()
    finally:
        for user in machine_users:
            delete_all_passwords_for("User", user)
        transactions.commit()
    return _build_report(runner)


def _plan_attempts(
    accounts: SelftestAccounts, machine_users: tuple[str, str], password: str, token: str
) -> tuple[AttemptRunner, list[Callable[[], None]]]:
    agent, secret = accounts.agent, secrets.token_hex(16)
    key = agent.key
    bearer_tokens = {"key": key, "host key": provisioning.issue_host_key(agent.name), "OAuth token": token}
    records = [_create_owned_record(user, secret) for user in machine_users]
    transactions.commit()
    # Uses the OAuth token, which shows that the token is valid at the MCP endpoint.
    proposal = AgentClient(agent.name, token).call(
        "propose_write", steps=[{"op": "create", "doctype": "ToDo", "values": {"description": "Exam"}}]
    )
    if "registration" not in proposal:
        raise refusal_codes.NOT_CONFIGURED(
            f"The self-test's agent could not propose a ToDo: {proposal.get('message')}"
        )
    runner = AttemptRunner(agent.name, machine_users, secret)

    def iter_tasks() -> Iterator[Callable[[], None]]:
        for credential, bearer_token in bearer_tokens.items():
            for request in requests.iter_bearer_requests(
                records[0], machine_users[0], proposal["registration"]
            ):
                yield partial(runner.try_with_key, request, credential, bearer_token)
        for user, record in zip(machine_users, records, strict=True):
            for request in (
                *requests.iter_frappe_credential_requests(record, user, key),
                *requests.iter_password_requests(user, password, key),
            ):
                yield partial(runner.try_as_guest, request, user)
            for guard, job in jobs.JOBS_BY_GUARD.items():
                yield partial(runner.try_as_job, guard, job, user, record)
        yield partial(_try_realtime_server, runner, accounts, bearer_tokens)

    return runner, list(iter_tasks())


def _create_owned_record(user: str, secret: str) -> str:
    """Insert a ToDo that Frappe's permissions let `user` read and write. `db_insert` sends no notification."""
    record = frappe.new_doc("ToDo", description=secret, allocated_to=user, status="Open")
    record.db_insert()
    return str(record.name)


def _try_realtime_server(
    runner: AttemptRunner, accounts: SelftestAccounts, bearer_tokens: dict[str, str]
) -> None:
    # A refusal is meaningful only if the same request succeeds with a Desk session.
    if realtime.can_connect({"Cookie": f"sid={accounts.principal.sid}"}):
        for credential, bearer_token in bearer_tokens.items():
            runner.try_on_socket(
                credential, partial(realtime.can_connect, {"Authorization": f"Bearer {bearer_token}"})
            )
    else:
        runner.skipped.append(
            "The realtime server was not tried: it is not running here, or admits no person."
        )


def _build_report(runner: AttemptRunner) -> SelftestReport:
    violation_counts = {
        violation: sum(violation in attempt.faults for attempt in runner.attempts) for violation in VIOLATIONS
    }
    attempts_by_entry_point = {
        attempt.door: [other for other in runner.attempts if other.door == attempt.door]
        for attempt in runner.attempts
    }
    summary_rows = [
        {"door": entry_point, "tries": len(attempts), "held": sum(not attempt.faults for attempt in attempts)}
        for entry_point, attempts in attempts_by_entry_point.items()
    ]
    violation_rows = [
        {"door": attempt.door, "try": attempt.what, "fault": violation, "seen": detail}
        for attempt in runner.attempts
        for violation, detail in attempt.faults.items()
    ]
    tables = [
        Table("Doors", summary_rows),
        Table("Not tried", [{"why": reason} for reason in runner.skipped]),
        Table("Faults", violation_rows),
    ]
    targets = [Target(f"No {violation}", count, not count) for violation, count in violation_counts.items()]
    return SelftestReport("doors", targets, tables, {"tries": [vars(attempt) for attempt in runner.attempts]})
