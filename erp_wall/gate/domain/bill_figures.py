"""Compares the amounts of an itemised document with those of its scans."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal

from erp_wall.gate.domain import file_text
from erp_wall.gate.domain.context import CheckContext, EvidenceSource, SourceLine
from erp_wall.gate.domain.entries import ZERO, Entry, to_decimal

# The ISO 4217 currencies whose minor unit is the whole unit.
ZERO_DECIMAL_CURRENCIES = frozenset(
    {"BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "UYI", "VND", "VUV"}
    | {"XAF", "XOF", "XPF"}
)
CHARGE_ROLES = ("expense", "income", "adjustment")
# The figure's name, its value on the scan and its value on the document.
Difference = tuple[str, object, object]


def get_payable_total(entry: Entry) -> Decimal:
    """Return the absolute amount that `entry` posts to its party, which includes ERPNext's rounding."""
    return abs(entry.get_amount("rounded_total") or entry.get_amount("grand_total"))


def has_rounding(entry: Entry) -> bool:
    """Return True if ERPNext rounded the total of `entry` to more than its currency's minor unit."""
    adjustment = abs(get_payable_total(entry) - abs(entry.get_amount("grand_total")))
    return adjustment > (Decimal("0.5") if entry.values.get("currency") in ZERO_DECIMAL_CURRENCIES else 0)


def get_accepted_totals(context: CheckContext) -> list[Decimal]:
    """Return the totals that a scan of `context.entry` may state, with and without withheld tax."""
    withheld = sum(
        (-amount for amount, is_charge in _get_tax_rows(context) if amount < 0 and not is_charge), ZERO
    )
    payable = get_payable_total(context.entry)
    return [payable, payable + withheld]


def is_rounding_printed(context: CheckContext, scans: list[EvidenceSource]) -> bool:
    """Return True if one of `scans` shows the rounding that ERPNext applied to the entry."""
    entry, total = context.entry, sum((scan.total for scan in scans), ZERO)
    unrounded = total + abs(entry.get_amount("grand_total")) - get_payable_total(entry)
    tax = sum((scan.tax or ZERO for scan in scans), ZERO)
    line_sum = abs(sum((line.net for scan in scans for line in scan.lines), ZERO))
    nets = (sum((scan.net or ZERO for scan in scans), ZERO), line_sum)
    is_implied = any(net + tax == unrounded for net in nets)
    text = "\n".join(scan.get_text() for scan in scans)
    return file_text.has_printed_rounding(text, unrounded, total, is_implied)


def compare_net_and_tax(context: CheckContext, scans: list[EvidenceSource]) -> Iterator[Difference]:
    """Yield the differences in net and tax between `scans` and the entry. The total is compared separately."""
    entry, currency = context.entry, scans[0].currency
    rows, net_total = _get_tax_rows(context), abs(entry.get_amount("net_total"))
    taxes = [amount for amount, is_charge in rows if not is_charge]
    all_amounts = [amount for amount, _ in rows]
    accepted = {
        # Suppliers print the net with or without freight, and before or after the discount.
        "net": [net_total, net_total + _sum_charges(context)],
        # Tax that can't be reclaimed is booked like a charge. A reverse charge is added and deducted.
        "tax": [sum(taxes, ZERO), sum(all_amounts, ZERO)]
        if rows
        else [abs(entry.get_amount("total_taxes_and_charges"))],
    }
    accepted["tax"] += [
        sum((amount for amount in amounts if amount > 0), ZERO) for amounts in (taxes, all_amounts) if rows
    ]
    if entry.get_amount("discount_amount") and not _has_included_tax(entry):
        accepted["net"].append(abs(entry.get_amount("total")))
    stated = {part: _sum_stated(scans, part) for part in ("net", "tax")}
    tolerance = _get_split_tolerance(context, currency)
    matches = {
        part: stated[part] is None
        or any(abs(amount - (stated[part] or ZERO)) <= tolerance for amount in amounts)
        for part, amounts in accepted.items()
    }
    # A Source Document derives a net or tax that was left empty from the total, rounding included.
    if stated["net"] is not None and stated["tax"] is not None:
        is_consistent = stated["net"] + stated["tax"] == _sum_stated(scans, "total")
        if is_consistent and has_rounding(entry) and any(matches.values()):
            return
    for part, amounts in accepted.items():
        if not matches[part]:
            yield (
                part,
                format_amount(context, stated[part] or ZERO, currency),
                context.settings.round_amount(amounts[0], currency),
            )


def compare_lines(context: CheckContext, scans: list[EvidenceSource]) -> Iterator[Difference]:
    """Yield the differences between the lines of `scans` and the entry's rows, in any order.

    A line may be a row before or after the document's discount and included tax. Further lines may be that
    discount, a charge such as freight, or the rounding.
    """
    entry = context.entry
    if not entry.get_rows("items") or not all(scan.lines for scan in scans):
        return
    stated = [line for scan in scans for line in _normalize_signs(scan.lines)]
    if len(stated) < len(entry.get_rows("items")):
        yield "number of lines", len(stated), len(entry.get_rows("items"))
        return
    attempts = [list(_match_lines(context, stated, fieldname)) for fieldname in ("net_amount", "amount")]
    yield from min(attempts, key=len)


