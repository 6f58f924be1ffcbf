"""A small hardware shop, posted through ERPNext itself."""

from typing import Any

import frappe
from frappe.utils import add_days, getdate, today

COMPANY = "Corner Hardware"
STORES = "Stores - CH"
BANK = "Checking - CH"
TAXES = "Sales Tax - CH"
# Code, name, group, cost, price.
ITEMS = (
    ("HAMMER", "Claw hammer, 16 oz", "Hand Tools", 11, 19),
    ("SAW", "Hand saw, 20 in", "Hand Tools", 14, 26),
    ("TAPE", "Tape measure, 25 ft", "Hand Tools", 6, 12),
    ("DRILL", "Cordless drill, 18 V", "Power Tools", 78, 129),
    ("SANDER", "Orbital sander", "Power Tools", 44, 69),
    ("SCREWS", "Wood screws, box of 200", "Fasteners", 4, 8.5),
    ("NAILS", "Framing nails, 5 lb", "Fasteners", 9, 15),
    ("PAINT", "Interior paint, 1 gal", "Paint", 18, 34),
    ("LANTERN", "Brass storm lantern", "Hand Tools", 31, 55),
)
CUSTOMERS = ("Acme Trading", "Birch Builders", "Cedar Property Care", "Walk-in Customer")
SUPPLIERS = ("Northern Tool Supply", "Valley Wholesale")
# Days ago, customer, lines, share paid.
SALES: tuple[tuple[int, str, dict[str, int], float], ...] = (
    (100, "Birch Builders", {"DRILL": 4, "SCREWS": 30}, 0),
    (70, "Acme Trading", {"HAMMER": 10, "NAILS": 12}, 1),
    (45, "Cedar Property Care", {"PAINT": 16, "SANDER": 2}, 0.5),
    (20, "Acme Trading", {"SAW": 5, "TAPE": 8, "SCREWS": 10}, 0),
    (8, "Walk-in Customer", {"HAMMER": 1, "TAPE": 1}, 1),
    (0, "Birch Builders", {"DRILL": 1, "NAILS": 4}, 0),
)


def load() -> None:
    _set_up_company()
    _add_masters()
    _post_transactions()


def insert_document(doctype: str, **values: Any) -> Any:
    return frappe.get_doc({"doctype": doctype, **values}).insert()


def _set_up_company() -> None:
    year = getdate().year
    frappe.get_attr("frappe.desk.page.setup_wizard.setup_wizard.setup_complete")(
        {
            "language": "English",
            "country": "United States",
            "timezone": "UTC",
            "currency": "USD",
            "company_name": COMPANY,
            "company_abbr": "CH",
            "chart_of_accounts": "Standard",
            "fy_start_date": f"{year}-01-01",
            "fy_end_date": f"{year}-12-31",
        }
    )
    # Otherwise ERPNext requests each missing exchange rate from an online service.
    frappe.db.set_single_value("Currency Exchange Settings", "disabled", 1)
    for other in (year - 2, year - 1, year + 1):
        insert_document(
            "Fiscal Year", year=str(other), year_start_date=f"{other}-01-01", year_end_date=f"{other}-12-31"
        )
    account = {"company": COMPANY, "doctype": "Account"}
    insert_document(
        **account, account_name="Checking", parent_account="Bank Accounts - CH", account_type="Bank"
    )
    tax = insert_document(
        **account, account_name="Sales Tax", parent_account="Duties and Taxes - CH", account_type="Tax"
    )
    frappe.db.set_value("Company", COMPANY, "default_bank_account", BANK)
    insert_document("Bank", bank_name="Town Bank")
    insert_document(
        "Bank Account",
        account_name="Checking",
        bank="Town Bank",
        account=BANK,
        company=COMPANY,
        is_company_account=1,
        is_default=1,
        bank_account_no="000123456789",
    )
    line = {"charge_type": "On Net Total", "account_head": tax.name, "description": "Sales tax", "rate": 8}
    insert_document(
        "Sales Taxes and Charges Template", title="Sales Tax", company=COMPANY, is_default=1, taxes=[line]
    )
    insert_document(
        "Warehouse", warehouse_name="Shop Floor", company=COMPANY, parent_warehouse="All Warehouses - CH"
    )


def _add_masters() -> None:
    for group in dict.fromkeys(item[2] for item in ITEMS):
        insert_document("Item Group", item_group_name=group, parent_item_group="All Item Groups")
    for code, name, group, cost, price in ITEMS:
        defaults = [{"company": COMPANY, "default_warehouse": STORES}]
        insert_document(
            "Item", item_code=code, item_name=name, item_group=group, stock_uom="Nos", item_defaults=defaults
        )
        insert_document(
            "Item Price",
            item_code=code,
            price_list="Standard Selling",
            price_list_rate=price,
            **_get_price_validity(),
        )
        insert_document(
            "Item Price",
            item_code=code,
            price_list="Standard Buying",
            price_list_rate=cost,
            **_get_price_validity(),
        )
    for name in CUSTOMERS:
        insert_document(
            "Customer", customer_name=name, customer_group="Commercial", territory="United States"
        )
    for name in SUPPLIERS:
        insert_document("Supplier", supplier_name=name, supplier_group="Hardware")


def _get_price_validity() -> dict[str, str]:
    return {"valid_from": add_days(today(), -700)}


def _build_date_values(days_ago: int) -> dict[str, Any]:
    date = add_days(today(), -days_ago)
    return {"company": COMPANY, "posting_date": date, "posting_time": "00:00:01", "set_posting_time": 1}


def _post_transactions() -> None:
    capital = [
        {"account": BANK, "debit_in_account_currency": 60000},
        {"account": "Capital Stock - CH", "credit_in_account_currency": 60000},
    ]
    insert_document("Journal Entry", **_build_date_values(210), accounts=capital).submit()
    for number, (supplier, items) in enumerate(zip(SUPPLIERS, (ITEMS[:5], ITEMS[5:]), strict=True), 1):
        lines = [{"item_code": item[0], "qty": 200, "rate": item[3]} for item in items]
        values = {"supplier": supplier, "bill_no": f"B-{number}", "update_stock": 1, "items": lines}
        bill = insert_document("Purchase Invoice", **_build_date_values(200), **values).submit()
        _pay_invoice(bill, share=1 / number, days_ago=180)
    for days_ago, customer, quantities, share in SALES:
        lines = [{"item_code": code, "qty": qty} for code, qty in quantities.items()]
        values = {"customer": customer, "update_stock": 1, "taxes_and_charges": TAXES, "items": lines}
        invoice = insert_document("Sales Invoice", **_build_date_values(days_ago), **values).submit()
        if share:
            _pay_invoice(invoice, share, days_ago)


def _pay_invoice(invoice: Any, share: float, days_ago: int) -> None:
    amount = round(invoice.outstanding_amount * share, 2)
    # Looked up late: importing ERPNext needs a site, and scripts without one use this module's names.
    get_payment_entry = frappe.get_attr(
        "erpnext.accounts.doctype.payment_entry.payment_entry.get_payment_entry"
    )
    payment = get_payment_entry(invoice.doctype, invoice.name, party_amount=amount, bank_account=BANK)
    payment.posting_date = payment.reference_date = add_days(today(), -days_ago)
    payment.reference_no = f"Transfer for {invoice.name}"
    payment.insert().submit()
