import re
import sqlite3

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from erp_wall.core.verdicts import Refusal
from erp_wall.metrics.domain.sql_validation import sanitize_query

TABLES = ("tabItem", "tabSales Invoice")
MAX_ROWS = 5


@pytest.fixture(scope="module")
def database():
    """SQLite reads the plain SQL below as MariaDB does, and needs no site."""
    connection = sqlite3.connect(":memory:")
    for table in TABLES:
        connection.execute(f"CREATE TABLE `{table}` (n)")
        connection.executemany(f"INSERT INTO `{table}` VALUES (?)", [(n,) for n in range(12)])
    yield connection
    connection.close()


sources = st.sampled_from([f"`{table}`" for table in TABLES])
conditions = st.sampled_from(
    ["", "WHERE n > 3", "WHERE n <> '; DROP -- LIMIT 99'", "/*! INTO @x */", "-- LIMIT 1\n"]
)
simple_selects = st.builds("SELECT n FROM {} {}".format, sources, conditions)
selects = st.recursive(
    simple_selects,
    lambda inner: (
        st.builds("SELECT n FROM ({} LIMIT {}) inside".format, inner, st.integers(0, 50))
        | st.builds("{} UNION ALL {}".format, inner, simple_selects)
        | st.builds("SELECT n FROM (WITH named AS ({}) SELECT n FROM named) outside".format, inner)
    ),
    max_leaves=4,
)
limit_clauses = (
    st.just("")
    | st.builds("LIMIT {}".format, st.integers(0, 50))
    | st.just("LIMIT 2, 40")
    | st.just("LIMIT 9 OFFSET 1")
)


@seed(6)
@settings(max_examples=200, deadline=None, database=None)
@given(select=selects, limit_clause=limit_clauses, ending=st.sampled_from(["", ";", " ; -- done"]))
def test_sanitized_query_keeps_result_and_limits_rows(database, select, limit_clause, ending):
    query = f"{select} ORDER BY n {limit_clause}"
    sanitized = sanitize_query(query + ending, TABLES, MAX_ROWS)
    assert database.execute(sanitized).fetchall() == database.execute(query).fetchall()[:MAX_ROWS]
    assert "/*" not in sanitized and sanitize_query(sanitized, TABLES, MAX_ROWS) == sanitized


TOKENS = (
    *(
        "SELECT",
        "n",
        "*",
        "FROM",
        "tabItem",
        "mysql.user",
        "(",
        ")",
        ",",
        ";",
        "UNION",
        "LIMIT",
        "1",
        "999",
        "'",
    ),
    *(
        "INTO",
        "OUTFILE",
        "@v",
        ":=",
        "FOR UPDATE",
        "DELETE",
        "SET",
        "WITH",
        "AS",
        "SLEEP(1)",
        "/*",
        "*/",
        "-",
    ),
)


@seed(6)
@settings(max_examples=1500, deadline=None, database=None)
@given(
    start=st.sampled_from(["", "SELECT", "SELECT n FROM tabItem"]),
    tokens=st.lists(st.sampled_from(TOKENS), max_size=6),
)
def test_any_text_is_refused_or_becomes_one_limited_select(start, tokens):
    try:
        sanitized = re.sub(
            r"'[^']*'|`[^`]*`", "", sanitize_query(" ".join([start, *tokens]), TABLES, MAX_ROWS)
        )
    except Refusal as refusal:
        assert refusal.code.name == "bad_sql"
    else:
        assert re.fullmatch(r"[( ]*(SELECT|WITH)\b.*LIMIT [0-5]( OFFSET .+)?", sanitized), sanitized
        assert not re.search(r";|@|/\*|\bINTO\b|FOR UPDATE|(?<!AS )SLEEP\(|FROM mysql\.", sanitized), (
            sanitized
        )


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("DELETE FROM tabItem", "Only one SELECT"),
        ("SELECT 1; SELECT 2", "Only one SELECT"),
        ("SET STATEMENT max_statement_time = 0 FOR SELECT 1", "Only one SELECT|does not parse"),
        ("SELECT n FROM tabItem FOR UPDATE", "a lock"),
        ("SELECT /*+ MAX_EXECUTION_TIME(0) */ 1", "a hint"),
        ("SELECT @@datadir", "a variable"),
        ("SELECT (SELECT sleep(9))", "SLEEP"),
        ("SELECT * FROM information_schema.tables", "without its database"),
        ("SELECT * FROM tabUser", "No table 'tabUser'"),
        ("SELECT n FROM tabItem LIMIT 1 + 999", "whole number"),
        ("SELECT 'open", "does not parse"),
        ("SELECT " + "(" * 2000 + "1" + ")" * 2000, "nested too deeply"),
        ("SELECT " + "1," * 4000 + "1", "the limit is 6,000"),
    ],
    ids=lambda value: value[:30],
)
def test_refusal_names_cause(query, message):
    with pytest.raises(Refusal, match=message):
        sanitize_query(query, TABLES, MAX_ROWS)
