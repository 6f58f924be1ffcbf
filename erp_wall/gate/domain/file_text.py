"""Finds a document's figures in the text of its file."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from erp_wall.core.verdicts import Json
from erp_wall.gate.domain.entries import ZERO, to_decimal

MAX_AMOUNT_LENGTH = 40
AMOUNTS = (re.compile(r"\d+(?:[.,'’]\d+)*"), re.compile(r"\d{1,3}(?: \d{3})+(?:[.,]\d+)?"))
SINGLE_NUMBER = re.compile(
    r"(?:\d+|\d{1,3}(?:[.'’ ]\d{3})+)(?:[.,]\d+)?|\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?"
)
SEPARATORS = str.maketrans("−‐‒–—٫٬", "-----.,")
CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩]|[A-Z]{3}) ?"
# Not after a colon: Indian bills separate a label from its amount with ":-".
MINUS_PREFIX = re.compile(rf"(?<![\w.):-])-(?:{CURRENCY})?\Z")
# 30.00- but not the range 30.00-40.00, or the Swiss 30.- for a whole amount.
MINUS_SUFFIX = re.compile(r"(?<=[.,]\d\d)-(?![\w-])")
# A dash may be a separator, and parentheses an aside.
POSSIBLE_MINUS_PREFIX = re.compile(rf"[-(△▲] ?(?:{CURRENCY})?\Z")
POSSIBLE_MINUS_SUFFIX = re.compile(r" ?(?:-|CR\b)", re.IGNORECASE)
MAX_PREFIX_LENGTH = 8
ROUNDING_LABEL = re.compile(
    r"\bround|rund(?:un|in|n|et)|arr[eo]d?ond|arrond|afrond|redonde|arroto|pyörist|zaokr|kerekít|округл"
    r"|yuvarla|bulatan|\br/off|抹零|舍入|端数",
    re.IGNORECASE,
)
EXCHANGE_RATE_LABEL = re.compile(
    r"exch|\bex\.? ?rate|\bfx\b|conversion|kurs|koers|c[aâ]mbio|de change|курс|汇率|匯率|為替|\b1 ?[a-z]{3} ?=",
    re.IGNORECASE,
)


def normalize_reference(reference: str) -> str:
    """Return `reference` without case or punctuation, so that INV-0042 equals "inv 0042"."""
    return "".join(filter(str.isalnum, reference)).casefold()


def find_missing_figures(text: str, figures: Json, is_bill: bool = True) -> list[str]:
    """Return a label for each of `figures` that `text` does not print, in any number format.

    With `is_bill`, signs must be as printed. Credit notes and bank slips are printed with either sign.
    """
    text = unicodedata.normalize("NFKC", text)
    printed = _parse_amounts(text)
    magnitudes = set(map(abs, printed))
    missing = [
        f"{part} {figures[part]:,}"
        for part in ("total", "net", "tax")
        if figures.get(part)
        and to_decimal(figures[part]) not in (printed if is_bill and part == "total" else magnitudes)
    ]
    lines = [line["net"] for line in figures.get("lines", ()) if line["net"]]
    # "Discount 20.00" has no minus sign, but the sum of the lines proves it.
    deductions = {-amount for amount in magnitudes} if _is_line_sum_consistent(figures) else set()
    missing_by_sign = [
        [
            f"line {net:,}"
            for net in lines
            if sign * to_decimal(net) not in printed and to_decimal(net) not in deductions
        ]
        for sign in ((1,) if is_bill else (1, -1))
    ]
    missing_lines = min(missing_by_sign, key=len)
    missing += missing_lines
    if not _contains_number(text, unicodedata.normalize("NFKC", figures.get("number") or "")):
        missing.append(f"number {figures['number']}")
    return missing


def has_printed_rounding(text: str, unrounded: Decimal, total: Decimal, is_implied: bool) -> bool:
    """Return True if the document with `text` rounds `unrounded` to `total`.

    `is_implied` is True if its other figures add up to `unrounded`. That is enough unless `text` also prints
    `unrounded` with no rounding label, in which case `total` was probably misread.
    """
    text = unicodedata.normalize("NFKC", text)
    magnitudes = set(map(abs, _parse_amounts(text)))
    if ROUNDING_LABEL.search(text) and not magnitudes.isdisjoint((unrounded, abs(total - unrounded))):
        return True
    return is_implied and unrounded not in magnitudes


def has_exchange_rate(text: str, rate: Decimal) -> bool:
    """Return True if a line of `text` has `rate` after an exchange rate label."""
    lines = unicodedata.normalize("NFKC", text).splitlines()
    labels = filter(None, map(EXCHANGE_RATE_LABEL.search, lines))
    # The 1 in "Exchange rate 1 EUR = 1.08 USD" is not the rate.
    return rate != 1 and any(rate in _parse_amounts(label.string[label.end() :]) for label in labels)


def sum_lines(figures: Json) -> Decimal:
    """Return the absolute sum of the `lines` in `figures`."""
    return abs(sum((to_decimal(line["net"]) for line in figures.get("lines", ())), ZERO))


def _contains_number(text: str, reference: str) -> bool:
    """Return True if `text` has `reference` in any case and punctuation, and not inside a longer number."""
    if not (key := normalize_reference(reference)):
        return True
    # Adjacent letters are allowed, because text extraction often joins a label to its value.
    start = r"(?<!\d)" if key[0].isdecimal() else ""
    end = r"(?!\d)" if key[-1].isdecimal() else ""
    return bool(re.search(start + r"[\W_]*+".join(map(re.escape, key)) + end, text.casefold()))


def _is_line_sum_consistent(figures: Json) -> bool:
    line_sum = sum_lines(figures)
    total, net, tax = (to_decimal(figures.get(part)) for part in ("total", "net", "tax"))
    return any(abs(line_sum - expected) < 1 for expected in (total, net or total, total - tax))


def _parse_amounts(text: str) -> set[Decimal]:
    """Return every signed value that a number in `text` can mean."""
    text, amounts = text.translate(SEPARATORS), set[Decimal]()
    for pattern in AMOUNTS:
        for match in pattern.finditer(text):
            for start, end in _split_cells(match):
                signs = _get_signs(text, start, end)
                amounts.update(sign * value for value in _parse_digits(text[start:end]) for sign in signs)
    return amounts


def _split_cells(match: re.Match[str]) -> Iterator[tuple[int, int]]:
    """Yield the span of `match`, or those of its cells if it is a CSV fragment such as 2,32.00,64.00."""
    if SINGLE_NUMBER.fullmatch(match[0]):
        yield match.span()
    if not SINGLE_NUMBER.fullmatch(match[0]) or match.string[match.start() - 1 : match.start()] == ",":
        for cell in re.finditer("[^,]+", match[0]):
            yield match.start() + cell.start(), match.start() + cell.end()


def _get_signs(text: str, start: int, end: int) -> tuple[int, ...]:
    prefix_start = max(0, start - MAX_PREFIX_LENGTH)
    if MINUS_PREFIX.search(text, prefix_start, start) or MINUS_SUFFIX.match(text, end):
        return (-1,)
    if POSSIBLE_MINUS_PREFIX.search(text, prefix_start, start) or POSSIBLE_MINUS_SUFFIX.match(text, end):
        return (1, -1)
    return (1,)


def _parse_digits(token: str) -> Iterator[Decimal]:
    if len(token) > MAX_AMOUNT_LENGTH:
        return
    *groups, last_group = re.split(r"\D", token)
    if not groups or len(last_group) == 3:
        yield Decimal("".join(groups) + last_group)
    if groups:
        yield Decimal(f"{''.join(groups)}.{last_group}")
