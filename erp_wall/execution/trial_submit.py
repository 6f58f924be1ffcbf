"""Submits a draft inside a savepoint, to read the entries that it would post."""

import time
from typing import Any

import frappe

from erp_wall.changeset.domain.effects import DocumentChange
from erp_wall.changeset.domain.review import TrialSubmitResult
from erp_wall.core.canonical import canonicalize
from erp_wall.core.verdicts import Refusal
from erp_wall.execution import side_effect_guard
from erp_wall.execution.mode import ExecutionMode
from erp_wall.framework import atomic, internals
from erp_wall.framework.errors import RETRYABLE_ERRORS, convert_to_refusal

TIMEOUT_SECONDS = 20
SAVEPOINT = "wall_trial"
POSTINGS_QUERY = """SELECT company, posting_date, account, party_type, party, debit, credit, debit_in_account_currency,
    credit_in_account_currency FROM `tabGL Entry` WHERE voucher_type = %s AND voucher_no = %s"""
STOCK_QUERY = """SELECT company, posting_date, stock_value_difference FROM `tabStock Ledger Entry`
    WHERE voucher_type = %s AND voucher_no = %s"""


def run_trial_submit(draft: DocumentChange, deadline: float | None) -> TrialSubmitResult:
    """Submit `draft`, roll back to a savepoint, and return its entries or ERPNext's error.

    `deadline` defaults to TIMEOUT_SECONDS from now. Call it only in a transaction that will be rolled back,
    because a rollback to a savepoint keeps the after-commit callbacks.
    """
    deadline, skipped_hooks = deadline or time.monotonic() + TIMEOUT_SECONDS, list[Any]()
    while True:
        guard = side_effect_guard.SideEffectGuard(ExecutionMode.DRY_RUN, lambda _doctype: True, deadline)
        frappe.db.savepoint(SAVEPOINT)
        try:
            result = _submit_draft(draft, guard, skipped_hooks)
        except (Refusal, *RETRYABLE_ERRORS):
            raise
        except Exception as error:  # noqa: BLE001 - the gate decides what a draft that can't be submitted means
            result = TrialSubmitResult(refused=convert_to_refusal(error).message)
        frappe.db.rollback(save_point=SAVEPOINT)
        if not (result.refused and guard.blocked_hook) or guard.blocked_hook in skipped_hooks:
            return result
        skipped_hooks.append(guard.blocked_hook)


def _submit_draft(
    draft: DocumentChange, guard: side_effect_guard.SideEffectGuard, skipped_hooks: list[Any]
) -> TrialSubmitResult:
    voucher = (draft.doctype, draft.name)
    with (
        atomic.enforce_atomicity(guard.deadline, atomic.get_non_transactional_tables()),
        side_effect_guard.activate_guard(guard),
        internals.skip_doc_events(skipped_hooks),
    ):
        document = frappe.get_doc(*voucher)
        # A principal without submit permission still gets the draft's validation errors.
        document.flags.ignore_permissions = True
        document.submit()
    postings, stock = (
        canonicalize(frappe.db.sql(query, voucher, as_dict=True)) for query in (POSTINGS_QUERY, STOCK_QUERY)
    )
    return TrialSubmitResult(postings=postings, stock=stock)
