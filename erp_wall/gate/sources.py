"""Loads the documents that serve as evidence."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import frappe

from erp_wall.framework.users import is_machine_user
from erp_wall.gate import claims
from erp_wall.gate.authorship import EXECUTOR_PATTERN
from erp_wall.gate.domain.context import IN, OUT, EvidenceSource, SourceLine
from erp_wall.gate.domain.entries import BILL, JOURNAL, LINE_LINKS, Entry, Posting, Reference, to_decimal

BANK_TRANSACTION = "Bank Transaction"
TRADE_DOCTYPES = (
    "Purchase Order",
    "Purchase Receipt",
    BILL,
    "Sales Order",
    "Delivery Note",
    "Sales Invoice",
    "Dunning",
)
# A document that an agent has edited is no longer independent.
HEADER_QUERY = """SELECT d.*, EXISTS (SELECT 1 FROM tabVersion v WHERE v.ref_doctype = %s AND v.docname = d.name
    AND v.owner LIKE %s) AS agent_edited FROM `tab{}` d WHERE d.name = %s"""

# Debits are positive. The Payment Ledger has parties' accounts only, but unlike GL it follows reconciliations.
OUTSTANDING_QUERY = """SELECT account, party, SUM(IF(account_type = 'Receivable', 1, -1) * amount_in_account_currency)
        FROM `tabPayment Ledger Entry` WHERE against_voucher_type = %(doctype)s AND against_voucher_no = %(name)s
        AND NOT delinked AND voucher_no != %(excluded)s GROUP BY account, party
    UNION ALL SELECT account, '', SUM(debit_in_account_currency - credit_in_account_currency) FROM `tabGL Entry`
        WHERE (voucher_type = %(doctype)s AND voucher_no = %(name)s
            OR against_voucher_type = %(doctype)s AND against_voucher = %(name)s)
        AND IFNULL(party, '') = '' AND NOT is_cancelled AND voucher_no != %(excluded)s GROUP BY account"""


def load_source(reference: Reference, entry: Entry) -> EvidenceSource:
    doctype, name = reference
    row = frappe.db.sql(HEADER_QUERY.format(doctype), (doctype, EXECUTOR_PATTERN, name), as_dict=True)[0]
    source = EvidenceSource("trade", doctype, name, submitted=row.docstatus == 1, company=row.company or "")
    # No agent can write a bank line. An apply only matches it, which ERPNext records as an edit.
    source.independent = not is_machine_user(row.owner) and (
        doctype == BANK_TRANSACTION or not row.agent_edited
    )
    source.date, source.currency = row.posting_date or row.transaction_date or row.date, row.currency or ""
    fill_source = (
        _fill_bank_line
        if doctype == BANK_TRANSACTION
        else _fill_journal
        if doctype == JOURNAL
        else _fill_trade
    )
    fill_source(source, row, entry)
    if entry.doctype == JOURNAL and reference in dict(entry.settlements):
        rows = frappe.db.sql(OUTSTANDING_QUERY, {"doctype": doctype, "name": name, "excluded": entry.name})
        source.outstanding = {(account, party): to_decimal(amount) for account, party, amount in rows}
    return source


def get_line_taxes(doctype: str, name: str, exchange_rate: Any) -> dict[str, Decimal]:
    """Return the tax by item row of the document `name`, in its currency, without valuation-only charges."""
    query = """SELECT d.item_row, SUM(d.amount) FROM `tabItem Wise Tax Detail` d
        LEFT JOIN `tabPurchase Taxes and Charges` t ON t.name = d.tax_row
        WHERE d.parenttype = %s AND d.parent = %s AND IFNULL(t.category, '') != 'Valuation'
        AND IFNULL(t.add_deduct_tax, '') != 'Deduct' GROUP BY d.item_row"""
    return {
        row: to_decimal(tax) / to_decimal(exchange_rate or 1)
        for row, tax in frappe.db.sql(query, (doctype, name))
    }


def get_matched_vouchers(name: str) -> Iterable[Reference]:
    query = "SELECT payment_document, payment_entry FROM `tabBank Transaction Payments` WHERE parent = %s"
    return list(frappe.db.sql(query, name))


def is_matched(voucher: Reference) -> bool:
    """Return True if a submitted bank line is matched with `voucher`."""
    filters = {"payment_document": voucher[0], "payment_entry": voucher[1], "docstatus": 1}
    return bool(frappe.db.exists("Bank Transaction Payments", filters))


def match_bank_line(line: str, entries: list[Entry]) -> None:
    """Match the Bank Transaction `line` with `entries`, as the Bank Reconciliation Tool does."""
    record = frappe.get_doc(BANK_TRANSACTION, line)
    if record.has_permission("submit"):
        record.add_payment_entries(
            [{"payment_doctype": entry.doctype, "payment_name": entry.name} for entry in entries]
        )
        record.save()


def unmatch_bank_line(line: str, journal: str) -> None:
    record = frappe.get_doc(BANK_TRANSACTION, line)
    rows = [
        row
        for row in record.payment_entries
        if (row.payment_document, row.payment_entry) == (JOURNAL, journal)
    ]
    if rows and record.docstatus == 1 and record.has_permission("submit"):
        record.remove(rows[0])
        record.save()


def _fill_bank_line(source: EvidenceSource, row: Any, entry: Entry) -> None:
    source.kind, source.direction = "bank", IN if row.deposit > row.withdrawal else OUT
    source.party = (row.party_type, row.party) if row.party else None
    source.counterparty, source.number = row.bank_party_name or "", row.reference_number or ""
    account_query = """SELECT a.name, a.account_currency, a.company FROM `tabBank Account` b
        JOIN tabAccount a ON a.name = b.account WHERE b.name = %s"""
    source.account, source.currency, source.company = (
        frappe.db.sql(account_query, row.bank_account or "")
        or [("(no account)", source.currency, source.company)]
    )[0]
    source.total = to_decimal(row.unallocated_amount)
    if other_claims := claims.filter_active_claims(
        claims.get_claims_by_key([claims.compute_claim_key(*source.reference)]), entry
    ):
        matched = get_matched_vouchers(source.name)
        source.total -= sum(
            to_decimal(claim.amount)
            for claim in other_claims
            if (claim.voucher_type, claim.voucher_no) not in matched
        )
    source.is_claimed = source.total <= 0


def _fill_journal(source: EvidenceSource, row: Any, entry: Entry) -> None:
    source.kind, source.total = "journal", to_decimal(row.total_debit)
    if entry.values.get("reversal_of") == source.name:
        # ERPNext looks for another reversal only as it makes the draft. Of two drafts, either may be submitted.
        states = (1,) if entry.has_earlier_version else (0, 1)
        filters = {"reversal_of": source.name, "name": ("!=", entry.name), "docstatus": ("in", states)}
        source.is_claimed = bool(frappe.db.exists(JOURNAL, filters | {"creation": (">", row.creation)}))
    query = "SELECT * FROM `tabGL Entry` WHERE voucher_type = %s AND voucher_no = %s AND NOT is_cancelled"
    source.postings = [
        Posting.from_row(posting) for posting in frappe.db.sql(query, source.reference, as_dict=True)
    ]


def _fill_trade(source: EvidenceSource, row: Any, entry: Entry) -> None:
    party_type = "Supplier" if source.doctype.startswith("Purchase") else "Customer"
    source.party, source.total = (party_type, row[party_type.lower()]), abs(to_decimal(row.grand_total))
    source.number, source.exchange_rate = row.bill_no or "", to_decimal(row.conversion_rate)
    nearest_links = [links[0] for item in entry.get_rows("items") if (links := entry.get_item_links(item))]
    if not (row_names := [line for reference, line in nearest_links if reference == source.reference]):
        return
    taxes = get_line_taxes(*source.reference, row.conversion_rate) if entry.is_repriced else {}
    billed_quantities = _get_billed_quantities(source, entry, row_names)
    for item in frappe.db.sql(
        f"SELECT * FROM `tab{source.doctype} Item` WHERE name IN %s", (row_names,), as_dict=True
    ):
        qty, factor = abs(to_decimal(item.stock_qty)), to_decimal(item.conversion_factor or 1)
        # Rejected goods may be billed too, and then debited back.
        billable = max(
            qty, abs(to_decimal(item.received_qty)) * factor if source.doctype == "Purchase Receipt" else qty
        )
        scale = billable / qty if qty else 1
        net, tax = abs(to_decimal(item.net_amount)) * scale, abs(taxes.get(item.name, Decimal(0))) * scale
        source.lines.append(
            SourceLine(
                net,
                tax,
                item.name,
                billable,
                abs(to_decimal(item.rate)) / factor,
                billed_quantities[item.name],
            )
        )


def _get_billed_quantities(source: EvidenceSource, entry: Entry, row_names: list[str]) -> dict[str, Decimal]:
    """Return the quantity of each of `row_names` that other bills have billed, net of debit notes."""
    quantities: dict[str, Decimal] = defaultdict(Decimal)
    if entry.doctype == BILL and not entry.is_return:
        column = next(row for doctype, _, row in LINE_LINKS[BILL] if doctype == source.doctype)
        query = f"""SELECT {column}, SUM(stock_qty) FROM `tabPurchase Invoice Item`
            WHERE {column} IN %s AND docstatus = 1 AND parent != %s GROUP BY {column}"""
        quantities.update(
            (line, to_decimal(qty)) for line, qty in frappe.db.sql(query, (row_names, entry.name))
        )
    return quantities
