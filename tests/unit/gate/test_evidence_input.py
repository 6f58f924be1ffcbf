from datetime import date

import pytest

from erp_wall.core.value_parser import ValueParser
from erp_wall.core.verdicts import Refusal
from erp_wall.gate.domain.evidence_input import check_sums, parse_evidence

PARSER = ValueParser(date(2027, 1, 2))


def test_figures_accept_json_string_and_aliases():
    payload = {
        "file": " a1 ",
        "figures": '{"Supplier": "Valley", "amount": "4 500", "date": "2 Jan 2027", "tax": null}',
    }
    figures = {"party": "Valley", "total": 4500, "date": "2027-01-02"}
    assert parse_evidence(PARSER, payload) == {"file": "a1", "figures": figures}


@pytest.mark.parametrize(
    ("figures", "code"),
    [
        ({"total": 5}, "missing_fields"),
        ({"total": "1.500", "date": "today"}, "ambiguous_value"),
        ({"total": -5, "date": "today"}, "bad_value"),
        ({"totl": 5, "date": "today"}, "bad_arguments"),
        ([1], "bad_value"),
    ],
)
def test_invalid_figures_are_refused(figures, code):
    with pytest.raises(Refusal) as refused:
        parse_evidence(PARSER, {"file": "a1", "figures": figures})
    assert refused.value.code.name == code


@pytest.mark.parametrize("payload", [{}, {"basis": " "}, {"doctype": "X"}, {"basis": "a", "file": "b"}])
def test_malformed_evidence_is_refused(payload):
    with pytest.raises(Refusal, match="Each piece of evidence"):
        parse_evidence(PARSER, payload)


@pytest.mark.parametrize(
    "figures", [{"total": 120, "net": 100, "tax": 10}, {"total": 100, "net": 100, "lines": [{"net": 60}]}]
)
def test_figures_that_do_not_add_up_are_refused(figures):
    with pytest.raises(Refusal, match="add up"):
        check_sums(figures)
