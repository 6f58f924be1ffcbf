"""Creates two companies with the postings that a naive SUM gets wrong. Amounts are small, for checking by hand."""

from contextlib import contextmanager

import frappe
from frappe.utils import add_to_date, now_datetime, today

from tests.support.transactions import (
    YEAR,
    TransactionFactory,
    build_date,
    build_line,
    insert_document,
    map_document,
)

USD_FACTORY, EUR_FACTORY = TransactionFactory("Test Traders", "TT"), TransactionFactory("Euro Periodic", "EP")
ANN, BOB, EVA, TILL_CUSTOMER = "Test Ann", "Test Bob", "Test Eva", "Test Counter"
MILL, FORGE, WERK = "Test Mill", "Test Forge", "Test Werk"
ANNEX, BACK_ROOM = "Annex - TT", "Back Room - TT"
MARCH, APRIL = f"{YEAR}-03", f"{YEAR}-04"


@contextmanager
def override_setting(doctype, name, value):
    previous_value = frappe.db.get_single_value(doctype, name)
    frappe.db.set_single_value(doctype, name, value)
    try:
        yield
    finally:
        frappe.db.set_single_value(doctype, name, previous_value)


def create_companies():
    # Otherwise ERPNext would add prices to the price lists that other tests use.
    with override_setting("Stock Settings", "auto_insert_price_list_rate_if_missing", 0):
        create_masters()
        post_opening_balances()
        post_purchases()
        post_march_transactions()
        post_april_transactions()
        post_serialized_transactions()
        post_pos_transactions()
        post_closed_year()
        create_eur_company()


def create_masters():
    USD_FACTORY.create_company("USD")
    USD_FACTORY.create_account(
        "Debtors EUR", "Accounts Receivable", account_type="Receivable", account_currency="EUR"
    )
    USD_FACTORY.create_account("Bank EUR", "Bank Accounts", account_type="Bank", account_currency="EUR")
    USD_FACTORY.create_account("Unearned", "Current Liabilities")
    USD_FACTORY.create_account("Glue Used", "Direct Expenses")
    insert_document("Warehouse", warehouse_name="Outbuildings", company=USD_FACTORY.company, is_group=1)
    for name in ("Annex", "Back Room"):
        insert_document(
            "Warehouse",
            warehouse_name=name,
            company=USD_FACTORY.company,
            parent_warehouse="Outbuildings - TT",
        )
    insert_document("Finance Book", finance_book_name="Test Tax Book")
    insert_document(
        "Item Group", item_group_name="Test Goods", parent_item_group="All Item Groups", is_group=1
    )
    for name in ("Test Metal", "Test Wood"):
        insert_document("Item Group", item_group_name=name, parent_item_group="Test Goods")
    insert_document("Item Group", item_group_name="Test Services", parent_item_group="All Item Groups")
    USD_FACTORY.create_item(
        "T-BOLT", "Test Metal", item_name="Carriage bolt", uoms=[{"uom": "Box", "conversion_factor": 10}]
    )
    USD_FACTORY.create_item("T-ANVIL", "Test Metal")
    USD_FACTORY.create_item("T-PLANK", "Test Wood")
    USD_FACTORY.create_item("T-GLUE", "Test Wood", defaults={"default_cogs_account": "Glue Used - TT"})
    USD_FACTORY.create_item("T-KIT", "Test Wood", is_stock_item=0)
    parts = [{"item_code": "T-BOLT", "qty": 4}, {"item_code": "T-PLANK", "qty": 1}]
    insert_document("Product Bundle", new_item_code="T-KIT", items=parts)
    USD_FACTORY.create_item("T-CARE", "Test Services", is_stock_item=0)
    for name in (ANN, BOB, TILL_CUSTOMER):
        insert_document("Customer", customer_name=name)
    eur_accounts = [{"company": USD_FACTORY.company, "account": "Debtors EUR - TT"}]
    insert_document("Customer", customer_name=EVA, default_currency="EUR", accounts=eur_accounts)
    for name in (MILL, FORGE, WERK):
        insert_document("Supplier", supplier_name=name)
    USD_FACTORY.create_account(
        "Creditors EUR", "Accounts Payable", account_type="Payable", account_currency="EUR"
    )


