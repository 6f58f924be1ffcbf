"""Tests each metric against figures derived from tests/support/metric_edge_cases.py, and against ERPNext's reports."""

import json
from collections import Counter
from datetime import date

import frappe
import pytest

from erp_wall.metrics import catalog
from erp_wall.metrics.reconciliation import Reconciler
from sandbox.shop import COMPANY
from tests.support import metric_edge_cases
from tests.support.harness import generate_unique_name
from tests.support.metric_edge_cases import (
    ANN,
    APRIL,
    BOB,
    EUR_FACTORY,
    EVA,
    FORGE,
    MARCH,
    MILL,
    USD_FACTORY,
    WERK,
)
from tests.support.metric_results import get_cells, get_provisional_reasons
from tests.support.random_transactions import RandomMonth
from tests.support.site_files import use_site_file
from tests.support.transactions import YEAR, build_date, build_line


def get_revenue_lines(result):
    return {entry["line"].split(",")[0]: entry["revenue"] for entry in result["how"]["reconciling"]}


def assert_reconciled(site, company, period, *names):
    """Assert that the metrics `names` (default: all) equal their reports. Return those with compared figures."""
    with site.run_as_admin():
        reconciler = Reconciler(company, period)
        metrics = catalog.get_all_metrics()
        comparisons = [
            (name, comparison)
            for name in names or metrics
            for comparison in reconciler.compare_metric(metrics[name])
        ]
    assert [(name, comparison) for name, comparison in comparisons if comparison.differences] == []
    return {name for name, comparison in comparisons if comparison.compared}


def test_every_metric_equals_its_report(site, run_metric):
    assert assert_reconciled(site, USD_FACTORY.company, str(YEAR)) == set(catalog.get_all_metrics())
    for period in (MARCH, APRIL, "today"):
        assert {"revenue", "cash_position"} <= assert_reconciled(site, USD_FACTORY.company, period)
    assert "gross_margin" in assert_reconciled(site, EUR_FACTORY.company, MARCH)


def test_revenue_total_is_equal_for_every_grouping(run_metric):
    invoiced = (100 + 100) * 0.9 + 80 + 5 + 4 * 25 * 1.2 + 30 + 90
    expected = invoiced + 7 + 55 - 45 - 15
    for by in ("total", "day", "week", "month", "item", "item_group", "customer", "account"):
        assert run_metric("revenue", by=by)["totals"]["revenue"] == expected == 507
    assert get_cells(run_metric("revenue", by="account"), "account", "revenue") == {
        "Sales - TT": 415,
        "Service - TT": 92,
    }
    mondays = get_cells(run_metric("revenue", by="week"), "week", "revenue")
    assert {date.fromisoformat(monday).weekday() for monday in mondays} == {0}


def test_revenue_without_item_appears_in_reconciling_lines(run_metric):
    result = run_metric("revenue", by="item")
    assert get_cells(result, "item", "revenue", "qty") == {
        "T-BOLT": (45, 10),
        "T-PLANK": (90 + 120 - 15 + 90, 11),
        "T-KIT": (80, 2),
        "T-GLUE": (5, 1),
        "T-CARE": (600, 1),
        "T-VAN": (1200, 1),
    }
    assert get_revenue_lines(result) == {
        "Invoice lines without an item": 30,
        "Invoiced": -600,
        "Proceeds of assets sold": -1200,
        "Posted by Journal Entry": 55,
        "Other postings of invoices": 7,
    }
    assert get_cells(result, "item", "item_name")["T-BOLT"] == "Carriage bolt"
    assert get_revenue_lines(run_metric("revenue", APRIL, by="customer")) == {
        "Deferred revenue now earned": 300,
        "Cancelled invoices that the immutable ledger keeps": 45,
    }


def test_closed_year_keeps_revenue_and_expenses(site, run_metric):
    assert site.count_records("GL Entry", company=USD_FACTORY.company, voucher_type="Period Closing Voucher")
    assert run_metric("revenue", str(YEAR - 1))["totals"] == {"revenue": 900}
    assert run_metric("expenses", str(YEAR - 1))["totals"] == {"expenses": 200}
    assert assert_reconciled(site, USD_FACTORY.company, str(YEAR - 1), "revenue", "expenses") == {
        "revenue",
        "expenses",
    }


