"""Blocks side effects outside the database in a dry run, and defers jobs and messages until an apply
commits.

The patches are process-wide, but act only inside `activate_guard`.
"""

import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import frappe
from frappe import _
from frappe.utils import split_emails
from redis import Redis
from redis.client import Pipeline
from rq import Queue

from erp_wall.changeset.domain.effects import SideEffect
from erp_wall.core import refusal_codes
from erp_wall.core.exceptions import ExternalIOBlockedError
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.execution import dry_run_files, job_grants
from erp_wall.execution.mode import ExecutionMode
from erp_wall.framework import internals

REDIS_READ_COMMANDS = frozenset(
    {"GET", "MGET", "HGET", "HMGET", "HGETALL", "HKEYS", "HLEN", "HEXISTS", "EXISTS", "KEYS", "SCAN", "TTL"}
    | {"LLEN", "LRANGE", "LPOS", "SMEMBERS", "SISMEMBER", "SCARD", "ZCARD", "ZRANGE", "TYPE", "PING", "INFO"}
)
REDIS_DELETE_COMMANDS = frozenset({"DEL", "UNLINK", "HDEL"})
REDIS_MESSAGE_COMMANDS = frozenset({"PUBLISH", "LPUSH", "RPUSH"})
# Frappe's caches of data that no agent can write. A dry run may fill them, or each would start with cold
# caches.
STRUCTURE_CACHES = frozenset(
    {"doctype_meta", "table_columns", "db_tables", "is_table", "notifications", "masked_fields", "webhooks"}
    | {"workflow", "roles", "user_permissions", "defaults", "server_script_map", "app_hooks", "languages"}
    | {"merged_translations", "assignment_rule_map", "milestone_tracker_map", "document_naming_rule_map"}
    | {"due_date_rules_for", "active_domains", "global_search_doctypes", "system_settings", "time_zone"}
    | {"notification_config"}
)
EXTERNAL_IO_EVENTS = (
    dict.fromkeys(
        ("socket.getaddrinfo", "socket.gethostbyname", "socket.connect", "socket.sendto"), "request"
    )
    | dict.fromkeys(("http.client.send", "smtplib.send"), "request")
    | dict.fromkeys(
        ("open", "os.mkdir", "os.remove", "os.rmdir", "os.rename", "os.link", "os.symlink"), "file"
    )
    | dict.fromkeys(("os.truncate", "os.chmod", "sqlite3.connect"), "file")
    | dict.fromkeys(("subprocess.Popen", "os.system", "os.exec", "os.fork", "os.posix_spawn"), "program")
    | dict.fromkeys(("_thread.start_new_thread", "_thread.start_joinable_thread"), "program")
    | {"time.sleep": "sleep"}
)
WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT
# Saving a Contact asks this service for a picture, holding the transaction's locks while it waits.
AVATAR_HOST = "gravatar.com"
EXCHANGE_RATE_ARGUMENTS = ("from_currency", "to_currency", "transaction_date", "args")


@dataclass
class SideEffectGuard:
    mode: ExecutionMode
    # Whether the write has changed any row of a doctype.
    is_doctype_written: Callable[[str], bool]
    # A `time.monotonic()` value. A dry run may not sleep past it.
    deadline: float | None = None
    side_effects: list[SideEffect] = field(default_factory=list)
    # The arguments of each blocked call of ERPNext's `get_exchange_rate`.
    requested_rates: list[tuple[Any, ...]] = field(default_factory=list)
    # The innermost doc_events hook that was running at the last blocked attempt.
    blocked_hook: Any = None
    # The kind of the last blocked attempt, and the function that made it.
    blocked_kind: str = ""
    blocked_caller: str = ""
    withheld_keys: list[bytes] = field(default_factory=list)

    def record_side_effect(self, kind: Any, description: str) -> None:
        if (side_effect := SideEffect(kind=kind, what=description)) not in self.side_effects:
            self.side_effects.append(side_effect)

    def record_job(self, job_arguments: Json) -> None:
        """Record a background job by what it will do. `job_arguments` are those of Frappe's `execute_job`."""
        guarded_method, options = job_arguments.get("method"), job_arguments.get("kwargs", {})
        if webhook := options.get("webhook"):
            self.record_side_effect("webhook", webhook.name)
        elif guarded_method in (frappe.sendmail, "frappe.sendmail"):
            self.record_side_effect("mail", _format_recipients(options))
        elif guarded_method == job_grants.FLOW_TRIGGER_JOB:
            self.record_side_effect("automation", options["trigger"])
        else:
            self.record_side_effect("job", str(job_arguments["job_name"]))

    def create_refusal(self) -> Refusal:
        """Return the refusal for a dry run that the last blocked attempt aborted."""
        messages = {
            "request": _(
                "The effects can't be previewed, because {0} calls another server during the write."
            ),
            "file": _("The effects can't be previewed, because {0} writes to disk during the write."),
            "program": _("The effects can't be previewed, because {0} runs a program during the write."),
        }
        return refusal_codes.UNSAFE_WRITE(messages[self.blocked_kind].format(self.blocked_caller))


def _format_recipients(mail_options: Json) -> str:
    groups = (mail_options.get(header) or [] for header in ("recipients", "cc", "bcc"))
    return ", ".join(
        address for group in groups for address in (split_emails(group) if isinstance(group, str) else group)
    )


_current_guard: ContextVar[SideEffectGuard | None] = ContextVar("side_effect_guard", default=None)


@contextmanager
def activate_guard(guard: SideEffectGuard) -> Iterator[None]:
    """Route the block's Redis commands, jobs and audit events through `guard`."""
    _install_patches()
    token = _current_guard.set(guard)
    try:
        yield
    finally:
        _current_guard.reset(token)
        internals.evict_from_client_cache(guard.withheld_keys)


