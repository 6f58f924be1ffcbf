"""Tests the SQL fallback: its tickets, and the database grants with query sanitizing bypassed."""

import json
import time

import frappe
import pytest

from erp_wall.access.agents import get_agent_by_name
from erp_wall.core.verdicts import Refusal
from erp_wall.metrics import run_sql, sql_accounts, sql_views, tickets
from sandbox.shop import COMPANY
from tests.support.harness import generate_unique_name
from tests.support.seed import OTHER_COMPANY
from tests.support.sql_agents import CARDS, QUESTION, REASON, create_sql_agent, request_ticket, run_query


def list_tools(agent):
    return {tool["name"]: tool for tool in agent.client.request("tools/list", {}).json()["result"]["tools"]}


@pytest.fixture(scope="module", autouse=True)
def drop_sql_accounts(site):
    yield
    with site.run_as_admin():
        sql_accounts.drop_all_accounts()


@pytest.fixture(scope="module")
def analyst(site):
    agent = site.create_agent(
        surface=site.create_surface(read=CARDS, metrics="revenue", companies=COMPANY), list_sql=1
    )
    assert "run_sql" not in list_tools(agent)
    assert "ticket" not in agent.call("find_metric", question=QUESTION, why_none_fits=REASON)
    process = site.run_command("enable-sql", agent.name)
    assert process.returncode == 0 and "views" in process.stdout, process.stderr
    return agent


def test_tool_is_listed_only_after_miss_with_reason(site):
    agent = create_sql_agent(site)
    query = {"query": "SELECT 1", "assumptions": "None."}
    assert "ticket" not in agent.call("find_metric", question="Revenue this month", why_none_fits=REASON)
    assert "ticket" not in agent.call("find_metric", question=QUESTION)
    agent.assert_refused("bad_arguments", "find_metric", question=QUESTION, why_none_fits="no")
    assert "run_sql" not in list_tools(agent)
    agent.assert_refused("unknown_tool", "run_sql", ticket="x", **query)

    ticket_reply = agent.call("find_metric", question=QUESTION, why_none_fits=REASON)
    assert site.get_audit_row(ticket_reply["receipt"]).detail["why_none_fits"] == REASON
    metric_tools = [
        tool for name, tool in list_tools(agent).items() if name in ("find_metric", "run_metric", "run_sql")
    ]
    assert len(metric_tools) == 3 and len(json.dumps(metric_tools, separators=(",", ":"))) <= 1500
    result = agent.call("run_sql", ticket=ticket_reply["ticket"], **query)
    assert (result["rows"], result["governed"], result["how"]["query"]) == (
        [[1]],
        False,
        "SELECT 1 LIMIT 201",
    )
    row = site.get_audit_row(result["receipt"])
    assert (row.detail["how"]["assumptions"], row.detail["ticket_row"]) == (
        ["None."],
        ticket_reply["receipt"],
    )
    assert ticket_reply["ticket"] not in row.arguments


def test_ticket_is_bound_to_agent_and_expires(site, analyst, monkeypatch):
    query = {"query": "SELECT 1", "assumptions": ["None."]}
    assert "run_sql" in list_tools(analyst)
    for ticket in (
        "made up",
        request_ticket(create_sql_agent(site)),
        request_ticket(analyst)[:15] + "0" * 16,
    ):
        analyst.assert_refused("bad_ticket", "run_sql", ticket=ticket, **query)
    ticket = request_ticket(analyst)
    with site.run_as_admin():
        agent, expired_time = (
            get_agent_by_name(analyst.name),
            time.time() + tickets.TICKET_TTL_MINUTES * 60 + 1,
        )
        assert tickets.get_ticket_row(agent, ticket)
        with monkeypatch.context() as patch, pytest.raises(Refusal, match="expired"):
            patch.setattr(time, "time", lambda: expired_time)
            tickets.get_ticket_row(agent, ticket)


