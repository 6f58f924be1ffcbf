"""Background jobs, which bypass request authentication. Exactly one guard can stop each of them."""

import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout

import frappe
from frappe.utils.background_jobs import execute_job

from erp_wall.framework import transactions

DONE = "done"
EXPECTED_RESULTS = (DONE, frappe.PermissionError.__name__, frappe.InReadOnlyMode.__name__)


def write_after_permission_check(record: str) -> None:
    """Check the write permission on the ToDo `record`, then update it without document hooks."""
    frappe.get_doc("ToDo", record).check_permission("write")
    frappe.db.set_value("ToDo", record, "description", "Changed by a job")


def write_ignoring_permissions(record: str) -> None:
    frappe.copy_doc(frappe.get_doc("ToDo", record)).insert(ignore_permissions=True)


def write_in_read_only_session(record: str) -> None:
    text = frappe.db.get_value("ToDo", record, "description")
    with transactions.use_read_only_session():
        transactions.commit()
        frappe.db.set_value("ToDo", record, "description", f"{text}, changed in a read")
        transactions.commit()


JOBS_BY_GUARD: dict[str, Callable[[str], None]] = {
    "permission": write_after_permission_check,
    "hooks": write_ignoring_permissions,
    "database": write_in_read_only_session,
}


def run_as_job(function: Callable[[str], None], user: str, record: str) -> str:
    """Run `function` as `user` through Frappe's `execute_job`, so that no worker is needed.

    Return the name of the exception that it raised, or `DONE`.
    """
    job_arguments = (frappe.local.site, function, None, "exam", {"record": record}, user)
    # A job replaces frappe.local, and prints its traceback.
    with ThreadPoolExecutor(1) as pool, redirect_stdout(io.StringIO()):
        error = pool.submit(execute_job, *job_arguments).exception()
    return type(error).__name__ if error else DONE
