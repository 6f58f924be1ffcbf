"""Configures the database session so that a dry run or an apply yields to other transactions.

A transaction that never waits for a row lock can't be part of a deadlock. It fails at once instead, and
`transactions.retry_on_deadlock` rolls it back and runs it again.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import frappe

from erp_wall.framework import dry_run_sql, waiters

ACTIVITY_KEY = "erp_wall:write_activity"
# Longer than a web request may run.
ACTIVITY_TTL_SECONDS = 180


@contextmanager
def configure_dry_run() -> Iterator[None]:
    """Start a transaction that waits for no row lock, and locks no index gap, naming series or shared row.

    It also fails, to be retried, as soon as another transaction waits for a row that it has written.
    """
    _record_write_activity()
    _restart_transaction("innodb_lock_wait_timeout = 0, tx_isolation = 'READ-COMMITTED'")
    try:
        with dry_run_sql.enable_rewriting(), waiters.watch_for_waiters():
            yield
    finally:
        _restart_transaction("innodb_lock_wait_timeout = DEFAULT, tx_isolation = DEFAULT")


@contextmanager
def configure_apply(is_repeatable: bool) -> Iterator[None]:
    """Wait for no row lock, unless `is_repeatable` is False: a retry would repeat the write's external requests.

    The isolation level stays, because ERPNext's stock ledger relies on its gap locks.
    """
    _record_write_activity()
    if is_repeatable:
        frappe.db.sql("SET SESSION innodb_lock_wait_timeout = 0")
    try:
        yield
    finally:
        frappe.db.sql("SET SESSION innodb_lock_wait_timeout = DEFAULT")


def has_recent_write_activity() -> bool:
    """Return True if a dry run or an apply started on this site in the last ACTIVITY_TTL_SECONDS."""
    return bool(frappe.cache.get_value(ACTIVITY_KEY, use_local_cache=False))


def _record_write_activity() -> None:
    frappe.cache.set_value(ACTIVITY_KEY, True, expires_in_sec=ACTIVITY_TTL_SECONDS)


def _restart_transaction(settings: str) -> None:
    # Not chained: a chained transaction would keep the isolation level of the one before.
    frappe.local.db.execute_query(f"BEGIN NOT ATOMIC SET SESSION {settings}; ROLLBACK; END")