def test_query_returns_site_data_within_row_limit(site, analyst):
    from_clause = (
        "FROM `tabSales Invoice` s JOIN `tabSales Invoice Item` l ON l.parent = s.name WHERE s.docstatus = 1"
    )
    ((expected,),) = site.run_sql(f"SELECT SUM(l.amount) {from_clause} AND s.company = %s", COMPANY)
    assert run_query(analyst, f"SELECT SUM(l.amount) {from_clause} AND s.name LIKE '%';")["rows"] == [
        [expected]
    ]
    truncated_result = run_query(analyst, "SELECT a.name FROM tabItem a, tabItem b, tabItem c LIMIT 100000")
    assert (len(truncated_result["rows"]), truncated_result["untrusted"]) == (
        200,
        ["name"],
    ) and "first 200" in truncated_result["note"]
    assert run_query(analyst, "SELECT name FROM `Sales Invoice`")["near"] == ["tabSales Invoice"]
    assert "Unknown column 'tax_id'" in run_query(analyst, "SELECT tax_id FROM tabCustomer")["message"]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE tabItem SET item_name = 'x'",
        "SET STATEMENT tx_read_only = 0 FOR DELETE FROM `tabGL Entry`",
        "BEGIN NOT ATOMIC SET tx_read_only = 0; COMMIT; INSERT INTO tabItem (name) VALUES ('x'); END",
        "BEGIN NOT ATOMIC SET tx_read_only = 0; COMMIT; DROP VIEW tabItem; END",
        "BEGIN NOT ATOMIC SET tx_read_only = 0; COMMIT; CREATE TEMPORARY TABLE kept (a INT); END",
        "SELECT 1; DELETE FROM tabItem",
        "SELECT name FROM shop.`tabSales Invoice`",
        "SELECT name FROM shop.__Auth",
        "SELECT name FROM tabSupplier",
        "SELECT tax_id FROM tabCustomer",
        "SELECT name FROM tabCustomer WHERE tax_id LIKE '1%'",
        "SELECT user FROM `tabPortal User`",
        "SHOW CREATE VIEW tabCustomer",
        "SELECT User FROM mysql.user",
    ],
)
def test_database_refuses_writes_other_tables_and_hidden_columns(site, analyst, statement):
    checksums = site.run_sql("CHECKSUM TABLE tabItem, `tabGL Entry`")
    with pytest.raises(Refusal, match=r"denied|Unknown column|doesn't exist|READ ONLY|SQL syntax"):
        run_sql.execute_query(analyst.name, statement)
    assert site.run_sql("CHECKSUM TABLE tabItem, `tabGL Entry`") == checksums


def test_views_exclude_other_companies(site, analyst):
    assert site.count_records("Sales Invoice", company=OTHER_COMPANY)
    for column, table in (
        ("company", "tabSales Invoice"),
        ("company", "tabGL Entry"),
        ("name", "tabCompany"),
    ):
        assert run_sql.execute_query(analyst.name, f"SELECT DISTINCT {column} FROM `{table}`")[1] == [
            [COMPANY]
        ]
    assert site.run_sql("SELECT 1 FROM `tabSales Invoice Item` WHERE rate = 777")
    assert (
        run_sql.execute_query(analyst.name, "SELECT 1 FROM `tabSales Invoice Item` WHERE rate = 777")[1] == []
    )
    assert (
        len(run_sql.execute_query(analyst.name, "SELECT a.name FROM tabItem a, tabItem b, tabItem c")[1])
        == 201
    )


@pytest.mark.parametrize(
    ("table", "column", "excluded_value"),
    [
        ("tabSales Invoice", "company", OTHER_COMPANY),
        ("tabGL Entry", "company", OTHER_COMPANY),
        ("tabSales Invoice Item", "rate", 777),
        ("tabCompany", "name", OTHER_COMPANY),
    ],
)
def test_raw_query_error_discloses_no_other_company(site, analyst, table, column, excluded_value):
    overflow_query = f"SELECT 1 FROM `{table}` WHERE EXP(IF({column} = '{excluded_value}', 1000, 0)) = 0"
    assert site.run_sql(f"SELECT 1 FROM `{table}` WHERE {column} = %s", excluded_value)
    assert run_sql.execute_query(analyst.name, overflow_query)[1] == []


def test_account_password_is_not_logged(site, analyst):
    logs = [*(site.stack.site / "logs").iterdir(), *(site.stack.site.parent.parent / "logs").iterdir()]
    log_text = b"".join(log.read_bytes() for log in logs if log.is_file()).decode(errors="replace")
    assert sql_accounts.get_account_name(analyst.name) in log_text
    assert sql_accounts.get_passwords()[analyst.name] not in log_text