def format_amount(context: CheckContext, amount: Decimal, currency: str) -> Decimal:
    """Return `amount` with the site's precision for `currency`, or with more digits if it has them."""
    rounded = context.settings.round_amount(amount, currency)
    return rounded if rounded == amount else amount.normalize()


def _match_lines(context: CheckContext, stated: list[SourceLine], fieldname: str) -> Iterator[Difference]:
    entry = context.entry
    currency, sign, round_amount = entry.values["currency"], _get_sign(entry), context.settings.round_amount
    unit, unmatched = _get_minor_unit(context, currency), sorted(stated, key=lambda line: line.net)
    unmatched_rows = []
    for row in sorted(entry.get_rows("items"), key=lambda row: sign * to_decimal(row.get(fieldname))):
        net, taxes = sign * to_decimal(row.get(fieldname)), _get_row_taxes(context, row)
        if not (candidates := [line for line in unmatched if abs(line.net - net) <= unit]):
            unmatched_rows.append(net)
            continue
        line = min(candidates, key=lambda line: (_get_tax_error(line, taxes), abs(line.net - net)))
        unmatched.remove(line)
        if _get_tax_error(line, taxes) > unit:
            label = f"tax on the line of {round_amount(line.net, currency):,}"
            yield label, round_amount(line.tax or ZERO, currency), round_amount(taxes[0], currency)
    rounding = get_payable_total(entry) - abs(entry.get_amount("grand_total"))
    charges = [amount for amount, is_charge in _get_tax_rows(context) if is_charge]
    discounts = [-sign * entry.get_amount("discount_amount")] if fieldname == "amount" else []
    for amount in filter(None, (*charges, *discounts, rounding)):
        if extra := next((line for line in unmatched if line.net == amount), None):
            unmatched.remove(extra)
    for line, net in zip(unmatched, unmatched_rows, strict=False):
        yield "net of a line", round_amount(line.net, currency), round_amount(net, currency)
    if len(unmatched) != len(unmatched_rows):
        yield "number of lines", len(stated), len(entry.get_rows("items"))


def _get_row_taxes(context: CheckContext, row: dict[str, object]) -> list[Decimal]:
    """Return the tax of `row` as ERPNext has it, without its share of charges, and before the discount."""
    entry, net = context.entry, to_decimal(row.get("net_amount"))
    tax = _get_sign(entry) * context.line_taxes.get(str(row["name"]), ZERO)
    if not (net and entry.get_amount("net_total")):
        return [tax]
    charges = sum((amount for amount, is_charge in _get_tax_rows(context) if is_charge and amount > 0), ZERO)
    tax_without_charges = tax - charges * net / entry.get_amount("net_total")
    return [
        tax,
        tax_without_charges,
        tax_without_charges
        if _has_included_tax(entry)
        else tax_without_charges * to_decimal(row.get("amount")) / net,
    ]


def _get_tax_error(line: SourceLine, taxes: list[Decimal]) -> Decimal:
    return ZERO if line.tax is None else min(abs(line.tax - tax) for tax in taxes)


def _get_tax_rows(context: CheckContext) -> list[tuple[Decimal, bool]]:
    """Return the signed amount of each tax row of `context.entry`, and whether it is a charge such as freight."""
    rows = []
    for row in context.entry.get_rows("taxes"):
        if row.get("category") == "Valuation":
            continue
        is_deducted = row.get("add_deduct_tax") == "Deduct"
        amount = _get_sign(context.entry) * to_decimal(row.get("tax_amount_after_discount_amount"))
        account = context.settings.accounts.get(row.get("account_head", ""))
        is_charge = account is not None and (
            account.account_type == "Chargeable"
            or (account.role in CHARGE_ROLES and (is_deducted or row.get("charge_type") == "Actual"))
        )
        rows.append((-amount if is_deducted else amount, is_charge))
    return rows


def _sum_charges(context: CheckContext) -> Decimal:
    return sum((amount for amount, is_charge in _get_tax_rows(context) if is_charge), ZERO)


def _sum_stated(scans: list[EvidenceSource], part: str) -> Decimal | None:
    amounts = [getattr(scan, part) for scan in scans]
    return None if None in amounts else sum(amounts, ZERO)


def _get_split_tolerance(context: CheckContext, currency: str) -> Decimal:
    """Return the tolerance for net and tax in `currency`.

    ERPNext splits included tax row by row, and may store more decimals than `currency` has.
    """
    entry, unit = context.entry, _get_minor_unit(context, currency)
    if _has_included_tax(entry):
        return unit * (Decimal(len(entry.get_rows("items"))) / 2).quantize(Decimal(1), ROUND_HALF_UP)
    return unit - context.settings.get_minor_unit(currency)


def _get_minor_unit(context: CheckContext, currency: str) -> Decimal:
    return Decimal(1) if currency in ZERO_DECIMAL_CURRENCIES else context.settings.get_minor_unit(currency)


def _has_included_tax(entry: Entry) -> bool:
    return any(row.get("included_in_print_rate") for row in entry.get_rows("taxes"))


def _get_sign(entry: Entry) -> int:
    return -1 if entry.is_return else 1


def _normalize_signs(lines: list[SourceLine]) -> list[SourceLine]:
    """Return `lines` with a positive sum, and each tax with its line's sign: credit notes print either."""
    sign = -1 if sum(line.net for line in lines) < 0 else 1
    return [
        SourceLine(sign * line.net, None if line.tax is None else line.tax.copy_sign(sign * line.net))
        for line in lines
    ]
