from datetime import date

import pytest

from erp_wall.core.value_parser import ValueParser
from erp_wall.core.verdicts import Refusal
from erp_wall.metrics.domain.periods import Period, PeriodParser


def get_april_fiscal_year(day):
    year = day.year - (day.month < 4)
    return Period(date(year, 4, 1), date(year + 1, 3, 31))


# A Thursday, and the end of a leap February.
PARSER = PeriodParser(ValueParser(date(2024, 2, 29)), get_april_fiscal_year)


@pytest.mark.parametrize(
    ("spellings", "first", "last"),
    [
        (["today", "今天", "29 Feb 2024", "2024-02-29"], "2024-02-29", "2024-02-29"),
        (["this_week", "本周"], "2024-02-26", "2024-03-03"),
        (["last_week"], "2024-02-19", "2024-02-25"),
        (
            ["this_month", " This Month ", "2024-02", "2024/2", "２０２４年２月", "Feb 2024"],
            "2024-02-01",
            "2024-02-29",
        ),
        (["last_month", "previous-month", "上个月"], "2024-01-01", "2024-01-31"),
        (["last_quarter", "2023-Q4", "q4 2023"], "2023-10-01", "2023-12-31"),
        (["last_year", "2023", 2023, "2023年"], "2023-01-01", "2023-12-31"),
        (["year_to_date", "YTD", {"from": "1 Jan 2024"}], "2024-01-01", "2024-02-29"),
        (["last_fiscal_year"], "2022-04-01", "2023-03-31"),
        (["fiscal_year_to_date"], "2023-04-01", "2024-02-29"),
        (["last_7_days", "past 1 week"], "2024-02-23", "2024-02-29"),
        (["last_12_months", '{"from": "2023-03-01", "to": "today"}'], "2023-03-01", "2024-02-29"),
        (["last_1_month"], "2024-02-01", "2024-02-29"),
    ],
)
def test_equivalent_spellings_parse_to_same_period(spellings, first, last):
    assert {PARSER.parse_period(raw_period) for raw_period in spellings} == {
        (date.fromisoformat(first), date.fromisoformat(last))
    }


@pytest.mark.parametrize(
    ("raw_period", "message"),
    [
        ("March", "not a period"),
        ("2024-13", "not a period"),
        ("0000", "not a period"),
        ("last_9999_years", "not a period"),
        (["2024-01-01", "2024-01-31"], "not a period"),
        ({"start": "2024-01-01"}, "not a period"),
        ({"from": "2024-02-01", "to": "2024-01-01"}, "after its end"),
        ({"from": "02/01/2024"}, "may mean"),
        ("02/01/2024", "may mean"),
    ],
)
def test_invalid_or_ambiguous_period_is_refused(raw_period, message):
    with pytest.raises(Refusal, match=message):
        PARSER.parse_period(raw_period)
