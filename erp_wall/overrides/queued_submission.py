"""Overrides Journal Entry and Stock Reconciliation, which queue large submissions, under a write grant."""

from typing import Any

from frappe.model.document import Document

from erp_wall.access.write_guards import get_write_grant
from erp_wall.framework import internals


class SynchronousSubmitMixin(Document):
    """Submits and cancels synchronously. ERPNext enqueues a job above 100 rows, but Landed must mean posted."""

    def submit(self) -> Any:
        return internals.submit_synchronously(self) if get_write_grant() else super().submit()

    def cancel(self) -> Any:
        return internals.cancel_synchronously(self) if get_write_grant() else super().cancel()
