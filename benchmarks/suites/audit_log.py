"""Times verification and Desk's pages with a million audit rows. Each baseline is a time budget."""

import resource
import secrets
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

from benchmarks.harness import BenchmarkHarness
from benchmarks.large_audit_log import ROW_COUNT
from benchmarks.timing import Case, Result
from erp_wall.audit_log import verification
from sandbox import SandboxError

MIN_ROWS_PER_SECOND = 50_000
INBOX_SIZE = 50


def build_cases(harness: BenchmarkHarness) -> Iterator[Case]:
    """Print each result directly and yield no case, since these operations have no REST equivalent."""
    seconds, megabytes = map(float, harness.stack.execute(f"{__name__}.measure_verification").split())
    name = f"verify {ROW_COUNT:,} rows ({ROW_COUNT / seconds:,.0f} a second, {megabytes:.0f} MB more memory)"
    _print_result(name, seconds * 1000, ROW_COUNT / MIN_ROWS_PER_SECOND * 1000)

    names = [_propose_invoice(harness) for _ in range(INBOX_SIZE)]
    _print_median(
        "the confirmation page of a stock invoice",
        100,
        lambda: harness.owner.call_api("preview", names[0])["preview"],
    )
    _print_median(f"an inbox of {INBOX_SIZE} invoices", 1000, lambda: _call_api(harness, "inbox.waiting"))
    _print_median(
        "the same inbox after a live update",
        100,
        lambda: _call_api(harness, "inbox.waiting", known=names[1:]),
    )
    _print_result(
        "wall check, start-up included",
        _measure_seconds(lambda: harness.stack.run_bench("wall", "check")) * 1000,
        10_000,
    )
    yield from ()


def _propose_invoice(harness: BenchmarkHarness) -> str:
    items = [{"item_code": "HAMMER", "qty": 1}] * 3
    values = {"customer": "Acme Trading", "po_no": secrets.token_hex(6), "update_stock": 1, "items": items}
    step = {"op": "create", "doctype": "Sales Invoice", "values": values, "submit": True}
    return str(harness.call("propose_write", steps=[step])["registration"])


def _call_api(harness: BenchmarkHarness, method: str, **arguments: Any) -> None:
    harness.owner.post(f"erp_wall.api.{method}", **arguments).raise_for_status()


def _print_median(name: str, budget_ms: float, operation: Callable[[], Any]) -> None:
    _print_result(name, statistics.median(_measure_seconds(operation) for _ in range(21)) * 1000, budget_ms)


def _measure_seconds(operation: Callable[[], Any]) -> float:
    started_at = time.perf_counter()
    operation()
    return time.perf_counter() - started_at


def _print_result(name: str, elapsed_ms: float, budget_ms: float) -> None:
    case = Case(f"{name}, against a budget", lambda: None, lambda: None, target=1)
    print(Result(case, elapsed_ms, budget_ms).format_row(), flush=True)


def measure_verification() -> None:
    """Run on the site: print the seconds and the added megabytes of a full verification."""
    before, started_at = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    report = verification.verify_audit_log()
    if report.violation_count or report.sealed_count < ROW_COUNT:
        raise SandboxError(f"The audit log does not verify: {report}")
    print(
        time.perf_counter() - started_at, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    )
