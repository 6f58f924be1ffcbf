"""Builds journal and payment steps, and creates their evidence."""

from frappe.utils import today

from sandbox.shop import BANK
from tests.support.attachments import attach_file
from tests.support.harness import build_create_step, build_make_step, generate_unique_name

RENT, ACCRUED = "Office Rent - CH", "Accrued Expenses - CH"


def build_journal_step(amount, *evidence, debit=RENT, credit=BANK, submit=True, **values):
    rows = [{"account": debit, "debit": amount}, {"account": credit, "credit": amount}]
    step = build_create_step(
        "Journal Entry", submit, accounts=rows, user_remark=generate_unique_name("Entry"), **values
    )
    return step | ({"evidence": list(evidence)} if evidence else {})


def build_payment_step(source, **values):
    return build_make_step("Payment Entry", source, reference_no=generate_unique_name("TT"), **values)


def create_supplier(site):
    return site.insert_doc("Supplier", supplier_name=generate_unique_name("Supplier")).name


def create_bank_line(site, **values):
    defaults = {"date": today(), "bank_account": "Checking - Town Bank", "currency": "USD"}
    return {
        "doctype": "Bank Transaction",
        "name": site.insert_doc("Bank Transaction", True, **defaults | values).name,
    }


def upload_bill(site, supplier, content, suffix="pdf"):
    return attach_file(site, content, suffix, attached_to=("Supplier", supplier))