def post_closed_year():
    USD_FACTORY.post_journal(build_date("06-01", YEAR - 1), 900, "Bank", "Service")
    USD_FACTORY.post_journal(build_date("06-02", YEAR - 1), 200, "Office Rent", "Bank")
    closing = frappe.get_doc(
        doctype="Period Closing Voucher",
        company=USD_FACTORY.company,
        fiscal_year=str(YEAR - 1),
        period_start_date=build_date("01-01", YEAR - 1),
        period_end_date=build_date("12-31", YEAR - 1),
        closing_account_head="Retained Earnings - TT",
        remarks="Year end",
    )
    with override_setting("Accounts Settings", "use_legacy_controller_for_pcv", 1):
        closing.insert().submit()


def post_opening_balances():
    USD_FACTORY.post_journal(build_date("01-01"), 5000, "Bank", "Temporary Opening", is_opening="Yes")
    opening_line = build_line(
        USD_FACTORY.create_item("T-OLD", "Test Services", is_stock_item=0).name,
        1,
        700,
        income_account="Temporary Opening - TT",
    )
    USD_FACTORY.post_sales_invoice(build_date("03-01"), BOB, opening_line, is_opening="Yes", update_stock=0)
    # With no earlier movement, a reconciliation stores a balance and a moved quantity of 0.
    count_rows = [{"item_code": "T-ANVIL", "warehouse": USD_FACTORY.stores, "qty": 3, "valuation_rate": 100}]
    values = {"purpose": "Opening Stock", "expense_account": "Temporary Opening - TT", "items": count_rows}
    USD_FACTORY.post_document("Stock Reconciliation", build_date("01-01"), **values)


def post_purchases():
    """Bolts cost 2, then 3, then 2.50; planks 10 in the stores and 14 in the annex."""
    first_bill = USD_FACTORY.post_purchase_invoice(
        build_date("01-10"),
        MILL,
        build_line("T-BOLT", 100, 2),
        build_line("T-PLANK", 50, 10),
        build_line("T-GLUE", 10, 1),
    )
    USD_FACTORY.post_payment(first_bill, build_date("03-05"), 300)
    box_bill = USD_FACTORY.post_purchase_invoice(
        build_date("02-10"), FORGE, build_line("T-BOLT", 6, 30, uom="Box", conversion_factor=10)
    )
    USD_FACTORY.post_mapped_document(
        box_bill, "make_debit_note", build_date("02-11"), qty=-1, update_outstanding_for_self=0
    )
    eur_values = {"currency": "EUR", "conversion_rate": 1.25, "credit_to": "Creditors EUR - TT"}
    USD_FACTORY.post_purchase_invoice(build_date("02-12"), WERK, build_line("T-BOLT", 20, 2), **eur_values)
    cancelled_bill = USD_FACTORY.post_purchase_invoice(
        build_date("02-15"), MILL, build_line("T-PLANK", 10, 41, warehouse=ANNEX)
    )
    cancelled_bill.cancel()
    USD_FACTORY.post_purchase_invoice(
        build_date("02-15"),
        MILL,
        build_line("T-PLANK", 10, 14, warehouse=ANNEX),
        amended_from=cancelled_bill.name,
    )


