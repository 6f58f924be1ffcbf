"""Keeps rate counters in Redis, where all workers share them.

Redis may be flushed or evict a key, so a missing counter is recovered from the database.
"""

import time
from collections.abc import Callable
from datetime import UTC, datetime

import frappe
from frappe.utils import convert_utc_to_system_timezone

MINUTE, HOUR, DAY = 60, 3600, 86400
INCREMENT_IF_PRESENT = """if redis.call('EXISTS', KEYS[1]) == 1 then
    return redis.call('INCRBY', KEYS[1], ARGV[1]) end"""


def increment_counter(
    name: str, window_seconds: int, amount: int = 1, recover: Callable[[int], int] = lambda _since: 0
) -> int:
    """Add `amount` to the counter `name`, which restarts every `window_seconds`, and return the total.

    `recover` takes the window's start as a Unix time, and returns the count so far.
    """
    index = int(time.time()) // window_seconds
    return increment_expiring_counter(
        f"{name}:{index}", amount, window_seconds, lambda: recover(index * window_seconds)
    )


def increment_expiring_counter(name: str, amount: int, ttl: int, recover: Callable[[], int]) -> int:
    """Add `amount` to the counter `name`. If it is absent, it starts at `recover()` for `ttl` seconds."""
    key = _make_key(name)
    while (total := frappe.cache.eval(INCREMENT_IF_PRESENT, 1, key, amount)) is None:
        frappe.cache.set(key, recover(), ex=ttl, nx=True)
    return int(total)


def reset_counter(name: str, ttl: int) -> None:
    frappe.cache.set(_make_key(name), 0, ex=ttl)


def count_created(doctype: str, since: int, **filters: str) -> int:
    """Count the records of `doctype` that match `filters` and were created from the Unix time `since`."""
    start = convert_utc_to_system_timezone(datetime.fromtimestamp(since, UTC)).replace(tzinfo=None)
    return int(frappe.db.count(doctype, {**filters, "creation": (">=", start)}))


def _make_key(name: str) -> bytes:
    return bytes(frappe.cache.make_key(f"erp_wall:{name}"))