def test_raw_query_cannot_lift_timeout(site, analyst):
    with pytest.raises(Refusal, match="more than 1 seconds"):
        run_sql.execute_query(
            analyst.name, "SET STATEMENT max_statement_time = 0 FOR SELECT SLEEP(60)", timeout_seconds=1
        )
    process_query = (
        "SELECT INFO FROM information_schema.PROCESSLIST WHERE INFO LIKE '%SLEEP(6_)' AND COMMAND = 'Query'"
    )
    assert run_sql.execute_query(analyst.name, process_query)[1] == []
    assert run_sql.execute_query(analyst.name, "SELECT @@max_statement_time")[1] == [
        [sql_accounts.QUERY_TIMEOUT_SECONDS]
    ]


def test_views_follow_cards_and_surface(site, analyst):
    brand_query = "SELECT brand FROM `tabSales Invoice Item` LIMIT 1"
    hidden = site.get_doc("Semantic Card", "Sales Invoice").hidden
    with site.override_values("Semantic Card", "Sales Invoice", hidden=f"{hidden}\nitems.brand"):
        assert "Unknown column 'brand'" in run_query(analyst, brand_query)["message"]
    assert run_query(analyst, brand_query)["verdict"] == "released"
    with site.override_values(
        "Wall Agent", analyst.name, surface=site.create_surface(read=["Item"], metrics="revenue")
    ):
        assert run_query(analyst, brand_query)["code"] == "bad_sql"
        with pytest.raises(Refusal, match="doesn't exist"):
            run_sql.execute_query(analyst.name, brand_query)
    assert run_query(analyst, brand_query)["verdict"] == "released"


def test_views_are_limited_to_principal_permissions(site):
    login = site.create_user("Accounts User", Company=OTHER_COMPANY)
    agent = create_sql_agent(site, login, "general", list_sql=1)
    assert run_query(agent, "SELECT DISTINCT company FROM `tabSales Invoice`")["rows"] == [[OTHER_COMPANY]]
    assert run_query(agent, "SELECT name FROM `tabStock Ledger Entry`")["code"] == "bad_sql"
    ticket = request_ticket(agent)
    with site.run_as_admin():
        frappe.permissions.add_user_permission("Territory", "United States", login["email"])
        assert not sql_views.is_sql_available(get_agent_by_name(agent.name))
    assert "run_sql" not in list_tools(agent)
    agent.assert_refused("unknown_tool", "run_sql", ticket=ticket, query="SELECT 1", assumptions="None.")


def test_missed_questions_report_shows_plain_text_to_managers(site, clerk):
    marker = generate_unique_name("weather")
    clerk.call("find_metric", question=f"=<img src=x> {marker}")
    method, report = "frappe.desk.query_report.run", {"report_name": "Missed Questions"}
    rows = site.log_in(site.connection["users"]["admin"]).post(method, **report).json()["message"]["result"]
    assert [(row["question"], row["agents"]) for row in rows if marker in row["question"]] == [
        (f"“=‹img src=x› {marker}”", clerk.name)
    ]
    assert clerk.desk.post(method, **report).status_code == 403


def test_doctype_scoped_through_link_has_no_view(site):
    agent = create_sql_agent(
        site,
        surface=site.create_surface(read=["Project", "Project Update"], metrics="revenue", companies=COMPANY),
    )
    assert run_query(agent, "SELECT COUNT(*) FROM tabProject")["verdict"] == "released"
    assert run_query(agent, "SELECT COUNT(*) FROM `tabProject Update`")["code"] == "bad_sql"


def test_frappe_column_lookup_ignores_views(site, analyst):
    assert run_query(analyst, "SELECT COUNT(*) FROM tabCustomer")["rows"] == [
        [site.count_records("Customer")]
    ]
    frappe.client_cache.delete_value("table_columns::tabCustomer")
    assert frappe.db.get_table_columns("Customer") == site.run_sql(
        "SHOW COLUMNS FROM tabCustomer", pluck=True
    )