def test_gross_margin_matches_expected_cost_for_every_grouping(run_metric):
    cost = 20 * 2 + 5 * 10 + (8 * 2 + 2 * 10) + 1 + 4 * 10 - 10 * 2
    totals = {"revenue": 507, "cost": cost, "gross_margin": 360, "margin_percent": 71}
    for by in ("total", "month", "item", "item_group", "customer"):
        assert run_metric("gross_margin", by=by)["totals"] == totals
    result = run_metric("gross_margin", by="item")
    # The bundle's cost is that of its components, and the goodwill credit reverses no cost.
    assert get_cells(result, "item", "revenue", "cost") == {
        "T-KIT": (80, 36),
        "T-BOLT": (45, 20),
        "T-PLANK": (195, 90),
        "T-GLUE": (5, 1),
    }
    assert [entry for entry in result["how"]["reconciling"] if "cost" in entry] == []
    assert get_cells(run_metric("gross_margin", by="customer"), "customer", "cost") == {
        ANN: 107,
        EVA: 40,
        BOB: 0,
    }
    assert run_metric("gross_margin", item_group=" test  goods")["totals"]["gross_margin"] == 415 - 147


def test_gross_margin_uses_cost_of_later_delivery(run_metric):
    march, april = (run_metric("gross_margin", month, by="item") for month in (MARCH, APRIL))
    assert get_revenue_lines(march)["Goods invoiced but not delivered"] == 90
    assert "not delivered" in get_provisional_reasons(
        march
    ) and "not delivered" not in get_provisional_reasons(april)
    assert get_cells(april, "item", "revenue", "cost")["T-PLANK"] == (90, 3 * 14)
    combined_result = run_metric(
        "gross_margin", {"from": build_date("03-20"), "to": build_date("04-05")}, item="T-PLANK"
    )
    assert (combined_result["totals"]["gross_margin"], "reconciling" in combined_result["how"]) == (
        90 - 42,
        False,
    )


def test_gross_margin_follows_deliveries_of_billed_order(site, run_metric):
    item = generate_unique_name("T-ORDERED")
    with site.run_as_admin():
        USD_FACTORY.create_item(item, "Test Wood")
        USD_FACTORY.post_stock_entry(
            build_date("08-01"), "Material Receipt", item, 10, t_warehouse=USD_FACTORY.stores, basic_rate=3
        )
        dates = {"transaction_date": build_date("08-02"), "delivery_date": build_date("08-30")}
        order = USD_FACTORY.post_document(
            "Sales Order", build_date("08-02"), customer=ANN, items=[build_line(item, 10, 5)], **dates
        )
        USD_FACTORY.post_mapped_document(order, "make_sales_invoice", build_date("08-03"))
        USD_FACTORY.post_mapped_document(order, "make_delivery_note", build_date("08-04"), qty=4)
        USD_FACTORY.post_mapped_document(order, "make_delivery_note", build_date("08-20"), qty=6)
    for first, last, expected in (("08-01", "08-10", (20, 12)), ("08-11", "08-31", (30, 18))):
        result = run_metric(
            "gross_margin", {"from": build_date(first), "to": build_date(last)}, item=item, by="item"
        )
        assert get_cells(result, "item", "revenue", "cost") == {item: expected}


def test_periodic_inventory_cost_is_provisional(run_metric):
    result = run_metric("gross_margin", company=EUR_FACTORY.company)
    assert (result["currency"], result["totals"]["revenue"], result["totals"]["cost"]) == ("EUR", 33, 12)
    assert "no perpetual inventory" in get_provisional_reasons(
        result
    ) and "not finished revaluing" in get_provisional_reasons(result)


def test_expenses_follow_finance_book_and_account_tree(run_metric):
    assert get_cells(run_metric("expenses"), "account", "expenses") == {
        "Office Rent - TT": 400,
        "Cost of Goods Sold - TT": 146,
        "Glue Used - TT": 1,
        "Gain/Loss on Asset Disposal - TT": -200,
    }
    assert (
        run_metric("expenses", account="Office Rent - TT", finance_book="Test Tax Book")["totals"]["expenses"]
        == 466
    )
    assert run_metric("expenses", account="Direct Expenses - TT", by="cost_center")["rows"] == [
        ["Main - TT", 147]
    ]


