"""Tests rare postings that could put a correct total on the wrong row. All are in November, in the USD company."""

import frappe

from tests.support import metric_edge_cases
from tests.support.harness import generate_unique_name
from tests.support.metric_edge_cases import ANN, ANNEX, BOB, FORGE, MILL, USD_FACTORY
from tests.support.metric_results import get_cells, get_provisional_reasons
from tests.support.transactions import build_date, build_line, insert_document, map_document


def build_day_period(month_and_day):
    return {"from": build_date(month_and_day), "to": build_date(month_and_day)}


def create_stocked_item(month_and_day, qty, rate, **values):
    item = USD_FACTORY.create_item(generate_unique_name("T-RARE"), "Test Wood", **values).name
    serial_values = {"use_serial_batch_fields": 1, "serial_no": item} if values.get("has_serial_no") else {}
    USD_FACTORY.post_purchase_invoice(
        build_date(month_and_day), MILL, build_line(item, qty, rate, **serial_values)
    )
    return item, serial_values


def test_revenue_by_customer_excludes_asset_sales_and_deferrals(run_metric):
    assert get_cells(run_metric("revenue", by="customer"), "customer", "revenue")[BOB] == 30 + 90
    bob_result = run_metric("revenue", by="month", customer=BOB)
    assert bob_result["rows"][0][1] == bob_result["totals"]["revenue"] == 30 + 90


def test_payments_split_journal_by_party(site, run_metric):
    creditor = {"account": "Creditors - TT", "party_type": "Supplier"}
    rows = [
        creditor | {"party": MILL, "debit_in_account_currency": 100},
        creditor | {"party": FORGE, "debit_in_account_currency": 200},
        {"account": "Office Rent - TT", "debit_in_account_currency": 400},
        {"account": USD_FACTORY.bank, "credit_in_account_currency": 700},
    ]
    with site.run_as_admin():
        USD_FACTORY.post_document("Journal Entry", build_date("11-02"), accounts=rows)
    assert run_metric("payments", build_day_period("11-02"), supplier=MILL)["totals"] == {
        "received": 0,
        "paid": 100,
        "net": -100,
    }
    by_party = run_metric("payments", build_day_period("11-02"), by="party")
    assert get_cells(by_party, "party", "paid") == {MILL: 100, FORGE: 200, "(none)": 400}


def test_payments_exclude_cancelled_rows_of_immutable_ledger(site, run_metric):
    with site.run_as_admin():
        journal = USD_FACTORY.post_journal(build_date("11-03"), 33, "Bank", "Service")
        payment = USD_FACTORY.post_payment(
            USD_FACTORY.post_sales_invoice(
                build_date("11-03"), ANN, build_line("T-CARE", 1, 9), update_stock=0
            ),
            build_date("11-03"),
            9,
        )
        with metric_edge_cases.override_setting("Accounts Settings", "enable_immutable_ledger", 1):
            journal.cancel()
            payment.cancel()
    # This User Permission affects only invoices, which the metric lists in `consults`.
    result = run_metric(
        "payments",
        build_day_period("11-03"),
        site.create_agent(site.create_user("Accounts User", Warehouse=ANNEX)),
    )
    assert (result["rows"], result["totals"]) == ([], {"received": 0, "paid": 0, "net": 33 + 9})
    assert "Cancelled" in result["how"]["reconciling"][0]["line"]


def test_delivery_note_transfer_is_not_counted_as_sale(site, run_metric):
    with (
        site.run_as_admin(),
        metric_edge_cases.override_setting("Stock Settings", "enable_serial_and_batch_no_for_item", 1),
    ):
        item, serial_values = create_stocked_item("11-04", 1, 8, has_serial_no=1, warranty_period="30")
        transfer_line = build_line(item, 1, 8, target_warehouse=ANNEX, **serial_values)
        USD_FACTORY.post_document(
            "Delivery Note", build_date("11-20"), customer=get_internal_customer(), items=[transfer_line]
        )
    stores = run_metric("stock_turnover", build_day_period("11-20"), item=item, warehouse=USD_FACTORY.stores)
    assert (stores["totals"]["opening_value"], stores["totals"]["cost_of_sales"]) == (8, 0)
    dead_stock = run_metric("dead_stock", build_day_period("11-21"), item=item, days=10)
    assert get_cells(dead_stock, "item", "status", "last_sold") == {item: ("dead", None)}
    history = run_metric("serial_history", build_day_period("11-21"), serial_no=item)
    assert sorted(get_cells(history, "status", "qty")) == ["bought", "moved in", "moved out"]
    assert not {"customer", "warranty_until"} & history["totals"].keys()
    assert "not yet invoiced" not in get_provisional_reasons(
        run_metric("gross_margin", build_day_period("11-20"))
    )


