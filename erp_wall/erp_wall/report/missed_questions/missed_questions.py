from typing import Any

from frappe import _

from erp_wall.core.sanitize import quote_text
from erp_wall.metrics import unmatched_questions

LOOKBACK_DAYS = 90


def execute(filters: Any = None) -> tuple[list[dict[str, Any]], list[Any]]:
    columns = [
        {"fieldname": "question", "label": _("Question"), "fieldtype": "Data", "width": 420},
        {"fieldname": "asked", "label": _("Days Asked"), "fieldtype": "Int", "width": 110},
        {"fieldname": "why_none_fits", "label": _("Why No Metric Fits"), "fieldtype": "Data", "width": 360},
        {"fieldname": "agents", "label": _("Agents"), "fieldtype": "Data", "width": 160},
        {"fieldname": "last_asked", "label": _("Last Asked"), "fieldtype": "Datetime", "width": 180},
    ]
    rows = unmatched_questions.get_recent_questions(LOOKBACK_DAYS)
    for row in rows:
        # An agent wrote these. Quoted, they are neither markup in Desk nor a formula in an export.
        row.update({name: quote_text(row[name], 500) for name in ("question", "why_none_fits") if row[name]})
    return columns, rows
