"""Holds entries above a threshold and changes to guarded master fields, and validates sign-offs."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal

from erp_wall.changeset.domain.effects import DocumentChange, RowChange
from erp_wall.changeset.domain.review import GENERAL_LEDGER, HOLD, Finding
from erp_wall.gate.domain.context import CheckContext
from erp_wall.gate.domain.entries import INVOICES, JOURNAL


def get_flows(context: CheckContext) -> list[str]:
    """Return the flows in which `context.entry` is summed, so that a receipt, its bill and its payment
    count once each.
    """
    entry = context.entry
    if entry.action in ("cancel", "repost"):
        return [entry.action]
    if context.get_postings("money"):
        # An invoice with an immediate payment belongs to both flows.
        return ["billing", "money"] if entry.doctype in INVOICES else ["money"]
    is_billing = entry.doctype in (JOURNAL, *INVOICES) or context.get_postings("receivable", "payable")
    return ["billing" if is_billing else "goods"]


def get_party_amounts(context: CheckContext) -> dict[str, Decimal]:
    """Return the amount of `context.entry` by party key. The key of an amount with no party is empty."""
    entry = context.entry
    if len(entry.parties) < 2:
        return {" ".join(entry.parties[0]) if entry.parties else "": entry.gross_amount}
    amounts: dict[str, Decimal] = defaultdict(Decimal)
    for posting in entry.postings:
        if posting.party:
            amounts[" ".join(posting.party)] += abs(posting.amount)
    remainder = entry.gross_amount - sum(amounts.values())
    return amounts | ({"": remainder} if remainder > 0 else {})


def check_threshold(context: CheckContext) -> Iterator[Finding]:
    entry, settings = context.entry, context.settings
    if (limit := settings.get_threshold(entry.doctype)) is None:
        return
    figures = {"limit": settings.round_amount(limit), "currency": settings.currency}
    quotes = GENERAL_LEDGER if entry.stock else None
    if (amount := settings.round_amount(entry.gross_amount)) > limit:
        text = "{currency} {amount} is above the threshold of {limit}. An approver must sign it off."
        yield HOLD(text, amount=amount, quotes=quotes, **figures)
        return
    totals = [
        settings.round_amount(share + context.booked_today.get(party, 0))
        for party, share in get_party_amounts(context).items()
        if share
    ]
    exceeded = [total for total in totals if total > limit]
    for total in exceeded:
        text = (
            "With today's other entries of this kind for the same party, this comes to {currency} {amount}, "
            "above the threshold of {limit}. An approver must sign it off."
        )
        yield HOLD(text, amount=total, quotes=GENERAL_LEDGER, **figures)
    if not exceeded and (total := settings.round_amount(context.group_total)) > limit:
        text = (
            "With today's other entries of this kind for new or similarly named parties, this comes to "
            "{currency} {amount}, above the threshold of {limit}. An approver must sign it off."
        )
        yield HOLD(text, amount=total, quotes=GENERAL_LEDGER, **figures)


def check_masters(
    change: DocumentChange, is_guarded: Callable[[str, str], bool], chosen_accounts: Collection[str]
) -> Iterator[Finding]:
    """Hold `change` if it sets a field for which `is_guarded` returns True.

    Bank details, credit limits and default accounts determine later postings, which would pass every check.
    """
    records: list[tuple[str, str, RowChange]] = [(change.doctype, "", change)]
    records += [
        (table.doctype, f"{name}.", row) for name, table in change.tables.items() for row in table.rows
    ]
    guarded_fields = [
        prefix + field
        for doctype, prefix, row in records
        for field in _get_changed_fields(change, prefix, row, chosen_accounts)
        if is_guarded(doctype, field)
    ]
    if guarded_fields:
        text = (
            "This changes {fields} of a {doctype}, which steers later entries. An approver must sign it off."
        )
        yield HOLD(text, fields=", ".join(dict.fromkeys(guarded_fields)), doctype=change.doctype)


def _get_changed_fields(
    change: DocumentChange, prefix: str, row: RowChange, chosen_accounts: Collection[str]
) -> Collection[str]:
    if not change.step:
        # ERPNext makes the account of an invoice's row the default of its item.
        written_values = row.values if row.action == "created" else row.before
        return [field for field in written_values if row.values.get(field) in chosen_accounts]
    if row.action == "created":
        # Values that ERPNext fills in come from defaults that are already approved.
        return [field for field in row.values if prefix + field in change.asked]
    return row.values if row.action == "deleted" else row.before


@dataclass(frozen=True)
class Approver:
    user: str
    is_person: bool
    is_approver: bool


def get_sign_off_error(
    signer: Approver, principal: str, draft_owners: Collection[str], sole_operator: bool
) -> str | None:
    """Return why `signer` may not sign off, or None. `draft_owners` created the drafts that the write submits."""
    if not signer.is_person:
        return "Only a person can sign off: not an agent, an executor or Administrator."
    if signer.user == principal:
        return None if sole_operator else "You confirmed this write, so someone else must sign it off."
    if not signer.is_approver:
        return "Signing off takes the Wall Approver role."
    if signer.user in draft_owners and not sole_operator:
        return "You made a document that this write submits, so someone else must sign it off."
    return None
