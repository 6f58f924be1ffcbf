"""Values a mapped Payment Entry at the exchange rates of its posting date.

ERPNext's mapper copies the rate of the source document, however old it is.
"""

from typing import Any, NamedTuple

import frappe
from frappe.utils import flt

from erp_wall.core.verdicts import Json


class PaymentSide(NamedTuple):
    """The fieldnames of one side of a Payment Entry."""

    amount: str
    currency: str
    rate: str


FROM_SIDE = PaymentSide("paid_amount", "paid_from_account_currency", "source_exchange_rate")
TO_SIDE = PaymentSide("received_amount", "paid_to_account_currency", "target_exchange_rate")


def apply_posting_date_rates(entry: Any, source: Any, values: Json) -> None:
    """Set the rates and the bank amount of `entry`. A rate or amount in the step's `values` is kept."""
    company_currency = frappe.get_cached_value("Company", entry.company, "default_currency")
    party, bank = (FROM_SIDE, TO_SIDE) if entry.payment_type == "Receive" else (TO_SIDE, FROM_SIDE)
    party_currency, bank_currency = entry.get(party.currency), entry.get(bank.currency)
    if not bank_currency or {party_currency, bank_currency, source.currency} == {company_currency}:
        return
    posting_date = values.get("posting_date") or entry.posting_date
    exchange_rates = {
        currency: _get_exchange_rate(source, currency, company_currency, posting_date)
        for currency in {party_currency, bank_currency, source.currency} - {company_currency}
    }
    old_party_rate = entry.get(party.rate)
    for side, other_side in ((party, bank), (bank, party)):
        requested_rate = values.get(side.rate) or (
            party_currency == bank_currency and values.get(other_side.rate)
        )
        entry.set(
            side.rate, requested_rate or exchange_rates.get(entry.get(side.currency)) or entry.get(side.rate)
        )
    if entry.get(party.rate) != old_party_rate and source.doctype != "Dunning":
        _rescale_discount(entry, party, old_party_rate)
    if values.get(bank.amount) or not entry.get(bank.rate):
        return
    if party_currency == company_currency != source.currency:
        if source.doctype in ("Sales Invoice", "Purchase Invoice") and not values.get(party.amount):
            rate = exchange_rates[source.currency] or source.conversion_rate
            _settle_company_currency_balance(entry, party, bank, rate / source.conversion_rate)
    elif party_currency != bank_currency:
        amount = entry.get(party.amount) * entry.get(party.rate) / entry.get(bank.rate)
        entry.set(bank.amount, flt(amount, entry.precision(bank.amount)))


def _get_exchange_rate(source: Any, currency: str, company_currency: str, posting_date: Any) -> float:
    """Return the latest Currency Exchange rate up to `posting_date`, or 0 if `source` has a newer one."""
    filters = [
        ["from_currency", "=", currency],
        ["to_currency", "=", company_currency],
        ["date", "<=", posting_date],
        ["for_buying" if source.get("supplier") else "for_selling", "=", 1],
    ]
    if currency == source.currency:
        filters.append(["date", ">=", source.get("posting_date") or source.get("transaction_date")])
    return float(
        flt(frappe.db.get_value("Currency Exchange", filters, "exchange_rate", order_by="date desc"))
    )


def _rescale_discount(entry: Any, party: PaymentSide, old_rate: float) -> None:
    """Convert the early-payment discount of `entry`, which is in company currency, from `old_rate`.

    The last deduction row absorbs the rounding difference.
    """
    rows = [row for row in entry.deductions if not row.is_exchange_gain_loss]
    if not rows:
        return
    rate, precision = entry.get(party.rate), entry.precision("base_paid_amount")
    for row in rows:
        row.amount = flt(row.amount * rate / old_rate, precision)
    allocated = sum(flt(reference.allocated_amount * rate, precision) for reference in entry.references)
    discount = abs(allocated) - flt(entry.get(party.amount) * rate, precision)
    total = discount if party is FROM_SIDE else -discount
    rows[-1].amount = flt(total - sum(row.amount for row in rows[:-1]), precision)


def _settle_company_currency_balance(
    entry: Any, party: PaymentSide, bank: PaymentSide, factor: float
) -> None:
    """Scale the bank amount of `entry` by `factor`, which is the new rate divided by the old.

    This applies to a foreign-currency invoice on a party account in company currency.
    """
    precision, balance = entry.precision(bank.amount), entry.get(party.amount)
    entry.set(bank.amount, flt(balance * factor / entry.get(bank.rate), precision))
    difference = flt(entry.get(bank.amount) - balance, precision)
    # Between two currencies ERPNext adds the deduction itself.
    if difference and entry.get(bank.currency) == entry.get(party.currency):
        company = frappe.get_cached_doc("Company", entry.company)
        entry.set(party.amount, entry.get(bank.amount))
        deduction = {"account": company.exchange_gain_loss_account, "cost_center": company.cost_center}
        entry.append("deductions", deduction | {"amount": difference if party is TO_SIDE else -difference})