def test_stock_value_and_turnover_match_expected_figures(run_metric):
    assert get_cells(run_metric("stock_value"), "item", "qty", "stock_value") == {
        "T-BOLT": (170 - 18, 400 - 36),
        "T-PLANK": (60 - 11, 640 - 110),
        "T-GLUE": (9, 9),
        "T-ANVIL": (3, 300),
    }
    assert get_cells(run_metric("stock_value", APRIL), "item", "qty")["T-PLANK"] == 37 + 7
    assert (
        run_metric("stock_value", APRIL, warehouse="Outbuildings - TT")["totals"]["stock_value"]
        == 7 * 14 + 100
    )
    assert run_metric("stock_turnover")["totals"] == {
        "opening_value": 1350,
        "closing_value": 1203,
        "cost_of_sales": 147,
        "turnover": round(147 / ((1350 + 1203) / 2), 4),
        "days_of_stock": round(1203 / (147 / 31), 1),
    }


def test_transfers_are_not_demand_and_movers_include_unsold_items(run_metric):
    result = run_metric("dead_stock", days=30)
    assert get_cells(result, "item", "status", "capital", "days_of_stock") == {
        "T-ANVIL": ("dead", 300, None),
        "T-BOLT": ("slow", 364, round(152 / 18 * 30)),
        "T-GLUE": ("slow", 9, 270),
    }
    assert (result["totals"]["dead"], result["totals"]["slow"]) == (300, 373)
    assert list(get_cells(run_metric("movers", limit=3), "item", "qty").items()) == [
        ("T-PLANK", 11),
        ("T-BOLT", 10),
        ("T-KIT", 2),
    ]
    bottom = run_metric("movers", direction="bottom", item_group="Test Metal")
    assert list(get_cells(bottom, "item", "qty").items()) == [("T-ANVIL", 0), ("T-PUMP", 0), ("T-BOLT", 10)]


def test_supplier_prices_use_stock_unit_and_company_currency(run_metric):
    result = run_metric("supplier_price_variance", f"{YEAR}-Q1", item="t-bolt")
    prices = get_cells(result, "supplier", "price", "qty", "above_cheapest")
    assert list(prices.items()) == [(MILL, (2, 100, 0)), (WERK, (2.5, 20, 10)), (FORGE, (3, 50, 50))]
    assert result["totals"]["price"] == round(400 / 170, 4)
    purchases = run_metric("purchases", f"{YEAR}-Q1")
    assert get_cells(purchases, "supplier", "purchases") == {MILL: 710 + 140, FORGE: 180 - 30, WERK: 50}


def test_aging_reflects_balances_on_as_of_date(run_metric):
    # The first invoice is due on 31 March: 198 less a return of 49.50, and 50 paid in April.
    totals_before_due = run_metric("receivables_aging", build_date("03-30"), customer=ANN)["totals"]
    assert (
        totals_before_due["not_due"],
        totals_before_due["days_0_30"],
        totals_before_due["of_which_credits"],
    ) == (148.5, 85 - 15, -15)
    assert get_cells(run_metric("receivables_aging"), "customer", "outstanding", "oldest_days") == {
        BOB: (700 + 37 + 600 + 1200 - 80 + 90, 30),
        ANN: (148.5 + 85 - 15, 28),
        EVA: (120, 26),
    }
    on_day_30, on_day_31 = (
        run_metric("receivables_aging", build_date(end), customer=ANN)["totals"] for end in ("04-30", "05-01")
    )
    assert (on_day_30["days_0_30"], on_day_31["days_0_30"]) == (98.5 + 45 - 25, 45 - 25)
    assert EVA not in get_cells(run_metric("receivables_aging", APRIL), "customer", "outstanding")
    # Only the amended bill is payable.
    outstanding = get_cells(run_metric("payables_aging"), "supplier", "days_31_60", "days_61_90")
    assert outstanding == {MILL: (140, 710 - 300), FORGE: (150, 0), WERK: (50, 0)}