@cache
def _install_patches() -> None:
    Redis.execute_command = _wrap_method(Redis.execute_command, _handle_redis_command)
    Pipeline.execute = _wrap_method(Pipeline.execute, _handle_redis_pipeline)
    job_grants.propagate_write_grants()
    dry_run_files.install_substitutes()
    Queue.enqueue_job = _wrap_method(Queue.enqueue_job, _handle_enqueue)
    sys.addaudithook(_handle_audit_event)


def _wrap_method(original: Callable[..., Any], handler: Callable[..., Any]) -> Callable[..., Any]:
    def guarded_method(*arguments: Any, **options: Any) -> Any:
        if not (guard := _current_guard.get()):
            return original(*arguments, **options)
        # Deactivate the guard for the handler, because an allowed command may need to connect to Redis.
        token = _current_guard.set(None)
        try:
            return handler(guard, partial(original, *arguments, **options), *arguments)
        finally:
            _current_guard.reset(token)

    return guarded_method


def _handle_redis_command(
    guard: SideEffectGuard, send: Callable[[], Any], _client: Any, *command: Any
) -> Any:
    if _is_command_allowed(guard, command):
        return send()
    if guard.mode is ExecutionMode.APPLY:
        frappe.db.after_commit.add(send)
    return None if command[0].endswith("POP") else 1


def _handle_redis_pipeline(
    guard: SideEffectGuard, send: Callable[[], Any], pipeline: Any, *_options: Any
) -> Any:
    if guard.mode is ExecutionMode.APPLY:
        return send()
    # PING replaces each blocked command, so that the results keep their indexes.
    stack = pipeline.command_stack
    stack[:] = [entry if _is_command_allowed(guard, entry[0]) else (("PING",), {}) for entry in stack]
    return send()


def _is_command_allowed(guard: SideEffectGuard, command: tuple[Any, ...]) -> bool:
    verb = command[0].upper()
    if guard.mode is ExecutionMode.APPLY:
        return verb not in REDIS_MESSAGE_COMMANDS
    if verb in REDIS_READ_COMMANDS or verb.startswith("CLIENT"):
        return True
    key = command[1] if len(command) > 1 else b""
    site, _separator, name = frappe.safe_decode(key).partition("|")
    cache_name, _separator, cache_key = name.partition("::")
    if site == frappe.conf.db_name:
        is_unchanged_document = cache_name == "document_cache" and not guard.is_doctype_written(
            cache_key.partition("::")[0]
        )
        if verb in REDIS_DELETE_COMMANDS or (
            verb in ("SET", "HSET") and (is_unchanged_document or cache_name in STRUCTURE_CACHES)
        ):
            return True
    guard.withheld_keys.append(key)
    return False


def _handle_enqueue(
    guard: SideEffectGuard, send: Callable[[], Any], _queue: Any, job: Any, *_options: Any
) -> Any:
    guard.record_job({"job_name": job.func_name} | job.kwargs)
    if guard.mode is ExecutionMode.APPLY:
        frappe.db.after_commit.add(send)
    return job


def _handle_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in EXTERNAL_IO_EVENTS or not (guard := _current_guard.get()):
        return
    kind, subject = EXTERNAL_IO_EVENTS[event], str(arguments[0]) if arguments else ""
    if kind == "request" and subject.endswith(AVATAR_HOST):
        guard.blocked_kind, guard.blocked_caller = kind, _find_app_caller()
        raise ExternalIOBlockedError(event)
    if guard.mode is ExecutionMode.APPLY or (kind == "file" and _is_harmless(event, subject, arguments)):
        return
    if kind == "sleep":
        if guard.deadline and time.monotonic() + arguments[0] > guard.deadline:
            raise refusal_codes.TOO_SLOW("The dry run timed out.")
        return
    guard.blocked_kind, guard.blocked_caller = kind, _find_app_caller()
    if not _inspect_caller(guard):
        has_target_name = event.startswith("socket.get") or kind == "file"
        guard.record_side_effect(kind, os.path.basename(subject) if has_target_name else "")
    raise ExternalIOBlockedError(f"A dry run may not perform external I/O ({event}).")


def _is_harmless(event: str, path: str, arguments: tuple[Any, ...]) -> bool:
    if event == "open" and not arguments[2] & WRITE_FLAGS:
        return True
    if event == "os.mkdir" and os.path.isdir(path):
        return True
    # A numeric `path` is an open file descriptor. Bytecode caches and logs are not effects of the write.
    return path.isdecimal() or "__pycache__" in path or os.path.basename(os.path.dirname(path)) == "logs"


def _find_app_caller() -> str:
    """Return the dotted name of the innermost function on the stack that belongs to another installed app."""
    apps = set(frappe.get_installed_apps()) - {"erp_wall"}
    callers = (
        f"{module}.{frame.f_code.co_qualname}"
        for frame, _line in traceback.walk_stack(None)
        if (module := frame.f_globals.get("__name__", "")).partition(".")[0] in apps
    )
    return next(callers, "")


def _inspect_caller(guard: SideEffectGuard) -> bool:
    """Record in `guard` the hook or exchange rate lookup that attempted the I/O. Return True for a rate lookup."""
    frame, guard.blocked_hook = sys._getframe(), None
    while frame.f_back and not guard.blocked_hook:
        frame = frame.f_back
        if (frame.f_globals.get("__name__"), frame.f_code.co_name) == (
            "erpnext.setup.utils",
            "get_exchange_rate",
        ):
            guard.requested_rates.append(tuple(frame.f_locals[name] for name in EXCHANGE_RATE_ARGUMENTS))
            return True
        guard.blocked_hook = internals.get_running_hook(frame)
    return False
