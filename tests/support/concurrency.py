"""Holds a write open in a web worker, and observes locks from the test's own connection."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import frappe

from sandbox.clients import AgentClient

TIMEOUT_SECONDS = 90


def wait_until(predicate):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not predicate():
        assert time.monotonic() < deadline, f"The condition was still false after {TIMEOUT_SECONDS} seconds."
        time.sleep(0.02)


def count_running_statements(site, pattern):
    query = "SELECT COUNT(*) FROM information_schema.PROCESSLIST WHERE info LIKE %s AND id != CONNECTION_ID()"
    return site.run_sql(query, pattern)[0][0]


def get_status_counter(site, name):
    return int(site.run_sql("SHOW GLOBAL STATUS LIKE %s", name)[0][1])


@contextmanager
def pause_writes(site, *calls):
    """Start `calls`, and yield their futures once each is paused in the hook of a Customer that it saves."""
    with ThreadPoolExecutor(len(calls)) as pool, site.configure_probe(actions=["pause"]):
        site.run_sql("SELECT GET_LOCK('probe', 0)")
        try:
            futures = [pool.submit(call) for call in calls]

            def are_all_paused():
                replies = [future.result() for future in futures if future.done()]
                assert not replies, f"A call returned without pausing: {replies}"
                return count_running_statements(site, "SELECT GET_LOCK('probe'%") == len(calls)

            wait_until(are_all_paused)
            yield futures
        finally:
            site.run_sql("SELECT RELEASE_LOCK('probe')")


@contextmanager
def forbid_lock_waits():
    """Make a statement of this process raise QueryTimeoutError if it would have to wait for a row lock."""
    frappe.db.sql("SET SESSION innodb_lock_wait_timeout = 0")
    try:
        yield
    finally:
        frappe.db.sql("SET SESSION innodb_lock_wait_timeout = DEFAULT")


def create_client(agent):
    """Return a client with its own HTTP connection, for use in another thread."""
    return AgentClient(agent.site.url, agent.client.key)
