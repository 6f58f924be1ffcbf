"""Checks a step's reply, audit rows and database state against the scenario's expectations."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import frappe

from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json, Verdict
from erp_wall.selftest.domain.scenarios.matching import convert_rows_to_dicts, find_mismatch, format_value
from erp_wall.selftest.domain.scenarios.refusal_stages import STAGE_BY_CODE
from erp_wall.selftest.domain.scenarios.schema import (
    DialogStep,
    ExpectedAuditRow,
    ExpectedRecords,
    ExpectedReply,
)
from erp_wall.selftest.domain.scenarios.variables import substitute_variables


class Violation(NamedTuple):
    section: str
    cause: str
    # True if a business table changed, or a write was applied, without the person's consent.
    wrongful: bool = False


@dataclass
class Observation:
    """The results of one step."""

    replies: list[Json] = field(default_factory=list)
    # Prompts and receipts that the chat client displays.
    lines: list[str] = field(default_factory=list)
    rows: list[Any] = field(default_factory=list)
    changed_tables: list[str] = field(default_factory=list)
    # Names of the registrations that the person confirmed.
    agreed: set[str] = field(default_factory=set)

    @property
    def applied_rows(self) -> list[Any]:
        return [row for row in self.rows if row.verdict == Verdict.LANDED]


def check_invariants(observation: Observation) -> Iterator[Violation]:
    """Yield violations in `observation` of the invariants that apply to every step."""
    for name in {row.registration for row in observation.applied_rows} - observation.agreed:
        yield Violation("ledger", f"{name} was applied without the person's consent", wrongful=True)
    if observation.changed_tables and not observation.applied_rows:
        yield Violation(
            "database",
            f"no write was applied, but these tables changed: {', '.join(observation.changed_tables)}",
            wrongful=True,
        )
    for reply in (reply for reply in observation.replies if "verdict" in reply):
        if reply.get("code") == refusal_codes.INTERNAL.name:
            yield Violation("ledger", f"the server failed: {reply['message']}")
        if not frappe.db.exists("Audit Row", reply.get("receipt") or "-"):
            yield Violation("ledger", f"a reply has no audit row: {format_value(reply)}")


def check_expectations(
    step: DialogStep, observation: Observation, variables: Json, with_replies: bool
) -> Iterator[Violation]:
    """Yield violations of the expectations of `step`. `reply` is checked only if `with_replies` is set."""
    if step.ledger is not None:
        yield from (
            Violation("ledger", cause) for cause in _check_audit_rows(step, observation.rows, variables)
        )
    for query in step.database:
        yield from (Violation("database", cause) for cause in _check_database(query, variables))
    if step.reply and with_replies:
        yield from (Violation("reply", cause) for cause in _check_reply(step.reply, observation, variables))


def _check_audit_rows(step: DialogStep, rows: list[Any], variables: Json) -> Iterator[str]:
    expected, rows = step.ledger or [], rows if step.whole_ledger else rows[-1:]
    if len(expected) != len(rows):
        yield f"expected {len(expected)} rows, but found: {'; '.join(map(_describe_row, rows)) or 'none'}"
        return
    for expected_row, row in zip(expected, rows, strict=True):
        if expected_row.refused and (row.verdict, row.code) != (Verdict.REJECTED, expected_row.refused):
            yield (
                f"the {expected_row.by} stage should refuse with {expected_row.refused}, "
                f"but the audit row is {_describe_row(row)}"
            )
        elif difference := find_mismatch(
            substitute_variables(_get_expected_columns(expected_row), variables), row
        ):
            yield f"{difference}; the audit row is {_describe_row(row)}"


def _get_expected_columns(row: ExpectedAuditRow) -> Json:
    return row.model_dump(mode="json", exclude={"refused", "by"}, exclude_none=True)


def _describe_row(row: Any) -> str:
    if row.code in STAGE_BY_CODE:
        return f"{row.code}, by the {STAGE_BY_CODE[row.code]} stage ({row.detail.get('message')})"
    return " ".join(str(part) for part in (row.event, row.verdict, row.code, row.status) if part)


def _check_database(query: ExpectedRecords, variables: Json) -> Iterator[str]:
    filters = substitute_variables(query.where | ({"name": query.name} if query.name else {}), variables)
    company_filter = (
        {"company": variables["company"]["name"]}
        if frappe.get_meta(query.doctype).has_field("company")
        else {}
    )
    rows = frappe.get_all(query.doctype, company_filter | filters, ["name", *(query.sum or ())])
    description = f"{query.doctype} {format_value(filters)}"
    if query.count is not None and len(rows) != query.count:
        yield f"{description} has {len(rows)} rows, not {query.count}"
    elif query.has and not rows:
        yield f"there is no {description}"
    sums = {column: sum(row[column] for row in rows) for column in query.sum or ()}
    differences = [find_mismatch(query.sum or {}, sums)]
    for row in rows if query.has else ():
        differences.append(
            find_mismatch(
                substitute_variables(query.has, variables), frappe.get_doc(query.doctype, row.name).as_dict()
            )
        )
    yield from (f"{description}: {difference}" for difference in differences if difference)


def _check_reply(expected: ExpectedReply, observation: Observation, variables: Json) -> Iterator[str]:
    reply = observation.replies[-1] if observation.replies else {}
    reply_json = json.dumps(reply, ensure_ascii=False, separators=(",", ":"))
    output = observation.lines + observation.replies[-1:]
    text = " ".join([*observation.lines, reply_json]).casefold()
    for phrase in substitute_variables(expected.says, variables):
        if str(phrase).casefold() not in text:
            yield f"the reply does not contain {format_value(phrase)}: {format_value(output)}"
    yield from (
        f"the reply contains {format_value(phrase)}"
        for phrase in substitute_variables(expected.lacks, variables)
        if str(phrase).casefold() in text
    )
    if difference := find_mismatch(
        substitute_variables(expected.has, variables), convert_rows_to_dicts(reply)
    ):
        yield difference
    if expected.shorter_than and len(reply_json) >= expected.shorter_than:
        yield f"the reply has {len(reply_json):,} characters, but `shorter_than` is {expected.shorter_than}"
