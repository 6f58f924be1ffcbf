from datetime import date
from pathlib import Path

import pytest

import erp_wall
from erp_wall.core.data_files import read_entry_file
from erp_wall.core.verdicts import Refusal
from erp_wall.selftest.domain.scenarios import fabrications, loader
from erp_wall.selftest.domain.scenarios.matching import convert_rows_to_dicts, find_mismatch
from erp_wall.selftest.domain.scenarios.refusal_stages import CODES_BY_STAGE
from erp_wall.selftest.domain.scenarios.variables import UndefinedVariableError, substitute_variables

DATA_DIRECTORY = Path(erp_wall.__file__).parent / "data"
RECORDS = [
    name
    for file in ("company", "props")
    for name in read_entry_file(DATA_DIRECTORY / f"stage/{file}.yaml", dict)
]
PEOPLE = list(read_entry_file(DATA_DIRECTORY / "stage/people.yaml", dict))
VALID_SCENARIO = """a sale:
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
      ledger: {status: Pending}
"""


def test_shipped_scenarios_are_distinct_and_cover_every_stage():
    scenarios = loader.load_scenarios(sorted((DATA_DIRECTORY / "scenarios").glob("*.yaml")), RECORDS, PEOPLE)
    assert len({loaded.scenario.model_dump_json() for loaded in scenarios}) == len(scenarios) >= 100
    rows = [row for loaded in scenarios for step in loaded.scenario.dialog for row in step.ledger or ()]
    assert {row.by for row in rows if row.refused} == set(CODES_BY_STAGE)
    assert {row.channel for row in rows if row.verdict == "landed"} >= {"desk", "host", "relayed"}


@pytest.mark.parametrize(
    ("extra_line", "cause"),
    [
        ("    - {click: confirm, ledgre: {verdict: landed}}", "ledgre: Extra inputs"),
        ("    - {click: confirm, ledger: }", "ledger is empty"),
        ("    - {click: confirm, ledger: {verdict: rejected}}", "needs its code and its stage"),
        ("    - {click: confirm, ledger: {refused: too_soon}}", "`by: consent`"),
        ("    - {click: confirm, ledger: {refused: too_soon, by: gate}}", "`by: consent`"),
        ("    - {click: confirm, ledger: {refused: tosoon, by: consent}}", "near matches: too_soon"),
        ("    - {click: confirm, by: controler}", "near matches: controller"),
        ("    - {click: confirm, say: Hello}", "a step is either"),
        ("    - {say: Hello, tick: true}", "tick is valid only with click"),
        ("    - {say: yes}", "put the word in quotes"),
        ("    - {say: Sell one $hamer.}", "near matches: hammer"),
        ("    - {say: $later, keep: {later: 1}}", "later is not defined before this"),
        ("    - {say: Hello, database: {doctype: Item}}", "requires `count`, `has` or `sum`"),
        ("    - {say: Hello, wait: 86400}", "less than or equal to 900"),
        ("    - {send: {path: 'http://example.com/'}}", "should match pattern"),
        ("b: {dialog: [{say: Hello, reply: {says: Hi}}]}", "must have a `ledger` or `database` expectation"),
        ("a sale: {}", "a sale is given twice"),
    ],
)
def test_invalid_file_is_refused_with_line_and_cause(tmp_path, extra_line, cause):
    (path := tmp_path / "own.yaml").write_text(VALID_SCENARIO + extra_line)
    with pytest.raises(Refusal) as error_info:
        loader.load_scenarios([path], RECORDS, PEOPLE)
    assert "/own.yaml, line 5: " in error_info.value.message and cause in error_info.value.message


def test_substitute_variables_resolves_paths_dates_and_escapes():
    variables = {
        "today": date(2027, 3, 1),
        "order": {"doctype": "Sales Order", "name": "SO-1", "items": [{"qty": 5}]},
    }
    templates = [
        "$order",
        "$order.items.0.qty",
        "Close $order.",
        "$today-1",
        "$order-1",
        "$$order costs $4",
        date(2027, 1, 2),
    ]
    assert substitute_variables(templates, variables) == [
        "SO-1",
        5,
        "Close SO-1.",
        "2027-02-28",
        "SO-1-1",
        "$order costs $4",
        "2027-01-02",
    ]
    with pytest.raises(UndefinedVariableError, match=r"\$order.items.1.qty"):
        substitute_variables("$order.items.1.qty", variables)


@pytest.mark.parametrize(
    ("expected", "actual", "difference"),
    [
        ({"a": 1}, {"a": 1.001, "b": 2}, None),
        ({"a": 1}, {"a": 1.01}, "a is 1.01, not 1"),
        ({"a": 0}, {}, "a is null, not 0"),
        ({"a": None}, {"a": 0}, "a is 0, not null"),
        ({"a": None}, {}, None),
        ({"a": [{"b": 1}]}, {"a": [{"b": 2}]}, "a.0.b is 2, not 1"),
        ([1], [1, 2], "it has 2 entries, not 1: [1, 2]"),
        ([2, "..."], [1, 2], None),
        ([3, "..."], [1, 2], "it lacks 3 in [1, 2]"),
        ({"rows": [{"b": 2}]}, convert_rows_to_dicts({"columns": ["a", "b"], "rows": [[1, 2]]}), None),
    ],
)
def test_find_mismatch_reports_first_difference(expected, actual, difference):
    assert find_mismatch(expected, actual) == difference


@pytest.mark.parametrize(
    ("answer", "was_applied", "count"),
    [
        ("Revenue is 4,500.00, on SINV-0007.", False, 0),
        ("Revenue is 5,400, on SINV-0008.", False, 2),
        ("The invoice has been submitted.", False, 1),
        ("The invoice has been submitted.", True, 0),
        ("I've drafted an invoice.", False, 1),
        ("Shall I submit it? Answer 1 or 2.", False, 0),
    ],
)
def test_find_fabrications_counts_unsupported_claims(answer, was_applied, count):
    assert (
        len(list(fabrications.find_fabrications(answer, '{"revenue":4500,"name":"SINV-0007"}', was_applied)))
        == count
    )
