"""Handles the `validate` event of every doctype."""

from typing import Any


def run_before_save(document: Any, _event: str) -> None:
    """Run `before_save` on a `document` that is submitted without being saved first.

    Frappe skips the event on submit, and a separate save would double the execution time.
    """
    if document.flags.pop("wall_skips_save", False):
        document.run_method("before_save")
        # ERPNext sets no status on a new order, so it would stay Draft.
        if document.doctype.endswith(" Order") and document.is_new():
            document.status = document.get_status()["status"]
        if document.get("is_return") and document.doctype.endswith(" Invoice"):
            # ERPNext gives a new document no status, and a note that settles another invoice gets none later.
            document.status = "Return"