def get_internal_customer():
    values = {"is_internal_customer": 1, "represents_company": USD_FACTORY.company}
    companies = [{"company": USD_FACTORY.company}]
    return (
        frappe.db.exists("Customer", values)
        or insert_document("Customer", customer_name="Test Itself", companies=companies, **values).name
    )


def test_serial_history_drops_first_invoice_after_resale(site, run_metric):
    with (
        site.run_as_admin(),
        metric_edge_cases.override_setting("Stock Settings", "enable_serial_and_batch_no_for_item", 1),
    ):
        item, serial_values = create_stocked_item("11-05", 1, 8, has_serial_no=1)
        first_invoice = USD_FACTORY.post_sales_invoice(
            build_date("11-06"), ANN, build_line(item, 1, 20, **serial_values)
        )
        USD_FACTORY.post_mapped_document(first_invoice, "make_sales_return", build_date("11-07"))
        USD_FACTORY.post_document(
            "Delivery Note",
            build_date("11-08"),
            customer=BOB,
            items=[build_line(item, 1, 20, **serial_values)],
        )
    latest = run_metric("serial_history", build_day_period("11-09"), serial_no=item)["totals"]
    assert (latest["customer"], latest.get("sales_invoice")) == (BOB, None)
    assert "not yet invoiced" in get_provisional_reasons(
        run_metric("gross_margin", build_day_period("11-08"))
    )


def test_days_of_stock_exclude_days_before_first_receipt(site, run_metric):
    with site.run_as_admin():
        item, _ = create_stocked_item("11-11", 30, 1)
        USD_FACTORY.post_sales_invoice(build_date("11-12"), ANN, build_line(item, 10, 2))
    totals = run_metric(
        "stock_turnover", {"from": build_date("01-01"), "to": build_date("11-20")}, item=item
    )["totals"]
    assert totals["days_of_stock"] == 20


def test_subcontracting_consumption_counts_as_demand(site, run_metric):
    with site.run_as_admin():
        part, _ = create_stocked_item("11-13", 10, 1)
        finished_item = USD_FACTORY.create_item(
            generate_unique_name("T-MADE"), "Test Wood", is_sub_contracted_item=1
        ).name
        service_item = USD_FACTORY.create_item(
            generate_unique_name("T-WORK"), "Test Wood", is_stock_item=0
        ).name
        company_values = {"company": USD_FACTORY.company, "currency": USD_FACTORY.currency}
        insert_document("BOM", item=finished_item, items=[build_line(part, 1, 1)], **company_values).submit()
        USD_FACTORY.post_stock_entry(
            build_date("11-14"),
            "Material Transfer",
            part,
            4,
            s_warehouse=USD_FACTORY.stores,
            t_warehouse=ANNEX,
        )
        service = build_line(
            service_item, 4, 2, fg_item=finished_item, fg_item_qty=4, warehouse=USD_FACTORY.stores
        )
        terms = {
            "transaction_date": build_date("11-14"),
            "schedule_date": build_date("11-25"),
            "supplier_warehouse": ANNEX,
        }
        order = insert_document(
            "Purchase Order", supplier=MILL, is_subcontracted=1, items=[service], **company_values | terms
        )
        subcontracting_order = map_document(
            "Purchase Order", "make_subcontracting_order", order.submit().name
        ).update(terms)
        with metric_edge_cases.override_setting(
            "Buying Settings", "backflush_raw_materials_of_subcontract_based_on", "BOM"
        ):
            USD_FACTORY.post_mapped_document(
                subcontracting_order.insert().submit(), "make_subcontracting_receipt", build_date("11-25")
            )
    slow_stock = run_metric("dead_stock", build_day_period("11-26"), item=part, days=10, slow_days=1)
    assert get_cells(slow_stock, "item", "status", "qty", "days_of_stock") == {part: ("slow", 6, 15)}


def test_cash_change_is_not_netted_against_other_payment(site, run_metric):
    change = {"account": USD_FACTORY.cash, "cost_center": USD_FACTORY.qualify_name("Main"), "amount": -5}
    with site.run_as_admin():
        first_invoice, second_invoice = (
            USD_FACTORY.post_sales_invoice(
                build_date("11-27"), ANN, build_line("T-CARE", 1, amount), update_stock=0
            )
            for amount in (9, 15)
        )
        USD_FACTORY.post_payment(first_invoice, build_date("11-27"), 9, paid_to=USD_FACTORY.cash)
        USD_FACTORY.post_payment(
            second_invoice, build_date("11-27"), 15, paid_amount=20, received_amount=20, deductions=[change]
        )
    for by in ("total", "party"):
        assert run_metric("payments", build_day_period("11-27"), by=by)["totals"] == {
            "received": 24,
            "paid": 0,
            "net": 24,
        }
        till = run_metric("payments", build_day_period("11-27"), by=by, account=USD_FACTORY.cash)
        assert till["totals"] == {"received": 9, "paid": 5, "net": 4}
