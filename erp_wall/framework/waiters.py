"""Detects that another transaction is waiting for a dry run's row locks.

InnoDB's lock tables need the PROCESS privilege, which a site's user lacks. It can see its own user's statements.
"""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from erp_wall.core.sql_parser import parse_write
from erp_wall.framework import internals

POLL_INTERVAL_SECONDS = 0.1
MIN_WAIT_MILLISECONDS = 100
LOCKING_STATEMENT = re.compile(r"^\s*(?:insert|update|delete|replace)\b|\bfor\s+update\b", re.IGNORECASE)
SLOW_STATEMENTS_QUERY = f"""SELECT time_ms / 1000, info FROM information_schema.PROCESSLIST
    WHERE db = DATABASE() AND id != CONNECTION_ID() AND info IS NOT NULL AND time_ms > {MIN_WAIT_MILLISECONDS}"""
LOCK_WAIT_COUNT_QUERY = "SHOW GLOBAL STATUS LIKE 'Innodb_row_lock_current_waits'"


@dataclass
class _Watch:
    polled_at: float = field(default_factory=time.monotonic)
    # By table, when the dry run first wrote to it.
    written_at: dict[str, float] = field(default_factory=dict)


_watch: ContextVar[_Watch | None] = ContextVar("waiter_watch", default=None)


@contextmanager
def watch_for_waiters() -> Iterator[None]:
    token = _watch.set(_Watch())
    try:
        yield
    finally:
        _watch.reset(token)


def record_statement(head: str) -> None:
    """Record the table, if any, that a statement starting with `head` has written."""
    if (watch := _watch.get()) and (write := parse_write(head)):
        watch.written_at.setdefault(write.table, time.monotonic())


def is_blocking_others() -> bool:
    """Return True if a statement seems to wait for this transaction. Polls once in POLL_INTERVAL_SECONDS."""
    watch, now = _watch.get(), time.monotonic()
    if not watch or now - watch.polled_at < POLL_INTERVAL_SECONDS:
        return False
    watch.polled_at = now
    with internals.get_connection().cursor() as cursor:
        cursor.execute(SLOW_STATEMENTS_QUERY)
        # A statement that started before this transaction wrote to its table is waiting for another.
        has_candidate = any(
            f"`{table}`" in statement and now - float(age_seconds) > written_at
            for age_seconds, statement in cursor.fetchall()
            if LOCKING_STATEMENT.search(statement)
            for table, written_at in watch.written_at.items()
        )
        if not has_candidate:
            return False
        cursor.execute(LOCK_WAIT_COUNT_QUERY)
        return int(cursor.fetchone()[1]) > 0