def post_march_transactions():
    tax = {"charge_type": "On Net Total", "account_head": "Unearned - TT", "description": "Tax", "rate": 10}
    taxed_invoice = USD_FACTORY.post_sales_invoice(
        build_date("03-02"),
        ANN,
        build_line("T-BOLT", 2, 50, uom="Box", conversion_factor=10),
        build_line("T-PLANK", 5, 20),
        taxes=[tax],
        apply_discount_on="Net Total",
        additional_discount_percentage=10,
        due_date=build_date("03-31"),
    )
    USD_FACTORY.post_sales_invoice(
        build_date("03-03"), ANN, build_line("T-KIT", 2, 40), build_line("T-GLUE", 1, 5)
    )
    USD_FACTORY.build_document(
        "Sales Invoice", build_date("03-04"), customer=ANN, items=[build_line("T-CARE", 1, 9999)]
    ).insert()
    USD_FACTORY.post_sales_invoice(build_date("03-04"), ANN, build_line("T-PLANK", 1, 8888)).cancel()
    export_invoice = USD_FACTORY.post_sales_invoice(
        build_date("03-05"), EVA, build_line("T-PLANK", 4, 25), currency="EUR", conversion_rate=1.2
    )
    line_without_item = {"item_name": "Advice", "description": "Advice", "qty": 1, "rate": 30, "uom": "Nos"}
    line_without_item |= {
        "conversion_factor": 1,
        "income_account": "Service - TT",
        "cost_center": "Main - TT",
    }
    carriage = {"charge_type": "Actual", "account_head": "Service - TT", "description": "Carriage"}
    USD_FACTORY.post_sales_invoice(
        build_date("03-06"), BOB, line_without_item, update_stock=0, taxes=[carriage | {"tax_amount": 7}]
    )
    USD_FACTORY.post_journal(build_date("03-07"), 55, "Cash", "Service")
    USD_FACTORY.post_journal(build_date("03-08"), 400, "Office Rent", "Bank")
    USD_FACTORY.post_journal(build_date("03-08"), 66, "Office Rent", "Unearned", finance_book="Test Tax Book")
    USD_FACTORY.post_journal(build_date("03-09"), 250, "Cash", "Bank")
    deferral_values = {"enable_deferred_revenue": 1, "deferred_revenue_account": "Unearned - TT"}
    deferral_values |= {"service_start_date": build_date("04-01"), "service_end_date": build_date("05-30")}
    USD_FACTORY.post_sales_invoice(
        build_date("03-10"), BOB, build_line("T-CARE", 1, 600, **deferral_values), update_stock=0
    )
    USD_FACTORY.post_mapped_document(
        taxed_invoice, "make_sales_return", build_date("03-11"), qty=-1, update_outstanding_for_self=0
    )
    goodwill = build_line("T-PLANK", -1, 15)
    USD_FACTORY.post_sales_invoice(
        build_date("03-12"), ANN, goodwill, is_return=1, update_stock=0, update_outstanding_for_self=1
    )
    USD_FACTORY.post_stock_entry(
        build_date("03-13"),
        "Material Transfer",
        "T-ANVIL",
        1,
        s_warehouse=USD_FACTORY.stores,
        t_warehouse=BACK_ROOM,
    )
    sell_asset()
    advance = {"payment_type": "Receive", "party_type": "Customer", "party": BOB, "paid_to": USD_FACTORY.bank}
    advance |= {"paid_amount": 80, "received_amount": 80, "reference_no": "Advance"}
    USD_FACTORY.post_document(
        "Payment Entry",
        build_date("03-20"),
        reference_date=build_date("03-20"),
        paid_from="Debtors - TT",
        **advance,
    )
    undelivered_invoice = USD_FACTORY.post_sales_invoice(
        build_date("03-25"), BOB, build_line("T-PLANK", 3, 30), update_stock=0
    )
    USD_FACTORY.post_mapped_document(
        undelivered_invoice, "make_delivery_note", build_date("04-02"), row={"warehouse": ANNEX}
    )
    USD_FACTORY.post_payment(taxed_invoice, build_date("04-05"), 50)
    # Paid in full at a better rate, which books an exchange gain.
    rates = {"source_exchange_rate": 1.3, "target_exchange_rate": 1.3, "paid_to_account_currency": "EUR"}
    USD_FACTORY.post_payment(
        export_invoice, build_date("04-06"), 100, paid_to="Bank EUR - TT", received_amount=100, **rates
    )


