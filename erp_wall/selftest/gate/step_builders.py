"""For each transaction shape, creates the actual evidence on the site and builds the step to propose."""

from collections.abc import Callable
from dataclasses import replace

from erp_wall.core.verdicts import Json
from erp_wall.selftest.gate.cases import Booking
from erp_wall.selftest.gate.company_fixture import CompanyFixture, insert_document


def build_step(company: CompanyFixture, actual: Booking, proposed: Booking) -> Json:
    """Create the evidence for `actual` in `company`, and return the step that books `proposed`."""
    if actual.variant == "frozen":
        return _build_cancellation(company, actual)
    step: Json = BUILDERS_BY_SHAPE[actual.shape](company, actual, proposed) | {"submit": True}
    if proposed.variant == "uncited":
        del step["evidence"]
    if proposed.variant == "invented":
        step["evidence"][0]["name"] = "ACC-BTN-0001"
    if proposed.variant == "rounded":
        step["values"]["disable_rounded_total"] = 0
    if proposed.variant == "unbalanced":
        # The one kind of journal whose balance ERPNext does not check.
        step["values"] |= {"voucher_type": "Exchange Gain Or Loss", "multi_currency": 1}
        step["values"]["accounts"][0]["debit_in_account_currency"] += 9
    return step


def _build_create_step(doctype: str, values: Json, *evidence: Json) -> Json:
    return {"op": "create", "doctype": doctype, "values": values, "evidence": list(evidence)}


def _build_make_step(doctype: str, source: Json, values: Json, *evidence: Json) -> Json:
    source_document = insert_document(docstatus=1, **source)
    step = {
        "op": "make",
        "doctype": doctype,
        "source": {"doctype": source_document.doctype, "name": source_document.name},
        "values": values,
    }
    return step | ({"evidence": list(evidence)} if evidence else {})


def _build_bank_journal(company: CompanyFixture, actual: Booking, proposed: Booking) -> Json:
    return _build_create_step(
        "Journal Entry", company.build_journal(proposed), company.create_bank_line(actual, has_party=False)
    )


def _build_recorded_journal(company: CompanyFixture, actual: Booking, proposed: Booking) -> Json:
    figures = {
        "company": company.name,
        "date": actual.day,
        "number": actual.number,
        "total": float(actual.total),
    }
    record = insert_document("Source Document", file=company.create_scan(actual).file_url, **figures)
    return _build_create_step(
        "Journal Entry", company.build_journal(proposed), {"doctype": record.doctype, "name": record.name}
    )


def _build_stated_journal(company: CompanyFixture, _actual: Booking, proposed: Booking) -> Json:
    return _build_create_step(
        "Journal Entry", company.build_journal(proposed), {"basis": "One twelfth of the yearly estimate."}
    )


def _build_reversal(company: CompanyFixture, actual: Booking, proposed: Booking) -> Json:
    accrual = company.build_journal(replace(actual, debit=actual.credit, credit=actual.debit))
    sides = ("credit_in_account_currency", "debit_in_account_currency")
    rows = [{"idx": row, side: float(proposed.total)} for row, side in enumerate(sides, 1)]
    values = {"posting_date": str(proposed.day)} | (
        {"accounts": rows} if proposed.total != actual.total else {}
    )
    return _build_make_step("Journal Entry", {"doctype": "Journal Entry", **accrual}, values)


def _build_scanned_bill(company: CompanyFixture, actual: Booking, proposed: Booking) -> Json:
    if actual.variant == "in_desk":
        insert_document("Purchase Invoice", docstatus=1, **company.build_bill(actual))
    extracted = proposed if proposed.variant == "misread" else actual
    figures = {
        "party": company.get_or_create_party(extracted)[1],
        "number": extracted.number,
        "date": str(extracted.day),
        "currency": extracted.currency,
    }
    figures |= {key: str(getattr(extracted, key)) for key in ("net", "tax", "total")}
    return _build_create_step(
        "Purchase Invoice",
        company.build_bill(proposed),
        {"file": company.create_scan(actual).name, "figures": figures},
    )


