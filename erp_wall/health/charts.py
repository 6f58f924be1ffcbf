"""Builds the workspace's charts in the format of Frappe's chart widget."""

from collections.abc import Callable
from datetime import date
from typing import Any

import frappe
from frappe import _
from frappe.utils import add_days, add_to_date, formatdate, getdate, now_datetime

from erp_wall.access import budgets
from erp_wall.core.verdicts import Json, Verdict

CHART_DAYS = 14
MAX_BARS = 8


def get_verdict_chart() -> Json:
    query = """SELECT verdict, DATE(creation), COUNT(*) FROM `tabAudit Row`
        WHERE creation >= %s AND agent IS NOT NULL GROUP BY 1, 2"""
    days = _get_days()
    counts = {(verdict, day): count for verdict, day, count in frappe.db.sql(query, days[0])}
    series = {
        _(frappe.unscrub(verdict)): [counts.get((verdict, day), 0) for day in days] for verdict in Verdict
    }
    return _build_chart(_format_day_labels(days), series)


def get_refusal_chart() -> Json:
    query = """SELECT code, COUNT(*) FROM `tabAudit Row`
        WHERE creation >= %s AND code IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT %s"""
    counts = dict(frappe.db.sql(query, (_get_days()[0], MAX_BARS)))
    return _build_chart(list(counts), {_("Refusals"): list(counts.values())})


def get_waiting_time_chart() -> Json:
    """Return the median minutes from proposal to apply or veto, by the day of the decision."""
    query = """SELECT DISTINCT DATE(modified),
        MEDIAN(TIMESTAMPDIFF(SECOND, creation, modified)) OVER (PARTITION BY DATE(modified))
        FROM `tabWrite Registration` WHERE status IN ('Landed', 'Vetoed') AND modified >= %s"""
    days = _get_days()
    seconds = dict(frappe.db.sql(query, days[0]))
    return _build_chart(
        _format_day_labels(days), {_("Median minutes"): [round(seconds.get(day, 0) / 60, 1) for day in days]}
    )


def get_budget_chart() -> Json:
    """Return the budget usage in percent of the agents that are closest to a limit."""
    percentages = {agent.name: _get_budget_percentages(agent) for agent in _get_agent_write_counts()}
    agent_names = sorted(percentages, key=lambda name: max(percentages[name]), reverse=True)[:MAX_BARS]
    budget_labels = (_("Calls"), _("Rows"), _("Waiting"), _("Landed"))
    return _build_chart(
        agent_names,
        {
            label: [percentages[name][index] for name in agent_names]
            for index, label in enumerate(budget_labels)
        },
    )


CHARTS: dict[str, Callable[[], Json]] = {
    "Wall Verdicts": get_verdict_chart,
    "Wall Refusal Codes": get_refusal_chart,
    "Wall Waiting Time": get_waiting_time_chart,
    "Wall Budgets": get_budget_chart,
}


def _get_agent_write_counts() -> Any:
    query = """SELECT a.name, calls_per_minute, rows_per_hour, most_pending, landings_per_day, waiting, landed
        FROM `tabWall Agent` a LEFT JOIN (
            SELECT agent, SUM(status IN ('Pending', 'Held') AND expires_at > %s) AS waiting,
                SUM(status = 'Landed' AND modified > %s) AS landed
            FROM `tabWrite Registration` GROUP BY agent
        ) w ON w.agent = a.name WHERE a.enabled"""
    return frappe.db.sql(query, (now_datetime(), add_to_date(now_datetime(), hours=-24)), as_dict=True)


def _get_budget_percentages(agent: Any) -> list[float]:
    usages = (*budgets.get_budget_usage(agent.name), agent.waiting or 0, agent.landed or 0)
    limits = (agent.calls_per_minute, agent.rows_per_hour, agent.most_pending, agent.landings_per_day)
    return [
        round(min(100 * usage / limit, 100), 1) if limit else 0
        for usage, limit in zip(usages, limits, strict=True)
    ]


def _get_days() -> list[date]:
    return [add_days(getdate(), -offset) for offset in reversed(range(CHART_DAYS))]


def _format_day_labels(days: list[date]) -> list[str]:
    return [formatdate(day, "d MMM") for day in days]


def _build_chart(labels: list[str], series: dict[str, list[Any]]) -> Json:
    return {
        "labels": labels,
        "datasets": [{"name": name, "values": values} for name, values in series.items()],
    }
