"""Runs a person's API request again if it lost a transaction conflict while the app was writing.

With `innodb_snapshot_isolation`, MariaDB aborts a transaction that locks a row which changed after its snapshot.
An apply has to commit shared rows, such as a naming series, so no locking order can prevent that. A long apply
can also hold them for longer than `innodb_lock_wait_timeout`.
"""

import random
import time
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

import frappe
import frappe.api

from erp_wall.framework import contention, internals
from erp_wall.framework.errors import RETRYABLE_ERRORS

MAX_ATTEMPTS = 10
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
COMMIT_COUNT_QUERY = "SHOW SESSION STATUS LIKE 'Com_commit'"


@cache
def install_replay() -> None:
    """Wrap Frappe's API dispatcher, once a process. Frappe has no hook around it."""
    dispatch = frappe.api.handle

    @wraps(dispatch)
    def handle(request: Any) -> Any:
        return (
            dispatch(request) if request.method in SAFE_METHODS else _dispatch_with_replay(dispatch, request)
        )

    frappe.api.handle = handle


def _dispatch_with_replay(dispatch: Callable[[Any], Any], request: Any) -> Any:
    user, restore_request_state = frappe.session.user, internals.snapshot_request_state()
    for attempt in range(1, MAX_ATTEMPTS):
        try:
            return dispatch(request)
        except RETRYABLE_ERRORS:
            # A handler that switched users would be replayed with the other user's permissions.
            if frappe.session.user != user or not contention.has_recent_write_activity() or _has_committed():
                raise
        frappe.db.rollback()
        restore_request_state()
        restore_request_state = internals.snapshot_request_state()
        _reset_request(request)
        time.sleep(random.uniform(0, 0.05 * (attempt - 1)))
    return dispatch(request)


def _has_committed() -> bool:
    """Return True if part of the request is already stored. Each request has a connection of its own."""
    return int(frappe.db.sql(COMMIT_COUNT_QUERY)[0][1]) > 0


def _reset_request(request: Any) -> None:
    """Undo what a handler does to `request`'s arguments and uploads, and to the response."""
    frappe.get_attr("frappe.app.make_form_dict")(request)
    for _name, upload in request.files.items(multi=True):
        upload.stream.seek(0)
    frappe.local.response = frappe._dict(docs=[])