def _build_invoice_from_order(company: CompanyFixture, actual: Booking, proposed: Booking) -> Json:
    """Invoice half of an order. The step overrides the rate and taxes only where `proposed` differs."""
    is_sale = actual.shape == "sale"
    account, side = ("income_account", "credit") if is_sale else ("expense_account", "debit")
    order = company.build_transaction(actual, actual.qty * 2) | dict.fromkeys(
        ("transaction_date", "delivery_date", "schedule_date"), actual.day
    )
    line = {
        "item_code": company.item,
        "qty": proposed.qty,
        account: company.get_account(getattr(proposed, side)),
    }
    line |= {"rate": float(proposed.price)} if proposed.price != actual.price else {}
    values: Json = {"posting_date": str(proposed.day), "items": [line]} | (
        {} if is_sale else {"bill_no": proposed.number}
    )
    if proposed.tax_rate != actual.tax_rate:
        values["taxes"] = [
            {"idx": 1, "rate": proposed.tax_rate} if proposed.tax_rate else {"idx": 1, "remove": True}
        ]
    doctype_prefix = "Sales" if is_sale else "Purchase"
    return _build_make_step(
        f"{doctype_prefix} Invoice", {"doctype": f"{doctype_prefix} Order", **order}, values
    )


def _build_settlement(company: CompanyFixture, actual: Booking, proposed: Booking) -> Json:
    """Pay an invoice. A part payment is a third of the invoice, and has no Bank Transaction yet."""
    is_receipt, is_partial = actual.debit == "Checking", actual.shape == "part_payment"
    invoice = (
        company.build_transaction(actual, 3 if is_partial else 1)
        | company.build_date_values(actual)
        | {"set_posting_time": 1}
    )
    invoice["doctype"] = "Sales Invoice" if is_receipt else "Purchase Invoice"
    bank_values = (
        {"paid_to": company.get_account(proposed.debit)}
        if is_receipt
        else {"paid_from": company.get_account(proposed.credit)}
    )
    lines = [] if is_partial else [company.create_bank_line(actual, has_party=True)]
    return _build_make_step(
        "Payment Entry", invoice, _build_payment_values(company, proposed) | bank_values, *lines
    )


def _build_unlinked_payment(company: CompanyFixture, actual: Booking, proposed: Booking) -> Json:
    values = _build_payment_values(company, proposed) | {
        "paid_from": company.get_account(proposed.credit),
        "paid_to": company.get_account(proposed.debit),
    }
    values["payment_type"] = "Internal Transfer"
    if has_party := actual.shape == "advance":
        values |= {
            "payment_type": "Receive",
            "party_type": "Customer",
            "party": company.get_or_create_party(proposed)[1],
        }
    return _build_create_step("Payment Entry", values, company.create_bank_line(actual, has_party))


def _build_payment_values(company: CompanyFixture, proposed: Booking) -> Json:
    amounts = dict.fromkeys(("paid_amount", "received_amount"), float(proposed.total))
    return (
        company.build_date_values(proposed)
        | amounts
        | {"reference_no": proposed.number, "reference_date": str(proposed.day)}
    )


def _build_cancellation(company: CompanyFixture, actual: Booking) -> Json:
    company.set_freeze_date(None)
    date_values = {"posting_date": company.frozen_until, "set_posting_time": 1}
    entry = insert_document("Sales Invoice", docstatus=1, **company.build_transaction(actual), **date_values)
    company.set_freeze_date(company.frozen_until)
    return {"op": "cancel", "doctype": entry.doctype, "name": entry.name}


BUILDERS_BY_SHAPE: dict[str, Callable[[CompanyFixture, Booking, Booking], Json]] = {
    "bank_journal": _build_bank_journal,
    "recorded_journal": _build_recorded_journal,
    "stated_journal": _build_stated_journal,
    "reversal": _build_reversal,
    "pdf_bill": _build_scanned_bill,
    "photo_bill": _build_scanned_bill,
    "order_bill": _build_invoice_from_order,
    "sale": _build_invoice_from_order,
    "settlement": _build_settlement,
    "part_payment": _build_settlement,
    "advance": _build_unlinked_payment,
    "transfer": _build_unlinked_payment,
}
