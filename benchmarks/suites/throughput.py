"""The time for a batch of reads from several clients at once, which keeps every worker busy."""

import copy
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from benchmarks.harness import BenchmarkHarness
from benchmarks.suites.reads import INVOICE_FIELDS, TARGET
from benchmarks.timing import Case

CLIENT_COUNT, CALLS_PER_CLIENT, ROUNDS = 8, 25, 9
Read = Callable[[BenchmarkHarness], Any]


def build_cases(harness: BenchmarkHarness) -> Iterator[Case]:
    invoice = harness.rest("resource/Sales Invoice")["data"][0]["name"]
    listing: dict[str, Any] = {"fields": INVOICE_FIELDS, "order_by": "creation desc"}
    reads: dict[str, tuple[Read, Read]] = {
        "lists": (
            lambda client: client.call("list_documents", doctype="Sales Invoice", **listing),
            lambda client: client.rest("resource/Sales Invoice", **listing),
        ),
        "invoices": (
            lambda client: client.call("get_document", doctype="Sales Invoice", name=invoice),
            lambda client: client.rest(f"resource/Sales Invoice/{invoice}"),
        ),
    }
    clients = [copy.deepcopy(harness) for _ in range(CLIENT_COUNT)]
    for name, sides in reads.items():
        wall, rest = (partial(_run_batch, clients, read) for read in sides)
        yield Case(
            f"{CLIENT_COUNT * CALLS_PER_CLIENT} {name} from {CLIENT_COUNT} clients",
            wall,
            rest,
            TARGET,
            ROUNDS,
        )


def _run_batch(clients: list[BenchmarkHarness], read: Read) -> None:
    with ThreadPoolExecutor(CLIENT_COUNT) as pool:
        list(pool.map(lambda client: [read(client) for _ in range(CALLS_PER_CLIENT)], clients))
