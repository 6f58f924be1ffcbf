"""Applies the defaults that Desk's form scripts set in the browser and the server does not."""

from typing import Any

import frappe
from frappe.utils import flt, today

from erp_wall.access.context import AccessContext
from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import normalize_name
from erp_wall.core.verdicts import Json
from erp_wall.framework.erpnext_api import (
    get_default_bank_cash_account,
    get_party_account,
    get_party_details,
    is_buying,
    is_selling,
)
from erp_wall.operations import pricing, rule_charges, terms
from erp_wall.operations.form_scripts import SCRIPTS

# By header field: the item field that it is copied to.
HEADER_TO_ROW_FIELDS = {
    "set_warehouse": "warehouse",
    "set_from_warehouse": "from_warehouse",
    "set_target_warehouse": "target_warehouse",
    "delivery_date": "delivery_date",
    "schedule_date": "schedule_date",
    "from_warehouse": "s_warehouse",
    "to_warehouse": "t_warehouse",
}
CURRENT_USER_DEFAULTS = ("__user", "user")
PARTY_FIELDS = ("customer", "supplier", "party_name")
DATE_FIELDS = ("posting_date", "transaction_date", "bill_date", "due_date", "payment_terms_template")


def copy_header_to_rows(document: Any, previous_values: Json) -> None:
    """Copy each header field of `document` that differs from `previous_values` to its items."""
    for header, column in HEADER_TO_ROW_FIELDS.items():
        if not (document.get(header) and _has_changed(document, previous_values, header)):
            continue
        for row in document.get("items") or ():
            if row.meta.has_field(column):
                row.set(column, document.get(header))


def prepare_row_change(row: Any, values: Json) -> None:
    """Reset the fields of `row` that depend on `values`. Call it before `values` are set."""
    if (
        row.get("item_code")
        and str(values.get("item_code", row.item_code)).casefold() != row.item_code.casefold()
    ):
        raise refusal_codes.BAD_VALUE(
            "A row's item can't be changed, since its price and accounts would stay.",
            next="Remove the row and add another.",
        )
    pricing.prepare_row_change(row, values)
    if values.keys() & {"qty", "rejected_qty"} and row.meta.has_field("rejected_qty"):
        # ERPNext requires received_qty = qty + rejected_qty, and recalculates it if it is 0.
        row.received_qty = 0
    for side in ("debit", "credit") if row.doctype == "Journal Entry Account" else ():
        # The form's "Debit" column is the field in account currency, but agents often send `debit`.
        if side in values:
            row.set(f"{side}_in_account_currency", values[side])


def apply_form_defaults(
    access: AccessContext, document: Any, values: Json, previous_values: Json, is_mapped: bool
) -> None:
    """Apply the form's logic to `document` after the step's `values` are set.

    `previous_values` is the header before the step. `is_mapped` means that `document` took its party,
    prices and taxes from another document.
    """
    if values.get("posting_date") or values.get("posting_time"):
        document.set_posting_time = values.get("set_posting_time", 1)
    if not document.docstatus.is_draft():
        return
    if document.meta.has_field("company") and not document.company and document.is_new():
        document.company = _get_default_company(access, document)
    if document.is_new():
        _set_user_fields_to_principal(access, document)
    _fill_new_rows(document)
    if is_selling(document) or is_buying(document):
        if previous_values.get("shipping_rule") and _has_changed(document, previous_values, "shipping_rule"):
            rule_charges.revert_shipping_rule(document, previous_values["shipping_rule"])
        if previous_values.get("coupon_code") and _has_changed(document, previous_values, "coupon_code"):
            rule_charges.revert_coupon(document, previous_values["coupon_code"], values)
        _apply_transaction_defaults(
            document, values, previous_values, is_from_scratch=document.is_new() and not is_mapped
        )
        pricing.update_prices(document, values, previous_values)
        # Validation compares a return with the outstanding amount before it recalculates the totals.
        if document.get("is_return") and document.get("grand_total"):
            document.calculate_taxes_and_totals()
    elif document.doctype == "Payment Entry" and not is_mapped:
        _apply_payment_defaults(document, values)
    elif document.doctype == "ToDo" and document.is_new():
        # Only these two users can read a ToDo, and both the principal and the executor need to.
        document.update(
            {"allocated_to": document.allocated_to or access.user, "assigned_by": frappe.session.user}
        )
    else:
        pricing.convert_units(document)
    if script := SCRIPTS.get(document.doctype):
        script(document, values)
    terms.apply_terms(document, values)


def _has_changed(document: Any, previous_values: Json, *fieldnames: str) -> bool:
    """Return True if any of `fieldnames` on `document` differs from `previous_values`.

    Agents often resend unchanged values, which must not reset dependent fields.
    """
    return any(
        normalize_name(str(document.get(fieldname) or ""))
        != normalize_name(str(previous_values.get(fieldname) or ""))
        for fieldname in fieldnames
    )


def _set_user_fields_to_principal(access: AccessContext, document: Any) -> None:
    """Set the fields of `document` that default to the session user, the executor, to the principal."""
    for field in document.meta.get_link_fields():
        if field.default in CURRENT_USER_DEFAULTS and document.get(field.fieldname) in (
            None,
            field.default,
            frappe.session.user,
        ):
            document.set(field.fieldname, access.user)
    if document.doctype == "Issue" and not document.raised_by:
        document.raised_by = access.user


