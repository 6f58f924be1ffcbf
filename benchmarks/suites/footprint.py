"""Measures what installing the app costs people who never use it, against a second site without it."""

import signal
import statistics
import subprocess
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import BenchmarkHarness, RestClient, generate_token
from benchmarks.suites.writes import WRITES, Values
from benchmarks.timing import Case
from sandbox import CHECKOUT, accounts, site, snapshots
from sandbox.stack import Stack

TARGET, ROUNDS = 1.02, 100
MAX_MEGABYTES = 60
# Enough for each call to reach every worker.
WARM_UP_ROUNDS = 12


def build_cases(harness: BenchmarkHarness) -> Iterator[Case]:
    plain = Stack(CHECKOUT / ".sandbox" / "bench-plain", app_directories=())
    try:
        snapshots.restore_snapshot(plain, (site.DEMO_SEED,))
        plain.start_servers()
        with_app, without = (
            RestClient(stack, stack.execute(f"{__name__}.create_rest_user").strip())
            for stack in (harness.stack, plain)
        )
        harness.stack.get_process("web").stop(signal.SIGKILL)
        for stack in (harness.stack, plain):
            stack.start_frappe("web")
        for name, doctype, values, submit in WRITES[:3]:
            saves = (partial(_save_document, rest, doctype, values, submit) for rest in (with_app, without))
            yield Case(f"a person saves {name}", next(saves), next(saves), TARGET, ROUNDS, pause=0.01)
        _print_memory("serving people only", harness.stack, plain)
        _warm_agent_paths(harness, without)
        _print_memory("serving agents too", harness.stack, plain)
    finally:
        plain.stop()


def create_rest_user() -> None:
    """Run on a site: create a user, and print its REST token."""
    print(generate_token(accounts.add_person("saver", "Saver", accounts.OWNER_ROLES)["email"]))


def _save_document(rest: RestClient, doctype: str, values: Values, submit: bool) -> None:
    rest(f"resource/{doctype}", "POST", values() | {"docstatus": int(submit)})


def _warm_agent_paths(harness: BenchmarkHarness, without: RestClient) -> None:
    """Call the agent tools. `without` lists and posts the same, so that ERPNext's own memory is on both sides."""
    _, doctype, values, _ = WRITES[3]
    for _ in range(WARM_UP_ROUNDS):
        harness.agents["clerk"].http.close()
        without.http.close()
        without(f"resource/{doctype}")
        _save_document(without, doctype, values, submit=True)
        harness.call("find_card", query="who owes us")
        harness.call("list_documents", doctype=doctype)
        harness.call("run_metric", metric="revenue", params={"period": "this_year"})
        harness.call(
            "propose_write", steps=[{"op": "create", "doctype": doctype, "values": values(), "submit": True}]
        )


def _print_memory(label: str, with_app: Stack, without: Stack) -> None:
    app_megabytes, plain_megabytes = _get_worker_megabytes(with_app), _get_worker_megabytes(without)
    verdict = "met" if app_megabytes - plain_megabytes <= MAX_MEGABYTES else "MISSED"
    difference = f"{round(app_megabytes - plain_megabytes):+} | +{MAX_MEGABYTES}"
    print(
        f"| MB a web worker, {label} | {app_megabytes:.0f} | {plain_megabytes:.0f} | {difference} | {verdict} |"
    )


def _get_worker_megabytes(stack: Stack) -> float:
    resident = subprocess.check_output(["ps", "-o", "rss=", "--ppid", str(stack.get_process("web").pid)])
    return statistics.mean(map(int, resident.split())) / 1024
