"""Records that Redis was unreachable during a request.

Frappe's cache swallows a connection error and returns None, so an outage surfaces later as any kind of exception.
"""

from functools import cache, wraps
from typing import Any

import frappe
import redis

FAILURE_KEY = "erp_wall.redis_failed"
CONNECTION_ERRORS = (redis.ConnectionError, redis.TimeoutError)


@cache
def install_monitor() -> None:
    """Wrap the Redis client's commands, once a process."""
    execute = redis.Redis.execute_command

    @wraps(execute)
    def execute_command(*arguments: Any, **options: Any) -> Any:
        try:
            return execute(*arguments, **options)
        except CONNECTION_ERRORS:
            # Not on frappe.local, which a rollback resets.
            if frappe.request:
                frappe.request.environ[FAILURE_KEY] = True
            raise

    redis.Redis.execute_command = execute_command


def has_redis_failed() -> bool:
    """Return True if a Redis command of the current request could not reach the server."""
    return bool(frappe.request and frappe.request.environ.get(FAILURE_KEY))


def is_client_cache_degraded() -> bool:
    """Return True if an earlier outage disabled this worker's client cache, which can then return None."""
    return not frappe.client_cache.healthy
