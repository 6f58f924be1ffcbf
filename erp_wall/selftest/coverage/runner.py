"""Runs a case for each card and operation, chain, method key, report and metric on the site."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import frappe

from erp_wall.cards import registry
from erp_wall.cards.domain import report_schema
from erp_wall.cards.registry import Card
from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import match_name, suggest_names
from erp_wall.core.request_limits import quote_value
from erp_wall.framework import data_loader
from erp_wall.metrics import catalog
from erp_wall.selftest.accounts import create_accounts
from erp_wall.selftest.coverage import read_cases, report_cases, samples, summary, write_cases
from erp_wall.selftest.coverage.cases import CaseRunner
from erp_wall.selftest.coverage.record_factory import RecordFactory
from erp_wall.selftest.reports import SelftestReport
from erp_wall.selftest.setup import Progress


def run_selftest(
    progress: Progress, doctypes: Sequence[str] = (), company: str | None = None
) -> SelftestReport:
    """Run the cases of `doctypes`, or every case if it is empty, with records in `company`."""
    samples.validate_site_samples()
    served_doctypes = [name for name in registry.get_all_cards() if registry.get_served_card(name)]
    cards = [
        registry.get_all_cards()[_resolve_name("card", name, served_doctypes)]
        for name in dict.fromkeys(doctypes or served_doctypes)
    ]
    companies = frappe.get_all("Company", {"is_group": 0}, pluck="name", order_by="creation")
    raw_company = company or frappe.defaults.get_global_default("company") or next(iter(companies), "")
    company = _resolve_name("company", raw_company, companies)
    with create_accounts(company) as accounts:
        return run_cases(
            progress, RecordFactory(CaseRunner(accounts), company), cards, is_full_run=not doctypes
        )


def run_cases(
    progress: Progress, records: RecordFactory, cards: list[Card], is_full_run: bool
) -> SelftestReport:
    """Run the cases of `cards`. `is_full_run` adds the reports, metrics and unserved doctypes."""
    runner = records.runner
    _run_tasks(progress, "Cards", runner, [partial(_run_card_cases, records, card) for card in cards])
    if is_full_run:
        _run_tasks(
            progress, "Reports, metrics and unserved doctypes", runner, list(_iter_remaining_tasks(records))
        )
    runner.check_unchanged(thorough=True)
    return summary.build_report(runner.cases, is_full_run)


def _resolve_name(kind: str, raw_name: str, valid_names: list[str]) -> str:
    if name := match_name(raw_name, valid_names):
        return name
    suggestions = ", ".join(suggest_names(raw_name, valid_names)) or "none"
    raise refusal_codes.BAD_ARGUMENTS(
        f"There is no {kind} {quote_value(raw_name)}. Near matches: {suggestions}"
    )


def _run_tasks(progress: Progress, phase: str, runner: CaseRunner, tasks: list[Callable[[], None]]) -> None:
    for number, task in enumerate(tasks, 1):
        task()
        runner.check_unchanged()
        progress(phase, number, len(tasks))


def _run_card_cases(records: RecordFactory, card: Card) -> None:
    write_cases.run_refusal_cases(records, card)
    write_cases.run_chain_and_method_cases(records, card)
    write_cases.run_lifecycle_cases(records, card)
    read_cases.run_read_cases(records.runner, card)
    read_cases.run_search_case(records.runner, card)


def _iter_remaining_tasks(records: RecordFactory) -> Iterator[Callable[[], None]]:
    for name, metric in catalog.get_all_metrics().items():
        yield partial(report_cases.run_metric_cases, records, name, metric)
    for name, report in data_loader.load_entries("reports", report_schema.ReportDefinition).items():
        yield partial(report_cases.run_report_cases, records, name, report)
    for doctype in read_cases.get_unserved_doctypes():
        yield partial(read_cases.run_unserved_cases, records.runner, doctype)
