"""Keeps a write in one transaction, even if its controllers or hooks commit or roll back."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import frappe
from frappe import _

from erp_wall.core import refusal_codes
from erp_wall.core.sql_parser import parse_write, strip_leading_comments
from erp_wall.framework import dry_run_sql, internals, waiters

COMMIT_STATEMENTS = re.compile(r"(commit|begin|start\s+transaction)\b", re.IGNORECASE)
FORBIDDEN_STATEMENTS = re.compile(
    r"(rollback(?!\s+(work\s+)?to\b)|alter|create|drop|rename|truncate|lock|flush|grant|revoke|analyze|optimize"
    r"|repair|xa|set\s.*autocommit)\b",
    re.IGNORECASE,
)
LOCKS_AND_RETURNS_ROWS = re.compile(r"\b(returning|for\s+update)\b", re.IGNORECASE)
# After a deadlock or a snapshot conflict, MariaDB has rolled the whole transaction back.
ROLLBACK_ERROR_CODES = ((1213,), (1020,))
# Only the statement is rolled back, so code that caught this error would leave the write incomplete.
LOCK_WAIT_TIMEOUT = (1205,)
# Long enough for a person's save to commit, so that a long write need not start again for each.
STATEMENT_RETRY_SECONDS, STATEMENT_RETRY_DELAY_SECONDS = 2, 0.02


@contextmanager
def enforce_atomicity(
    deadline: float | None = None, skipped_tables: frozenset[str] = frozenset()
) -> Iterator[None]:
    """Ignore commits in the block, and fail on anything else that would end the transaction.

    The error is raised again on exit, even if the block caught it. A statement after `deadline`, a
    `time.monotonic` value, raises `too_slow`. Writes to `skipped_tables` are dropped.
    """
    db, connection = frappe.local.db, internals.get_connection()
    send_query, original_rollback = connection.query, db.rollback
    store_result, use_result = connection.store_result, connection.use_result
    errors: list[Exception] = []
    prefetched: list[Any] = []

    def raise_error(error: Exception) -> None:
        errors.append(error)
        raise error

    def reject_transaction_end(*_arguments: Any) -> None:
        raise_error(
            refusal_codes.UNSAFE_WRITE(
                _("Code on this site tried to end the transaction halfway through the write.")
            )
        )

    def send_and_prefetch(statement: bytes | str, *arguments: Any) -> None:
        """MariaDB reports a lock error of a statement that returns rows only when the rows are fetched."""
        prefetched.clear()
        send_query(statement, *arguments)
        tail = statement[-200:].decode(errors="replace") if isinstance(statement, bytes) else statement[-200:]
        if LOCKS_AND_RETURNS_ROWS.search(tail):
            prefetched.append(store_result())

    def get_result(fetch: Callable[[], Any]) -> Any:
        return prefetched.pop() if prefetched else fetch()

    def query(statement: bytes | str, *arguments: Any) -> Any:
        head = strip_leading_comments(
            statement[:400].decode(errors="replace") if isinstance(statement, bytes) else statement[:400]
        )
        if errors:
            raise errors[0]
        if deadline and time.monotonic() > deadline:
            raise_error(refusal_codes.TOO_SLOW(_("The dry run timed out.")))
        if FORBIDDEN_STATEMENTS.match(head):
            reject_transaction_end()
        if COMMIT_STATEMENTS.match(head) or (
            skipped_tables and (write := parse_write(head)) and write.table in skipped_tables
        ):
            statement = dry_run_sql.NO_OP
        if (statement := dry_run_sql.rewrite_statement(statement)) != dry_run_sql.NO_OP:
            waiters.record_statement(head)
        try:
            return _send_when_unlocked(lambda: send_and_prefetch(statement, *arguments))
        except frappe.QueryDeadlockError as error:
            raise_error(error)
        except Exception as error:
            is_conflict = error.args[:1] in (*ROLLBACK_ERROR_CODES, LOCK_WAIT_TIMEOUT)
            if is_conflict or dry_run_sql.is_provisional_name_collision(error):
                errors.append(frappe.QueryDeadlockError(error))
            raise

    def rollback(*, save_point: str | None = None, **_options: Any) -> None:
        if save_point:
            original_rollback(save_point=save_point)
        elif not internals.is_inside_doc_event():
            reject_transaction_end()

    try:
        with (
            internals.patch_methods(
                connection, query=query, commit=_ignore_call, rollback=reject_transaction_end
            ),
            internals.patch_methods(
                connection,
                store_result=lambda: get_result(store_result),
                use_result=lambda: get_result(use_result),
            ),
            internals.patch_methods(db, commit=_ignore_call, rollback=rollback),
        ):
            yield
    finally:
        if errors:
            raise errors[0]


def _send_when_unlocked(send: Callable[[], Any]) -> Any:
    """Call `send` until its rows are free, for up to STATEMENT_RETRY_SECONDS.

    Polling never enters InnoDB's lock queue, so no other transaction can be chosen as a deadlock victim.
    """
    deadline = time.monotonic() + STATEMENT_RETRY_SECONDS
    while not waiters.is_blocking_others():
        try:
            return send()
        except frappe.db.OperationalError as error:
            if (
                error.args[:1] != LOCK_WAIT_TIMEOUT
                or time.monotonic() > deadline
                or _is_rolled_back_on_timeout()
            ):
                raise
        time.sleep(STATEMENT_RETRY_DELAY_SECONDS)
    raise frappe.QueryDeadlockError("Another transaction is waiting for this dry run's locks.")


def _is_rolled_back_on_timeout() -> bool:
    with internals.get_connection().cursor() as cursor:
        cursor.execute("SELECT @@innodb_rollback_on_timeout")
        return bool(cursor.fetchone()[0])


def get_non_transactional_tables() -> frozenset[str]:
    """Return the MyISAM tables, whose writes a rollback does not undo."""
    query = "SELECT CONCAT('tab', name) FROM tabDocType WHERE engine = 'MyISAM'"
    tables = frappe.client_cache.get_value(
        "erp_wall:myisam", generator=lambda: frappe.db.sql(query, pluck=True)
    )
    return frozenset({*tables, "__global_search"})


def _ignore_call(*_arguments: Any, **_options: Any) -> None:
    pass
