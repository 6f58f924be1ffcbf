"""Probes the private Frappe behaviour that the wall's guarantees depend on.

Each probe returns True if the behaviour is as expected. It runs on a separate connection, which is rolled
back.
"""

import secrets
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any

import frappe
from frappe.integrations.doctype import webhook
from frappe.utils import CallbackManager, set_request
from frappe.utils.background_jobs import get_job

from erp_wall.changeset.recorder import ChangeRecorder
from erp_wall.core.verdicts import Refusal
from erp_wall.execution import side_effect_guard
from erp_wall.execution.mode import ExecutionMode
from erp_wall.framework import atomic, internals
from erp_wall.framework.users import run_as_user
from erp_wall.health import guard_checks

TIMEOUT_SECONDS = 60
# No controller or other app handles this document event.
PROBE_EVENT = "on_wall_probe"
HARMLESS_JOB = "frappe.ping"


def probe_commit_suppression() -> bool:
    """Check that commits are suppressed. One would release the savepoint, and the rollback would then raise."""
    frappe.db.savepoint("wall_probe")
    with atomic.enforce_atomicity():
        frappe.db.commit()
        frappe.db.sql("COMMIT")
        internals.get_connection().commit()
    frappe.db.rollback(save_point="wall_probe")
    return True


def probe_rollback_detection() -> bool:
    def run_in_write(statement: Callable[[], Any]) -> None:
        with atomic.enforce_atomicity():
            statement()

    rollbacks = (lambda: frappe.db.rollback(), lambda: frappe.db.sql("ROLLBACK"))
    return all(guard_checks.is_raised(Refusal, run_in_write, rollback) for rollback in rollbacks)


def probe_row_recording() -> bool:
    updated, deleted, inserted = (_create_todo() for _index in range(3))
    updated.db_insert()
    deleted.db_insert()
    recorder = ChangeRecorder()
    with recorder.record_changes():
        frappe.db.set_value("ToDo", updated.name, "description", "updated")
        frappe.db.delete("ToDo", {"name": deleted.name})
        inserted.db_insert()
    recorded = {name: row and row["description"] for name, row in recorder.original_rows["ToDo"].items()}
    return recorded == {updated.name: "original", deleted.name: "original", inserted.name: None}


def probe_cache_isolation() -> bool:
    key = f"erp_wall:probe:{secrets.token_hex(8)}"
    with side_effect_guard.activate_guard(_create_dry_run_guard()):
        frappe.cache.set_value(key, 1, expires_in_sec=TIMEOUT_SECONDS)
        frappe.client_cache.set_value(key, 1)
    frappe.local.cache = {}
    return not frappe.cache.exists(key) and frappe.client_cache.get_value(key) is None


def probe_job_interception() -> bool:
    guard, job_id = _create_dry_run_guard(), f"erp-wall-probe-{secrets.token_hex(8)}"
    with side_effect_guard.activate_guard(guard):
        frappe.enqueue(HARMLESS_JOB, job_id=job_id)
    return [effect.what for effect in guard.side_effects] == [HARMLESS_JOB] and not get_job(job_id)


def probe_deferred_job_discovery() -> bool:
    frappe.enqueue(HARMLESS_JOB, enqueue_after_commit=True)
    frappe.db.after_commit.add(webhook.flush_webhook_execution_queue)
    job_starter, _webhook_flush = internals.get_pending_job_callbacks()
    return bool(internals.get_job_arguments(job_starter)["method"] == HARMLESS_JOB)


def probe_hook_attribution() -> bool:
    """Check that a dry run can identify the running document hook, and skip it."""
    todo = _create_todo()
    frappe.local.doc_events_hooks = {"ToDo": {PROBE_EVENT: [f"{__name__}.{record_hook_context.__name__}"]}}
    with internals.skip_doc_events([record_hook_context]):
        todo.run_method(PROBE_EVENT)
    was_skipped = not todo.flags.hook_context
    todo.run_method(PROBE_EVENT)
    return was_skipped and todo.flags.hook_context == (record_hook_context, True)


def record_hook_context(document: Any, _event: str) -> None:
    frames = (frame for frame, _line in traceback.walk_stack(sys._getframe()))
    running_hook = next(filter(None, map(internals.get_running_hook, frames)), None)
    document.flags.hook_context = (running_hook, internals.is_inside_doc_event())


def probe_user_switch() -> bool:
    """Check that the session user in Frappe's cached Jinja environment does not outlive a user switch."""

    def render_user() -> str:
        return str(frappe.render_template("{{ frappe.session.user }}", {}))

    before = render_user()
    with run_as_user("Guest"):
        during = render_user()
    return (before, during, render_user()) == ("Administrator", "Guest", "Administrator")


def probe_request_state_restore() -> bool:
    set_request(method="POST", path="/")
    frappe.request.after_response = CallbackManager()
    restore = internals.snapshot_request_state()
    frappe.request.after_response.add(lambda: setattr(frappe.local, "wall_probe", True))
    frappe.local.wall_probe = frappe.flags.wall_probe = True
    restore()
    frappe.request.after_response.run()
    return not frappe.flags.wall_probe and not hasattr(frappe.local, "wall_probe")


def probe_synchronous_submit() -> bool:
    todo, saved_docstatuses = _create_todo(), []
    with internals.patch_methods(todo, save=lambda: saved_docstatuses.append(todo.docstatus)):
        internals.submit_synchronously(todo)
        internals.cancel_synchronously(todo)
    return saved_docstatuses == [1, 2]


PROBES: dict[str, Callable[[], bool]] = {
    "authentication guard": guard_checks.probe_authentication_guard,
    "permission guard": guard_checks.probe_permission_guard,
    "hook guard": guard_checks.probe_hook_guard,
    "database guard": guard_checks.probe_database_guard,
    "commit suppression": probe_commit_suppression,
    "rollback detection": probe_rollback_detection,
    "row recording": probe_row_recording,
    "cache isolation": probe_cache_isolation,
    "job interception": probe_job_interception,
    "deferred job discovery": probe_deferred_job_discovery,
    "hook attribution": probe_hook_attribution,
    "user switch": probe_user_switch,
    "request state restore": probe_request_state_restore,
    "synchronous submit": probe_synchronous_submit,
}


def _create_todo() -> Any:
    return frappe.get_doc({"doctype": "ToDo", "name": secrets.token_hex(8), "description": "original"})


def _create_dry_run_guard() -> side_effect_guard.SideEffectGuard:
    return side_effect_guard.SideEffectGuard(
        ExecutionMode.DRY_RUN, lambda _doctype: False, time.monotonic() + TIMEOUT_SECONDS
    )
