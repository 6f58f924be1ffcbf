"""Searches the stored chain of documents behind a payout for evidence that no agent authored."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import frappe

from erp_wall.gate import authorship, claims, scans, sources
from erp_wall.gate.domain import payouts
from erp_wall.gate.domain.context import CheckContext
from erp_wall.gate.domain.entries import BILL, JOURNAL, PAYMENT, POS_INVOICE, ZERO, Reference, to_decimal
from erp_wall.gate.domain.evidence_checks import MAX_UNEVIDENCED_SHARE

SALE, ORDER, RECEIPT = "Sales Invoice", "Purchase Order", "Purchase Receipt"
# By doctype: the item columns that link a row to an earlier document with a party and a price, nearest first.
UPSTREAM_LINKS = {
    BILL: {"purchase_receipt": RECEIPT, "purchase_order": ORDER},
    RECEIPT: {"purchase_order": ORDER},
    ORDER: {"supplier_quotation": "Supplier Quotation"},
    SALE: {"delivery_note": "Delivery Note", "sales_order": "Sales Order"},
    "Delivery Note": {"against_sales_order": "Sales Order"},
}
# By doctype: the column of Purchase Receipt Item that links to it.
RECEIPT_LINKS = {ORDER: "purchase_order", BILL: "purchase_invoice"}
RECEIVED_QUERY = """SELECT parent, SUM(net_amount) FROM `tabPurchase Receipt Item`
    WHERE {} = %s AND docstatus = 1 GROUP BY parent"""
COLLECTED_QUERY = """SELECT voucher_type, voucher_no, -SUM(amount_in_account_currency) FROM `tabPayment Ledger Entry`
    WHERE against_voucher_type = %s AND against_voucher_no = %s AND voucher_type IN %s AND NOT delinked
    GROUP BY voucher_type, voucher_no"""
RETURNED_QUERY = (
    "SELECT -SUM(grand_total) FROM `tab{}` WHERE return_against = %s AND (docstatus = 1 OR name = %s)"
)


class ProvenanceSearch:
    """Caches rows and results, so it is valid for one evaluation of the gate."""

    def __init__(self, contexts: list[CheckContext]) -> None:
        """Index the evidence of `contexts`, the write's entries, which is not yet stored as claims."""
        self._sources = {
            (context.entry.doctype, context.entry.name): context.sources
            for context in contexts
            if context.entry.is_new
        }
        self._rows: dict[Reference, Any] = {}
        self._results: dict[Reference, bool] = {}

    def is_payout_corroborated(self, context: CheckContext) -> bool:
        """Return True if independent evidence covers everything that `context.entry` pays or refunds."""
        entry = context.entry
        if context.get_evidence("scan"):
            return True
        if entry.doctype == PAYMENT:
            # Rows of the opposite sign, such as a debit note, reduce the payment.
            sign = -1 if entry.values.get("party_type") == "Customer" else 1
            rows = [
                row
                for row in entry.get_rows("references")
                if to_decimal(row.get("allocated_amount")) * sign > 0
            ]
            paid_documents = [(row["reference_doctype"], row["reference_name"]) for row in rows]
        elif entry.doctype == JOURNAL:
            paid_documents = [reference for reference, row in entry.settlements if row.get("debit")]
        else:
            paid_documents = [(entry.doctype, entry.name)]
        if (
            paid_documents
            and not payouts.exceeds_documents(context)
            and all(map(self._is_payable, paid_documents))
        ):
            return True
        return self._is_person_authored((entry.doctype, entry.name))

    def _is_payable(self, reference: Reference) -> bool:
        """Return True if `reference` is corroborated or, for a sale with credit notes, each of those is."""
        filters = {"return_against": reference[1], "docstatus": 1}
        if reference[0] == SALE and (notes := frappe.get_all(SALE, filters, pluck="name")):
            return all(self._is_corroborated((SALE, name)) for name in notes)
        return self._is_corroborated(reference)

    def _is_corroborated(self, reference: Reference) -> bool:
        if reference not in self._results:
            # A cycle of links resolves to False.
            self._results[reference] = False
            predicates = (
                *(self._is_person_authored, self._has_direct_evidence, self._matches_upstream),
                *(self._matches_returned, self._matches_amended, self._is_received, self._is_collected),
            )
            self._results[reference] = bool(self._get_row(reference)) and any(
                predicate(reference) for predicate in predicates
            )
        return self._results[reference]

    def _get_row(self, reference: Reference) -> Any:
        if reference not in self._rows:
            self._rows[reference] = frappe.db.get_value(*reference, "*", as_dict=True)
        return self._rows[reference]

    def _is_person_authored(self, reference: Reference) -> bool:
        return authorship.is_person_authored(reference[0], self._get_row(reference))

    def _has_direct_evidence(self, reference: Reference) -> bool:
        """Return True if `reference` has a scan that no agent wrote, or is a payment or journal with a bank line."""
        moves_money = reference[0] in (PAYMENT, JOURNAL)
        if reference in self._sources:
            kinds = {source.kind for source in self._sources[reference]}
            return "scan" in kinds or (moves_money and "bank" in kinds)
        for claim in claims.get_voucher_claims(*reference):
            if claim.evidence_type == scans.DOCTYPE:
                attached_to = {"attached_to_doctype": scans.DOCTYPE, "attached_to_name": claim.evidence_name}
                file = frappe.db.get_value("File", attached_to)
                if file and not authorship.is_agent_file(file):
                    return True
        return moves_money and sources.is_matched(reference)

    def _matches_upstream(self, reference: Reference) -> bool:
        """Return True if the rows of `reference` come from corroborated documents whose totals cover it."""
        if not (links := UPSTREAM_LINKS.get(reference[0])):
            return False
        row, upstream, linked_amounts = self._get_row(reference), set(), []
        filters = {"parent": reference[1], "parenttype": reference[0]}
        items = frappe.get_all(f"{reference[0]} Item", filters, ["net_amount", *links])
        for item in items:
            candidates = ((doctype, item[column]) for column, doctype in links.items() if item[column])
            for source in (source for source in candidates if self._is_basis_for(source, row)):
                if bool(self._get_row(source).is_return) == bool(row.is_return):
                    upstream.add(source)
                    linked_amounts.append(item.net_amount)
                    break
        return _is_total_covered(
            linked_amounts, sum(abs(item.net_amount) for item in items)
        ) and _is_total_covered((self._get_row(source).grand_total for source in upstream), row.grand_total)

    def _matches_returned(self, reference: Reference) -> bool:
        """Return True if `reference` returns a corroborated document whose total or paid part covers all returns."""
        doctype, row = reference[0], self._get_row(reference)
        if not row.return_against or not self._is_basis_for((doctype, row.return_against), row):
            return False
        ((returned,),) = frappe.db.sql(RETURNED_QUERY.format(doctype), (row.return_against, row.name))
        original = (doctype, row.return_against)
        limit = self._get_row(original).grand_total
        if doctype in (SALE, POS_INVOICE):
            limit = min(limit, self._sum_collected(original))
        return _is_total_covered([limit], returned)

    def _matches_amended(self, reference: Reference) -> bool:
        row = self._get_row(reference)
        original = (reference[0], row.amended_from)
        return bool(
            row.amended_from
            and row.grand_total
            and self._is_basis_for(original, row)
            and _is_total_covered([self._get_row(original).grand_total], row.grand_total)
        )

    def _is_received(self, reference: Reference) -> bool:
        """Return True if a person recorded the receipt of the goods of the order or bill `reference`."""
        if not (column := RECEIPT_LINKS.get(reference[0])):
            return False
        receipts = frappe.db.sql(RECEIVED_QUERY.format(column), reference[1])
        amounts = [net for name, net in receipts if net > 0 and self._is_person_authored((RECEIPT, name))]
        return _is_total_covered(amounts, self._get_row(reference).net_total)

    def _is_collected(self, reference: Reference) -> bool:
        """Return True if a person or the bank recorded the customer's payment of the sale `reference`."""
        row = self._get_row(reference)
        if reference[0] not in (SALE, POS_INVOICE) or row.is_return:
            return False
        return _is_total_covered([self._sum_collected(reference)], row.grand_total)

    def _sum_collected(self, sale: Reference) -> float:
        """Return the payments of `sale` that have independent evidence, in the currency of `sale`."""
        row = self._get_row(sale)
        payments = frappe.db.sql(COLLECTED_QUERY, (*sale, (PAYMENT, JOURNAL)))
        total = sum(paid for *payment, paid in payments if paid > 0 and self._is_corroborated(tuple(payment)))
        if row.party_account_currency != row.currency:
            total /= row.conversion_rate or 1
        if row.paid_amount and (self._is_person_authored(sale) or self._has_direct_evidence(sale)):
            total += row.paid_amount
        return float(total)

    def _is_basis_for(self, reference: Reference, row: Any) -> bool:
        """Return True if `reference` is corroborated, and has the party and currency of `row`."""
        return self._is_corroborated(reference) and _get_terms(self._get_row(reference)) == _get_terms(row)


def _get_terms(row: Any) -> tuple[str, str]:
    return row.supplier or row.customer, row.currency


def _is_total_covered(amounts: Iterable[float], total: float) -> bool:
    """Return True if `amounts` add up to `total` within MAX_UNEVIDENCED_SHARE, ignoring signs."""
    covered: Decimal = sum((abs(to_decimal(amount)) for amount in amounts), ZERO)
    return covered > 0 and covered >= abs(to_decimal(total)) * (1 - MAX_UNEVIDENCED_SHARE)
