"""Disables guards, backdates proposals and kills an apply's worker, as set in the site's probe.json."""

import json
import os
import resource
import signal
import time
from functools import cache, wraps
from pathlib import Path
from types import SimpleNamespace

import frappe

WORKER_MEMORY_BYTES = 768 * 2**20


def read_options():
    file = Path(frappe.get_site_path("probe.json"))
    return json.loads(file.read_text()) if file.exists() else {}


def kill_worker_at(stage):
    if read_options().get("kill_at") == stage:
        os.kill(os.getpid(), signal.SIGKILL)


def _wrap_guard(module, name, guard_name, result=None):
    original = getattr(module, name)

    @wraps(original)
    def wrapper(*arguments, **options):
        return (
            result
            if guard_name in read_options().get("disabled_guards", ())
            else original(*arguments, **options)
        )

    setattr(module, name, wrapper)


def _wrap_with_kill_points(module, name, stage, predicate=lambda *arguments: True):
    original = getattr(module, name)

    @wraps(original)
    def wrapper(*arguments, **options):
        if predicate(*arguments):
            kill_worker_at(f"before_{stage}")
        result = original(*arguments, **options)
        if predicate(*arguments):
            kill_worker_at(f"after_{stage}")
        return result

    setattr(module, name, wrapper)


@cache
def install():
    from erp_wall.access import authentication, write_guards
    from erp_wall.audit_log.rows import AuditContext
    from erp_wall.execution import step_executor
    from erp_wall.framework import transactions
    from erp_wall.proposals import registration_builder, repository

    # Cap the web workers' memory, so that a test of a size limit fails if the input is loaded whole.
    if os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn"):
        resource.setrlimit(resource.RLIMIT_DATA, (WORKER_MEMORY_BYTES, WORKER_MEMORY_BYTES))
    registration_builder.time = repository.time = SimpleNamespace(
        time=lambda: time.time() - read_options().get("clock_offset_seconds", 0)
    )
    _wrap_guard(authentication, "_restrict_to_path", "authentication")
    _wrap_guard(write_guards, "has_permission", "permission", True)
    _wrap_guard(write_guards, "guard_write", "hooks")
    _wrap_guard(transactions, "_set_session_mode", "database")
    _wrap_guard(AuditContext, "record_refusal", "audit_log", "unwritten")
    _wrap_with_kill_points(step_executor.StepExecutor, "execute_steps", "write")
    _wrap_with_kill_points(repository, "set_status", "audit_row")
    _wrap_with_kill_points(transactions, "commit", "commit", lambda: bool(write_guards.get_write_grant()))
