"""Handles the `validate` event of Sales Invoice and Purchase Invoice."""

from typing import Any

from frappe.utils import getdate

from erp_wall.access.write_guards import get_write_grant


def align_due_date_with_schedule(invoice: Any, _event: str) -> None:
    """Limit the due date of `invoice` to the last date in its payment schedule, under a write grant.

    The Desk form builds the schedule before saving. Without one, the server sums the credit days of all
    instalments.
    """
    due_dates = (
        [getdate(row.due_date) for row in invoice.payment_schedule if row.due_date]
        if get_write_grant()
        else ()
    )
    if due_dates and invoice.due_date and getdate(invoice.due_date) > max(due_dates):
        invoice.due_date = max(due_dates)
        invoice.set_status()
