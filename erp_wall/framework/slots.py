"""Limits how many web workers a site's agents can occupy.

A slot is a named lock, so MariaDB releases it if its worker dies.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

import frappe

from erp_wall.core import refusal_codes
from erp_wall.framework import transactions

DEFAULT_SLOT_COUNT = 2


class Pool(StrEnum):
    # Dry runs and slow reads.
    WORK = "work"
    # Applies that a chat channel confirms, which must not have to compete with proposals.
    APPLY = "apply"


def get_lock_names(pool: Pool) -> list[str]:
    slot_count = max(int(frappe.conf.erp_wall_slots or DEFAULT_SLOT_COUNT), 1)
    return [transactions.get_lock_name(f"slot:{pool}:{index}") for index in range(slot_count)]


@contextmanager
def try_acquire_slot(pool: Pool) -> Iterator[bool]:
    """Hold a free slot of `pool` and yield True, or yield False without waiting."""
    # A replica's locks are its own, and frappe.local.db may become one inside the block.
    db, names = frappe.local.db, get_lock_names(pool)
    name = next((name for name in names if db.sql("SELECT GET_LOCK(%s, 0)", name)[0][0]), None)
    try:
        yield name is not None
    finally:
        if name:
            db.sql("DO RELEASE_LOCK(%s)", name)


@contextmanager
def acquire_slot(pool: Pool) -> Iterator[None]:
    """Hold a free slot of `pool`, or raise `busy` without waiting."""
    with try_acquire_slot(pool) as is_acquired:
        if not is_acquired:
            slot_count = len(get_lock_names(pool))
            raise refusal_codes.BUSY(
                f"All {slot_count} of this site's slots for long agent calls are in use."
            )
        yield
