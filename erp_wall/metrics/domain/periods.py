"""Parses period names and date ranges. Weeks start on Monday, and both ends of a period are inclusive."""

import calendar
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import normalize_name, suggest_names
from erp_wall.core.request_limits import decode_json_string, quote_value
from erp_wall.core.value_parser import MONTHS, ValueParser
from erp_wall.core.verdicts import Refusal

DAY = timedelta(days=1)
EARLIEST = date(1900, 1, 1)
MONTHS_PER_UNIT = {"month": 1, "quarter": 3, "year": 12}
UNITS = ("week", *MONTHS_PER_UNIT, "fiscal_year")
PERIOD_NAMES = (
    *("today", "yesterday", "last_30_days", "last_12_months", "all_time"),
    *(form.format(unit) for unit in UNITS for form in ("this_{}", "last_{}", "{}_to_date")),
)
SYNTAX_HINT = (
    'Use {"from": "YYYY-MM-DD", "to": "YYYY-MM-DD"}, 2026, 2026-03, 2026-Q1, or a name such as last_month.'
)
PERIOD_ALIASES = {
    "this week": "本周 这周",
    "last week": "上周",
    "this month": "本月 这个月 当月",
    "last month": "上月 上个月",
    "this quarter": "本季度 这个季度",
    "last quarter": "上季度 上个季度",
    "this year": "今年 本年",
    "last year": "去年",
    "month to date": "mtd",
    "quarter to date": "qtd",
    "year to date": "ytd",
}
UNIT = "(week|month|quarter|year|fiscal year)"
RELATIVE = re.compile(rf"(this|current|last|previous) {UNIT}")
TO_DATE = re.compile(rf"{UNIT} to date")
TRAILING = re.compile(r"(?:last|past) ([1-9]\d{0,3}) (day|week|month|year)s?", re.ASCII)
YEAR_AND_MONTH = re.compile(r"(\d{4}) ?(?:年|[ /.年] ?(\d\d?) ?月?)?", re.ASCII)
QUARTER = re.compile(r"(?:(\d{4}) ?q([1-4])|q([1-4]) (\d{4}))", re.ASCII)
NAMED_MONTH = re.compile(r"([a-z]{3,9})[ .,]+(\d{4})", re.ASCII)


class Period(NamedTuple):
    first: date
    last: date


@dataclass(frozen=True)
class PeriodParser:
    value_parser: ValueParser
    # Returns the company's fiscal year that contains a date.
    get_fiscal_period: Callable[[date], Period]

    def parse_period(self, raw_period: Any) -> Period:
        raw_period = decode_json_string(raw_period)
        try:
            period = (
                self._parse_range(raw_period)
                if isinstance(raw_period, dict)
                else self._parse_name(str(raw_period)[:60])
            )
        except ValueError, OverflowError:
            raise _build_period_error(raw_period) from None
        if period.first > period.last:
            raise refusal_codes.BAD_VALUE(
                f"The period starts on {period.first}, after its end on {period.last}."
            )
        if period.first < EARLIEST or period.last.year > 9000:
            raise _build_period_error(raw_period)
        return period

    def _parse_range(self, bounds: dict[str, Any]) -> Period:
        if not bounds.get("from") or set(bounds) - {"from", "to"}:
            raise ValueError(bounds)
        return Period(
            self.value_parser.parse_date(bounds["from"]),
            self.value_parser.parse_date(bounds.get("to") or "today"),
        )

    def _parse_name(self, raw_name: str) -> Period:
        today = self.value_parser.today
        name = normalize_name(unicodedata.normalize("NFKC", raw_name))
        name = next(
            (canonical_name for canonical_name, aliases in PERIOD_ALIASES.items() if name in aliases.split()),
            name,
        )
        if name == "all time":
            return Period(EARLIEST, today)
        if match := RELATIVE.fullmatch(name):
            current = self._get_enclosing_period(today, match[2])
            return (
                current
                if match[1] in ("this", "current")
                else self._get_enclosing_period(current.first - DAY, match[2])
            )
        if match := TO_DATE.fullmatch(name):
            return Period(self._get_enclosing_period(today, match[1]).first, today)
        if match := TRAILING.fullmatch(name):
            return Period(_subtract_units(today, int(match[1]), match[2]) + DAY, today)
        return _parse_calendar_period(name) or self._parse_single_day(raw_name)

    def _parse_single_day(self, raw_name: str) -> Period:
        try:
            day = self.value_parser.parse_date(raw_name)
        except Refusal as refusal:
            raise (
                refusal if refusal.code == refusal_codes.AMBIGUOUS_VALUE else _build_period_error(raw_name)
            ) from None
        return Period(day, day)

    def _get_enclosing_period(self, day: date, unit: str) -> Period:
        if unit == "fiscal year":
            return self.get_fiscal_period(day)
        if unit == "week":
            monday = day - day.weekday() * DAY
            return Period(monday, monday + 6 * DAY)
        length = MONTHS_PER_UNIT[unit]
        return _get_month_range(day.year, (day.month - 1) // length * length + 1, length)


def _parse_calendar_period(name: str) -> Period | None:
    if match := YEAR_AND_MONTH.fullmatch(name):
        return _get_month_range(int(match[1]), int(match[2] or 1), 1 if match[2] else 12)
    if match := QUARTER.fullmatch(name):
        return _get_month_range(int(match[1] or match[4]), int(match[2] or match[3]) * 3 - 2, 3)
    if match := NAMED_MONTH.fullmatch(name):
        for number, month in enumerate(MONTHS, 1):
            if month.startswith(match[1]):
                return _get_month_range(int(match[2]), number, 1)
    return None


def _get_month_range(year: int, first_month: int, month_count: int) -> Period:
    last_month = first_month + month_count - 1
    return Period(
        date(year, first_month, 1), date(year, last_month, calendar.monthrange(year, last_month)[1])
    )


def _subtract_units(day: date, count: int, unit: str) -> date:
    if unit not in MONTHS_PER_UNIT:
        return day - count * (7 if unit == "week" else 1) * DAY
    year, month = divmod(day.year * 12 + day.month - 1 - count * MONTHS_PER_UNIT[unit], 12)
    month_end = _get_month_range(year, month + 1, 1).last
    is_month_end = (day + DAY).day == 1
    return month_end if is_month_end else month_end.replace(day=min(day.day, month_end.day))


def _build_period_error(raw_period: Any) -> Refusal:
    return refusal_codes.BAD_VALUE(
        f"{quote_value(raw_period)} is not a period.",
        next=SYNTAX_HINT,
        near=suggest_names(str(raw_period), PERIOD_NAMES),
    )
