"""Reconciles an entry to its evidence."""

from collections.abc import Iterator
from decimal import Decimal

from erp_wall.changeset.domain.review import FLAG, GENERAL_LEDGER, HOLD, REJECT, Finding
from erp_wall.gate.domain import scan_matching, source_matching
from erp_wall.gate.domain.context import CheckContext, EvidenceSource
from erp_wall.gate.domain.entries import (
    BILL,
    EVIDENCE_DOCTYPES,
    JOURNAL,
    LANDED_COST,
    ORDERS,
    PAYMENT,
    REVALUATION,
    ZERO,
    get_net_amounts,
    to_decimal,
)

CLEARING_DAYS = 7
# Fees, discounts and exchange differences, which no bank line or invoice shows.
MAX_UNEVIDENCED_SHARE = Decimal("0.05")


def check_evidence(context: CheckContext) -> Iterator[Finding]:
    entry = context.entry
    if not entry.is_new:
        return
    if entry.doctype == REVALUATION:
        yield HOLD("No document bears out this new value of an asset. An approver must sign it off.")
    elif entry.doctype == LANDED_COST:
        yield from _check_landed_cost(context)
    elif entry.doctype not in EVIDENCE_DOCTYPES:
        return
    elif not context.sources:
        yield REJECT("A {doctype} needs evidence.", doctype=entry.doctype)
    elif context.get_evidence("basis"):
        yield HOLD("This rests on a stated basis, which no document bears out. An approver must sign it off.")


def check_source(context: CheckContext) -> Iterator[Finding]:
    if context.entry.submit_error or not context.sources:
        return
    if rejections := [
        finding for source in context.sources for finding in _check_source_validity(context, source)
    ]:
        yield from rejections
        return
    findings = [
        *_check_bank_lines(context),
        *scan_matching.check_scans(context),
        *source_matching.check_source_documents(context),
    ]
    yield from findings
    if any(finding.outcome is REJECT for finding in findings):
        return
    yield from _check_write_off(context)
    if context.entry.values.get("reversal_of"):
        yield from _check_reversal(context)
    elif context.entry.doctype in EVIDENCE_DOCTYPES and not context.get_evidence("scan", "basis"):
        yield from _check_coverage(context)


def check_duplicate(context: CheckContext) -> Iterator[Finding]:
    yield from _check_bill_number(context)
    for doctype, name in context.unmatched_vouchers:
        text = (
            "{other} already moves the bank by this amount, and no bank line is matched with it. "
            "If it is the same money, match the line with it in Desk instead."
        )
        yield FLAG(text, other=f"{doctype} {name}", quotes=(doctype, name))
    for doctype, name in context.reusing_vouchers:
        text = "This brings back a journal whose evidence {other} has used since. Cancel that entry first."
        yield REJECT(text, other=f"{doctype} {name}", quotes=(doctype, name))


def _check_landed_cost(context: CheckContext) -> Iterator[Finding]:
    """Hold each charge of `context.entry` that exceeds what the carriers' bills posted to its account."""
    for (account, _), amount in get_net_amounts(context.entry.postings).items():
        if (
            not 0
            <= (charge := context.settings.round_amount(-amount))
            <= context.billed_charges.get(account, ZERO)
        ):
            text = (
                "No bill in vendor_invoices bears out the charge of {amount} on {account}. "
                "An approver must sign it off."
            )
            yield HOLD(text, amount=charge, account=account)


def _check_bill_number(context: CheckContext) -> Iterator[Finding]:
    """Report each of `context.duplicate_bills`, with an outcome that depends on its total and date.

    A supplier may restart its numbering each year, so an equal number alone is only flagged.
    """
    entry, round_amount = context.entry, context.settings.round_amount
    for duplicate_bill in context.duplicate_bills:
        is_same_total = round_amount(duplicate_bill.total) == round_amount(entry.get_amount("grand_total"))
        is_same_date = str(duplicate_bill.date) == (
            entry.values.get("bill_date") or entry.values["posting_date"]
        )
        outcome = (REJECT if is_same_date else HOLD) if is_same_total else FLAG
        yield outcome(
            "This supplier's bill {number} is already booked: {twin}, dated {date}, for {total}. "
            "Check that this is another bill.",
            number=entry.values["bill_no"],
            twin=duplicate_bill.name,
            date=duplicate_bill.date,
            total=round_amount(duplicate_bill.total),
            quotes=(BILL, duplicate_bill.name),
        )


