"""Builds a write's effects from the rows that the recorder saw it change."""

from typing import Any

import frappe
from frappe.model.workflow import get_workflow

from erp_wall.cards import structure
from erp_wall.changeset.domain.effects import (
    SUBMITTED,
    Action,
    DocumentChange,
    Effects,
    RowChange,
    SideEffect,
    TableChange,
)
from erp_wall.changeset.domain.effects_diff import FieldKind
from erp_wall.changeset.recorder import LEDGER_DOCTYPES, ChangeRecorder
from erp_wall.core.canonical import canonicalize
from erp_wall.core.value_parser import NUMBER_TYPES
from erp_wall.core.verdicts import Json

METADATA_COLUMNS = frozenset(
    {"name", "creation", "modified", "modified_by", "parent", "parenttype", "parentfield"}
    | {"_seen", "_comments", "_assign", "_liked_by", "_user_tags"}
)
STOCK_COLUMNS = (
    *("voucher_type", "voucher_no", "company", "item_code", "warehouse", "posting_date", "stock_uom"),
    *("actual_qty", "qty_after_transaction", "stock_value_difference", "project"),
)
COST_ACCOUNT_TYPES = ("Stock", "Cost of Goods Sold", "Stock Adjustment")
PURCHASE_VOUCHER_TYPES = ("Purchase Receipt", "Purchase Invoice")
IGNORED_FIELD_TYPES = frozenset({"Time", "Datetime", "Password"})
# Later v16 releases add a row for each Automation that a save triggers. A job runs it after the commit.
AUTOMATION_QUEUE = "Automation Trigger Queue"


def build_effects(
    recorder: ChangeRecorder,
    targets: list[tuple[str, str]],
    requested_fields: dict[tuple[str, str], list[str]],
) -> Effects:
    """Return the effects of the changes in `recorder`.

    `targets` has the doctype and name of each step's document, and `requested_fields` the paths that the
    steps set on each.
    """
    effects = Effects(targets=targets)
    documents: dict[tuple[str, str], DocumentChange] = {}
    rows: list[tuple[str, Json, RowChange]] = []
    for doctype, original_rows in recorder.original_rows.items():
        current_rows = recorder.fetch_current_rows(doctype, list(original_rows))
        if doctype == AUTOMATION_QUEUE:
            automations = dict.fromkeys(row["automation"] for row in current_rows.values())
            effects.follows += [SideEffect(kind="automation", what=name) for name in automations]
            continue
        if doctype in (*LEDGER_DOCTYPES, "Email Queue"):
            _add_postings_or_mail(
                effects, doctype, [current_rows[name] for name in original_rows if name in current_rows]
            )
            continue
        for name, before in original_rows.items():
            if not (stored_row := current_rows.get(name) or before):
                continue
            if _is_automatic(doctype, stored_row) and (doctype, name) not in targets:
                if doctype == "ToDo" and before is None:
                    effects.follows.append(SideEffect(kind="assignment", what=stored_row["assignment_rule"]))
                continue
            change = _build_row_change(name, before, current_rows.get(name))
            if before is None:
                effects.new_names.append((doctype, name))
            if frappe.is_table(doctype):
                rows.append((doctype, stored_row, change))
            else:
                documents[doctype, name] = DocumentChange(doctype=doctype, **dict(change))
    for doctype, stored_row, row in rows:
        # Such as the links of a Notification's Communication.
        if (
            stored_row["parenttype"] == "Communication"
            and ("Communication", stored_row["parent"]) not in documents
        ):
            continue
        parent = _get_or_load_document(
            documents, recorder, stored_row["parenttype"], str(stored_row["parent"])
        )
        parent.tables.setdefault(stored_row["parentfield"], TableChange(doctype=doctype)).rows.append(row)
    for step_number, target in enumerate(targets, 1):
        change = _get_or_load_document(documents, recorder, *target)
        change.step, change.asked = change.step or step_number, requested_fields.get(target, [])
        change.vouched = _requires_full_comparison(change)
    effects.documents = sorted(
        filter(_is_material_change, documents.values()), key=lambda change: change.step or len(targets) + 1
    )
    _mark_estimates(effects)
    effects.follows += [SideEffect(kind="table", what=table) for table in sorted(recorder.untracked_tables)]
    if "Repost Item Valuation" in recorder.written_doctypes:
        effects.follows.append(SideEffect(kind="job", what="Repost Item Valuation"))
    return effects


def classify_field(doctype: str, fieldname: str) -> FieldKind:
    """Return how `fieldname` of `doctype` is treated when effects are compared."""
    if fieldname in ("docstatus", "idx"):
        return FieldKind.EXACT
    field = frappe.get_meta(doctype).get_field(fieldname)
    if field and field.fieldtype == "Datetime" and not (field.read_only or field.hidden):
        return FieldKind.TIMESTAMP
    if field and field.fieldtype in ("Attach", "Attach Image"):
        return FieldKind.TIMESTAMP
    # Frappe adds a suffix to a duplicate file name. The file's content is in the signed steps.
    if (
        not field
        or doctype == "File"
        or field.fieldtype in IGNORED_FIELD_TYPES
        or is_balance(doctype, fieldname)
    ):
        return FieldKind.IGNORED
    if structure.is_listed_as("costs", doctype, fieldname):
        return FieldKind.COST
    if field.fieldtype in NUMBER_TYPES:
        return FieldKind.DERIVED if field.fieldtype == "Percent" else FieldKind.AMOUNT
    # An invoice becomes Overdue at midnight. Its outstanding amount is compared instead.
    if fieldname == "status" and doctype.endswith(" Invoice"):
        return FieldKind.IGNORED
    if field.fieldtype == "Select" and field.read_only:
        return FieldKind.DERIVED
    derived_text = (
        field.fieldtype in structure.TEXT_TYPES and (field.read_only or field.hidden) and not field.fetch_from
    )
    return FieldKind.IGNORED if derived_text else FieldKind.EXACT


