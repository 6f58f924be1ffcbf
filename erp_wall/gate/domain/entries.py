"""Builds the gate's entries from a write's effects. An entry is one document with its postings."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from erp_wall.changeset.domain.effects import CANCELLED, DocumentChange, Effects, TableChange
from erp_wall.changeset.domain.review import TrialSubmitResult
from erp_wall.core.verdicts import Json

JOURNAL, PAYMENT, BILL = "Journal Entry", "Payment Entry", "Purchase Invoice"
EVIDENCE_DOCTYPES = (JOURNAL, PAYMENT, BILL)
POS_INVOICE, LANDED_COST, REVALUATION = "POS Invoice", "Landed Cost Voucher", "Asset Value Adjustment"
# These post to the GL under another voucher (POS closing, receipt or journal), so their credits are read from
# the document. Each tuple is a table, its account field and its amount field.
INDIRECT_CREDIT_FIELDS = {
    POS_INVOICE: (
        ("items", "income_account", "base_net_amount"),
        ("taxes", "account_head", "base_tax_amount_after_discount_amount"),
    ),
    LANDED_COST: (("taxes", "expense_account", "base_amount"),),
    REVALUATION: (("", "difference_account", "difference_amount"),),
}
# A draft of one of these is checked against the postings of a trial submit.
POSTING_DOCTYPES = (
    *(JOURNAL, PAYMENT, BILL, "Sales Invoice", "Delivery Note", "Purchase Receipt", "Stock Entry"),
    *("Stock Reconciliation", "Subcontracting Receipt", "Asset Capitalization", "Asset Repair"),
    *("Invoice Discounting", *INDIRECT_CREDIT_FIELDS),
)
INVOICES = (BILL, "Sales Invoice", POS_INVOICE)
ZERO = Decimal(0)
# A line's link to the document that it was made from: doctype, name field and row field, the nearest first.
LINE_LINKS = {
    BILL: (
        (BILL, "return_against", "purchase_invoice_item"),
        ("Purchase Receipt", "purchase_receipt", "pr_detail"),
        ("Purchase Order", "purchase_order", "po_detail"),
    ),
    "Purchase Receipt": (("Purchase Order", "purchase_order", "purchase_order_item"),),
    "Sales Invoice": (
        ("Delivery Note", "delivery_note", "dn_detail"),
        ("Sales Order", "sales_order", "so_detail"),
    ),
    "Delivery Note": (("Sales Order", "against_sales_order", "so_detail"),),
}
ORDERS = ("Sales Order", "Purchase Order")
SETTLEABLE_DOCTYPES = ("Sales Invoice", BILL, *ORDERS, JOURNAL, "Dunning")
PRICE_FIELD_KEYWORDS = ("tax", "discount", "rate", "margin", "shipping_rule")
EXCHANGE_RATE_FIELDS = (
    ("currency", "conversion_rate"),
    ("paid_from_account_currency", "source_exchange_rate"),
    ("paid_to_account_currency", "target_exchange_rate"),
)
Action = Literal["post", "draft", "cancel", "repost"]
Reference = tuple[str, str]


def to_decimal(value: Any) -> Decimal:
    return Decimal(str(value or 0))


def to_date(value: Any) -> date:
    return date.fromisoformat(str(value)[:10])


@dataclass(frozen=True)
class Posting:
    account: str
    # Debits are positive. `amount` is in company currency, `account_amount` in account currency.
    amount: Decimal
    account_amount: Decimal
    party: Reference | None = None

    @classmethod
    def from_row(cls, row: Json) -> Posting:
        return cls(
            row["account"],
            to_decimal(row.get("debit")) - to_decimal(row.get("credit")),
            to_decimal(row.get("debit_in_account_currency"))
            - to_decimal(row.get("credit_in_account_currency")),
            (row["party_type"], row["party"]) if row.get("party") else None,
        )


def get_net_amounts(postings: Iterable[Posting]) -> dict[tuple[str, Reference | None], Decimal]:
    totals: dict[tuple[str, Reference | None], Decimal] = defaultdict(Decimal)
    for posting in postings:
        totals[posting.account, posting.party] += posting.amount
    return {key: total for key, total in totals.items() if total}


@dataclass
class Entry:
    doctype: str
    name: str
    action: Action
    # None for a voucher that ERPNext creates automatically, such as an exchange gain.
    step: int | None = None
    values: Json = field(default_factory=dict)
    tables: dict[str, list[Json]] = field(default_factory=dict)
    requested_fields: list[str] = field(default_factory=list)
    postings: list[Posting] = field(default_factory=list)
    stock: list[Json] = field(default_factory=list)
    company: str = ""
    # Every posting date, starting with the document's.
    dates: list[date] = field(default_factory=list)
    submit_error: str = ""
    # It was a draft before this write, or it amends another.
    has_earlier_version: bool = False

    @classmethod
    def from_change(cls, change: DocumentChange, action: Action, result: TrialSubmitResult) -> Entry:
        rows = [change.values if change.step else {}, *result.postings, *result.stock]
        # A repost first reverses the old postings, and marks those rows as cancelled.
        active_postings = [
            row for row in result.postings if action == "cancel" or not row.get("is_cancelled")
        ]
        entry = cls(
            change.doctype,
            change.name,
            action,
            change.step,
            change.values,
            {name: _get_current_rows(table) for name, table in change.tables.items()},
            change.asked,
            [Posting.from_row(row) for row in active_postings],
            result.stock,
            next((row["company"] for row in rows if row.get("company")), ""),
            list(dict.fromkeys(to_date(row["posting_date"]) for row in rows if row.get("posting_date"))),
            result.refused,
            change.action != "created" or "amended_from" in change.values,
        )
        if entry.doctype in INDIRECT_CREDIT_FIELDS and entry.is_new:
            entry.postings = _get_indirect_credits(entry)
            entry.dates = entry.dates or [to_date(entry.values["date"])]
        return entry

    @property
    def is_new(self) -> bool:
        """True if a step posts or drafts this entry, as opposed to cancelling or reposting it."""
        return self.step is not None and self.action in ("post", "draft")

    @property
    def is_return(self) -> bool:
        return bool(self.values.get("is_return"))

    @property
    def is_repriced(self) -> bool:
        return any(word in path for path in self.requested_fields for word in PRICE_FIELD_KEYWORDS)

    @property
    def parties(self) -> list[Reference]:
        header_parties = [
            (party_type, self.values.get(party_type.lower())) for party_type in ("Customer", "Supplier")
        ]
        posted_parties = [posting.party for posting in self.postings if posting.party]
        return list(
            dict.fromkeys(
                posted_parties or [(party_type, name) for party_type, name in header_parties if name]
            )
        )

    @property
    def debits(self) -> Decimal:
        return sum((posting.amount for posting in self.postings if posting.amount > 0), ZERO)

    @property
    def gross_amount(self) -> Decimal:
        """The larger of the document's total and its stock value change, in company currency."""
        stock = abs(sum((to_decimal(move.get("stock_value_difference")) for move in self.stock), ZERO))
        credits = self.debits - sum((posting.amount for posting in self.postings), ZERO)
        return max(abs(self.get_amount("base_grand_total")) or max(self.debits, credits), stock)

    @property
    def exchange_rates(self) -> set[tuple[str, Decimal]]:
        """The pairs of currency and rate to company currency in the header and the account rows."""
        records = [(self.values, *fields) for fields in EXCHANGE_RATE_FIELDS]
        records += [(row, "account_currency", "exchange_rate") for row in self.get_rows("accounts")]
        return {
            (record[currency], to_decimal(record[rate]))
            for record, currency, rate in records
            if record.get(currency) and record.get(rate)
        }

    def get_amount(self, fieldname: str) -> Decimal:
        return to_decimal(self.values.get(fieldname))

    def get_rows(self, table: str) -> list[Json]:
        return self.tables.get(table, [])

    def get_item_links(self, item: Json) -> list[tuple[Reference, str]]:
        """Return the source document and row name of each link of `item`, nearest first."""
        return [
            ((doctype, name), item[row])
            for doctype, link, row in LINE_LINKS.get(self.doctype, ())
            if item.get(row) and (name := item.get(link) or self.values.get(link))
        ]

    @property
    def settlements(self) -> list[tuple[Reference, Json]]:
        """The rows of a payment or journal that reference an invoice or order."""
        table, link = (
            ("references", "reference_doctype") if self.doctype == PAYMENT else ("accounts", "reference_type")
        )
        return [
            ((row[link], row["reference_name"]), row)
            for row in self.get_rows(table)
            if row.get(link) in SETTLEABLE_DOCTYPES and row.get("reference_name")
        ]

    @property
    def source_documents(self) -> list[Reference]:
        if reversed_entry := self.values.get("reversal_of"):
            return [(JOURNAL, reversed_entry)]
        linked = [source for item in self.get_rows("items") for source, _ in self.get_item_links(item)]
        linked += [
            (BILL, row["vendor_invoice"])
            for row in self.get_rows("vendor_invoices")
            if "vendor_invoice" in row
        ]
        return list(dict.fromkeys([*linked, *(source for source, _ in self.settlements)]))