def sell_asset():
    accounts = [
        {
            "company_name": USD_FACTORY.company,
            "fixed_asset_account": USD_FACTORY.create_account(
                "Vans", "Fixed Assets", account_type="Fixed Asset"
            ),
        }
    ]
    insert_document("Asset Category", asset_category_name="Test Vans", accounts=accounts)
    insert_document("Location", location_name="Test Yard")
    USD_FACTORY.create_item(
        "T-VAN", "Test Services", is_stock_item=0, is_fixed_asset=1, asset_category="Test Vans"
    )
    van = insert_document(
        "Asset",
        company=USD_FACTORY.company,
        item_code="T-VAN",
        asset_name="Van",
        location="Test Yard",
        asset_type="Existing Asset",
        net_purchase_amount=1000,
        purchase_date=build_date("01-01"),
        available_for_use_date=build_date("01-01"),
    ).submit()
    USD_FACTORY.post_sales_invoice(
        build_date("03-15"), BOB, build_line("T-VAN", 1, 1200, asset=van.name), update_stock=0
    )


def post_april_transactions():
    count_rows = [{"item_code": "T-PLANK", "warehouse": USD_FACTORY.stores, "qty": 37, "valuation_rate": 10}]
    USD_FACTORY.post_document(
        "Stock Reconciliation", build_date("04-10"), purpose="Stock Reconciliation", items=count_rows
    )
    period = {"start_date": build_date("04-01"), "end_date": build_date("04-30")}
    USD_FACTORY.post_document("Process Deferred Accounting", build_date("04-30"), type="Income", **period)
    cancelled_invoice = USD_FACTORY.post_sales_invoice(
        build_date("04-20"), ANN, build_line("T-CARE", 1, 45), update_stock=0
    )
    with override_setting("Accounts Settings", "enable_immutable_ledger", 1):
        cancelled_invoice.cancel()
    refunded_invoice = USD_FACTORY.post_sales_invoice(
        build_date("04-21"), BOB, build_line("T-CARE", 1, 20), update_stock=0
    )
    USD_FACTORY.post_mapped_document(
        refunded_invoice, "make_sales_return", build_date("04-22"), update_outstanding_for_self=0
    )
    # A payment that is dated before the invoice that it settles.
    later_invoice = USD_FACTORY.post_sales_invoice(
        build_date("05-03"), ANN, build_line("T-CARE", 1, 25), update_stock=0
    )
    debtor = {"account": "Debtors - TT", "party_type": "Customer", "party": ANN}
    USD_FACTORY.post_journal(
        build_date("04-28"),
        25,
        "Bank",
        debtor | {"reference_type": later_invoice.doctype, "reference_name": later_invoice.name},
    )


def post_serialized_transactions():
    USD_FACTORY.create_item("T-PUMP", "Test Metal", has_serial_no=1, warranty_period="365")
    serial_values = {"use_serial_batch_fields": 1, "serial_no": "TP-1\nTP-11"}
    with override_setting("Stock Settings", "enable_serial_and_batch_no_for_item", 1):
        receipt = USD_FACTORY.post_document(
            "Purchase Receipt",
            build_date("06-01"),
            supplier=FORGE,
            items=[build_line("T-PUMP", 2, 60, **serial_values)],
        )
        USD_FACTORY.post_mapped_document(receipt, "make_purchase_invoice", build_date("06-02"))
        first_invoice = USD_FACTORY.post_sales_invoice(
            build_date("06-10"), ANN, build_line("T-PUMP", 1, 90, **serial_values | {"serial_no": "TP-1"})
        )
        USD_FACTORY.post_mapped_document(first_invoice, "make_sales_return", build_date("06-15"))
        resale_lines = [build_line("T-PUMP", 1, 85, **serial_values | {"serial_no": "TP-1"})]
        delivery = USD_FACTORY.post_document(
            "Delivery Note", build_date("06-20"), customer=BOB, items=resale_lines
        )
        USD_FACTORY.post_mapped_document(delivery, "make_sales_invoice", build_date("06-21"))
    # As versions before 15 stored it, and as an upgraded site still has it.
    legacy_values = {"serial_and_batch_bundle": None, "serial_no": "TP-1\nTP-11"}
    frappe.db.set_value("Stock Ledger Entry", {"voucher_no": receipt.name}, legacy_values)


