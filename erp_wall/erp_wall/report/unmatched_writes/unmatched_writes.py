from typing import Any

import frappe
from frappe import _
from frappe.utils import add_days, getdate

from erp_wall.audit_log.domain.exports import escape_cell
from erp_wall.core.verdicts import Json
from erp_wall.health import write_reconciliation

DEFAULT_DAYS = 30


def execute(filters: Any = None) -> tuple[list[Json], list[Json]]:
    to_date = getdate((filters or {}).get("to_date"))
    from_date = getdate((filters or {}).get("from_date") or add_days(to_date, -DEFAULT_DAYS))
    if from_date > to_date:
        frappe.throw(_("From Date must not be after To Date."))
    rows = [
        mismatch._asdict() | {"name": escape_cell(mismatch.name)}
        for mismatch in write_reconciliation.find_mismatches(from_date, to_date)
    ]
    return _get_columns(), rows


def _get_columns() -> list[Json]:
    # A Link would make Frappe drop the rows whose document the auditor may not read, or that is gone.
    columns = (
        ("problem", _("Problem"), "Data", 190),
        ("doctype", _("Document Type"), "Data", 150),
        ("name", _("Document"), "Data", 200),
        ("at", _("When"), "Datetime", 170),
        ("note", _("Explanation"), "Data", 260),
        ("registration", _("Registration"), "Data", 160),
        ("executor", _("Executor"), "Data", 260),
    )
    return [
        dict(zip(("fieldname", "label", "fieldtype", "width"), column, strict=True)) for column in columns
    ]
