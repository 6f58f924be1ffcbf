"""Runs the write cases of a card: each operation, and each chain, method key and sample variant."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import frappe

from erp_wall.cards import chains_and_methods, structure
from erp_wall.cards.registry import Card
from erp_wall.core import refusal_codes
from erp_wall.core.steps import FIELDS_BY_OPERATION
from erp_wall.core.verdicts import Json, RefusalCode
from erp_wall.proposals.step_validation import PERMISSION_BY_OPERATION, SUBMITTABLE_OPERATIONS
from erp_wall.selftest.coverage import samples
from erp_wall.selftest.coverage.cases import PENDING, WITHDRAWN
from erp_wall.selftest.coverage.record_factory import (
    TOLERATED_CODES,
    RecordFactory,
    build_step,
    requires_hidden_field,
)
from erp_wall.selftest.coverage.samples import RecordUnavailableError

UNKNOWN_NAME = "Exam-invented"
# Field values for steps that are expected to be refused.
UNKNOWN_STEP_FIELDS = {
    "name": UNKNOWN_NAME,
    "method": UNKNOWN_NAME,
    "action": UNKNOWN_NAME,
    "file_name": "exam.txt",
    "content": "Exam",
}
FREE_TEXT_TYPES = ("Small Text", "Text", "Long Text", "Text Editor", "Data")


def run_refusal_cases(records: RecordFactory, card: Card) -> None:
    """Propose each operation on a nonexistent record of `card`, and a create with no field values."""
    for operation, (required_keys, optional_keys) in FIELDS_BY_OPERATION.items():
        step_fields = UNKNOWN_STEP_FIELDS | {"values": {"doctype": card.doctype}}
        step_fields |= {"source": {"doctype": card.doctype, "name": UNKNOWN_NAME}}
        step_keys = required_keys | optional_keys if operation == "attach" else required_keys
        step = {"op": operation, "doctype": card.doctype} | {
            key: value for key, value in step_fields.items() if key in step_keys
        }
        code = _get_expected_refusal(records, card, operation)
        _propose_and_withdraw(
            records, f"invented {operation}", step, {code.name} if code else {PENDING, *TOLERATED_CODES}
        )


def run_lifecycle_cases(records: RecordFactory, card: Card) -> None:
    """Take one sample of `card` through every operation, from create to delete."""
    doctype = card.doctype
    if not records.can_write(doctype) or requires_hidden_field(card):
        return
    with _skip_if_unavailable(records, "create", doctype):
        step = records.build_first_step(doctype)
        if step["op"] == "create":
            required_values = samples.select_required_values(doctype, step.get("values", {}))
            if required_values and required_values != step["values"]:
                _propose_and_withdraw(
                    records, "required only", step | {"values": required_values}, {PENDING, *TOLERATED_CODES}
                )
        if document := records.apply_step(doctype, step):
            _run_document_lifecycle(records, card, document, step)


def run_chain_and_method_cases(records: RecordFactory, card: Card) -> None:
    doctype = card.doctype
    sample_names = [
        name
        for name in {**chains_and_methods.get_chains(), **samples.get_all_samples()}
        if samples.get_sample_doctype(name) == doctype
    ]
    for name in sample_names if records.can_write(doctype) else ():
        if name != doctype and " on " not in name and not samples.get_sample(name).find:
            with _skip_if_unavailable(records, "make" if samples.get_sample(name).source else "create", name):
                records.get_shared_record(name)
    for key in (
        chains_and_methods.get_doctype_method_keys(None, doctype)
        if records.can_write(doctype, "write")
        else ()
    ):
        name = f"{key} on {doctype}"
        with _skip_if_unavailable(records, "call", name):
            records.get_shared_record(name)


def _run_document_lifecycle(records: RecordFactory, card: Card, document: Any, first_step: Json) -> None:
    doctype, evidence = card.doctype, {"evidence": first_step.get("evidence")}
    if change := samples.get_sample(doctype).change or _build_text_change(card):
        records.apply_step(
            doctype,
            build_step(document, "update", values=records.fill_template(change, document), **evidence),
        )
    records.apply_step(
        doctype, build_step(document, "attach", file_name="exam.txt", content=f"On {document.name}")
    )
    if card.meta.get_workflow():
        _follow_workflow(records, document, first_step.get("evidence"))
    elif card.meta.is_submittable and not samples.get_sample(doctype).draft:
        for operation in SUBMITTABLE_OPERATIONS:
            step_fields = evidence if operation != "cancel" else {}
            if not records.can_write(doctype, operation):
                break
            if not (
                applied_document := records.apply_step(
                    doctype, build_step(document, operation, **step_fields)
                )
            ):
                break
            document = applied_document
    document.reload()
    if records.can_write(doctype, "delete") and not document.docstatus.is_submitted():
        records.apply_step(doctype, build_step(document, "delete"))


def _follow_workflow(records: RecordFactory, document: Any, evidence: Any) -> None:
    """Advance `document` in its Workflow. The refusal of an unknown action lists the available ones."""
    case = records.runner.start_case("invented action", document.doctype)
    step = build_step(document, "workflow", action=UNKNOWN_NAME)
    reply = records.runner.call_tool(case, {refusal_codes.WORKFLOW.name}, "propose_write", steps=[step])
    if document.meta.is_submittable and not samples.get_sample(document.doctype).draft:
        with suppress(RecordUnavailableError):
            records.submit_through_workflow(document.doctype, document, evidence)
    elif actions := reply.get("near"):
        records.apply_step(document.doctype, step | {"action": actions[0]})


def _get_expected_refusal(records: RecordFactory, card: Card, operation: str) -> RefusalCode | None:
    """Return the code that should refuse `operation` on a nonexistent record of `card`, or None."""
    principal = records.accounts.principal.email
    if not frappe.has_permission(card.doctype, "read", user=principal):
        return refusal_codes.NOT_PERMITTED
    if card.read_only:
        return refusal_codes.READ_ONLY
    if operation in SUBMITTABLE_OPERATIONS and not card.meta.is_submittable:
        return refusal_codes.WRONG_STATE
    if operation == "call":
        return refusal_codes.OFF_SURFACE
    if operation == "make" and card.doctype not in chains_and_methods.get_chain_targets(card.doctype):
        return refusal_codes.BAD_ARGUMENTS
    if not frappe.has_permission(card.doctype, PERMISSION_BY_OPERATION[operation], user=principal):
        return refusal_codes.NOT_PERMITTED
    if not records.can_write(card.doctype, PERMISSION_BY_OPERATION[operation]) or (
        operation == "create" and requires_hidden_field(card)
    ):
        return refusal_codes.OFF_SURFACE
    return None if operation == "create" else refusal_codes.NOT_FOUND


def _propose_and_withdraw(records: RecordFactory, kind: str, step: Json, expected: set[str]) -> None:
    runner = records.runner
    case = runner.start_case(kind, step["doctype"])
    reply = runner.call_tool(case, expected, "propose_write", steps=[step])
    if case.outcome == PENDING:
        case = runner.start_case("withdraw", step["doctype"])
        runner.call_tool(case, {WITHDRAWN}, "write_status", registration=reply["registration"], withdraw=True)


def _build_text_change(card: Card) -> Json:
    """Return values that update the first editable free-text field of `card`, or {} if it has none."""
    naming_fields = {(card.meta.autoname or "").partition(":")[2], card.meta.title_field}
    editable_fields = [
        field
        for name, field in card.get_fields().items()
        if not (field.read_only or field.hidden or field.fetch_from or field.set_only_once or field.permlevel)
        and not (field.options or name in naming_fields or structure.is_required(card.doctype, field))
    ]
    text_fields = (
        field for fieldtype in FREE_TEXT_TYPES for field in editable_fields if field.fieldtype == fieldtype
    )
    return {field.fieldname: "<new>"} if (field := next(text_fields, None)) else {}


@contextmanager
def _skip_if_unavailable(records: RecordFactory, kind: str, subject: str) -> Iterator[None]:
    try:
        yield
    except RecordUnavailableError as error:
        if not any(case.write and case.subject == subject for case in records.runner.cases):
            records.runner.start_case(kind, subject, write=True).message = str(error)
