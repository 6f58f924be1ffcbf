"""Metrics on the large site, beside ERPNext's own reports. Neither side caches an answer."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Any

import frappe

from benchmarks.harness import BenchmarkHarness
from benchmarks.timing import Case
from sandbox.shop import COMPANY, STORES, insert_document

# A report takes seconds.
ROUNDS = 2
HEADLINE_TARGET, OTHER_TARGET = 0.1, 0.2
TODAY = str(date.today())
YEAR, MONTH = ({"from": str(date.today() - timedelta(days)), "to": TODAY} for days in (364, 29))

Report = tuple[str, dict[str, Any]]
PROFIT: Report = (
    "Profit and Loss Statement",
    {"filter_based_on": "Date Range", "periodicity": "Yearly", "include_default_book_entries": 1}
    | {"period_start_date": YEAR["from"], "period_end_date": TODAY},
)
AGING_FILTERS = {"report_date": TODAY, "ageing_based_on": "Due Date", "calculate_ageing_with": "Report Date"}
PAYABLE: Report = ("Accounts Payable", AGING_FILTERS)
IN_YEAR, IN_MONTH = ({"from_date": period["from"], "to_date": TODAY} for period in (YEAR, MONTH))
CASES: tuple[tuple[str, dict[str, Any], Report, float], ...] = (
    ("revenue", {"by": "month"}, PROFIT, HEADLINE_TARGET),
    ("gross_margin", {"by": "month"}, PROFIT, HEADLINE_TARGET),
    ("expenses", {}, PROFIT, HEADLINE_TARGET),
    ("receivables_aging", {}, ("Accounts Receivable", AGING_FILTERS), HEADLINE_TARGET),
    ("payables_aging", {}, PAYABLE, HEADLINE_TARGET),
    ("stock_value", {}, ("Stock Balance", IN_YEAR), HEADLINE_TARGET),
    ("revenue", {"by": "item"}, ("Item-wise Sales Register", IN_YEAR), HEADLINE_TARGET),
    # One month only: Gross Profit is the slowest report, and must answer within a request's time limit.
    (
        "gross_margin",
        {"by": "item_group", "period": MONTH},
        ("Gross Profit", IN_MONTH | {"group_by": "Item Group"}),
        HEADLINE_TARGET,
    ),
    ("stock_turnover", {}, PROFIT, OTHER_TARGET),
    ("dead_stock", {}, PROFIT, OTHER_TARGET),
    ("movers", {"direction": "bottom"}, PROFIT, OTHER_TARGET),
    ("supplier_price_variance", {"item": "PART-1"}, PROFIT, OTHER_TARGET),
    ("purchases", {}, PROFIT, OTHER_TARGET),
    ("payments", {"by": "party"}, PROFIT, OTHER_TARGET),
    ("cash_position", {}, PROFIT, OTHER_TARGET),
    ("serial_history", {"serial_no": "PUMP-1"}, PROFIT, OTHER_TARGET),
)


def build_cases(harness: BenchmarkHarness) -> Iterator[Case]:
    harness.stack.execute("benchmarks.suites.metrics.add_serial_numbers")
    yield from (_build_case(harness, *case) for case in CASES)
    print(harness.stack.execute("benchmarks.index_cost.measure_index_cost"), end="", flush=True)
    harness.stack.execute("benchmarks.large_site.add_bills")
    payables = _build_case(harness, "payables_aging", {}, PAYABLE, HEADLINE_TARGET)
    yield replace(payables, name=f"{payables.name}, on 100,000 bills")


def _build_case(
    harness: BenchmarkHarness, metric: str, params: dict[str, Any], baseline_report: Report, target: float
) -> Case:
    wall = partial(harness.call, "run_metric", metric=metric, params={"period": YEAR} | params)
    # Each web worker compiles a metric's templates once.
    for _ in range(4):
        wall()
    report, filters = baseline_report
    options: dict[str, Any] = {"filters": filters | {"company": COMPANY}, "ignore_prepared_report": 1}
    baseline = partial(harness.rest, "method/frappe.desk.query_report.run", report_name=report, **options)
    split = f" by {params['by']}" if "by" in params else ""
    return Case(f"{metric}{split}, beside {report}", wall, baseline, target, ROUNDS)


def add_serial_numbers() -> None:
    """Run on the site: receive two serialised items."""
    frappe.db.set_single_value("Stock Settings", "enable_serial_and_batch_no_for_item", 1)
    insert_document("Item", item_code="PUMP", item_group="Power Tools", stock_uom="Nos", has_serial_no=1)
    row = {"item_code": "PUMP", "qty": 2, "basic_rate": 60, "t_warehouse": STORES}
    rows = [row | {"use_serial_batch_fields": 1, "serial_no": "PUMP-1\nPUMP-2"}]
    insert_document("Stock Entry", company=COMPANY, stock_entry_type="Material Receipt", items=rows).submit()
