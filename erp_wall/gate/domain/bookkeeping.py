"""Checks balance, accounts, wash entries, signs and periods, independently of evidence."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from erp_wall.changeset.domain.review import FLAG, GENERAL_LEDGER, REJECT, Finding
from erp_wall.gate.domain.context import CheckContext
from erp_wall.gate.domain.entries import (
    EVIDENCE_DOCTYPES,
    INDIRECT_CREDIT_FIELDS,
    JOURNAL,
    PAYMENT,
    ZERO,
    to_decimal,
)

AMOUNT_FIELDS = ("debit_in_account_currency", "credit_in_account_currency")


def check_balance(context: CheckContext) -> Iterator[Finding]:
    entry, round_amount = context.entry, context.settings.round_amount
    if entry.submit_error:
        outcome = REJECT if entry.doctype in EVIDENCE_DOCTYPES else FLAG
        yield outcome(
            "ERPNext would not submit this draft, so its postings can't be checked: {why}",
            why=entry.submit_error,
        )
    # An unbalanced entry must remain cancellable.
    if entry.submit_error or entry.action == "cancel" or entry.doctype in INDIRECT_CREDIT_FIELDS:
        return
    amounts = [round_amount(posting.amount) for posting in entry.postings]
    debits, credits = (
        sum((amount for amount in amounts if amount > 0), ZERO),
        -sum((amount for amount in amounts if amount < 0), ZERO),
    )
    if debits != credits:
        text = "Debits are {debits} and credits are {credits}. Make them equal."
        yield REJECT(text, debits=debits, credits=credits, quotes=GENERAL_LEDGER if entry.stock else None)
    elif entry.is_new and entry.doctype in (JOURNAL, PAYMENT) and not debits:
        yield REJECT("This moves no value. Give the amounts, on different accounts.")


def check_accounts(context: CheckContext) -> Iterator[Finding]:
    entry = context.entry
    for name in dict.fromkeys(posting.account for posting in entry.postings if entry.action != "cancel"):
        account = context.settings.accounts.get(name)
        if not account or account.company != entry.company:
            yield REJECT(
                "{account} is not an account of {company}. Use one that is.",
                account=name,
                company=entry.company,
            )
        elif account.is_group:
            yield REJECT("{account} is a group. Use an account under it.", account=name)
        elif account.disabled:
            yield REJECT("{account} is disabled. Use another account.", account=name)


def check_wash(context: CheckContext) -> Iterator[Finding]:
    """Reject an account that is on both sides of `context.entry`.

    This reads the document's rows, because ERPNext nets the two sides before posting.
    """
    entry = context.entry
    if not entry.is_new:
        return
    sides: dict[tuple[Any, ...], set[str]] = defaultdict(set)
    for row in entry.get_rows("accounts") if entry.doctype == JOURNAL else ():
        key = tuple(row.get(part) for part in ("account", "party_type", "party", *context.dimensions))
        sides[key].update(side for side in AMOUNT_FIELDS if row.get(side))
    wash_accounts = [key[0] for key, used_sides in sides.items() if len(used_sides) > 1]
    if entry.doctype == PAYMENT and entry.values.get("paid_from") == entry.values.get("paid_to"):
        wash_accounts.append(entry.values.get("paid_to"))
    for account in dict.fromkeys(wash_accounts):
        yield REJECT(
            "{account} is on both sides. Book only the net amount, or use another account.", account=account
        )


def check_signs(context: CheckContext) -> Iterator[Finding]:
    entry = context.entry
    if not entry.is_new:
        return
    amounts = [
        entry.get_amount(name) for name in ("paid_amount", "received_amount") if entry.doctype == PAYMENT
    ]
    amounts += [to_decimal(row.get(side)) for row in entry.get_rows("accounts") for side in AMOUNT_FIELDS]
    if not entry.is_return and "grand_total" in entry.values:
        amounts += [
            entry.get_amount("grand_total"),
            *(to_decimal(row.get("qty")) for row in entry.get_rows("items")),
        ]
    if (lowest := min(amounts, default=ZERO)) < 0:
        text = "{amount} is negative. Put a positive amount on the other side, or make a return."
        yield REJECT(text, amount=lowest)
    if entry.is_return and entry.get_amount("grand_total") > 0:
        yield REJECT(
            "This return totals {amount}. A return must be negative.", amount=entry.get_amount("grand_total")
        )


def check_period(context: CheckContext) -> Iterator[Finding]:
    """Reject `context.entry` in a locked period or on a frozen account or party. No role is exempt."""
    entry, settings = context.entry, context.settings
    for posting_date in entry.dates:
        if not any(start <= posting_date <= end for start, end in settings.fiscal_years):
            yield REJECT("{date} is in no open fiscal year. Check the date.", date=posting_date)
        for lock in settings.locks:
            is_applicable = lock.doctype in ("", entry.doctype) and (entry.stock or not lock.stock_only)
            if is_applicable and lock.start <= posting_date <= lock.end:
                text = "{date} is locked, up to {end}, by {lock}. Book the entry or its correction in an open period."
                yield REJECT(text, date=posting_date, end=lock.end, lock=lock.name)
    names = dict.fromkeys(posting.account for posting in entry.postings)
    frozen = [name for name in names if name in settings.accounts and settings.accounts[name].frozen]
    for name in [*frozen, *(party[1] for party in entry.parties if party in settings.frozen_parties)]:
        yield REJECT("{account} is frozen. Only a person can post to it, in Desk.", account=name)
