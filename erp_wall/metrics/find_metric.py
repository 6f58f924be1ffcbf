"""Implements the find_metric tool, which matches a question to metrics, or issues a run_sql ticket."""

from functools import lru_cache
from typing import Annotated

from pydantic import Field as Argument
from pydantic import StringConstraints

from erp_wall.access.agents import Agent, ToolCallContext
from erp_wall.core import refusal_codes
from erp_wall.core.arguments import Arguments
from erp_wall.core.verdicts import Json, ToolResult
from erp_wall.framework import data_loader
from erp_wall.metrics import catalog, sql_views, tickets
from erp_wall.metrics.domain.metric_search import MetricMatcher

Sentence = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]
MIN_REASON_LENGTH = 10
NO_MATCH_HINT = "No metric fits. Say so, or try other words. Never work a total out from lists."


class FindMetricArguments(Arguments):
    question: Sentence = Argument(min_length=1)
    why_none_fits: Sentence = Argument("", description="After a miss, to ask for a run_sql ticket")


def find_metric(tool_call: ToolCallContext, arguments: FindMetricArguments) -> ToolResult:
    agent, metrics = tool_call.agent, catalog.get_all_metrics()
    # Search all metrics, so that SQL cannot replace one that the surface excludes.
    matches = _get_matcher(tuple((name, metric.aliases) for name, metric in metrics.items())).find_metrics(
        arguments.question
    )
    if not matches:
        return _handle_no_match(agent, arguments)
    if not (surface_matches := [name for name in matches if name in agent.surface_config.metrics]):
        body: Json = {"metrics": [], "next": "This agent is not offered that figure. Tell the person."}
        return ToolResult(body, detail={"not_offered": matches})
    body = {"metrics": [catalog.describe_metric(name, metrics[name]) for name in surface_matches]}
    if arguments.why_none_fits:
        body["next"] = "No ticket, since these fit. If they don't, put what they lack into the question."
    return ToolResult(
        body, detail={"metrics": surface_matches, "why_none_fits": arguments.why_none_fits or None}
    )


def _handle_no_match(agent: Agent, arguments: FindMetricArguments) -> ToolResult:
    body = {"metrics": [], "on_offer": agent.surface_config.metrics}
    detail: Json = {"missed": arguments.question}
    if not sql_views.is_sql_available(agent):
        return ToolResult(body | {"next": NO_MATCH_HINT}, detail=detail)
    if not arguments.why_none_fits:
        hint = "No metric fits. If none on offer does, call again with `why_none_fits` for a run_sql ticket."
        return ToolResult(body | {"next": hint}, detail=detail)
    if len(arguments.why_none_fits) < MIN_REASON_LENGTH:
        raise refusal_codes.BAD_ARGUMENTS("`why_none_fits` must say, in a sentence, what the metrics lack.")
    # A metric in a file that did not load may be one that the surface leaves out.
    catalog.check_files()
    ticket, audit_detail = tickets.issue_ticket(agent)
    hint = f"run_sql is now in tools/list, and takes this ticket for {tickets.TICKET_TTL_MINUTES} minutes."
    detail |= {"why_none_fits": arguments.why_none_fits} | audit_detail
    return ToolResult({"metrics": [], "ticket": ticket, "next": hint}, detail=detail)


@lru_cache(maxsize=16)
def _get_matcher(aliases: tuple[tuple[str, tuple[str, ...]], ...]) -> MetricMatcher:
    return MetricMatcher(
        {name: (name, *metric_aliases) for name, metric_aliases in aliases},
        data_loader.load_shipped_lists("wording", "questions"),
    )