def test_payments_exclude_transfers_and_opening_balances(run_metric):
    result = run_metric("payments", {"from": build_date("01-01"), "to": build_date("04-30")}, by="party")
    assert get_cells(result, "party", "received", "paid") == {
        EVA: (130, 0),
        BOB: (80, 0),
        ANN: (50 + 25, 0),
        MILL: (0, 300),
        "(none)": (55, 400),
    }
    assert run_metric("payments", APRIL, customer=ANN)["totals"] == {"received": 75, "paid": 0, "net": 75}
    assert get_cells(run_metric("cash_position", APRIL), "account", "balance", "in_own_currency") == {
        "Bank - TT": (700 + 5000 - 300 - 400 - 250 + 80 + 75,) * 2,
        "Cash - TT": (55 + 250,) * 2,
        "Bank EUR - TT": (130, 100),
    }


def test_pos_sales_are_provisional_until_closed_and_count_once(run_metric):
    result = run_metric("revenue", "today", item="T-CANDY")
    assert result["totals"] == {"revenue": 12}
    assert [(entry["invoices"], entry["net_amount"]) for entry in result["how"]["provisional"]] == [(1, 6)]
    assert get_cells(
        run_metric("cash_position", "today", by="till"), "till", "status", "balance", "difference"
    ) == {
        "Test Front": ("closed", 100 + 20 - 8, -1),
        "Test Side": ("open", 50 + 10 - 4, 0),
    }


def test_serial_history_includes_return_and_resale(site, run_metric):
    result = run_metric("serial_history", f"{YEAR}-06", serial_no="tp-1")
    statuses = [row[result["columns"].index("status")] for row in result["rows"]]
    assert statuses == ["bought", "sold", "returned by customer", "sold"]
    latest = result["totals"]
    assert (latest["supplier"], latest["customer"], latest["under_warranty"]) == (FORGE, BOB, "yes")
    assert (
        date.fromisoformat(latest["warranty_until"]) - date.fromisoformat(build_date("06-20"))
    ).days == 365
    assert site.get_doc("Sales Invoice", latest["sales_invoice"]).net_total == 85
    assert site.get_doc("Purchase Invoice", latest["purchase_invoice"]).net_total == 120
    returned = run_metric("serial_history", build_date("06-16"), serial_no="TP-1")["totals"]
    assert (returned["status"], returned["customer"], returned["under_warranty"]) == (statuses[2], ANN, "no")
    stock_agent = site.create_agent(site.create_user("Stock User"))
    assert (
        "sales_invoice" not in run_metric("serial_history", "today", stock_agent, serial_no="TP-1")["totals"]
    )


@pytest.mark.parametrize(("seed", "month"), [(1, "09"), (2, "10")])
def test_metrics_match_random_transactions(site, run_metric, seed, month):
    with site.run_as_admin():
        transactions = RandomMonth(seed, month)
    period, expected = f"{YEAR}-{month}", transactions.expected_cents

    def get_cents(metric, column, **params):
        result = run_metric(metric, period, item_group=transactions.group, **params)
        return Counter(
            {item: round(amount * 100) for item, amount in get_cells(result, "item", column).items()}
        )

    assert get_cents("revenue", "revenue", by="item") == get_cents("movers", "revenue") == expected["revenue"]
    assert (
        get_cents("gross_margin", "cost", by="item")
        == get_cents("stock_turnover", "cost_of_sales", by="item")
        == expected["cost"]
    )
    assert get_cents("purchases", "purchases", by="item") == expected["purchases"]
    assert get_cents("stock_value", "stock_value") == Counter(
        {item: sum(unit_costs) for item, unit_costs in transactions.layers.items()}
    )
    received = expected["received"].total()
    assert (
        run_metric("payments", period, customer=transactions.customer)["totals"]["received"] == received / 100
    )
    outstanding = run_metric("receivables_aging", period, customer=transactions.customer)["totals"][
        "outstanding"
    ]
    assert outstanding == (expected["revenue"].total() - received) / 100
    assert len(assert_reconciled(site, USD_FACTORY.company, period)) >= 13


def test_reconcile_command_reports_difference(site, run_metric):
    update_sql = "UPDATE `tabPayment Ledger Entry` SET amount = amount + %s WHERE party = %s"
    site.execute_write(update_sql, 3, WERK)
    try:
        process = site.run_command(
            "reconcile", "revenue", "Payables Aging", "--company", USD_FACTORY.company, "--period", MARCH
        )
    finally:
        site.execute_write(update_sql, -3, WERK)
    assert process.returncode == 1
    assert "agrees   revenue by=account: Profit and Loss Statement" in process.stdout
    assert "DIFFERS  payables_aging: Trial Balance" in process.stdout
    assert "metric 753.00, report 750.00, difference 3.00" in process.stdout


