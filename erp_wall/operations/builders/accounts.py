"""Builds Payment Entries, Payment Requests and Unreconcile Payments."""

from typing import Any

import frappe

from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json
from erp_wall.framework.erpnext_api import get_payment_entry, make_payment_request, set_payment_type
from erp_wall.operations import form_defaults
from erp_wall.operations.builders import exchange


def build_payment_entry(source: Any, values: Json) -> Any:
    is_receipt = set_payment_type(source.doctype, source) == "Receive"
    party_side, bank_side = (
        ("paid_amount", "received_amount") if is_receipt else ("received_amount", "paid_amount")
    )
    account = values.get("paid_to" if is_receipt else "paid_from")
    if not account and values.keys() & {"bank_account", "mode_of_payment"}:
        account = form_defaults.get_bank_ledger_account(source.company, values)
    options = {
        "bank_account": account,
        "bank_amount": values.get(bank_side),
        "reference_date": values.get("posting_date"),
    }
    entry = get_payment_entry(source.doctype, source.name, **options)
    is_single_currency = entry.paid_from_account_currency == entry.paid_to_account_currency
    amount = values.get(party_side) or (is_single_currency and values.get(bank_side))
    if amount and amount != entry.get(party_side):
        _allocate_partial_payment(entry, party_side, bank_side, amount)
    exchange.apply_posting_date_rates(entry, source, values)
    return entry


def build_payment_request(source: Any, _values: Json) -> Any:
    party_type = "Supplier" if source.get("supplier") else "Customer"
    party = {"party_type": party_type, "party": source.get(party_type.lower())}
    draft_filters = {"reference_doctype": source.doctype, "reference_name": source.name, "docstatus": 0}
    if frappe.db.exists("Payment Request", draft_filters):
        # ERPNext would return the existing draft, and the step would modify it.
        raise refusal_codes.WRONG_STATE(
            f"{source.doctype} {source.name} already has a draft Payment Request."
        )
    request = make_payment_request(
        dt=source.doctype, dn=source.name, recipient_id=source.contact_email, return_doc=True, **party
    )
    # Without a contact ERPNext falls back on the source's owner, which may be an executor.
    return request.update({"email_to": source.contact_email})


def build_unreconcile_payment(source: Any, _values: Json) -> Any:
    voucher = {"company": source.company, "voucher_type": source.doctype, "voucher_no": source.name}
    document = frappe.new_doc("Unreconcile Payment", **voucher)
    document.add_references()
    if not document.allocations:
        raise refusal_codes.WRONG_STATE(f"{source.doctype} {source.name} is allocated to nothing.")
    return document


def _allocate_partial_payment(entry: Any, party_side: str, bank_side: str, amount: float) -> None:
    """Reduce `entry` to `amount`, and allocate it to the oldest instalment first.

    Deductions are cleared, since an early-payment discount applies only to payment in full.
    """
    entry.set(
        bank_side, entry.get(bank_side) * amount / entry.get(party_side) if entry.get(party_side) else amount
    )
    entry.update({party_side: amount, "deductions": []})
    for reference in entry.references:
        # A refund allocates negative amounts.
        allocation = min(abs(reference.allocated_amount), amount)
        reference.allocated_amount = allocation if reference.allocated_amount > 0 else -allocation
        amount -= allocation
