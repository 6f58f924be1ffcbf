from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from erp_wall.core.value_parser import ValueParser
from erp_wall.core.verdicts import Refusal

PARSER = ValueParser(date(2027, 1, 2))
deterministic = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@pytest.mark.parametrize(
    ("fieldtype", "expected", "raw_values"),
    [
        (
            "Currency",
            4500,
            ["4,500.00", "4 500", "4\u00a0500", "4.500,00", "4'500", " 4500 ", "４５００", 4500.0],
        ),
        ("Currency", 1234567.5, ["1,234,567.50", "12,34,567.5", "1.234.567,5"]),
        ("Float", -0.5, ["-.5", "−0,5", "- 0.500"]),
        ("Int", 3, ["3", 3.0, "+3"]),
        ("Date", "2027-01-02", ["2 Jan 2027", "January 2nd, 2027", "2027/1/2", "2027年1月2日", "today"]),
        ("Date", "2027-01-31", ["31/01/2027", "01/31/2027", "2027-01-31T00:00:00"]),
        ("Time", "14:05:00", ["14:05", "2:05 PM"]),
        ("Datetime", "2027-01-02 00:30:00", ["2 Jan 2027 12:30am", "2027-01-02T00:30"]),
        ("Check", 1, [True, "Yes", "1", 1.0, "是"]),
        ("Link", "Acme", [" Acme\n"]),
        ("Data", None, ["", "  ", None]),
    ],
)
def test_input_variants_parse_to_canonical_value(fieldtype, expected, raw_values):
    assert [PARSER.parse_value(fieldtype, value) for value in raw_values] == [expected] * len(raw_values)


@pytest.mark.parametrize(
    ("fieldtype", "raw_value", "alternatives"),
    [("Date", "02/01/2027", "2027-01-02 or 2027-02-01"), ("Currency", "1.500", "1.5 or 1500")],
)
def test_ambiguous_value_is_refused_with_alternatives(fieldtype, raw_value, alternatives):
    with pytest.raises(Refusal, match=alternatives) as raised:
        PARSER.parse_value(fieldtype, raw_value)
    assert raised.value.code.name == "ambiguous_value"


def test_single_comma_is_ambiguous_on_decimal_comma_site():
    with pytest.raises(Refusal, match=r"4\.5 or 4500"):
        ValueParser(PARSER.today, comma_groups_thousands=False).parse_number("4,500")


@pytest.mark.parametrize(
    ("fieldtype", "raw_value"),
    [
        *(
            ("Currency", raw_value)
            for raw_value in ("$5", "1e3", "nan", "4,50,0", "1 2", "-", True, 10**12, [1])
        ),
        *(("Date", raw_value) for raw_value in ("2027-02-30", "2/1/27", "soon", 20270102)),
        *[("Int", "1.25"), ("Time", "13:00 pm"), ("Time", "25:00"), ("Check", "maybe"), ("Data", "a\0b")],
    ],
)
def test_invalid_value_is_refused(fieldtype, raw_value):
    with pytest.raises(Refusal) as raised:
        PARSER.parse_value(fieldtype, raw_value)
    assert raised.value.code.name == "bad_value"


@deterministic
@given(st.integers(-(10**13) + 1, 10**13 - 1), st.sampled_from([",.", ".,", " ,", " .", "'."]))
def test_amount_round_trips_in_each_number_format(cents, separators):
    raw_value = f"{cents / 100:,.2f}".translate(str.maketrans(",.", separators))
    assert PARSER.parse_number(raw_value) == cents / 100


@deterministic
@given(
    st.dates(date(1900, 1, 1)), st.sampled_from(["%Y-%m-%d", "%d %b %Y", "%B %d, %Y", "%d/%m/%Y", "%m/%d/%Y"])
)
def test_date_round_trips_or_is_ambiguous(day, date_format):
    try:
        assert PARSER.parse_date(day.strftime(date_format)) == day
    except Refusal as refusal:
        assert "/" in date_format and str(day) in refusal.message


@deterministic
@given(
    st.sampled_from(["Currency", "Int", "Date", "Datetime", "Time", "Check", "Data"]),
    st.one_of(
        st.text(), st.text("0123456789 ,.-/:'T", max_size=22), st.floats(), st.integers(), st.booleans()
    ),
)
def test_parsing_is_idempotent(fieldtype, raw_value):
    try:
        parsed = PARSER.parse_value(fieldtype, raw_value)
    except Refusal:
        return
    assert PARSER.parse_value(fieldtype, parsed) == parsed
