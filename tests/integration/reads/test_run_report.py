"""Tests the run_report tool."""

import json
from datetime import date, timedelta

import frappe
import pytest
from frappe.utils import add_days, today

from erp_wall.cards.domain.report_schema import ReportDefinition
from erp_wall.core.data_files import read_entry_files
from erp_wall.framework import data_loader
from sandbox.shop import BANK, COMPANY, STORES
from tests.support.harness import build_sale_step, generate_unique_name
from tests.support.query_reports import use_query_report
from tests.support.seed import OTHER_COMPANY

REPORTS = read_entry_files(data_loader.get_shipped_files("reports"), ReportDefinition)
ALL_TIME = {"from_date": str(date.today() - timedelta(days=300)), "to_date": "today"}


def run_report(agent, report, cursor=None, **filters):
    reply = agent.call("run_report", report=report, filters=filters, cursor=cursor)
    assert reply["verdict"] == "released", reply
    return reply


def get_records(reply):
    return [dict(zip(reply["columns"], row, strict=True)) for row in reply["rows"]]


@pytest.fixture(scope="module")
def scoped_agent(site):
    general = site.get_doc("Wall Surface", "general")
    surface = site.create_surface(
        read=[row.card for row in general.cards], reports=general.reports, companies=COMPANY
    )
    return site.create_agent(site.create_user(*(row.role for row in general.roles), "HR User"), surface)


@pytest.fixture(scope="module")
def bom(site):
    parts = [{"item_code": site.create_item(), "qty": 2, "rate": 1}]
    return site.insert_doc("BOM", True, item=site.create_item(), company=COMPANY, items=parts).name


def test_every_report_runs_within_company_scope(site, clerk, scoped_agent, bom):
    fixture_values, failures = {"account": BANK, "bom": bom}, []
    for name, report in REPORTS.items():
        required_filters = {
            field: fixture_values[field]
            for field, definition in report.filters.items()
            if definition.required
        }
        all_filters = {
            field: get_sample_value(site, definition)
            for field, definition in report.filters.items()
            if definition.type != "Date"
        }
        agent = scoped_agent
        if name == "BOM Explorer" and site.count_records("BOM", company=("!=", COMPANY)):
            # The report has no company filter, so a BOM that another test left out of scope forbids it.
            agent.assert_refused("not_permitted", "run_report", report=name, filters=required_filters)
            agent = clerk
        for filters in (
            required_filters,
            all_filters | {field: COMPANY for field in all_filters if field == "company"} | required_filters,
        ):
            reply = agent.call("run_report", report=name, filters=filters)
            forbidden_texts = (OTHER_COMPANY, "- HT", "(withheld)")
            if reply["verdict"] != "released" or any(text in str(reply) for text in forbidden_texts):
                failures.append((name, filters, reply.get("message")))
    assert failures == []


def get_sample_value(site, definition):
    if definition.type != "Link":
        return {"Select": next(iter(definition.options), None), "Check": 1}.get(definition.type, "1")
    doctype = definition.of or "Customer"
    filters = {"company": COMPANY} if frappe.get_meta(doctype).has_field("company") else {}
    return frappe.db.get_value(doctype, filters | {"name": ("is", "set")})


def test_every_declared_filter_exists_in_desk(site):
    shared_script = frappe.read_file(
        frappe.get_app_path("erpnext", "public", "js", "financial_statements.js")
    )
    for name, report in REPORTS.items():
        with site.run_as_admin():
            script = frappe.get_attr("frappe.desk.query_report.get_script")(name)["script"]
        script += shared_script if "erpnext.financial_statements" in script else ""
        assert [field for field in (*report.filters, *report.fixed) if f'"{field}"' not in script] == [], name


def test_profit_and_loss_matches_general_ledger(site, clerk):
    best_match = clerk.call("find_card", query="profit and loss")["reports"][0]
    assert {"period_start_date", "period_end_date"} <= set(best_match["filters"])
    start = add_days(today(), -120)
    reply = run_report(clerk, best_match["report"], period_start_date=start, period_end_date="today")
    ((sales,),) = site.run_sql(
        "SELECT SUM(credit - debit) FROM `tabGL Entry`"
        " WHERE account = 'Sales - CH' AND NOT is_cancelled AND posting_date BETWEEN %s AND %s",
        start,
        today(),
    )
    row = next(row for row in get_records(reply) if row["account"] == "Sales - CH")
    assert sum(row[period] for period in reply["labels"]) == pytest.approx(float(sales))
    assert (reply["filters"]["company"], reply["governed"]) == (COMPANY, False)