@pytest.mark.parametrize(
    ("question", "metric", "params"),
    [
        ("Revenue this month", "revenue", {}),
        (
            "Are Power Tools making money?",
            "gross_margin",
            {"item_group": "Power Tools", "period": "all_time"},
        ),
        ("Who owes most, and for how long?", "receivables_aging", {}),
        ("Which stock is dead, and how much cash is in it?", "dead_stock", {"status": "dead"}),
    ],
)
def test_common_questions_take_two_calls_and_are_audited(site, clerk, question, metric, params):
    best_match = clerk.call("find_metric", question=question)["metrics"][0]
    assert best_match["metric"] == metric and set(params) <= set(best_match["params"])
    result = clerk.call("run_metric", metric=metric, params=json.dumps(params))
    assert result["company"] == COMPANY and result["rows"] and len(json.dumps(result)) < 4000
    detail = site.get_audit_row(result["receipt"]).detail
    assert (detail["how"], detail["totals"]) == (result["how"], result["totals"])


def test_empty_and_truncated_results_have_note_and_totals(run_metric):
    empty_result = run_metric("revenue", f"{YEAR}-02", by="item")
    assert (empty_result["rows"], empty_result["totals"]["revenue"], empty_result["note"][:7]) == (
        [],
        0,
        "No rows",
    )
    assert empty_result["period"]["from"] == build_date("02-01")
    truncated_result = run_metric("revenue", by="item", limit=1)
    assert (
        len(truncated_result["rows"]),
        truncated_result["totals"]["revenue"],
        truncated_result["note"][:16],
    ) == (1, 507, "The first 1 of 6")


@pytest.mark.parametrize(
    ("code", "metric", "params", "near"),
    [
        ("not_found", "gross_margin", {"item_group": "Power Tols"}, "Power Tools"),
        ("not_found", "revenue", {"company": "Corner Hardwear"}, COMPANY),
        ("not_found", "revenue", {"customer": "x' OR 1=1 -- %(company)s"}, None),
        ("not_found", "expenses", {"account": "Office Rent - HT"}, "Office Rent - CH"),
        ("bad_arguments", "revenue", {"item_grup": "Paint"}, "item_group"),
        ("bad_arguments", "supplier_price_variance", {}, None),
        ("bad_value", "revenue", {"by": "item; DROP TABLE tabItem"}, "item"),
        ("bad_value", "revenue", {"period": "last_mnth"}, "last_month"),
        ("bad_value", "revenue", {"limit": 0}, None),
        ("bad_value", "expenses", {"account": "Debtors - CH"}, None),
        ("bad_value", "payments", {"account": "Office Rent - CH"}, None),
        ("bad_value", "cash_position", {"account": "Sales - CH"}, None),
        ("bad_value", "revenue", {"item": ["HAMMER"]}, None),
        ("ambiguous_value", "stock_value", {"as_of": "02/01/2027"}, None),
        ("off_surface", "revenu", {}, "revenue"),
    ],
)
def test_invalid_param_is_refused_with_near_matches(clerk, code, metric, params, near):
    reply = clerk.assert_refused(code, "run_metric", metric=metric, params=params)
    assert near is None or near in reply["near"]


def test_company_scope_follows_surface_and_principal(site, run_metric):
    by_surface = site.create_agent(
        surface=site.create_surface(metrics="revenue", companies=EUR_FACTORY.company)
    )
    by_principal = site.create_agent(site.create_user("Accounts User", Company=EUR_FACTORY.company))
    for agent in (by_surface, by_principal):
        assert agent.call("run_metric", metric="revenue", params={"period": MARCH})["totals"] == {
            "revenue": 33
        }
        assert "near" not in agent.assert_refused(
            "not_found", "run_metric", metric="revenue", params={"company": USD_FACTORY.company}
        )
    by_surface.assert_refused("off_surface", "run_metric", metric="expenses")
    assert by_surface.call("find_metric", question="expenses last month")["metrics"] == []


