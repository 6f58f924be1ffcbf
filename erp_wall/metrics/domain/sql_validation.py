"""Rewrites an agent's SQL into one SELECT with a row limit.

This validation gives clear refusals; the security boundary is the database grants.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import accumulate

import sqlglot
from sqlglot import exp
from sqlglot.errors import ErrorLevel, ParseError, SqlglotError

from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import match_name, suggest_names
from erp_wall.core.request_limits import quote_value

DIALECT = "mysql"
MAX_QUERY_LENGTH, MAX_DEPTH = 6_000, 16
# The columns that a view of transactions leaves unmasked, so that joins can use their indexes.
KEY_COLUMNS = frozenset({"name", "parent"})
DEPTH_CHANGE = {"L_PAREN": 1, "R_PAREN": -1}
# These functions wait, lock, or read something other than tables.
FORBIDDEN_FUNCTIONS = frozenset(
    {"sleep", "benchmark", "get_lock", "release_lock", "release_all_locks", "is_free_lock", "is_used_lock"}
    | {"load_file", "master_pos_wait", "master_gtid_wait", "nextval", "setval", "lastval"}
)
FORBIDDEN_NODES = {
    exp.Into: "INTO",
    exp.Lock: "a lock",
    exp.Hint: "a hint",
    exp.Parameter: "a variable",
    exp.SessionParameter: "a variable",
    exp.Placeholder: "a placeholder",
    exp.DML: "a write",
    exp.DDL: "a write",
    exp.Command: "a command",
}


def sanitize_query(query: str, tables: Collection[str], max_rows: int) -> str:
    """Return `query` as one SELECT on `tables`, limited to `max_rows`.

    The SQL is regenerated from the syntax tree, which removes comments: MariaDB executes some of them.
    """
    if len(query) > MAX_QUERY_LENGTH:
        raise refusal_codes.TOO_LARGE(
            f"The query has {len(query):,} characters; the limit is {MAX_QUERY_LENGTH:,}."
        )
    try:
        tree = _parse_single_select(query)
        _check_nodes(tree)
        _check_tables(tree, tables)
        return _apply_limit(tree, max_rows).sql(DIALECT, comments=False, unsupported_level=ErrorLevel.RAISE)
    except ParseError as error:
        first_error = error.errors[0] if error.errors else {}
        raise refusal_codes.BAD_SQL(
            f"The query does not parse near {quote_value(first_error.get('highlight', query))}."
        ) from None
    except RecursionError:
        raise refusal_codes.TOO_LARGE("The query is nested too deeply.") from None
    except SqlglotError:
        raise refusal_codes.BAD_SQL("The query does not parse: check its quotes and comments.") from None


def materialize_views(query: str, get_columns: Callable[[str], Sequence[str]]) -> str:
    """Return the sanitized `query`, rewritten so that no condition can test a key of an excluded row.

    MariaDB may evaluate a condition before a view's own, and an error would then reveal the key. It never
    pushes a condition into a derived table that has a LIMIT. `get_columns` returns the columns of a view that
    needs one, and none for any other table.
    """
    tree = sqlglot.parse_one(query, DIALECT)
    identifiers = {identifier.name.lower() for identifier in tree.find_all(exp.Identifier)}
    uses_all_columns = any(not isinstance(star.parent, exp.Count) for star in tree.find_all(exp.Star)) or any(
        join.method for join in tree.find_all(exp.Join)
    )
    if not uses_all_columns and identifiers.isdisjoint(KEY_COLUMNS):
        return query
    for table in list(tree.find_all(exp.Table)):
        if columns := get_columns(table.name):
            used_columns = [
                name for name in columns if uses_all_columns or name.lower() in identifiers | KEY_COLUMNS
            ]
            select = exp.select(*(exp.column(name, quoted=True) for name in used_columns))
            select = select.from_(exp.table_(table.name, quoted=True)).limit(2**62)
            alias = table.args.get("alias") or exp.TableAlias(this=table.this.copy())
            table.replace(exp.Subquery(this=select, alias=alias, joins=table.args.get("joins")))
    return tree.sql(DIALECT, comments=False, unsupported_level=ErrorLevel.RAISE)


def _parse_single_select(query: str) -> exp.Query:
    depths = accumulate(
        DEPTH_CHANGE.get(token.token_type.name, 0) for token in sqlglot.tokenize(query, DIALECT)
    )
    if max(depths, default=0) > MAX_DEPTH:
        raise refusal_codes.TOO_LARGE(f"The query is nested too deeply: the limit is {MAX_DEPTH} levels.")
    parsed = sqlglot.parse(query, DIALECT)
    statements = [statement for statement in parsed if statement and not isinstance(statement, exp.Semicolon)]
    tree = statements[0] if len(statements) == 1 else None
    while isinstance(tree, exp.Subquery) and tree.is_wrapper:
        tree = tree.this
    if not isinstance(tree, exp.Select | exp.SetOperation):
        raise refusal_codes.BAD_SQL("Only one SELECT can run.")
    return tree


def _check_nodes(tree: exp.Query) -> None:
    for node in tree.walk():
        for node_type, description in FORBIDDEN_NODES.items():
            if isinstance(node, node_type):
                raise refusal_codes.BAD_SQL(f"The query holds {description}; only a plain SELECT can run.")
        if isinstance(node, exp.Anonymous) and node.name.lower() in FORBIDDEN_FUNCTIONS:
            raise refusal_codes.BAD_SQL(f"The function {node.name.upper()} is not on offer.")


def _check_tables(tree: exp.Query, tables: Collection[str]) -> None:
    local_names = {cte.alias.lower() for cte in tree.find_all(exp.CTE)} | {"dual"}
    for table in tree.find_all(exp.Table):
        if table.db:
            raise refusal_codes.BAD_SQL("A table is named without its database, as in `tabSales Invoice`.")
        if table.name not in tables and table.name.lower() not in local_names:
            matched_name = match_name(table.name, tables) or match_name(f"tab{table.name}", tables)
            suggestions = [matched_name] if matched_name else suggest_names(table.name, tables)
            raise refusal_codes.BAD_SQL(f"No table {quote_value(table.name)} is on offer.", near=suggestions)


def _apply_limit(tree: exp.Query, max_rows: int) -> exp.Query:
    limit_node = tree.args.get("limit")
    if not limit_node:
        return tree.limit(max_rows)
    row_count = limit_node.args.get("expression")
    if not (
        isinstance(limit_node, exp.Limit)
        and isinstance(row_count, exp.Literal)
        and row_count.name.isdecimal()
    ):
        raise refusal_codes.BAD_SQL("Limit the rows with LIMIT and a whole number.")
    return tree.limit(min(int(row_count.name), max_rows))
