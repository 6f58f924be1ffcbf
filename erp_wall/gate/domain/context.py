"""Defines the input of the gate's checks: an entry, its evidence and the company's settings."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from enum import Enum, auto
from typing import Literal, NamedTuple

from erp_wall.gate.domain.account_roles import Account, Policy
from erp_wall.gate.domain.entries import ZERO, Entry, Posting, Reference

IN, OUT = 1, -1


class Adjustment(Enum):
    """A kind of value that is created or given up for nothing in return."""

    STOCK_LOSS = auto()
    STOCK_GAIN = auto()
    CREDIT = auto()


class PeriodLock(NamedTuple):
    name: str
    start: datetime.date
    end: datetime.date
    # Empty for every doctype.
    doctype: str = ""
    stock_only: bool = False


@dataclass
class CompanySettings:
    """The accounts, periods, policies and thresholds of one company."""

    currency: str
    accounts: dict[str, Account]
    fiscal_years: list[tuple[datetime.date, datetime.date]]
    locks: list[PeriodLock] = field(default_factory=list)
    frozen_parties: set[Reference] = field(default_factory=set)
    policies: dict[str, Policy] = field(default_factory=dict)
    # By doctype. The key "" holds the default.
    thresholds: dict[str, Decimal] = field(default_factory=dict)
    # Decimal places, by currency.
    decimal_places: dict[str, int] = field(default_factory=dict)

    def get_threshold(self, doctype: str) -> Decimal | None:
        return self.thresholds.get(doctype, self.thresholds.get(""))

    def get_minor_unit(self, currency: str = "") -> Decimal:
        return Decimal(1).scaleb(-self.decimal_places.get(currency or self.currency, 2))

    def round_amount(self, amount: Decimal, currency: str = "") -> Decimal:
        return amount.quantize(self.get_minor_unit(currency), ROUND_HALF_UP)

    def get_account_role(self, account: str) -> str:
        return self.accounts[account].role if account in self.accounts else ""


@dataclass
class SourceLine:
    """Amounts are in the document's currency, quantities in stock units."""

    net: Decimal
    tax: Decimal | None = None
    name: str = ""
    qty: Decimal = ZERO
    rate: Decimal = ZERO
    # The quantity that other documents have billed.
    consumed_qty: Decimal = ZERO


@dataclass
class EvidenceSource:
    """A piece of evidence."""

    kind: Literal["bank", "scan", "trade", "journal", "basis"]
    doctype: str = ""
    name: str = ""
    independent: bool = False
    submitted: bool = True
    company: str = ""
    party: Reference | None = None
    date: datetime.date | None = None
    currency: str = ""
    direction: int = 0
    # For a bank line, its unallocated amount.
    total: Decimal = ZERO
    net: Decimal | None = None
    tax: Decimal | None = None
    number: str = ""
    exchange_rate: Decimal = ZERO
    lines: list[SourceLine] = field(default_factory=list)
    # A bank line's GL account, and the counterparty name that the bank reports.
    account: str = ""
    counterparty: str = ""
    postings: list[Posting] = field(default_factory=list)
    # For a journal that settles it: the outstanding amount by account and party, in account currency.
    outstanding: dict[tuple[str, str], Decimal] = field(default_factory=dict)
    # A scan's File, and whether the figures are only the agent's reading of it.
    file: str = ""
    sha256: str = ""
    unchecked: bool = False
    in_text: bool = False
    # The agent's figures that could not be compared with the file's text, and whether it has none at all.
    unverified_figures: list[str] = field(default_factory=list)
    is_image_only: bool = False
    # Extracts the file's text on first use.
    get_text: Callable[[], str] = str
    basis: str = ""
    is_claimed: bool = False

    @property
    def reference(self) -> Reference:
        return self.doctype, self.name

    @property
    def permission_reference(self) -> Reference:
        return self.reference if self.name else ("File", self.file)

    def __str__(self) -> str:
        return f"{self.doctype} {self.name}".strip()


class DuplicateBill(NamedTuple):
    """Another bill of the same supplier, with the same number."""

    name: str
    date: datetime.date
    total: Decimal


@dataclass
class CheckContext:
    """Everything that the checks know about one entry."""

    entry: Entry
    settings: CompanySettings
    sources: list[EvidenceSource] = field(default_factory=list)
    # The accounts that were set explicitly, and the defaults of the entry's items and parties.
    chosen_accounts: set[str] = field(default_factory=set)
    default_accounts: set[str] = field(default_factory=set)
    # By root type, the accounts used before with this party, and on this kind of document.
    party_history: dict[str, set[str]] = field(default_factory=dict)
    doctype_history: dict[str, set[str]] = field(default_factory=dict)
    dimensions: tuple[str, ...] = ("cost_center", "project")
    # Tax amounts by item row name.
    line_taxes: dict[str, Decimal] = field(default_factory=dict)
    duplicate_bills: list[DuplicateBill] = field(default_factory=list)
    # Vouchers with the same bank movement as the entry's bank line, and no matched line.
    unmatched_vouchers: list[Reference] = field(default_factory=list)
    # Vouchers that reused the evidence of the journal that this entry reinstates.
    reusing_vouchers: list[Reference] = field(default_factory=list)
    # For a landed cost: by account, the amounts of its carriers' bills that no other voucher has claimed.
    billed_charges: dict[str, Decimal] = field(default_factory=dict)
    # By currency, the latest Currency Exchange rate up to the posting date.
    listed_rates: dict[str, Decimal] = field(default_factory=dict)
    # By party, the principal's total for today in the largest of the entry's flows.
    booked_today: dict[str, Decimal] = field(default_factory=dict)
    # With this entry, the largest of today's sums over look-alike or new parties.
    group_total: Decimal = ZERO
    # It pays money out, and its chain of documents has no independent evidence.
    is_uncorroborated: bool = False
    # The write's totals that are far outside the company's history, in company currency.
    outliers: dict[Adjustment, Decimal] = field(default_factory=dict)

    def get_evidence(self, *kinds: str) -> list[EvidenceSource]:
        return [source for source in self.sources if source.kind in kinds]

    def get_postings(self, *roles: str) -> list[Posting]:
        return [
            posting
            for posting in self.entry.postings
            if self.settings.get_account_role(posting.account) in roles
        ]

    def get_account_movement(self, account: str) -> Decimal:
        """Return the net debit of the entry on `account`, in that account's currency."""
        return sum(
            (posting.account_amount for posting in self.entry.postings if posting.account == account), ZERO
        )
