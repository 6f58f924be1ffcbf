"""Runs a metric's statements for one request, with one user's permissions."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import frappe
from frappe.utils import getdate

from erp_wall.core import refusal_codes
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Json
from erp_wall.framework.erpnext_api import get_currency_precision
from erp_wall.metrics.domain import metric_templates as templates
from erp_wall.metrics.domain.metric_tables import MetricTable, Row
from erp_wall.metrics.domain.metric_templates import Statement
from erp_wall.metrics.domain.schema import Metric
from erp_wall.metrics.params import MetricRequest
from erp_wall.metrics.permissions import TablePermissions

MAX_GROUPS = 200_000
MISSING_INDEX_ERROR = 1176
# Ambiguous or unknown column, bad syntax, misused aggregate, unknown table, uneven UNION, unknown function.
INVALID_SQL_ERRORS = (1052, 1054, 1064, 1111, 1146, 1222, 1305)
# In-memory temporary tables store each column at its full declared width, so MariaDB's default of 16 MB would
# soon spill to disk.
STATEMENT_SETTINGS = (
    "SET STATEMENT sql_select_limit = {0}, tmp_table_size = {1}, max_heap_table_size = {1} FOR ".format(
        MAX_GROUPS + 1, 256 * 2**20
    )
)


class MetricQueryRunner:
    def __init__(self, permissions: TablePermissions, metric: Metric, request: MetricRequest) -> None:
        self.permissions, self.metric, self.request = permissions, metric, request
        self.company = frappe.get_cached_doc("Company", request.company)
        perpetual = bool(self.company.enable_perpetual_inventory)
        self.template_context = templates.build_template_context(
            metric, request.bound_values, perpetual, permissions.has_read_role
        )
        first, last = request.period
        self.bound_values: Json = request.bound_values | {
            "company": request.company,
            "from_date": first,
            "to_date": last,
            "today": getdate(),
            "days_elapsed": max((min(last, getdate()) - first).days + 1, 0),
            "precision": get_currency_precision(),
            "default_finance_book": self.company.default_finance_book or "",
        }

    @cached_property
    def table(self) -> MetricTable:
        self._validate_param_kinds()
        columns, rows = self.run_select(self.metric.sql)
        constants = {name: value for name, value in self.bound_values.items() if isinstance(value, int)}
        table = MetricTable(self.metric, columns, self.bound_values["precision"], constants)
        table.add_rows(rows)
        if self.render_text(self.metric.ledger):
            columns, rows = self.run_select(self.metric.ledger)
            table.reconcile_to_ledger(rows, columns)
        return table

    @cached_property
    def rows(self) -> list[Row]:
        return self.table.get_rows(self.render_text(self.metric.order))

    def iter_provisional_reasons(self) -> Iterator[Row]:
        """Yield the reasons why the result is provisional, with figures only if their source rows are readable."""
        for template in self.metric.provisional:
            if (statement := templates.render_statement(template, self.template_context)).sql:
                for row in self._run_statement(statement)[1]:
                    yield row if self._can_read_all_rows(statement) else {"reason": row["reason"]}

    def render_text(self, template: str) -> str:
        return templates.render_template(template, self.template_context)

    def run_select(self, template: str) -> tuple[list[str], list[Row]]:
        """Run `template` after checking read permissions. Return the column names and the rows."""
        statement = templates.render_statement(template, self.template_context)
        self._check_readable(statement)
        columns, rows = self._run_statement(statement)
        # Only the result names the columns of a SELECT *.
        if implicit_columns := {column.lower() for column in columns} - statement.words:
            self._check_readable(statement._replace(words=frozenset(implicit_columns)))
        return columns, rows

    def run_list_query(self, template: str) -> tuple[Any, ...]:
        columns, rows = self.run_select(template)
        return tuple(row[columns[0]] for row in rows)

    def _validate_param_kinds(self) -> None:
        for name, value in self.request.params.items():
            param = self.metric.params[name]
            if param.narrows and not any(self.get_bound_value(param.narrows)):
                expected = param.about or "one that this metric covers"
                raise refusal_codes.BAD_VALUE(f"{name}: {quote_value(value)} is not {expected}.")

    def _check_readable(self, statement: Statement) -> None:
        if unreadable := self.permissions.find_unreadable(statement, self.metric.consults):
            raise refusal_codes.NOT_PERMITTED(
                f"This figure rests on {unreadable}, which the principal may not read."
            )

    def _run_statement(self, statement: Statement) -> tuple[list[str], list[Row]]:
        if not statement.is_select:
            raise refusal_codes.BAD_DATA_FILE("A statement of this metric is not a SELECT.")
        if "company" not in statement.names and not statement.names & self.metric.lists.keys():
            raise refusal_codes.BAD_DATA_FILE(
                "A statement of this metric is not scoped: it must use :company."
            )
        values = {name: self.get_bound_value(name) for name in statement.names}
        rows = _fetch_rows(statement, values)
        if len(rows) > MAX_GROUPS:
            raise refusal_codes.TOO_LARGE(
                f"The answer has over {MAX_GROUPS:,} rows.", next="Group or filter it more."
            )
        columns = [column[0] for column in frappe.db.get_description() or ()]
        return columns, [dict(zip(columns, row, strict=True)) for row in rows]

    def get_bound_value(self, name: str) -> Any:
        """Return the value bound to `name`. If it names one of the metric's lists, run that query once."""
        if name not in self.bound_values:
            if name not in self.metric.lists:
                raise refusal_codes.BAD_DATA_FILE(
                    f"This metric uses :{name}, which is neither a param nor a list."
                )
            # Append an empty name, which matches no record: SQL has no empty list, and for a one-item list
            # MariaDB sorts rows that the index already holds in order.
            self.bound_values[name] = (*self.run_list_query(self.metric.lists[name]), "")
        return self.bound_values[name]

    def _can_read_all_rows(self, statement: Statement) -> bool:
        companies = self.permissions.get_allowed_names("Company", statement.doctypes)
        if companies is not None and self.request.company not in companies:
            return False
        restricted = self.permissions.user_permissions.keys() - {"Company"}
        return not (
            restricted
            or self.permissions.find_unreadable(statement)
            or self.permissions.get_row_restriction(statement.doctypes)
        )


def _fetch_rows(statement: Statement, values: Json) -> list[tuple[Any, ...]]:
    try:
        return list(frappe.db.sql(STATEMENT_SETTINGS + statement.sql, values))
    except (frappe.db.OperationalError, frappe.db.ProgrammingError) as error:
        if error.args[0] == MISSING_INDEX_ERROR:
            raise refusal_codes.NOT_CONFIGURED(
                "An index that metrics need is missing: run `bench migrate`."
            ) from None
        if error.args[0] in INVALID_SQL_ERRORS:
            raise refusal_codes.BAD_DATA_FILE(
                f"A statement of this metric is invalid: {error.args[1]}."
            ) from None
        raise
