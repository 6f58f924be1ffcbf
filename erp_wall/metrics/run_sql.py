"""Implements the run_sql tool, which runs one SELECT as the agent's database user."""

from contextlib import suppress
from datetime import timedelta
from typing import Annotated, Any

import MySQLdb
from MySQLdb.cursors import SSCursor
from pydantic import Field as Argument
from pydantic import StringConstraints

from erp_wall.access.agents import Agent, ToolCallContext
from erp_wall.core import refusal_codes
from erp_wall.core.arguments import Arguments, Name, OneOrMany
from erp_wall.core.verdicts import Json, ToolResult
from erp_wall.framework.errors import STATEMENT_TIMEOUT
from erp_wall.metrics import sql_accounts, sql_views, tickets
from erp_wall.metrics.sql_accounts import QUERY_TIMEOUT_SECONDS

MAX_ROWS, MAX_COLUMNS, MAX_CELL_LENGTH = 200, 250, 300
CONNECTION_LOST, TOO_MANY_CONNECTIONS = 2013, 1226
WARNING = "Not a governed figure: the agent wrote this query, and it may not tie to the books. Say so."

Assumption = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class RunSqlArguments(Arguments):
    ticket: Name
    query: str = Argument(description="MariaDB. Tables are `tab<Doctype>`; docstatus 1 is submitted")
    assumptions: OneOrMany[Assumption] = Argument(min_length=1, max_length=10)


def is_tool_listed(agent: Agent) -> bool:
    return bool(agent.list_sql or tickets.has_recent_ticket(agent)) and sql_views.is_sql_available(agent)


def run_sql(tool_call: ToolCallContext, arguments: RunSqlArguments) -> ToolResult:
    # Imported here because sqlglot is large, and most workers never need it.
    from erp_wall.metrics.domain.sql_validation import materialize_views, sanitize_query

    ticket_row = tickets.get_ticket_row(tool_call.agent, arguments.ticket)
    try:
        views = sql_views.sync_views(tool_call.agent)
        # One extra row shows whether the result is truncated.
        query = sanitize_query(arguments.query, list(views), MAX_ROWS + 1)
        statement = materialize_views(
            query, lambda name: sql_views.get_columns_to_materialize(views.get(name))
        )
        columns, rows = execute_query(tool_call.agent.name, statement)
    except MySQLdb.OperationalError as error:
        if error.args[0] == TOO_MANY_CONNECTIONS:
            raise refusal_codes.BUSY("This agent is running too many queries at once.") from None
        raise refusal_codes.NOT_CONFIGURED(
            "The SQL user or its views are broken: run `wall enable-sql` again."
        ) from None
    how = {"warning": WARNING, "query": query, "assumptions": arguments.assumptions}
    how |= {"question": ticket_row.detail["missed"], "why_none_fits": ticket_row.detail["why_none_fits"]}
    body: Json = _build_table(columns, rows) | {"governed": False, "how": how}
    row_count = len(body["rows"])
    return ToolResult(
        body, detail={"how": how, "rows": row_count, "ticket_row": ticket_row.name}, rows_read=row_count
    )


def execute_query(
    agent_name: str, statement: str, timeout_seconds: int = QUERY_TIMEOUT_SECONDS
) -> tuple[list[str], list[list[Any]]]:
    """Run `statement` as the reader account of `agent_name`. Return the column names and the rows.

    The statement is untrusted: the grants, `timeout_seconds` and the row limit apply to any text.
    """
    options = {"read_timeout": timeout_seconds + 1, "init_command": "SET SESSION TRANSACTION READ ONLY"}
    with sql_accounts.connect_as_reader(agent_name, **options) as connection:
        thread_id, cursor = connection.thread_id(), connection.cursor(SSCursor)
        try:
            return _fetch_rows(cursor, statement)
        except MySQLdb.Error as error:
            if error.args[0] in (STATEMENT_TIMEOUT, CONNECTION_LOST):
                raise refusal_codes.TOO_SLOW(
                    f"The query ran for more than {timeout_seconds} seconds."
                ) from None
            cause = str(error.args[-1]).replace(f"{sql_accounts.get_account_name(agent_name)}.", "")
            raise refusal_codes.BAD_SQL(f"The database refused the query: {cause[:300]}.") from None
        finally:
            _kill_connection(agent_name, thread_id)


def _fetch_rows(cursor: Any, statement: str) -> tuple[list[str], list[list[Any]]]:
    cursor.execute(statement)
    columns = [column[0] for column in cursor.description or ()]
    if len(columns) > MAX_COLUMNS:
        raise refusal_codes.TOO_LARGE(f"The query has {len(columns)} columns; the limit is {MAX_COLUMNS}.")
    rows: list[list[Any]] = []
    while columns and len(rows) <= MAX_ROWS and (row := cursor.fetchone()):
        rows.append([_format_cell(value) for value in row])
    return columns, rows


def _kill_connection(agent_name: str, thread_id: int) -> None:
    """Kill the connection `thread_id` from a second connection, since a session can lift its own timeout."""
    with sql_accounts.connect_as_reader(agent_name) as connection, suppress(MySQLdb.OperationalError):
        connection.cursor().execute(f"KILL CONNECTION {thread_id}")


def _format_cell(value: Any) -> Any:
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, timedelta):
        return str(value)
    return f"{value[:MAX_CELL_LENGTH]}…" if isinstance(value, str) and len(value) > MAX_CELL_LENGTH else value


def _build_table(columns: list[str], rows: list[list[Any]]) -> Json:
    body: Json = {"columns": columns, "rows": rows[:MAX_ROWS]}
    if not rows:
        body["note"] = "No rows."
    elif len(rows) > MAX_ROWS:
        body["note"] = f"Only the first {MAX_ROWS} rows. Aggregate in the query."
    text_columns = [
        name for index, name in enumerate(columns) if any(isinstance(row[index], str) for row in rows)
    ]
    return body | ({"untrusted": text_columns} if text_columns else {})
