"""Adds new audit rows to the hash chain, outside the requests that wrote them."""

import contextvars
import os
import threading

import frappe
from frappe.utils import now

from erp_wall.audit_log.domain import hash_chain
from erp_wall.framework import transactions
from erp_wall.framework.signing_keys import get_keyring
from erp_wall.framework.site import connect_to_site

DELAY_SECONDS = 5
BATCH_ROWS = 1000
LOCK_TIMEOUT_SECONDS = 50
HEAD_QUERY = """SELECT CONCAT_WS(':', position, IFNULL(seal, '')) FROM `tabAudit Row`
    WHERE position > 0 ORDER BY position DESC LIMIT 1"""

# Frappe's scheduler ticks every four minutes and its queues can be long, so each web worker starts its own
# timer. A timer holds no data: if one is lost, a later one or the scheduler seals its rows.
_timers: dict[str, threading.Timer] = {}


def get_chain_head() -> hash_chain.Checkpoint:
    return next(
        (hash_chain.Checkpoint.parse(text) for (text,) in frappe.db.sql(HEAD_QUERY)), hash_chain.START
    )


def seal_rows() -> hash_chain.Checkpoint:
    """Seal every committed row, and return the chain's head. This blocks other sealers, but no append."""
    with transactions.hold_named_lock("seal", LOCK_TIMEOUT_SECONDS):
        while transactions.retry_on_deadlock(_seal_batch) == BATCH_ROWS:
            pass
        return get_chain_head()


def schedule_sealing() -> None:
    site = (frappe.local.site, os.path.abspath(frappe.local.sites_path))
    if not frappe.request:
        # A job's or a command's process may be gone before a delayed timer fires.
        _start_timer(*site).join()
    elif _timers.get(site[0]) is None:
        _timers[site[0]] = _start_timer(*site, delay_seconds=DELAY_SECONDS)


def _start_timer(site: str, sites_path: str, delay_seconds: float = 0) -> threading.Timer:
    # An empty context, so that the thread shares no frappe.local with the request.
    timer = threading.Timer(
        delay_seconds, contextvars.Context().run, (_seal_on_own_connection, site, sites_path)
    )
    # A worker that is shutting down waits for it.
    timer.daemon = False
    timer.start()
    return timer


def _seal_on_own_connection(site: str, sites_path: str) -> None:
    _timers.pop(site, None)
    with connect_to_site(site, sites_path):
        seal_rows()


def _seal_batch() -> int:
    keyring, head, sealed_at = get_keyring(), get_chain_head(), now()
    unsealed_rows = frappe.db.sql(
        "SELECT name, signature FROM `tabAudit Row` WHERE position = 0 ORDER BY name LIMIT %s", BATCH_ROWS
    )
    for name, signature in unsealed_rows:
        head = hash_chain.create_next_seal(keyring, head, signature, sealed_at)
        frappe.db.sql(
            "UPDATE `tabAudit Row` SET position = %s, seal = %s, sealed_at = %s WHERE name = %s",
            (*head, sealed_at, name),
        )
    transactions.commit()
    return len(unsealed_rows)
