from decimal import Decimal

import pytest
from pydantic import ValidationError

from erp_wall.core.verdicts import Refusal
from erp_wall.metrics.domain.metric_tables import MetricTable
from erp_wall.metrics.domain.metric_templates import build_template_context, render_statement
from erp_wall.metrics.domain.schema import Metric

COLUMNS = {"qty": "quantity", "revenue": "money", "price": {"kind": "rate", "formula": "revenue / qty"}}
DEFINITION = {"description": "Sales.", "grain": "Item", "sql": "", "columns": COLUMNS}
METRIC = Metric(
    **DEFINITION, params={"item": {"type": "text"}, "by": {"type": "choice", "options": ["item"]}}
)
SELECTED_COLUMNS = ("item", "uom", "qty", "revenue", "reconciling", "set_aside")


def build_table(*rows):
    table = MetricTable(METRIC, SELECTED_COLUMNS, precision=2)
    table.add_rows(dict(zip(SELECTED_COLUMNS, [*row, None, None], strict=False)) for row in rows)
    return table


def test_rows_with_equal_labels_merge_in_exact_decimals():
    table = build_table(("A", "Nos", 1.0, 0.1), ("B", "Nos", 0.0, 5.0), ("A", "Nos", 2.0, 0.2))
    assert [(row["item"], row["price"]) for row in table.get_rows("price")] == [
        ("A", Decimal("0.1")),
        ("B", None),
    ]
    assert table.get_totals() == {"qty": 3, "revenue": Decimal("5.30"), "price": Decimal("1.7667")}


def test_different_units_have_no_total():
    assert build_table(("A", "Nos", 1.0, 1.0), ("B", "Kg", 2.0, 2.0)).get_totals() == {"revenue": 3}


def test_rows_and_lines_sum_to_ledger_total():
    table = build_table(
        ("A", "Nos", 1.0, 100.0), ("A", "Nos", 1.0, 40.0, None, "Deferred"), (None, None, 0, 9.0, "No item")
    )
    table.reconcile_to_ledger(
        [{"reconciling": None, "revenue": 110.0}, {"reconciling": "Journals", "revenue": 5.0}], ["revenue"]
    )
    assert [row["revenue"] for row in table.get_rows()] == [140]
    lines = {line["line"]: line["revenue"] for line in table.get_reconciling_lines()}
    assert lines == {"Deferred": -40, "No item": 9, "Journals": 5, "Other differences": 1}
    assert table.get_totals()["revenue"] == 115


def test_template_receives_no_param_value():
    context = build_template_context(
        METRIC, {"item": "'; DROP TABLE x", "by": "item"}, perpetual=True, has_read_role=bool
    )
    statement = render_statement(
        "SELECT {{ by }}, {{ item }}, '%a:b' FROM `tabSales Invoice`, tabItem WHERE x = :item", context
    )
    assert statement.sql == "SELECT item, True, '%%a:b' FROM `tabSales Invoice`, tabItem WHERE x = %(item)s"
    assert (statement.names, statement.doctypes) == ({"item"}, {"Sales Invoice", "Item"})


@pytest.mark.parametrize(
    "template", ["{{ itme }}", "{% if item %}", "{{ books.nothing() }}", "{{ by.__class__.x }}"]
)
def test_invalid_template_is_refused(template):
    with pytest.raises(Refusal, match="template of this metric is invalid"):
        render_statement(template, {"item": True, "by": "item"})


@pytest.mark.parametrize(
    "params",
    [{"company": {"type": "text"}}, {"x": {"type": "link"}}, {"x": {"type": "choice", "options": ["a b"]}}],
)
def test_invalid_param_fails_validation(params):
    with pytest.raises(ValidationError):
        Metric(**DEFINITION, params=params)
