"""Runs concurrent agents over HTTP while the admin's commands kill and restart the site's servers."""

import random
import shlex
import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

import frappe

from erp_wall.core import refusal_codes
from erp_wall.framework import transactions
from erp_wall.selftest import setup
from erp_wall.selftest.fault_injection import assertions
from erp_wall.selftest.fault_injection.traffic import TrafficWorker
from erp_wall.selftest.reports import SelftestReport

ROLES = ("Sales User", "Accounts User", "Item Manager")
AGENTS_PER_USER = 8
DISRUPTION_ROUNDS = 3
TIMEOUT_SECONDS = 120


def run_selftest(
    progress: setup.Progress, agents: int, calls: int, seed: int, disruptions: Sequence[str]
) -> SelftestReport:
    """Make `calls` calls in total from `agents` agents, and run each of `disruptions` in every round."""
    workers = _create_workers(agents, seed)
    commands = [shlex.split(command) for command in disruptions] * DISRUPTION_ROUNDS
    # Scheduled by call count rather than by time, so that every command runs on a machine of any speed.
    schedule = [
        (calls * number // (len(commands) + 1), command) for number, command in enumerate(commands, 1)
    ]
    with ThreadPoolExecutor(agents) as pool:
        futures = [pool.submit(worker.send_traffic, -(-calls // agents)) for worker in workers]
        try:
            _monitor_workers(workers, futures, schedule, calls, progress)
        finally:
            for worker in workers:
                worker.stopped = True
    for future in futures:
        future.result()
    _reconnect_database()
    for worker in workers:
        setup.disable_accounts(worker.agent, worker.person)
    return assertions.build_report(workers, len(commands) - len(schedule))


def _create_workers(count: int, seed: int) -> list[TrafficWorker]:
    item_group = frappe.db.get_value("Item Group", {"is_group": 0})
    item_values = {
        "item_code": f"EXAM-{frappe.generate_hash(length=8)}",
        "item_group": item_group,
        "is_stock_item": 0,
    }
    item = frappe.get_doc(doctype="Item", stock_uom=frappe.db.get_value("UOM", {}), **item_values).insert()
    transactions.commit()
    people = [setup.add_person(ROLES) for _ in range(0, count, AGENTS_PER_USER)]
    worker_inputs = (
        (people[number // AGENTS_PER_USER], random.Random(f"{seed}:{number}")) for number in range(count)
    )
    return [TrafficWorker(setup.add_agent(person), person, item.name, rng) for person, rng in worker_inputs]


def _monitor_workers(
    workers: list[TrafficWorker],
    futures: list[Future[None]],
    schedule: list[tuple[int, list[str]]],
    calls: int,
    progress: setup.Progress,
) -> None:
    """Report progress until `futures` are done, and pop and run each command of `schedule` when due."""
    reported_count = 0
    while not all(future.done() for future in futures):
        time.sleep(0.1)
        call_count = min(calls, sum(worker.calls for worker in workers))
        for count in range(reported_count + 1, call_count + 1):
            progress("Calls", count, calls)
        reported_count = call_count
        if schedule and call_count >= schedule[0][0]:
            _run_disruption(schedule.pop(0)[1])


def _run_disruption(command: list[str]) -> None:
    try:
        subprocess.run(command, check=True, timeout=TIMEOUT_SECONDS, stdin=subprocess.DEVNULL)
    except (OSError, subprocess.SubprocessError) as error:
        raise refusal_codes.NOT_CONFIGURED(f"The --disrupt command failed: {error}") from None


def _reconnect_database() -> None:
    """Reopen the database connection, which a disruption may have closed."""
    with suppress(frappe.db.OperationalError):
        frappe.db.close()
    frappe.connect()
