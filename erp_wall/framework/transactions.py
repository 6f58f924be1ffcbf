"""Controls transactions, read-only sessions and named locks for the whole app."""

import hashlib
import math
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import frappe

from erp_wall.core import refusal_codes
from erp_wall.framework import internals
from erp_wall.framework.errors import RETRYABLE_ERRORS

READ_TIMEOUT_SECONDS = 20
RETRY_TIMEOUT_SECONDS = 10
FIRST_RETRY_DELAY_SECONDS, MAX_RETRY_DELAY_SECONDS = 0.05, 1.0

_max_lock_wait_seconds = ContextVar("max_lock_wait_seconds", default=math.inf)


def commit() -> None:
    frappe.db.commit(chain=True)


def rollback() -> None:
    frappe.db.rollback(chain=True)


@contextmanager
def use_read_only_session(timeout_seconds: float = READ_TIMEOUT_SECONDS) -> Iterator[None]:
    """Make the database reject writes in the block, and limit each statement to `timeout_seconds`.

    This is the database guard. It is a session setting, because a read-only transaction ends at any commit.
    """
    # Frappe connects at its first sql(), and this may come before that.
    if not internals.get_connection():
        frappe.local.db.connect()
    _set_session_mode(read_only=True, timeout_seconds=timeout_seconds)
    # With `read_from_replica`, Frappe runs reports on a second connection, which has neither session setting.
    # Requests share the cached config, so it is copied.
    site_config = frappe.local.conf
    if site_config.read_from_replica:
        frappe.local.conf = frappe._dict(site_config, read_from_replica=0)
    try:
        yield
    finally:
        frappe.local.conf = site_config
        _set_session_mode(read_only=False, timeout_seconds="DEFAULT")


def _set_session_mode(read_only: bool, timeout_seconds: float | str) -> None:
    # The flag makes Frappe defer its error logs; writing one here would hide the original error.
    frappe.flags.read_only = read_only
    mode = f"SET SESSION tx_read_only = {int(read_only)}, max_statement_time = {timeout_seconds}"
    # Not chained: a chained transaction would keep the access mode of the one before. A block is one round trip.
    frappe.local.db.execute_query(f"BEGIN NOT ATOMIC {mode}; ROLLBACK; END")


@contextmanager
def limit_statement_time(timeout_seconds: float) -> Iterator[None]:
    """Limit each statement in the block to `timeout_seconds`, including its lock waits."""
    frappe.db.sql("SET SESSION max_statement_time = %s", max(round(timeout_seconds, 3), 0.001))
    try:
        yield
    finally:
        frappe.db.sql("SET SESSION max_statement_time = DEFAULT")


def get_lock_name(name: str) -> str:
    """Return the server-wide name of this site's lock `name`."""
    return hashlib.sha256(f"{frappe.conf.db_name}:erp_wall:{name}".encode()).hexdigest()


@contextmanager
def limit_lock_waits(max_seconds: float) -> Iterator[None]:
    """Make every `hold_named_lock` in the block wait at most `max_seconds`, since waiting occupies a web worker."""
    token = _max_lock_wait_seconds.set(max_seconds)
    try:
        yield
    finally:
        _max_lock_wait_seconds.reset(token)


@contextmanager
def hold_named_lock(name: str, wait_seconds: float) -> Iterator[None]:
    """Hold the lock `name` in the block, or raise `busy` after `wait_seconds`.

    The current transaction is rolled back first. The lock outlasts commits and rollbacks, and MariaDB
    releases it if the process dies.
    """
    lock, timeout = get_lock_name(name), min(wait_seconds, _max_lock_wait_seconds.get())
    if not frappe.db.sql("SELECT GET_LOCK(%s, %s)", (lock, timeout))[0][0]:
        raise refusal_codes.BUSY(frappe._("Someone else is working on this right now."))
    try:
        # Takes a new snapshot, to see what the lock's previous holder committed.
        rollback()
        yield
    finally:
        frappe.db.sql("DO RELEASE_LOCK(%s)", lock)


def retry_on_deadlock[T](attempt: Callable[[], T]) -> T:
    """Run the transaction `attempt` again after a lock conflict, for RETRY_TIMEOUT_SECONDS from the first one."""
    deadline, delay = math.inf, FIRST_RETRY_DELAY_SECONDS
    while True:
        try:
            return attempt()
        except RETRYABLE_ERRORS:
            rollback()
        deadline = min(deadline, time.monotonic() + RETRY_TIMEOUT_SECONDS)
        if time.monotonic() >= deadline:
            raise refusal_codes.BUSY(frappe._("Other work keeps these records locked."))
        time.sleep(random.uniform(delay / 2, delay))
        delay = min(2 * delay, MAX_RETRY_DELAY_SECONDS)
