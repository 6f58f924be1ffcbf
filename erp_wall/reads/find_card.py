"""Implements the find_card tool, which searches doctypes and reports by a phrase."""

import re
from collections.abc import Iterator
from itertools import islice

from pydantic import Field as Argument

from erp_wall.access.agents import ToolCallContext
from erp_wall.access.context import AccessContext
from erp_wall.cards import registry
from erp_wall.cards.domain.report_schema import ReportDefinition
from erp_wall.core.arguments import Arguments
from erp_wall.core.search import CHINESE, SearchIndex
from erp_wall.core.verdicts import Json, ToolResult
from erp_wall.framework import data_loader
from erp_wall.framework.configuration import cache_per_revision
from erp_wall.reads import run_report
from erp_wall.reads.domain.card_search import build_card_index, build_report_index

MAX_CARDS, MAX_REPORTS = 5, 2
# A report's filter list is long, so a report is returned only if it covers this fraction of the query.
MIN_REPORT_COVERAGE = 0.6


class FindCardArguments(Arguments):
    query: str = Argument(min_length=1, max_length=1000, description="Everyday words, in English or Chinese")


def find_card(tool_call: ToolCallContext, arguments: FindCardArguments) -> ToolResult:
    access = tool_call.agent.access
    is_chinese = bool(re.search(f"[{CHINESE}]", arguments.query))
    cards = list(islice(_search_cards(access, arguments.query, is_chinese), MAX_CARDS))
    body: Json = {"cards": cards}
    if reports := _search_reports(access, arguments.query):
        body["reports"] = reports
    elif not cards:
        body["next"] = "Nothing on this agent's surface matches. Try other words, or tell the person."
    return ToolResult(body, detail={"cards": [card["doctype"] for card in cards]})


@cache_per_revision
def _get_index() -> SearchIndex:
    definitions = {doctype: card.definition for doctype, card in registry.get_all_cards().items()}
    return build_card_index(
        definitions,
        data_loader.load_shipped_lists("wording", "everyday"),
        data_loader.load_shipped_lists("wording", "synonyms"),
    )


def _search_cards(access: AccessContext, query: str, is_chinese: bool) -> Iterator[Json]:
    doctypes = access.surface.readable if access.surface else registry.get_all_cards()
    for hit in _get_index().iter_hits(query, doctypes):
        if access.can_read(hit.name):
            definition = registry.get_all_cards()[hit.name].definition
            yield {
                "doctype": hit.name,
                "concept": (is_chinese and definition.concept_zh) or definition.concept,
            }


def _search_reports(access: AccessContext, query: str) -> list[Json]:
    definitions = data_loader.load_entries("reports", ReportDefinition)
    hits = build_report_index(definitions).search(
        query, 3 * MAX_REPORTS, access.surface.reports if access.surface else None
    )
    matches = {hit.name: definitions[hit.name] for hit in hits if hit.coverage >= MIN_REPORT_COVERAGE}
    readable_names = (name for name, report in matches.items() if all(map(access.can_read, report.reads)))
    return [
        {
            "report": name,
            "about": matches[name].about,
            "filters": run_report.describe_filters(access, matches[name]),
        }
        for name in islice(readable_names, MAX_REPORTS)
    ]