def _check_source_validity(context: CheckContext, source: EvidenceSource) -> Iterator[Finding]:
    entry, values = context.entry, {"source": source}
    if not source.submitted:
        yield REJECT(
            "{source} is not submitted, so it is no evidence.", quotes=source.permission_reference, **values
        )
    elif source.company and source.company != entry.company:
        yield REJECT("{source} belongs to another company.", quotes=source.permission_reference, **values)
    elif source.is_claimed:
        text = "{source} is already booked. Cancel that entry first, if it is wrong."
        yield REJECT(text, quotes=source.permission_reference, **values)
    elif source.party and entry.parties and source.party not in entry.parties:
        text = "{source} is for {theirs}, but this is for {ours}. Use the source's party."
        yield REJECT(
            text,
            theirs=source.party[1],
            ours=entry.parties[0][1],
            quotes=source.permission_reference,
            **values,
        )
    elif source.kind in ("trade", "journal") and source.reference not in entry.source_documents:
        text = "This is not linked to {source}, which would stay open. Use op `make` with it as the source."
        yield REJECT(text, quotes=source.permission_reference, **values)


def _check_bank_lines(context: CheckContext) -> Iterator[Finding]:
    lines, entry = context.get_evidence("bank"), context.entry
    for account, first_line in {line.account: line for line in reversed(lines)}.items():
        stated = sum((line.total * line.direction for line in lines if line.account == account), ZERO)
        stated, booked = (
            context.settings.round_amount(amount, first_line.currency)
            for amount in (stated, context.get_account_movement(account))
        )
        if stated != booked:
            yield REJECT(
                "{source} moves {account} by {currency} {stated}, but this moves it by {booked}. "
                "Match the bank line in full, on its account and in its direction.",
                source=first_line,
                account=account,
                currency=first_line.currency,
                stated=stated,
                booked=booked,
                quotes=first_line.permission_reference,
            )
    for line in lines:
        yield from _check_bank_date(context, line)
        if line.party and not entry.parties:
            text = (
                "{source} is for {party}, whose account this does not touch. Check that no invoice covers it."
            )
            yield FLAG(text, source=line, party=line.party[1], quotes=line.permission_reference)


def _check_bank_date(context: CheckContext, line: EvidenceSource) -> Iterator[Finding]:
    assert line.date
    posting_date = context.entry.dates[0]
    exceeds_clearing_days = abs((posting_date - line.date).days) > CLEARING_DAYS
    if exceeds_clearing_days or posting_date.month != line.date.month:
        text = (
            "{source} is dated {date}, but this is booked on {booked}. Use the bank's date as posting_date."
        )
        yield (REJECT if exceeds_clearing_days else FLAG)(
            text, source=line, date=line.date, booked=posting_date, quotes=line.permission_reference
        )


def _check_reversal(context: CheckContext) -> Iterator[Finding]:
    entry = context.entry
    original = next(source for source in context.sources if source.reference == entry.source_documents[0])
    assert original.date
    if residuals := get_net_amounts([*entry.postings, *original.postings]):
        (account, _), amount = next(iter(residuals.items()))
        text = "This does not mirror {source}: {amount} is left on {account}. Leave its rows as they are."
        yield REJECT(
            text,
            source=original,
            amount=context.settings.round_amount(amount),
            account=account,
            quotes=GENERAL_LEDGER,
        )
    if entry.dates[0] < original.date:
        text = "{source} is dated {date}, and can't be reversed before that."
        yield REJECT(text, source=original, date=original.date, quotes=original.permission_reference)


