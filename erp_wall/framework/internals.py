"""Wraps every use of a private name of Frappe or its libraries, with the reason for each."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

import frappe
from frappe.model import document as frappe_document

# Frappe keeps these after the commit as closures, which only their names tell apart.
JOB_CALLBACK_NAMES = ("enqueue.<locals>.enqueue_call", "flush_webhook_execution_queue")


def get_connection() -> Any:
    """Return the driver's connection, which carries every statement, even one that bypasses frappe.db."""
    return frappe.local.db._conn


def get_cursor() -> Any:
    return frappe.local.db._cursor


@contextmanager
def patch_methods(target: Any, **methods: Callable[..., Any]) -> Iterator[None]:
    """Replace `methods` on the instance `target` in the block.

    This uses vars(), because the driver's connection does not support `del`.
    """
    vars(target).update(methods)
    try:
        yield
    finally:
        for name in methods:
            del vars(target)[name]


def is_inside_doc_event() -> bool:
    """Return True inside a `doc_events` hook, where Frappe itself ignores a commit or a rollback."""
    return bool(frappe.local.db._disable_transaction_control)


def get_pending_job_callbacks() -> list[Callable[[], Any]]:
    callbacks = frappe.local.db.after_commit._functions
    return [callback for callback in callbacks if getattr(callback, "__qualname__", "") in JOB_CALLBACK_NAMES]


def get_job_arguments(callback: Callable[[], Any]) -> Any:
    """Return the arguments of the job that `callback` will enqueue, or None. Only its closure has them."""
    return inspect.getclosurevars(callback).nonlocals.get("queue_args")


def submit_synchronously(document: Any) -> Any:
    """Submit `document` now. Some controllers' public submit() and cancel() enqueue a long document."""
    return document._submit()


def cancel_synchronously(document: Any) -> Any:
    return document._cancel()


def was_thrown(error: Exception) -> bool:
    """Return True if `error` came from frappe.throw, which marks any exception class as a user message."""
    return hasattr(error, "__frappe_exc_id")


def get_cached_body(request: Any) -> bytes:
    """Return the body already read from `request`. get_data() would retry one refused as too large."""
    return bytes(getattr(request, "_cached_data", b""))


def evict_from_client_cache(cache_keys: list[bytes]) -> None:
    """Remove `cache_keys` from the client cache, which keeps a value even if its Redis write was dropped."""
    for key in cache_keys:
        frappe.client_cache.cache.pop(key, None)


def get_running_hook(frame: FrameType) -> Any:
    """Return the hook that `frame` is calling, or None if it is not the runner of Document.hook."""
    is_runner = frame.f_code.co_name == "runner" and frame.f_code.co_filename == frappe_document.__file__
    return frame.f_locals.get("f") if is_runner else None


@contextmanager
def skip_doc_events(skipped_hooks: list[Any]) -> Iterator[None]:
    """Disable the functions in `skipped_hooks` in the block. Frappe's hook table is local to the request."""
    original_hooks = frappe.get_doc_hooks()
    if skipped_hooks:
        frappe.local.doc_events_hooks = {
            doctype: {
                event: [path for path in paths if frappe.get_attr(path) not in skipped_hooks]
                for event, paths in events.items()
            }
            for doctype, events in original_hooks.items()
        }
    try:
        yield
    finally:
        frappe.local.doc_events_hooks = original_hooks


def snapshot_request_state() -> Callable[[], None]:
    """Return a function that restores frappe.local to its current state.

    A rollback does not reset the flags, caches and queued webhooks that documents leave there.
    """
    local = frappe.local
    saved_names = {name for name, _ in local}
    flags, messages = frappe._dict(local.flags, currently_saving=[]), list(local.message_log)
    callbacks = frappe.request.after_response._functions if frappe.request else []
    saved_callbacks = list(callbacks)

    def restore() -> None:
        for name in {name for name, _ in local} - saved_names:
            delattr(local, name)
        local.flags, local.message_log = flags, messages
        local.cache, local.request_cache = {}, defaultdict(dict)
        callbacks.clear()
        callbacks.extend(saved_callbacks)

    return restore