def post_pos_transactions():
    """Close one till today with a shortage of 1, and leave a second one open."""
    USD_FACTORY.create_item("T-CANDY", "Test Wood")
    USD_FACTORY.post_purchase_invoice(build_date("07-01"), MILL, build_line("T-CANDY", 100, 1))
    cash_accounts = [{"company": USD_FACTORY.company, "default_account": USD_FACTORY.cash}]
    insert_document("Mode of Payment", mode_of_payment="Test Cash", type="Cash", accounts=cash_accounts)
    with override_setting("POS Settings", "invoice_type", "POS Invoice"):
        opening = open_till("Test Front", 100)
        post_pos_invoice("Test Front", qty=4, tendered=20)
        closing = map_document("POS Closing Entry", "make_closing_entry_from_opening", opening)
        # The form adds the float.
        (cash,) = closing.payment_reconciliation
        cash.update(
            {"opening_amount": 100, "expected_amount": 100 + cash.expected_amount, "closing_amount": 111}
        )
        closing.insert().submit()
        open_till("Test Side", 50)
        post_pos_invoice("Test Side", qty=2, tendered=10)


def open_till(name, float_amount):
    values = {
        "company": USD_FACTORY.company,
        "currency": "USD",
        "warehouse": USD_FACTORY.stores,
        "name": name,
    }
    values |= {"write_off_account": "Write Off - TT", "write_off_cost_center": "Main - TT"}
    payments = [{"mode_of_payment": "Test Cash", "default": 1}]
    insert_document("POS Profile", payments=payments, account_for_change_amount=USD_FACTORY.cash, **values)
    return insert_document(
        "POS Opening Entry",
        company=USD_FACTORY.company,
        pos_profile=name,
        user="Administrator",
        period_start_date=max(add_to_date(now_datetime(), seconds=-5), frappe.utils.get_datetime(today())),
        balance_details=[{"mode_of_payment": "Test Cash", "opening_amount": float_amount}],
    ).submit()


def post_pos_invoice(till, qty, tendered):
    values = {"company": USD_FACTORY.company, "pos_profile": till, "customer": TILL_CUSTOMER, "is_pos": 1}
    sale = insert_document(
        "POS Invoice",
        items=[build_line("T-CANDY", qty, 3)],
        payments=[{"mode_of_payment": "Test Cash", "amount": tendered}],
        **values,
    )
    sale.payments[0].amount = tendered
    sale.save().submit()


def create_eur_company():
    """Create a company without perpetual inventory, with a backdated purchase that awaits reposting."""
    EUR_FACTORY.create_company("EUR", enable_perpetual_inventory=0)
    EUR_FACTORY.create_item("E-ROPE", "Test Wood")
    eur_values = {"conversion_rate": 1, "plc_conversion_rate": 1}
    EUR_FACTORY.post_purchase_invoice(build_date("03-01"), MILL, build_line("E-ROPE", 10, 4), **eur_values)
    EUR_FACTORY.post_sales_invoice(build_date("03-10"), ANN, build_line("E-ROPE", 3, 11), **eur_values)
    EUR_FACTORY.post_purchase_invoice(build_date("03-05"), MILL, build_line("E-ROPE", 5, 4), **eur_values)