@pytest.mark.parametrize(
    ("user_permission", "metrics"),
    [
        ({"Cost_Center": "Main - CH"}, ("revenue", "expenses", "receivables_aging", "movers", "payments")),
        ({"Territory": "United States"}, ("revenue", "receivables_aging", "payments")),
        ({"Supplier": "Valley Wholesale"}, ("purchases", "payables_aging", "payments")),
    ],
)
def test_inexact_user_permission_is_refused(site, user_permission, metrics):
    agent = site.create_agent(site.create_user("Accounts Manager", "Accounts User", **user_permission))
    for metric in metrics:
        agent.assert_refused("restricted", "run_metric", metric=metric)


def test_warehouse_restriction_is_applied(site, run_metric):
    agent = site.create_agent(site.create_user("Stock User", Warehouse=metric_edge_cases.ANNEX))
    result = run_metric("stock_value", agent=agent)
    assert get_cells(result, "item", "stock_value") == {"T-PLANK": 140}
    assert all(set(entry) == {"reason"} for entry in result["how"]["provisional"])
    agent.assert_refused("not_found", "run_metric", metric="stock_value", params={"warehouse": "Stores - CH"})


def test_missing_role_owner_rule_and_hidden_field_are_refused(site, clerk):
    site.create_agent(site.create_user("Sales User")).assert_refused(
        "not_permitted", "run_metric", metric="revenue"
    )
    role = site.insert_doc("Role", role_name=generate_unique_name("Own Bills"), desk_access=1).name
    rule = {"parent": "Purchase Invoice", "role": role, "read": 1, "if_owner": 1}
    owner_permission = site.insert_doc("Custom DocPerm", **rule)
    try:
        frappe.clear_cache(doctype="Purchase Invoice")
        site.create_agent(site.create_user(role)).assert_refused(
            "restricted", "run_metric", metric="purchases"
        )
    finally:
        site.execute_write("DELETE FROM `tabCustom DocPerm` WHERE name = %s", owner_permission.name)
        frappe.clear_cache(doctype="Purchase Invoice")
    with site.override_values("Semantic Card", "Purchase Invoice", hidden="items.base_net_amount"):
        assert (
            "base_net_amount"
            in clerk.assert_refused("not_permitted", "run_metric", metric="purchases")["message"]
        )


SITE_METRICS = """
quoted:
  description: Open quotations.
  aliases: [quotation|quote $amount|open]
  grain: One row
  params: {title: {type: text, default: "100% '; --"}}
  columns: {amount: money}
  sql: SELECT :title AS title, SUM(base_net_total) AS amount FROM tabQuotation WHERE company = :company
unscoped: {description: All companies., grain: One row, columns: {}, sql: SELECT COUNT(*) AS n FROM tabQuotation}
starred: {description: Every column., grain: None, columns: {}, sql: "SELECT * FROM tabCustomer WHERE :company <> ''"}
misspelt: {description: A typo., grain: None, columns: {}, sql: "SELECT nme FROM tabAccount WHERE company = :company"}
writing: {description: A write., grain: None, columns: {}, sql: "DELETE FROM tabAccount WHERE company = :company"}
"""


def test_site_metric_loads_immediately_and_is_validated(site):
    with use_site_file(site, "metrics/own.yaml", SITE_METRICS) as file:
        agent = site.create_agent(
            surface=site.create_surface(metrics="quoted\nstarred\nunscoped\nmisspelt\nwriting")
        )
        site.insert_doc(
            "Quotation", party_name="Acme Trading", company=COMPANY, items=[build_line("HAMMER", 2, 19)]
        )
        ((total,),) = site.run_sql("SELECT SUM(base_net_total) FROM tabQuotation WHERE company = %s", COMPANY)
        assert (
            agent.call("find_metric", question="How much is in open quotes?")["metrics"][0]["metric"]
            == "quoted"
        )
        assert agent.call("run_metric", metric="quoted")["rows"] == [["100% '; --", total]]
        agent.assert_refused("bad_data_file", "run_metric", metric="unscoped")
        agent.assert_refused("not_permitted", "run_metric", metric="starred")
        assert "'nme'" in agent.assert_refused("bad_data_file", "run_metric", metric="misspelt")["message"]
        accounts = site.count_records("Account")
        agent.assert_refused("bad_data_file", "run_metric", metric="writing")
        assert site.count_records("Account") == accounts
        file.write_text(SITE_METRICS.replace("grain: One row\n", "grian: One row\n"))
        assert (
            "metrics/own.yaml, line"
            in agent.assert_refused("bad_data_file", "run_metric", metric="quoted")["message"]
        )
