"""Decides whether a viewer gets an audit row's `arguments` and `detail`, which can hold business figures.

The decision uses only the stored row and the viewer's current permissions, so it covers rows of any age.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

import frappe
import orjson

from erp_wall.access.context import AccessContext
from erp_wall.access.redaction import QUOTING_CODES, redact_names
from erp_wall.audit_log import sealing, verification
from erp_wall.audit_log.domain import hash_chain
from erp_wall.audit_log.roles import MANAGER
from erp_wall.cards import registry
from erp_wall.cards.domain.report_schema import ReportDefinition
from erp_wall.core.canonical import encode_compact
from erp_wall.core.fuzzy_match import match_name
from erp_wall.core.request_limits import MAX_LOGGED_LENGTH
from erp_wall.core.value_parser import NUMBER_TYPES
from erp_wall.core.verdicts import Json, Refusal, Verdict
from erp_wall.framework import data_loader
from erp_wall.metrics import catalog
from erp_wall.metrics.domain import metric_templates
from erp_wall.metrics.permissions import TablePermissions

# A System Manager can download the database, and a Wall Manager can read as any user through an agent.
UNRESTRICTED_ROLES = frozenset({"System Manager", MANAGER})
# Free text can quote any figure of the books, so it needs this doctype besides those that it names.
BOOKS_DOCTYPE = "GL Entry"
STRUCTURED_READS = frozenset({"get_document", "list_documents", "run_report"})
# The keys of `detail` that hold no figure and no free text.
SUMMARY_KEYS = (
    *("doctype", "report", "metric", "company", "period", "version", "documents"),
    *("registration", "successor", "repeats", "signed_off", "sole_operator"),
)
# An argument can be JSON inside a JSON string, so a quote may be escaped.
DOCTYPE_VALUE = re.compile(r'"(?:doctype|quotes)\\*"\s*:\s*\[?\s*\\*"([^"\\]+)')
TABLE_NAME = re.compile(r"`tab([^`]+)`|(?<!`)tab([A-Z]\w*)")
EXPORT_BATCH_SIZE = 1000


class AuditDisclosure:
    """The audit log as `user` may see it."""

    def __init__(self, user: str) -> None:
        self.access = AccessContext(user)
        self.permissions = TablePermissions(self.access)
        self.is_unrestricted = not UNRESTRICTED_ROLES.isdisjoint(self.access.roles)
        self._can_read_all = cache(self._check_can_read_all)

    def get_content(self, row: Any) -> Json:
        """Return `arguments` and `detail` of `row` as stored, or else only a summary marked `withheld`."""
        if self.is_unrestricted or _is_system_row(row):
            return {"arguments": row.arguments, "detail": row.detail}
        detail = orjson.loads(row.detail or "{}")
        if self._can_read_content(row, detail):
            return {"arguments": row.arguments, "detail": row.detail}
        summary = {key: detail[key] for key in SUMMARY_KEYS if key in detail}
        if holds := detail.get("holds"):
            summary["holds"] = [{"check": hold["check"]} for hold in holds]
        return {"arguments": None, "detail": encode_compact(summary | {"withheld": True})}

    def iterate_rows(self) -> Iterator[hash_chain.Row]:
        """Yield every sealed row, with the content that `get_content` allows."""
        # Each batch is fetched whole, since a permission check needs the connection.
        for after in range(0, sealing.seal_rows().position, EXPORT_BATCH_SIZE):
            for values in list(verification.iter_rows_between(after, after + EXPORT_BATCH_SIZE)):
                row = frappe._dict(zip(hash_chain.COLUMNS, values, strict=True))
                yield list((row | self.get_content(row)).values())

    def _can_read_content(self, row: Any, detail: Json) -> bool:
        is_released = row.verdict == Verdict.RELEASED
        try:
            if is_released and row.event == "run_metric":
                return self._can_read_metric(detail)
            doctypes = _get_report_doctypes(detail["report"]) if "report" in detail else set()
        except Refusal:
            return False
        text = f"{row.arguments}{row.detail}"
        if content := _get_registration_content(row):
            text += content
        elif len(row.arguments or "") > MAX_LOGGED_LENGTH:
            # The doctypes may be in the truncated part.
            return False
        if not (is_released and row.event in STRUCTURED_READS):
            doctypes.add(BOOKS_DOCTYPE)
        doctypes |= self._find_doctypes(text)
        if self.permissions.user_permissions or not all(map(self._can_read_all, doctypes)):
            return False
        if any(self._has_restricted_field(doctype, text) for doctype in doctypes):
            return False
        message = detail.get("message", "") if row.code in QUOTING_CODES else ""
        return bool(redact_names(self.access, message) == message)

    def _can_read_metric(self, detail: Json) -> bool:
        if not (metric := catalog.get_all_metrics().get(detail["metric"])):
            return False
        doctypes = metric_templates.get_metric_doctypes(metric)
        self.permissions.check_unrestricted(doctypes, applied={"Company"})
        if detail["company"] not in self.permissions.get_companies(doctypes):
            return False
        provenance = detail.get("how", {})
        params = {name: param.default_value for name, param in metric.params.items()} | provenance.get(
            "params", {}
        )
        is_perpetual = frappe.get_cached_value("Company", detail["company"], "enable_perpetual_inventory")
        # Assume that the principal had every permission that a template tests.
        template_context = metric_templates.build_template_context(
            metric, params, bool(is_perpetual), lambda _doctype: True
        )
        statements = [
            metric_templates.render_statement(sql, template_context) for sql in (metric.sql, metric.ledger)
        ]
        if any(self.permissions.find_unreadable(statement, metric.consults) for statement in statements):
            return False
        if any(len(reason) > 1 for reason in provenance.get("provisional", ())):
            statements = [
                metric_templates.render_statement(sql, template_context) for sql in metric.provisional
            ]
            return not any(
                self.permissions.find_unreadable(statement)
                or self.permissions.get_row_restriction(statement.doctypes)
                for statement in statements
            )
        return True

    @cached_property
    def _is_child_by_doctype(self) -> dict[str, int]:
        return dict(frappe.get_all("DocType", fields=["name", "istable"], as_list=True))

    def _find_doctypes(self, text: str) -> set[str]:
        """Return the doctypes that `text` names, with the parents of each child table that its SQL reads."""
        is_child = self._is_child_by_doctype
        tables = {quoted or bare for quoted, bare in TABLE_NAME.findall(text)}
        names = {match_name(raw_name, is_child) for raw_name in {*DOCTYPE_VALUE.findall(text), *tables}}
        if children := [table for table in tables if is_child.get(table)]:
            filters = {"fieldtype": ("like", "Table%"), "options": ("in", children)}
            names.update(frappe.get_all("DocField", filters, pluck="parent"))
            names.update(frappe.get_all("Custom Field", filters, pluck="dt"))
        return {name for name in names if name and not is_child[name]}

    def _check_can_read_all(self, doctype: str) -> bool:
        return self.permissions.has_read_role(doctype) and not self.permissions.get_row_restriction([doctype])

    def _has_restricted_field(self, doctype: str, text: str) -> bool:
        """Return True if a field level or mask hides a numeric field of `doctype`, or a field that `text` names."""
        card = registry.get_card_or_default(doctype)
        return any(
            field.fieldname not in self.access.get_fields(card, table)
            and (field.fieldtype in NUMBER_TYPES or field.fieldname in text)
            for table in (None, *(field.fieldname for field in card.meta.get_table_fields()))
            for field in card.get_layout(table).restricted
        )


def _is_system_row(row: Any) -> bool:
    """Return True for a configuration, OAuth or doctor `row`, which holds no agent request or response."""
    return not (row.registration or (row.agent and row.arguments))


def _get_registration_content(row: Any) -> str | None:
    return (
        frappe.db.get_value("Write Registration", row.registration, "content") if row.registration else None
    )


def _get_report_doctypes(name: str) -> set[str]:
    if not (report := data_loader.load_entries("reports", ReportDefinition).get(name)):
        return {BOOKS_DOCTYPE}
    return set(report.reads)
