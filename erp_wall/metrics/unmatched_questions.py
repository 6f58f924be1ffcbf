"""Lists the questions that matched no metric, as candidates for new metrics."""

from typing import Any

import frappe
from frappe.utils import add_days, today

MAX_QUESTIONS = 500


def get_recent_questions(days: int) -> list[Any]:
    """Return the unmatched questions of the last `days` days, most frequent first.

    A miss and its ticket request are two audit rows, so a question counts once per agent and day.
    """
    return list(
        frappe.db.sql(
            """SELECT JSON_VALUE(detail, '$.missed') AS question,
                COUNT(DISTINCT agent, DATE(creation)) AS asked, MAX(creation) AS last_asked,
                GROUP_CONCAT(DISTINCT agent SEPARATOR ', ') AS agents,
                MAX(JSON_VALUE(detail, '$.why_none_fits')) AS why_none_fits
            FROM `tabAudit Row`
            WHERE creation >= %s AND event = 'find_metric' AND JSON_EXISTS(detail, '$.missed')
            GROUP BY question ORDER BY asked DESC, last_asked DESC LIMIT %s""",
            (add_days(today(), -days), MAX_QUESTIONS),
            as_dict=True,
        )
    )