def test_filter_restricts_rows(site, clerk):
    item = site.create_item(stock=7, cost=3)
    row = get_records(run_report(clerk, "stock balance", item_code=f" {item.lower()} "))[0]
    assert (row["item_code"], row["warehouse"], row["bal_qty"], row["bal_val"]) == (item, STORES, 7, 21)


def test_pages_contain_every_row_once(site, clerk):
    item = site.create_item()
    rows = [
        {"item_code": item, "qty": index + 1, "basic_rate": 1, "t_warehouse": STORES} for index in range(60)
    ]
    site.insert_doc("Stock Entry", True, company=COMPANY, stock_entry_type="Material Receipt", items=rows)
    pages = [run_report(clerk, "Stock Ledger", item_code=item)]
    while "next_cursor" in pages[-1]:
        pages.append(run_report(clerk, "Stock Ledger", pages[-1]["next_cursor"], item_code=item))
    quantities = [row["in_qty"] for page in pages for row in get_records(page) if row["in_qty"]]
    assert len(pages) > 1 and sorted(quantities) == list(range(1, 61))


@pytest.mark.parametrize(
    ("code", "filters", "expected_text"),
    [
        ("bad_arguments", {"form_date": "2027-01-01"}, "from_date"),
        ("not_found", {"customer": "Acme Trade"}, "Acme Trading"),
        ("bad_arguments", {"customer": ["like", "A%"]}, "no operator"),
        ("ambiguous_value", {"from_date": "02/01/2027"}, "YYYY-MM-DD"),
        ("bad_value", {"from_date": "2027-02-01", "to_date": "2027-01-01"}, "is after"),
        ("not_found", {"company": OTHER_COMPANY}, "No Company"),
    ],
)
def test_invalid_filter_is_refused_with_cause(scoped_agent, code, filters, expected_text):
    assert expected_text in json.dumps(
        scoped_agent.assert_refused(code, "run_report", report="Sales Register", filters=filters)
    )


def test_hidden_field_is_excluded_from_columns_and_filters(site, clerk):
    customer = site.insert_doc(
        "Customer", customer_name=generate_unique_name("Taxed"), tax_id="TAX-0815"
    ).name
    site.insert_doc(
        "Sales Invoice",
        True,
        company=COMPANY,
        customer=customer,
        items=[{"item_code": site.create_item(), "qty": 37}],
    )
    reply = run_report(clerk, "Sales Register", customer=customer)
    assert "TAX-0815" not in json.dumps(reply) and get_records(reply)[0]["net_total"] == 370
    hidden = site.get_doc("Semantic Card", "Sales Invoice").hidden
    with site.override_values(
        "Semantic Card", "Sales Invoice", hidden=f"{hidden}\nnet_total\ncustomer_group"
    ):
        assert not [
            cell
            for row in run_report(clerk, "Sales Register", customer=customer)["rows"]
            for cell in row
            if cell == 370
        ]
        clerk.assert_refused(
            "bad_arguments", "run_report", report="Sales Register", filters={"customer_group": "Commercial"}
        )


def test_report_excludes_off_surface_doctype(site):
    agent = site.create_agent(
        surface=site.create_surface(read=["Sales Invoice"], reports="Sales Register\nGeneral Ledger")
    )
    agent.assert_refused("off_surface", "run_report", report="General Ledger")
    agent.assert_refused("off_surface", "run_report", report="Stock Balance")
    reply = run_report(agent, "Sales Register", **ALL_TIME)
    assert "grand_total" in reply["columns"] and "territory" not in reply["columns"]


def test_restricted_principal_needs_filters_within_permissions(site):
    agent = site.create_agent(site.create_user("Accounts User", Customer="Birch Builders"))
    agent.assert_refused("not_permitted", "run_report", report="Sales Register", filters=ALL_TIME)
    agent.assert_refused(
        "not_found", "run_report", report="Sales Register", filters={"customer": "Acme Trading"}
    )
    rows = get_records(run_report(agent, "Sales Register", customer="Birch Builders", **ALL_TIME))
    assert {row["customer"] for row in rows[:-1]} == {"Birch Builders"}


