"""Tests that a run_sql error does not disclose the name of an excluded transaction."""

import pytest

from erp_wall.metrics import sql_accounts
from sandbox.shop import COMPANY
from tests.support.seed import OTHER_COMPANY
from tests.support.sql_agents import create_sql_agent, run_query

OVERFLOW = "EXP(IF({0} = '{1}', 1000, 0)) = 0"


@pytest.fixture(scope="module")
def analyst(site):
    yield create_sql_agent(site)
    with site.run_as_admin():
        sql_accounts.drop_all_accounts()


def get_invoice_name(site, company):
    return site.run_sql("SELECT name FROM `tabSales Invoice` WHERE company = %s", company)[0][0]


@pytest.mark.parametrize(
    ("query", "column"),
    [
        ("SELECT 1 FROM `tabSales Invoice` WHERE {}", "name"),
        ("SELECT 1 FROM `tabSales Invoice` WHERE NAME > '' AND {}", "`tabSales Invoice`.NAME"),
        ("SELECT 1 FROM `tabSales Invoice Item` l WHERE {}", "l.parent"),
        ("SELECT 1 FROM (SELECT * FROM `tabSales Invoice`) s WHERE {}", "s.name"),
        (
            "SELECT 1 FROM (`tabSales Invoice` s JOIN `tabSales Invoice Item` l ON l.parent = s.name) WHERE {}",
            "s.name",
        ),
    ],
)
def test_error_depends_only_on_included_rows(site, analyst, query, column):
    excluded = run_query(
        analyst, query.format(OVERFLOW.format(column, get_invoice_name(site, OTHER_COMPANY)))
    )
    included = run_query(analyst, query.format(OVERFLOW.format(column, get_invoice_name(site, COMPANY))))
    assert excluded.get("rows") == [], excluded
    assert "out of range" in included["message"]


def test_join_on_keys_returns_same_result(site, analyst):
    query = """SELECT s.customer, SUM(l.qty) FROM `tabSales Invoice` s
        JOIN `tabSales Invoice Item` l ON l.parent = s.name {} GROUP BY 1 ORDER BY 1"""
    expected = site.run_sql(query.format("WHERE s.company = %s"), COMPANY)
    assert run_query(analyst, query.format(""))["rows"] == [list(row) for row in expected]
