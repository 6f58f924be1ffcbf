"""Parses field values in the formats that people type. An ambiguous value is refused."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from erp_wall.core import refusal_codes
from erp_wall.core.canonical import canonicalize
from erp_wall.core.fuzzy_match import match_name, suggest_names
from erp_wall.core.request_limits import quote_value

NUMBER_TYPES = frozenset({"Currency", "Float", "Percent", "Int", "Long Int", "Duration", "Rating"})
INTEGER_TYPES = frozenset({"Int", "Long Int"})
LINK_TYPES = frozenset({"Link", "Dynamic Link"})
SINGLE_LINE_TYPES = frozenset({"Data", "Phone", "Autocomplete", "Barcode", "Color"})
# MariaDB's decimal(21,9) holds twelve digits before the point.
MAX_NUMBER = 10**12
BOOLEAN_WORDS = dict.fromkeys(("1", "true", "yes", "y", "是"), 1) | dict.fromkeys(
    ("0", "false", "no", "n", "否"), 0
)
RELATIVE_DAYS = {"today": 0, "yesterday": -1, "tomorrow": 1, "今天": 0, "昨天": -1, "明天": 1}
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)

# Digits before the decimal mark, plain or grouped in threes (or in the Indian way), then the mark.
NUMBER_PATTERNS = tuple(
    re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:[{groups}]\d{{2,3}})*[{groups}]\d{{3}})(?:{mark}(\d+))?", re.ASCII)
    for groups, mark in ((", '’", r"\."), (". '’", ","))
)
YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号]?")
YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
DAY_THEN_MONTH = re.compile(
    r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[ /-]?(?P<month>[a-z]{3,9})[ .,/-]*(?P<year>\d{4})"
)
MONTH_THEN_DAY = re.compile(r"(?P<month>[a-z]{3,9})[ .-]*(?P<day>\d\d?)(?:st|nd|rd|th)?[ ,-]+(?P<year>\d{4})")
TIME_PATTERN = re.compile(r"(\d\d?):(\d\d)(?::(\d\d)(?:\.(\d{1,6}))?)? ?(am|pm)?")
DATETIME_PATTERN = re.compile(r"(.+?)[ t](\d\d?:.+)")


@dataclass(frozen=True)
class ValueParser:
    today: date
    # False if the site's number format is 4.500,00. "4,500" is then ambiguous.
    comma_groups_thousands: bool = True

    def parse_value(self, fieldtype: str, value: Any, options: Sequence[str] = ()) -> Any:
        """Return `value` in the canonical form of `fieldtype`. `options` are the choices of a Select."""
        if isinstance(value, dict | list):
            raise refusal_codes.BAD_VALUE(f"{quote_value(value)} is not a single value.")
        if value is None or (isinstance(value, str) and not value.strip()):
            return None
        if fieldtype == "Percent" and isinstance(value, str):
            return self.parse_number(value.strip().removesuffix("%").removesuffix("％"))
        if fieldtype in NUMBER_TYPES:
            return self.parse_integer(value) if fieldtype in INTEGER_TYPES else self.parse_number(value)
        match fieldtype:
            case "Check":
                return parse_checkbox(value)
            case "Date":
                return str(self.parse_date(value))
            case "Datetime":
                return str(self.parse_datetime(value))
            case "Time":
                return str(parse_time(value))
            case "Select" if options:
                return parse_choice(parse_text(value), options)
        return parse_text(value).strip() if fieldtype in LINK_TYPES | SINGLE_LINE_TYPES else parse_text(value)

    def parse_number(self, value: Any) -> int | float:
        number = self._parse_number_text(value) if isinstance(value, str) else value
        if isinstance(number, bool) or not abs(number) < MAX_NUMBER or not math.isfinite(number):
            raise refusal_codes.BAD_VALUE(f"{quote_value(value)} is not a number below {MAX_NUMBER:,}.")
        result: int | float = canonicalize(number)
        return result

    def parse_integer(self, value: Any) -> int:
        number = self.parse_number(value)
        if not isinstance(number, int):
            raise refusal_codes.BAD_VALUE(f"{quote_value(value)} is not a whole number.")
        return number

    def parse_date(self, value: Any) -> date:
        text = _normalize_text(value).removesuffix(" 00:00:00").removesuffix("t00:00:00")
        if text in RELATIVE_DAYS:
            return self.today + timedelta(days=RELATIVE_DAYS[text])
        try:
            return date(*_split_date(text))
        except ValueError:
            raise refusal_codes.BAD_VALUE(
                f"{quote_value(value)} is not a date. Write it as YYYY-MM-DD."
            ) from None

    def parse_datetime(self, value: Any) -> datetime:
        if parts := DATETIME_PATTERN.fullmatch(_normalize_text(value)):
            return datetime.combine(self.parse_date(parts[1]), parse_time(parts[2]))
        return datetime.combine(self.parse_date(value), time())

    def _parse_number_text(self, value: str) -> float:
        text = _normalize_text(value[:60]).replace("−", "-") if len(value.strip()) <= 60 else ""
        sign = -1 if text.startswith("-") else 1
        digits = text[1:].lstrip() if text.startswith(("-", "+")) else text
        candidates = [
            sign * float(f"0{re.sub(r'[^0-9]', '', match[1])}.{match[2] or 0}")
            for pattern in NUMBER_PATTERNS
            if digits and (match := pattern.fullmatch(digits))
        ]
        if not candidates:
            raise refusal_codes.BAD_VALUE(
                f"{quote_value(value)} is not a number. Write it as 4500.25, with no symbol."
            )
        if len(set(candidates)) > 1 and not ("," in digits and self.comma_groups_thousands):
            alternatives = " or ".join(
                str(canonicalize(candidate)) for candidate in sorted(candidates, key=abs)
            )
            raise refusal_codes.AMBIGUOUS_VALUE(
                f"{quote_value(value)} may mean {alternatives}. Send one as a JSON number."
            )
        return candidates[0]


def parse_checkbox(value: Any) -> int:
    if (text := _normalize_text(canonicalize(value))) not in BOOLEAN_WORDS:
        raise refusal_codes.BAD_VALUE(f"{quote_value(value)} is neither 1 nor 0.")
    return BOOLEAN_WORDS[text]


def parse_time(value: Any) -> time:
    error = refusal_codes.BAD_VALUE(
        f"{quote_value(value)} is not a time. Write it as HH:MM:SS, in the site's time zone."
    )
    if not (parts := TIME_PATTERN.fullmatch(_normalize_text(value))) or (
        parts[5] and not 1 <= int(parts[1]) <= 12
    ):
        raise error
    hour = int(parts[1]) % 12 + 12 * (parts[5] == "pm") if parts[5] else int(parts[1])
    try:
        return time(hour, int(parts[2]), int(parts[3] or 0), int((parts[4] or "").ljust(6, "0")))
    except ValueError:
        raise error from None


def parse_choice(text: str, options: Sequence[str]) -> str:
    if option := match_name(text, options):
        return option
    suggestions = list(options) if len(options) <= 12 else suggest_names(text, options)
    raise refusal_codes.BAD_VALUE(f"{quote_value(text)} is not one of the options.", near=suggestions)


def parse_text(value: Any) -> str:
    if isinstance(value, bool) or "\0" in str(value):
        raise refusal_codes.BAD_VALUE(f"{quote_value(value)} is not text.")
    return str(canonicalize(value))


def split_lines(text: str | None) -> tuple[str, ...]:
    """Return the distinct non-blank lines of `text`, stripped and in order."""
    return tuple(dict.fromkeys(line.strip() for line in (text or "").splitlines() if line.strip()))


def _normalize_text(value: Any) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(value)[:200]).split()).lower()


def _split_date(text: str) -> tuple[int, int, int]:
    if parts := YEAR_FIRST.fullmatch(text):
        return int(parts[1]), int(parts[2]), int(parts[3])
    if parts := YEAR_LAST.fullmatch(text):
        year, (low, high) = int(parts[3]), sorted((int(parts[1]), int(parts[2])))
        if low != high and high <= 12:
            alternatives = f"{date(year, low, high)} or {date(year, high, low)}"
            raise refusal_codes.AMBIGUOUS_VALUE(
                f"{quote_value(text)} may mean {alternatives}. Write it as YYYY-MM-DD."
            )
        return year, low, high
    if parts := DAY_THEN_MONTH.fullmatch(text) or MONTH_THEN_DAY.fullmatch(text):
        for number, month in enumerate(MONTHS, 1):
            if month.startswith(parts["month"]):
                return int(parts["year"]), number, int(parts["day"])
    raise ValueError(text)
