"""Declares the metric and SQL tools."""

from erp_wall.access.agents import Agent
from erp_wall.mcp_server.tool_schema import SlotPolicy, Tool
from erp_wall.metrics import find_metric, run_metric, run_sql, sql_views


def _has_metrics(agent: Agent) -> bool:
    return bool(agent.surface_config.metrics)


TOOLS = [
    Tool(
        "find_metric",
        "Which governed metric answers a question about totals, and its params.",
        find_metric.FindMetricArguments,
        find_metric.find_metric,
        is_available=lambda agent: _has_metrics(agent) or sql_views.is_sql_available(agent),
    ),
    Tool(
        "run_metric",
        "A figure that ties to the books. Quote `totals`, and pass on `how.provisional`.",
        run_metric.RunMetricArguments,
        run_metric.run_metric,
        slot_policy=SlotPolicy.IF_FREE,
        is_available=_has_metrics,
    ),
    Tool(
        "run_sql",
        "Last resort: one SELECT, with a ticket from find_metric. Say that the answer is ungoverned.",
        run_sql.RunSqlArguments,
        run_sql.run_sql,
        slot_policy=SlotPolicy.ALWAYS,
        is_available=run_sql.is_tool_listed,
    ),
]