def is_balance(doctype: str, fieldname: str) -> bool:
    """Return True if `fieldname` is a running balance of `doctype`.

    An editable custom field is never one, even if it has the name of an ERPNext balance field.
    """
    if not structure.is_listed_as("balances", doctype, fieldname):
        return False
    meta = frappe.get_meta(doctype)
    field = meta.get_field(fieldname)
    return not (field and (meta.custom or field.get("is_custom_field")) and not field.read_only)


def _add_postings_or_mail(effects: Effects, doctype: str, rows: list[Json]) -> None:
    if doctype == "GL Entry":
        effects.postings = [_get_row_values(row) for row in rows]
    elif doctype == "Stock Ledger Entry":
        effects.stock = [_get_row_values({column: row[column] for column in STOCK_COLUMNS}) for row in rows]
    elif doctype == "Email Queue":
        effects.follows += [SideEffect(kind="mail", what=_get_recipients(row["name"])) for row in rows]


def _requires_full_comparison(change: DocumentChange) -> bool:
    meta = frappe.get_meta(change.doctype)
    is_workflow_transition = (
        meta.get_workflow() and get_workflow(meta.name).workflow_state_field in change.before
    )
    return bool(is_workflow_transition or (meta.is_submittable and not change.values.get("docstatus")))


def _is_automatic(doctype: str, row: Json) -> bool:
    """Return True if an Assignment Rule or a Notification created `row`.

    The assignee and the text vary between runs, so both are reported as side effects instead of being
    compared.
    """
    if doctype == "Communication":
        return bool(row["communication_type"] == "Automated Message")
    return doctype == "ToDo" and bool(row["assignment_rule"])


def _get_row_values(row: Json) -> Json:
    return {
        column: canonicalize(value)
        for column, value in row.items()
        if value and column not in METADATA_COLUMNS
    }


def _build_row_change(name: str, before: Json | None, after: Json | None) -> RowChange:
    if before is None or after is None:
        return RowChange(
            name=name,
            action="deleted" if before else "created",
            values=_get_row_values(before or after or {}),
        )
    old_values, new_values = _get_row_values(before), _get_row_values(after)
    previous_values = {
        column: old_values.get(column)
        for column in old_values | new_values
        if old_values.get(column) != new_values.get(column)
    }
    action: Action = "changed" if previous_values else "kept"
    if "docstatus" in previous_values:
        action = "submitted" if new_values.get("docstatus") == SUBMITTED else "cancelled"
    return RowChange(name=name, action=action, values=new_values, before=previous_values)


def _get_or_load_document(
    documents: dict[tuple[str, str], DocumentChange], recorder: ChangeRecorder, doctype: str, name: str
) -> DocumentChange:
    if (doctype, name) not in documents:
        stored_row = (
            {}
            if frappe.get_meta(doctype).issingle
            else recorder.fetch_current_rows(doctype, [name]).get(name, {})
        )
        documents[doctype, name] = DocumentChange(
            doctype=doctype, name=name, action="kept", values=_get_row_values(stored_row)
        )
    return documents[doctype, name]


def _is_material_change(change: DocumentChange) -> bool:
    if change.step or change.action in ("created", "deleted"):
        return True
    return any(
        row.action in ("created", "deleted")
        or any(
            classify_field(doctype, field) not in (FieldKind.IGNORED, FieldKind.TIMESTAMP)
            for field in row.before
        )
        for doctype, row in change.records
    )


def _mark_estimates(effects: Effects) -> None:
    for stock_entry in effects.stock:
        stock_entry["estimate"] = (
            stock_entry["voucher_type"] not in PURCHASE_VOUCHER_TYPES or stock_entry.get("actual_qty", 0) < 0
        )
        # A Stock Reconciliation sets this quantity. For any other voucher it is a running balance.
        if stock_entry["voucher_type"] != "Stock Reconciliation":
            stock_entry.pop("qty_after_transaction", None)
    estimated_vouchers = {
        stock_entry["voucher_no"] for stock_entry in effects.stock if stock_entry["estimate"]
    }
    expense_accounts = {
        (change.name, record.values.get("expense_account"))
        for change in effects.documents
        for record in (change, *change.rows)
    }
    for posting in effects.postings:
        voucher, account = posting.get("voucher_no"), posting["account"]
        if voucher in estimated_vouchers and (
            (voucher, account) in expense_accounts or _get_account_type(account) in COST_ACCOUNT_TYPES
        ):
            posting["estimate"] = True


def _get_account_type(account: str) -> Any:
    return frappe.get_cached_value("Account", account, "account_type")


def _get_recipients(queue_name: str) -> str:
    return ", ".join(frappe.get_all("Email Queue Recipient", {"parent": queue_name}, pluck="recipient"))
