"""Measures what the metrics' indexes add to the cost of posting. Runs on the large site."""

import os
import time
from pathlib import Path

import frappe

from erp_wall.metrics import indexes
from sandbox.shop import COMPANY

WARM_UP_COUNT, POSTING_COUNT, TARGET = 5, 30, 0.03


def measure_index_cost() -> None:
    """Print the added CPU time. An index can't change Python's share, so that share calibrates the machine's speed."""
    cpu_seconds = {True: [0.0, 0.0], False: [0.0, 0.0]}
    for indexed in (True, False, False, True):
        (indexes.create_indexes if indexed else indexes.drop_indexes)()
        _post_invoices(range(1, WARM_UP_COUNT))
        before = _get_cpu_seconds()
        _post_invoices(range(WARM_UP_COUNT, WARM_UP_COUNT + POSTING_COUNT))
        for index, (start, end) in enumerate(zip(before, _get_cpu_seconds(), strict=True)):
            cpu_seconds[indexed][index] += end - start
    indexed_cost, unindexed_cost = (
        1 + database / python for python, database in (cpu_seconds[True], cpu_seconds[False])
    )
    overhead, invoice_ms = (
        indexed_cost / unindexed_cost - 1,
        sum(cpu_seconds[False]) / (2 * POSTING_COUNT) * 1000,
    )
    verdict = "met" if overhead < TARGET else "MISSED"
    print(
        f"\nThe indexes add {overhead:+.1%} to the {invoice_ms:.0f} ms of posting a three-line invoice: {verdict}."
    )


def _post_invoices(variants: range) -> None:
    for variant in variants:
        lines = [{"item_code": f"PART-{part}-{variant}", "qty": 1, "rate": 20} for part in range(3)]
        values = {"company": COMPANY, "customer": f"Buyer 1-{variant}", "update_stock": 1, "items": lines}
        frappe.get_doc(doctype="Sales Invoice", **values).submit()
        frappe.db.commit()


def _get_cpu_seconds() -> tuple[float, float]:
    """Return the CPU time of this process, and of the database thread that serves it."""
    ((thread,),) = frappe.db.sql("SELECT TID FROM information_schema.PROCESSLIST WHERE ID = CONNECTION_ID()")
    user, system = Path(f"/proc/{thread}/task/{thread}/stat").read_text().rpartition(")")[2].split()[11:13]
    return time.process_time(), (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
