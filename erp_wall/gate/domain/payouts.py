"""Holds money that leaves the company with no independent evidence in its chain of documents."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from erp_wall.changeset.domain.review import HOLD, Finding
from erp_wall.gate.domain.context import CheckContext
from erp_wall.gate.domain.entries import EVIDENCE_DOCTYPES, INVOICES, PAYMENT, POS_INVOICE, ZERO, to_decimal
from erp_wall.gate.domain.evidence_checks import MAX_UNEVIDENCED_SHARE

# In company currency. Up to this amount, a large share of deductions is only flagged.
MAX_FEE = Decimal(100)


def get_outflow(context: CheckContext) -> Decimal:
    """Return what `context.entry` pays from bank and cash accounts without a bank line, in company currency."""
    entry = context.entry
    # A reversal must mirror its journal, so it is a cancellation and not a payout.
    if not entry.is_new or entry.values.get("reversal_of"):
        return ZERO
    movements: dict[str, Decimal] = defaultdict(Decimal)
    for posting in context.get_postings("money"):
        movements[posting.account] += posting.amount
    if entry.doctype == POS_INVOICE:
        # It posts nothing until the till is closed, and a submit does not recalculate its base amounts.
        rate = entry.get_amount("conversion_rate") or 1
        for row in entry.get_rows("payments"):
            movements[row.get("account", "")] += to_decimal(row.get("amount")) * rate
        movements[entry.values.get("account_for_change_amount", "")] -= (
            entry.get_amount("change_amount") * rate
        )
    # A deposit that the bank reports also accounts for the other side of a transfer.
    deposits = sum(
        (max(movements.pop(line.account, ZERO), ZERO) for line in context.get_evidence("bank")), start=ZERO
    )
    return max(-sum(amount for amount in movements.values() if amount < 0) - deposits, ZERO)


def exceeds_documents(context: CheckContext) -> bool:
    """Return True if the outflow of `context.entry` exceeds its invoices by more than a fee, as deductions allow."""
    entry, outflow = context.entry, get_outflow(context)
    if entry.doctype == PAYMENT:
        documented = max(abs(entry.get_amount("base_total_allocated_amount")), _revalue_allocations(context))
    elif entry.doctype in INVOICES:
        documented = abs(entry.get_amount("base_grand_total"))
    else:
        # The `source` check holds the part of a journal that settles nothing.
        return False
    return outflow - documented > max(outflow * MAX_UNEVIDENCED_SHARE, MAX_FEE)


def check_payout(context: CheckContext) -> Iterator[Finding]:
    entry, settings = context.entry, context.settings
    # The `evidence` check already rejects or holds these.
    if entry.doctype in EVIDENCE_DOCTYPES and (not context.sources or context.get_evidence("basis")):
        return
    if context.is_uncorroborated:
        text = (
            "This pays out {currency} {amount}, and no bank line, uploaded scan or document by a person "
            "covers it. An approver must sign it off."
        )
        yield HOLD(text, currency=settings.currency, amount=settings.round_amount(get_outflow(context)))


def _revalue_allocations(context: CheckContext) -> Decimal:
    """Return the allocations of `context.entry` in company currency, at the listed rates of its posting date."""
    account_currency = context.entry.values.get("paid_to_account_currency")
    sources = {source.reference: source for source in context.sources}
    total = ZERO
    for reference, row in context.entry.settlements:
        if not (source := sources.get(reference)):
            continue
        amount = to_decimal(row.get("allocated_amount"))
        if source.currency == account_currency:
            amount *= context.listed_rates.get(source.currency, source.exchange_rate)
        elif source.currency in context.listed_rates and source.exchange_rate:
            amount *= context.listed_rates[source.currency] / source.exchange_rate
        total += amount
    return abs(total)
