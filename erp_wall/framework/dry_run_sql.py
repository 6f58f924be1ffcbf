"""Rewrites a dry run's SQL so that it locks only the rows that belong to the write.

A dry run is rolled back, so it needs no locking reads, real counter values or site-wide totals.
"""

import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from erp_wall.framework import internals

NO_OP = b"DO 0"
# Added to a counter, so that a provisional name is not one that a person is about to insert. It is random, so
# that concurrent dry runs differ, and small, so that the name keeps its length.
COUNTER_OFFSETS = range(100, 800)
DUPLICATE_ENTRY = 1062

_FLAGS = re.IGNORECASE | re.DOTALL
_END = rb"\s*;?\s*(?:/\*[^*]*\*/\s*)?$"
_COUNTER_TABLE = rb"`(?P<table>tabSeries|tabDocument Naming Rule)`"
_BY_NAME = rb"\s+where\s+`?name`?\s*=\s*(?P<name>'(?:[^'\\]|\\.)*')"
LOCKING_CLAUSE = re.compile(rb"\sfor\s+update(?:\s+nowait|\s+skip\s+locked)?(?=" + _END + rb")", _FLAGS)
COUNTER_READ = re.compile(
    rb"select\s+`?(?P<column>current|counter)`?\s+from\s+" + _COUNTER_TABLE + _BY_NAME, _FLAGS
)
COUNTER_WRITE = re.compile(
    rb"update\s+" + _COUNTER_TABLE + rb"\s+set\s+`?(?:current|counter)`?\s*=\s*"
    rb"(?P<relative>`?current`?\s*)?'?(?P<amount>[+-]?\s*\d+).*?" + _BY_NAME,
    _FLAGS,
)
# Rows that every write of a kind updates, and that nothing in the write reads back.
SHARED_ROW_WRITE = re.compile(
    rb"update\s+`tabCompany`\s+set\s+`total_monthly_sales`\s*=\s*[^,\s]+\s+where\b"
    rb"|update\s+`tabAssignment Rule`\s"
    rb"|insert\s+into\s+`tabSeries`\s*\([^)]*\)\s*values\s*\('(?:[^'\\]|\\.)*',\s*0\)",
    _FLAGS,
)

# By table and quoted row name: the provisional values that a counter has taken, first to last.
_counters: ContextVar[dict[tuple[bytes, bytes], range] | None] = ContextVar("counters", default=None)


@contextmanager
def enable_rewriting() -> Iterator[None]:
    """Make `rewrite_statement` act in this context, with new provisional counters."""
    token = _counters.set({})
    try:
        yield
    finally:
        _counters.reset(token)


def rewrite_statement(statement: bytes | str) -> bytes | str:
    """Return the SQL to send in place of `statement`. Outside `enable_rewriting`, that is `statement` itself."""
    if (counters := _counters.get()) is None:
        return statement
    sql = (statement.encode() if isinstance(statement, str) else statement).lstrip()
    if sql[:6].lower() == b"select":
        if not (clause := LOCKING_CLAUSE.search(sql, max(len(sql) - 200, 0))):
            return statement
        sql = sql[: clause.start()]
        if not (read := COUNTER_READ.match(sql)):
            return sql
        key = (read["table"], read["name"])
        if key not in counters:
            start = _fetch_counter(sql) + random.choice(COUNTER_OFFSETS)
            counters[key] = range(start, start + 1)
        return b"SELECT %d AS `%s`" % (counters[key].stop - 1, read["column"])
    if (write := COUNTER_WRITE.match(sql)) and (key := (write["table"], write["name"])) in counters:
        amount, values = int(write["amount"].replace(b" ", b"")), counters[key]
        counters[key] = range(values.start, values.stop + amount if write["relative"] else amount + 1)
        return NO_OP
    return NO_OP if SHARED_ROW_WRITE.match(sql) else statement


def is_provisional_name(name: str) -> bool:
    """Return True if `name` is a series' prefix followed by a value that its provisional counter has issued."""
    for (table, quoted_name), values in (_counters.get() or {}).items():
        # A naming rule's row name is not its prefix.
        prefix = quoted_name[1:-1].decode() if table == b"tabSeries" else ""
        if name.startswith(prefix):
            numbers = re.findall(r"\d+", name.removeprefix(prefix))
            if any(int(number) in values for number in numbers):
                return True
    return False


def is_provisional_name_collision(error: Exception) -> bool:
    """Return True if `error` says that a provisional name exists, as one that was imported may."""
    return error.args[:1] == (DUPLICATE_ENTRY,) and is_provisional_name(str(error.args[1]).partition("'")[2])


def _fetch_counter(select: bytes) -> int:
    with internals.get_connection().cursor() as cursor:
        cursor.execute(select)
        row = cursor.fetchone()
    return int(row[0] or 0) if row else 0