def _fill_new_rows(document: Any) -> None:
    """Copy the warehouse headers that ERPNext does not copy itself to the new items of `document`."""
    for header in filter(document.get, ("set_from_warehouse", "set_target_warehouse")):
        for row in document.get("items") or ():
            if (
                row.is_new()
                and row.meta.has_field(HEADER_TO_ROW_FIELDS[header])
                and not row.get(HEADER_TO_ROW_FIELDS[header])
            ):
                row.set(HEADER_TO_ROW_FIELDS[header], document.get(header))


def _get_default_company(access: AccessContext, document: Any) -> str | None:
    # A Purchase Invoice's is not marked mandatory, but its party's defaults depend on it.
    if not (document.meta.get_field("company").reqd or document.meta.is_submittable):
        return None
    default_company = frappe.defaults.get_user_default("Company")
    if access.companies and default_company not in access.companies:
        return access.companies[0] if len(access.companies) == 1 else None
    return str(default_company) if default_company else None


def _apply_transaction_defaults(
    document: Any, values: Json, previous_values: Json, is_from_scratch: bool
) -> None:
    if document.doctype == "Purchase Receipt" or (
        document.doctype == "Purchase Invoice" and document.update_stock
    ):
        # ERPNext also sets `received_qty`, but only after converting the empty value to stock units.
        for row in document.items:
            row.received_qty = row.received_qty or flt(row.qty) + flt(row.rejected_qty)
    if is_from_scratch or _has_changed(document, previous_values, *PARTY_FIELDS):
        _apply_party_defaults(document, values)
    if (
        _has_changed(document, previous_values, *DATE_FIELDS)
        and not is_from_scratch
        and "payment_schedule" not in values
    ):
        document.set("payment_schedule", [])
        if document.meta.has_field("due_date") and "due_date" not in values:
            document.due_date = None
    if not document.meta.has_field("taxes_and_charges") or "taxes" in values or document.get("is_pos"):
        return
    has_tax_template = "taxes_and_charges" in values or (document.taxes_and_charges and not is_from_scratch)
    if has_tax_template and (
        _has_changed(document, previous_values, "taxes_and_charges")
        or ("taxes_and_charges" in values and not document.taxes)
    ):
        document.set("taxes", [])
        document.append_taxes_from_master()
    elif is_from_scratch and not has_tax_template:
        document.set_taxes()


def _apply_party_defaults(document: Any, values: Json) -> None:
    """Set the party's defaults on `document`, except the fields in `values`.

    Otherwise the site's default price list and currency would override the party's.
    """
    party_type = "Customer" if is_selling(document) else "Supplier"
    party = document.get(party_type.lower())
    if document.doctype == "Quotation" and (document.quotation_to or party_type) == party_type:
        party = document.party_name
    if not party or not document.company:
        return
    date = document.get("posting_date") or document.get("transaction_date") or today()
    # An address can decide the tax category, and with it the taxes.
    address = f"{party_type.lower()}_address"
    addresses = {
        "party_address": values.get(address) and document.get(address),
        "shipping_address": values.get("shipping_address_name") and document.shipping_address_name,
    }
    details = get_party_details(
        party,
        party_type=party_type,
        company=document.company,
        posting_date=date,
        doctype=document.doctype,
        price_list=document.get("selling_price_list") or document.get("buying_price_list"),
        **addresses,
    )
    # Validation sets the due date, from the final payment terms and bill date.
    for name, value in details.items():
        if (
            name not in values
            and name != "due_date"
            and document.meta.has_field(name)
            and (value or not document.is_new())
        ):
            document.set(name, value)


def _apply_payment_defaults(payment: Any, values: Json) -> None:
    party_side, bank_side = (
        ("paid_to", "paid_from") if payment.payment_type == "Pay" else ("paid_from", "paid_to")
    )
    if payment.payment_type != "Internal Transfer" and payment.company:
        if payment.party_type and payment.party and not payment.get(party_side):
            payment.set(party_side, get_party_account(payment.party_type, payment.party, payment.company))
        if not payment.get(bank_side):
            payment.set(bank_side, get_bank_ledger_account(payment.company, values))
    accounts = [payment.paid_from, payment.paid_to]
    if (
        all(accounts)
        and len({frappe.get_cached_value("Account", name, "account_currency") for name in accounts}) == 1
    ):
        for fieldname, other_fieldname in (
            ("paid_amount", "received_amount"),
            ("received_amount", "paid_amount"),
        ):
            if fieldname in values and other_fieldname not in values:
                payment.set(other_fieldname, values[fieldname])


def get_bank_ledger_account(company: str, values: Json) -> str | None:
    """Return the GL account of the bank account or mode of payment in `values`, or the default of `company`."""
    if values.get("bank_account"):
        return str(frappe.db.get_value("Bank Account", values["bank_account"], "account") or "") or None
    default_account = get_default_bank_cash_account(
        company, "Bank", values.get("mode_of_payment"), fetch_balance=False
    )
    return str(default_account.account) if default_account else None