def test_filter_matching_empty_fields_does_not_bypass_permissions(site):
    book = site.insert_doc("Finance Book", finance_book_name=generate_unique_name("Book")).name
    permitted_project, other_project = (
        site.insert_doc("Project", project_name=generate_unique_name("Roof"), company=COMPANY).name
        for _ in range(2)
    )
    items = [{"item_code": site.create_item(), "qty": 1}]
    site.insert_doc(
        "Sales Invoice", True, company=COMPANY, customer="Acme Trading", project=other_project, items=items
    )
    agent = site.create_agent(site.create_user("Accounts User", "Projects User", Project=permitted_project))
    filters = {"company": COMPANY, "finance_book": book}
    agent.assert_refused("not_permitted", "run_report", report="Trial Balance", filters=filters)
    assert (
        get_records(run_report(agent, "Trial Balance", company=COMPANY, project=permitted_project))[-1][
            "credit"
        ]
        == 0
    )


def test_column_joined_from_off_surface_doctype_is_omitted(site, clerk):
    number = generate_unique_name("BILL")
    items = [{"item_code": site.create_item(), "qty": 1, "rate": 5}]
    bill = site.insert_doc(
        "Purchase Invoice", True, company=COMPANY, supplier="Valley Wholesale", bill_no=number, items=items
    )
    agent = site.create_agent(
        surface=site.create_surface(read=["GL Entry", "Account"], reports="General Ledger")
    )
    replies = [str(run_report(caller, "General Ledger", voucher_no=bill.name)) for caller in (clerk, agent)]
    assert [number in reply for reply in replies] == [True, False]


def test_off_surface_voucher_keeps_amounts_and_redacts_name(site, clerk):
    customer = site.insert_doc("Customer", customer_name=generate_unique_name("Customer")).name
    invoice = site.insert_doc("Sales Invoice", True, **build_sale_step(customer=customer)["values"])
    rows = [
        {"account": BANK, "debit_in_account_currency": 7},
        {
            "account": invoice.debit_to,
            "party_type": "Customer",
            "party": customer,
            "credit_in_account_currency": 7,
        },
    ]
    journal = site.insert_doc("Journal Entry", True, posting_date=today(), accounts=rows)
    seller = site.create_agent(surface="selling")
    full_rows, redacted_rows = (
        get_records(run_report(agent, "Accounts Receivable", party=customer)) for agent in (clerk, seller)
    )
    assert {row["voucher_no"] for row in full_rows[:2]} == {invoice.name, journal.name}
    assert {row["voucher_no"] for row in redacted_rows[:2]} == {invoice.name, "(withheld)"}
    assert [row["outstanding"] for row in redacted_rows] == [row["outstanding"] for row in full_rows]
    aging = seller.call(
        "run_metric", metric="receivables_aging", params={"by": "voucher", "customer": customer}
    )
    outstanding = {row["voucher"]: row["outstanding"] for row in get_records(aging)}
    assert outstanding == {invoice.name: invoice.outstanding_amount, "(withheld)": -7}


def test_site_report_failure_returns_original_error(site):
    with use_query_report(site, "Item", "SELECT no_such_column FROM tabItem") as (name, agent):
        assert "no_such_column" in agent.assert_refused("report_failed", "run_report", report=name)["message"]


def test_aliased_hidden_field_is_omitted(site):
    values = {"description": "Made by <b>Secret Works</b>", "weight_per_unit": 7.5}
    item = site.create_item(price=0, end_of_life="2088-03-04", **values)
    expressions = {
        "description": "CONCAT('Note: ', UPPER(description))",
        "item_group": "item_group",
        "weight_per_unit": "weight_per_unit * 2",
        "end_of_life": "end_of_life",
        "is_sales_item": "is_sales_item",
    }
    columns = ", ".join(f"{value} AS c{index}" for index, value in enumerate(expressions.values()))
    with use_query_report(site, "Item", f"SELECT name, {columns} FROM tabItem WHERE name = '{item}'") as (
        name,
        agent,
    ):
        assert len(run_report(agent, name)["columns"]) == 1 + len(expressions)
        for index, field in enumerate(expressions):
            with site.override_values("Semantic Card", "Item", hidden=field):
                assert f"c{index}" not in run_report(agent, name)["columns"], field