def _check_write_off(context: CheckContext) -> Iterator[Finding]:
    """Flag a write-off on `context.entry`: it lowers the payable without changing any compared figure."""
    entry, round_amount = context.entry, context.settings.round_amount
    write_off, grand_total = (abs(entry.get_amount(name)) for name in ("write_off_amount", "grand_total"))
    # A scan states what is owed to the minor unit.
    tolerance = ZERO if context.get_evidence("scan") else grand_total * MAX_UNEVIDENCED_SHARE
    if entry.doctype == BILL and write_off > tolerance:
        text = "This writes off {amount} of {whole}, which no evidence shows. Check it."
        yield FLAG(text, amount=round_amount(write_off), whole=round_amount(grand_total))


def _get_settled_amount(context: CheckContext) -> Decimal:
    """Return the part of `context.entry` that settles outstanding amounts, in company currency.

    ERPNext lets a row that references an invoice increase it, or exceed a credit note's outstanding amount.
    """
    outstanding = {source.reference: dict(source.outstanding) for source in context.sources}
    totals_by_side = {"debit": ZERO, "credit": ZERO}
    for reference, row in context.entry.settlements:
        side, sign = ("debit", -1) if row.get("debit") else ("credit", 1)
        amount, account_key = (
            to_decimal(row.get(f"{side}_in_account_currency")),
            (row["account"], row.get("party", "")),
        )
        # ERPNext itself keeps an advance within its order.
        if reference[0] in ORDERS:
            totals_by_side[side] += to_decimal(row.get(side))
        elif (settled := min(amount, outstanding[reference].get(account_key, ZERO) * sign)) > 0:
            outstanding[reference][account_key] -= settled * sign
            totals_by_side[side] += to_decimal(row.get(side)) * settled / amount
    return max(totals_by_side.values())


def _check_coverage(context: CheckContext) -> Iterator[Finding]:
    """Report `context.entry` if more than MAX_UNEVIDENCED_SHARE of its amount has no evidence."""
    entry, round_amount = context.entry, context.settings.round_amount
    bank_accounts = {line.account for line in context.get_evidence("bank")}
    if bank_accounts:
        evidenced = max(
            abs(sum((posting.amount for posting in entry.postings if posting.account == bank), ZERO))
            for bank in bank_accounts
        )
    elif entry.doctype == JOURNAL:
        evidenced = _get_settled_amount(context)
    elif entry.doctype == PAYMENT:
        evidenced = sum((abs(posting.amount) for posting in context.get_postings("money")), ZERO)
        if (unallocated := round_amount(entry.get_amount("unallocated_amount"))) > 0:
            text = (
                "{amount} of this is beyond what its sources leave to pay. Lower it, or cite the bank line."
            )
            yield REJECT(text, amount=unallocated)
    else:
        return
    # A payment may net an invoice against a credit note, and may withhold tax.
    total = entry.gross_amount
    if entry.doctype == PAYMENT:
        deductions = sum((abs(to_decimal(row.get("amount"))) for row in entry.get_rows("deductions")), ZERO)
        total = evidenced + deductions - _get_listed_exchange_difference(context)
    if total - evidenced > total * MAX_UNEVIDENCED_SHARE:
        text = (
            "The evidence bears out only {vouched} of {whole}. Check the rest, or cite a scan that shows it."
        )
        yield (FLAG if entry.doctype == PAYMENT else HOLD)(
            text, vouched=round_amount(evidenced), whole=round_amount(total)
        )


def _get_listed_exchange_difference(context: CheckContext) -> Decimal:
    """Return the part of a payment's deductions that the listed exchange rates in `context` explain.

    A foreign invoice on a company-currency account has its exchange gain or loss as a deduction.
    """
    entry, expected = context.entry, ZERO
    party_side = "paid_from" if entry.values.get("payment_type") == "Receive" else "paid_to"
    if entry.values.get(f"{party_side}_account_currency") != context.settings.currency:
        return ZERO
    sources = {source.reference: source for source in context.get_evidence("trade") if source.exchange_rate}
    for reference, row in entry.settlements:
        if (source := sources.get(reference)) and (rate := context.listed_rates.get(source.currency)):
            expected += to_decimal(row.get("allocated_amount")) * (rate / source.exchange_rate - 1)
    booked = sum(
        (
            to_decimal(row.get("amount"))
            for row in entry.get_rows("deductions")
            if context.settings.get_account_role(row.get("account", "")) == "adjustment"
        ),
        ZERO,
    )
    return min(abs(expected), abs(booked))
