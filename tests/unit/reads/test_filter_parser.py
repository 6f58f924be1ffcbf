import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from erp_wall.cards.domain.report_schema import ReportFilter, parse_report_filters
from erp_wall.core.verdicts import Refusal
from erp_wall.reads.domain.filter_parser import (
    COMPARISON_OPERATORS,
    MAX_FILTER_VALUES,
    OPERATORS,
    Condition,
    parse_filters,
)

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
SCALARS = st.none() | st.booleans() | st.integers(-(10**9), 10**9) | st.text(max_size=8)
WORDS = st.sampled_from([*OPERATORS, "qty", "[1", "{}", "1,2", "a,b"])
JSON_VALUES = st.recursive(
    SCALARS | WORDS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=2)
)
CONDITIONS = st.tuples(st.sampled_from(COMPARISON_OPERATORS), SCALARS) | st.tuples(
    st.just("in"), st.lists(SCALARS, min_size=1, max_size=4)
)


@pytest.mark.parametrize(
    "raw_filters",
    [{"qty": 5}, {"qty": ["==", 5]}, [["qty", " = ", 5]], ["qty", "=", 5], [["qty", 5]], [{"qty": 5}]],
)
def test_frappe_filter_syntaxes_parse_equally(raw_filters):
    assert parse_filters(raw_filters) == [Condition(None, "qty", "=", 5)]


@pytest.mark.parametrize("raw_values", [["a", "b"], "a,b", '["a", "b"]'])
def test_value_list_is_parsed_from_string(raw_values):
    assert parse_filters({"name": ["NOT  IN", raw_values]}) == [Condition(None, "name", "not in", ["a", "b"])]


@pytest.mark.parametrize(
    ("raw_filters", "cause"),
    [
        ({"qty": ["greater", 5]}, "not an operator"),
        ({"qty": [1, 2, 3]}, "an operator and a value"),
        ({"qty": ["between", [1]]}, "two values"),
        ({"qty": ["in", "4,500"]}, "one value or several"),
        ({"qty": ["in", []]}, "empty"),
        ({"qty": ["in", list(range(501))]}, "limit is 500"),
        ([["qty", "=", 1]] * 31, "limit is 30"),
        ([["a", "=", 1], "or", ["b", "=", 2]], "not a filter"),
        ([[7, "=", 1]], "not a field name"),
    ],
)
def test_invalid_filter_is_refused_with_cause(raw_filters, cause):
    with pytest.raises(Refusal, match=cause):
        parse_filters(raw_filters)


def test_report_filters_normalize_names_and_drop_empty_values():
    definitions = {
        "to_date": ReportFilter(type="Date"),
        "item": ReportFilter(type="Link", of="Item", many=True),
        "all": ReportFilter(type="Check"),
    }
    assert parse_report_filters({"To Date": "", "item": '["A", "B"]', "all": 0}, definitions) == {
        "item": ["A", "B"],
        "all": [0],
    }


@seeded
@given(st.dictionaries(st.text(min_size=1, max_size=8), CONDITIONS, max_size=5))
def test_every_syntax_preserves_conditions(raw_conditions):
    expected = [Condition(None, path, *condition) for path, condition in raw_conditions.items()]
    forms = (
        {path: list(condition) for path, condition in raw_conditions.items()},
        [{path: list(condition)} for path, condition in raw_conditions.items()],
        [
            [path, f" {operator.upper()} ", json.dumps(value) if operator == "in" else value]
            for _, path, operator, value in expected
        ],
    )
    assert [parse_filters(form) for form in forms] == [expected] * 3


@seeded
@given(JSON_VALUES | st.tuples(WORDS, WORDS, JSON_VALUES).map(list))
def test_any_input_gives_valid_conditions_or_refusal(raw_filters):
    try:
        conditions = parse_filters(raw_filters)
    except Refusal:
        return
    for _, path, operator, value in conditions:
        assert isinstance(path, str) and operator in OPERATORS
        if operator in ("in", "not in", "between"):
            assert isinstance(value, list) and 0 < len(value) <= MAX_FILTER_VALUES
