"""The two tools that an admin must turn on: run_sql and confirm_write."""

import secrets
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.harness import BenchmarkHarness
from benchmarks.suites import writes
from benchmarks.timing import WARM_UP_ROUNDS, Case
from erp_wall.core.statuses import MIN_REPLY_DELAY_SECONDS

TARGET = 1.15
QUERY = "SELECT territory, SUM(base_net_total) FROM `tabSales Invoice` WHERE docstatus = 1 GROUP BY 1"
REST_QUERY = {
    "fields": ["territory", {"SUM": "base_net_total"}],
    "filters": {"docstatus": 1},
    "group_by": "territory",
}


def build_cases(harness: BenchmarkHarness) -> Iterator[Case]:
    yield _build_sql_case(harness)
    yield _build_relayed_case(harness)


def _build_sql_case(harness: BenchmarkHarness) -> Case:
    harness.stack.run_bench("wall", "enable-sql", "clerk")
    arguments = {
        "question": "What do we sell in each territory?",
        "why_none_fits": "None splits by territory.",
    }
    ticket = harness.call("find_metric", **arguments)["ticket"]
    wall = partial(harness.call, "run_sql", ticket=ticket, query=QUERY, assumptions=["Net of tax."])
    baseline = partial(harness.rest, "resource/Sales Invoice", "GET", None, **REST_QUERY)
    return Case("run_sql, a sum by territory", wall, baseline, TARGET, writes.ROUNDS)


def _build_relayed_case(harness: BenchmarkHarness) -> Case:
    def build_customer() -> dict[str, Any]:
        return {"customer_name": f"Customer {secrets.token_hex(6)}"}

    relay = partial(harness.call_as, "relay")
    proposals = [
        relay("propose_write", steps=[{"op": "create", "doctype": "Customer", "values": build_customer()}])
        for _ in range(WARM_UP_ROUNDS + writes.ROUNDS)
    ]
    time.sleep(MIN_REPLY_DELAY_SECONDS)

    def confirm() -> None:
        proposal = proposals.pop(0)
        relay("confirm_write", reply="1", **{key: proposal[key] for key in ("registration", "credential")})

    def write_over_rest() -> None:
        harness.rest("resource/Customer", "POST", build_customer())

    return Case(
        "confirm_write a customer",
        confirm,
        write_over_rest,
        writes.TARGET,
        writes.ROUNDS,
        pause=writes.PAUSE_SECONDS,
    )