def get_posting_drafts(effects: Effects) -> list[DocumentChange]:
    return [
        change
        for change in effects.documents
        if change.step and change.doctype in POSTING_DOCTYPES and not change.values.get("docstatus")
        if change.action == "created"
        or (change.action == "changed" and change.asked)
        or _has_changed_rows(change)
    ]


def build_entries(effects: Effects, trials: dict[str, TrialSubmitResult]) -> list[Entry]:
    changes = {(change.doctype, change.name): change for change in effects.documents}
    results: dict[Reference, TrialSubmitResult] = defaultdict(TrialSubmitResult)
    for row in effects.postings:
        results[row["voucher_type"], row["voucher_no"]].postings.append(row)
    for row in effects.stock:
        results[row["voucher_type"], row["voucher_no"]].stock.append(row)
    for voucher, change in changes.items():
        # A journal that nets to zero has no postings.
        if change.step and change.doctype in POSTING_DOCTYPES and _is_booking(change):
            results.setdefault(voucher, TrialSubmitResult())
    entries = [
        Entry.from_change(change, "draft", trials[str(change.step)]) for change in get_posting_drafts(effects)
    ]
    for (doctype, name), rows in results.items():
        change = changes.get((doctype, name)) or DocumentChange(
            doctype=doctype, name=name, action="kept", values={}
        )
        entries.append(Entry.from_change(change, _get_action(change), rows))
    return entries


def _get_indirect_credits(entry: Entry) -> list[Posting]:
    return [
        Posting(row[account], -to_decimal(row[amount]), -to_decimal(row[amount]))
        for table, account, amount in INDIRECT_CREDIT_FIELDS[entry.doctype]
        for row in (entry.get_rows(table) if table else [entry.values])
        if row.get(account) and row.get(amount)
    ]


def _is_booking(change: DocumentChange) -> bool:
    return change.action == "cancelled" or _get_action(change) == "post"


def _get_action(change: DocumentChange) -> Action:
    if change.values.get("docstatus") == CANCELLED:
        return "cancel"
    return (
        "post" if change.action in ("created", "submitted") and change.values.get("docstatus") else "repost"
    )


def _has_changed_rows(change: DocumentChange) -> bool:
    return (
        change.action != "deleted" and bool(change.asked) and any(row.action != "kept" for row in change.rows)
    )


def _get_current_rows(table: TableChange) -> list[Json]:
    rows = [row.values | {"name": row.name} for row in table.rows if row.action != "deleted"]
    return sorted(rows, key=lambda row: row.get("idx", 0))
