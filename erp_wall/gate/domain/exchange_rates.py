"""Compares an entry's exchange rates with its evidence and with the site's Currency Exchange records."""

from collections.abc import Iterator
from decimal import Decimal

from erp_wall.changeset.domain.review import FLAG, Finding
from erp_wall.gate.domain.context import CheckContext, EvidenceSource
from erp_wall.gate.domain.entries import PAYMENT, ZERO
from erp_wall.gate.domain.file_text import has_exchange_rate

RATE_TOLERANCE = Decimal("0.1")
CONVERSION_FIELDS = frozenset({"source_exchange_rate", "target_exchange_rate"})
AMOUNT_FIELDS = frozenset({"paid_amount", "received_amount"})
# The fields by which an agent sets a rate. A payment's amounts imply one.
RATE_INPUT_FIELDS = CONVERSION_FIELDS | AMOUNT_FIELDS | {"conversion_rate", "accounts.exchange_rate"}


def check_exchange_rate(context: CheckContext) -> Iterator[Finding]:
    """Flag each rate of `context.entry` that is far from its reference rate, or has none.

    Other checks compare amounts in the evidence's currency, so they do not detect a wrong rate.
    """
    for currency, rate in sorted(context.entry.exchange_rates):
        sources = [source for source in context.get_evidence("trade") if source.currency == currency]
        if context.entry.doctype == PAYMENT:
            # A payment takes the rate of its own date, so the listed rate outranks that of an earlier invoice.
            if currency in context.listed_rates:
                sources = []
            yield from _flag_inherited_rate(context, currency, rate, sources)
        for source in sources:
            if _exceeds_tolerance(rate, source.exchange_rate):
                text = "The exchange rate is {rate}, but was {earlier} on {source}. Check it."
                yield FLAG(
                    text,
                    rate=rate,
                    earlier=source.exchange_rate,
                    source=source,
                    quotes=source.permission_reference,
                )
        if not sources and _exceeds_tolerance(rate, listed_rate := context.listed_rates.get(currency, ZERO)):
            text = "The exchange rate is {rate}, but this site lists {listed} for {currency}. Check it."
            yield FLAG(text, rate=rate, listed=listed_rate, currency=currency)
        if not sources and currency not in context.listed_rates and _is_unverified(context, currency, rate):
            text = "The exchange rate is {rate} for {currency}, and nothing on record bears it out. Check it."
            yield FLAG(text, rate=rate, currency=currency)


def _is_unverified(context: CheckContext, currency: str, rate: Decimal) -> bool:
    """Return True if the agent supplied `rate`, and no bank line, scan or settled journal supports it."""
    entry, company_currency = context.entry, context.settings.currency
    # ERPNext requires a return to keep its original's rate, and a reversal must mirror its journal.
    is_fixed = entry.values.get("return_against") or entry.values.get("reversal_of")
    is_supplied = not RATE_INPUT_FIELDS.isdisjoint(entry.requested_fields)
    if currency == company_currency or not entry.is_new or is_fixed or not is_supplied:
        return False
    # The `source` check matches these in full, which fixes the entry's value in company currency.
    if any(source.currency == company_currency for source in context.get_evidence("bank", "scan")):
        return False
    if any(
        not _exceeds_tolerance(rate, posting.amount / posting.account_amount)
        for journal in context.get_evidence("journal")
        for posting in journal.postings
        if posting.amount and posting.account_amount not in (ZERO, posting.amount)
    ):
        return False
    return not any(has_exchange_rate(scan.get_text(), rate) for scan in context.get_evidence("scan"))


def _flag_inherited_rate(
    context: CheckContext, currency: str, rate: Decimal, sources: list[EvidenceSource]
) -> Iterator[Finding]:
    """Flag a payment whose `rate` only repeats that of an older document in `sources`."""
    entry = context.entry
    is_stated = CONVERSION_FIELDS.intersection(entry.requested_fields) or (
        # The amount on the company-currency side states what the foreign amount was worth.
        AMOUNT_FIELDS.intersection(entry.requested_fields) and entry.get_rows("deductions")
    )
    if currency == context.settings.currency or is_stated or context.get_evidence("bank", "journal"):
        return
    for source in sources:
        if rate == source.exchange_rate and source.date and source.date < entry.dates[0]:
            yield FLAG(
                "The exchange rate is {rate}, as on {source} of {date}, since this site lists none for "
                "{currency}. Check it against the rate of the payment's date.",
                rate=rate,
                source=source,
                date=source.date,
                currency=currency,
                quotes=source.permission_reference,
            )


def _exceeds_tolerance(rate: Decimal, reference_rate: Decimal) -> bool:
    return bool(reference_rate) and abs(rate - reference_rate) > reference_rate * RATE_TOLERANCE
