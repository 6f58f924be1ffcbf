"""A year of heavy trading in the shop: 100,000 invoices, over 400,000 GL rows and 300,000 stock rows.

Four weeks are posted through ERPNext. SQL then copies them across the year, under other items and
customers. Each item always costs the same, so the copies' postings are the ones ERPNext would make.
"""

import random
from typing import Any

import frappe
from frappe.utils import add_days, now, today

from sandbox.shop import BANK, COMPANY, STORES, SUPPLIERS, insert_document
from sandbox.site import DEMO_SEED

SEEDS = (DEMO_SEED, __name__)
INVOICES, COPIES, BILL_COPIES = 125, 800, 32
FIRST_DAY, DAYS_POSTED, DAYS_SHIFTED = -364, 28, 336
# The number that are created through ERPNext, and the number of variants that each is copied into.
ITEMS, ITEM_VARIANTS = 20, 50
CUSTOMERS, CUSTOMER_VARIANTS = 20, 40
GROUPS = ("Hand Tools", "Power Tools", "Fasteners", "Paint")
VOUCHERS = ("Purchase Invoice", "Sales Invoice", "Payment Entry", "Journal Entry")
LEDGERS = ("GL Entry", "Payment Ledger Entry", "Stock Ledger Entry")
REFERENCE_COLUMNS = frozenset(
    {"name", "parent", "voucher_no", "voucher_detail_no", "against_voucher", "against_voucher_no"}
    | {"reference_name", "return_against", "sales_invoice_item", "item_row", "tax_row", "bill_no"}
)
DATE_COLUMNS = frozenset({"posting_date", "posting_datetime", "due_date", "bill_date", "reference_date"})
ITEM_COLUMNS = frozenset({"item_code", "item_name"})
CUSTOMER_COLUMNS = frozenset({"customer", "customer_name", "party", "party_name", "against", "title"})


def load() -> None:
    is_new_sql = f"creation >= '{now()}'"
    _add_masters()
    _post_transactions(random.Random(1))
    _copy_rows("Item", is_new_sql, ITEM_VARIANTS, masters=True)
    _copy_rows("Customer", is_new_sql, CUSTOMER_VARIANTS, masters=True)
    _copy_rows("Bin", is_new_sql, ITEM_VARIANTS, masters=True)
    for doctype in (*VOUCHERS, *LEDGERS):
        _copy_rows(doctype, is_new_sql, COPIES)
    _update_running_balances()
    for doctype in (*VOUCHERS, *LEDGERS, "Sales Invoice Item", "Purchase Invoice Item"):
        frappe.db.sql(f"ANALYZE TABLE `tab{doctype}`")


def add_bills() -> None:
    """Multiplies the 3,200 supplier bills to as many as there are invoices. Only payables read the copies."""
    _copy_rows("Purchase Invoice", "docstatus = 1", BILL_COPIES, separator="+")
    _copy_rows("Payment Ledger Entry", "party_type = 'Supplier'", BILL_COPIES, separator="+")


def _add_masters() -> None:
    defaults = [{"company": COMPANY, "default_warehouse": STORES}]
    for index in range(ITEMS):
        group = GROUPS[index % len(GROUPS)]
        insert_document(
            "Item", item_code=f"PART-{index}", item_group=group, stock_uom="Nos", item_defaults=defaults
        )
    for index in range(CUSTOMERS):
        insert_document("Customer", customer_name=f"Buyer {index}", customer_group="Commercial")


def _submit_document(doctype: str, day: int, **values: Any) -> Any:
    dated = {"posting_date": add_days(today(), FIRST_DAY + day), "set_posting_time": 1}
    return frappe.get_doc({"doctype": doctype, "company": COMPANY, **dated, **values}).submit()


def _post_transactions(rng: random.Random) -> None:
    for index in range(4):
        lines = [
            {"item_code": f"PART-{part}", "qty": 100, "rate": 5 + part} for part in range(index, ITEMS, 4)
        ]
        values = {"supplier": SUPPLIERS[index % 2], "bill_no": f"L-{index}", "items": lines}
        bill = _submit_document("Purchase Invoice", 0, update_stock=1, **values)
        if index:
            _pay_invoice(bill, fraction=1)
    for index in range(INVOICES):
        # The last part is never sold.
        lines = [
            {"item_code": f"PART-{part}", "qty": rng.randint(1, 4), "rate": 9.95 + 1.5 * part}
            for part in rng.sample(range(ITEMS - 1), 3)
        ]
        day = 1 + index * (DAYS_POSTED - 1) // INVOICES
        customer = f"Buyer {rng.randrange(CUSTOMERS)}"
        invoice = _submit_document("Sales Invoice", day, customer=customer, update_stock=1, items=lines)
        if index % 5 < 3:
            _pay_invoice(invoice, fraction=1 if index % 10 else 0.5)
    for day, account in enumerate(("Office Rent", "Salary", "Utility Expenses", "Travel Expenses"), 1):
        rows = [
            {"account": f"{account} - CH", "debit_in_account_currency": 150 * day},
            {"account": BANK, "credit_in_account_currency": 150 * day},
        ]
        _submit_document("Journal Entry", day * 6, accounts=rows)


def _pay_invoice(invoice: Any, fraction: float) -> None:
    get_payment_entry = frappe.get_attr(
        "erpnext.accounts.doctype.payment_entry.payment_entry.get_payment_entry"
    )
    amount = round(invoice.outstanding_amount * fraction, 2)
    payment = get_payment_entry(invoice.doctype, invoice.name, party_amount=amount, bank_account=BANK)
    payment.posting_date = payment.reference_date = invoice.posting_date
    payment.reference_no = "Transfer"
    payment.submit()


def _copy_rows(
    doctype: str, condition: str, copy_count: int, masters: bool = False, separator: str = "-"
) -> None:
    tables = {field.options for field in frappe.get_meta(doctype).get_table_fields()}
    for table in (doctype, *sorted(tables)):
        columns = frappe.db.get_table_columns(table)
        parent_condition = f"AND parenttype = '{doctype}'" if table != doctype else ""
        frappe.db.sql(
            f"INSERT INTO `tab{table}` ({', '.join(f'`{column}`' for column in columns)}) "
            f"SELECT {', '.join(_build_copy_expression(column, masters, separator) for column in columns)} "
            f"FROM `tab{table}` STRAIGHT_JOIN seq_1_to_{copy_count - 1} WHERE {condition} {parent_condition}"
        )
        frappe.db.commit()


def _build_copy_expression(column: str, masters: bool, separator: str) -> str:
    """Return the SQL for the value of `column` in copy number `seq`."""
    shift = f"INTERVAL seq * {DAYS_SHIFTED} DIV {COPIES} DAY"
    if column in REFERENCE_COLUMNS:
        return f"CONCAT(NULLIF(`{column}`, ''), '{separator}', seq)"
    if column in ITEM_COLUMNS | CUSTOMER_COLUMNS:
        variant = f"seq MOD {ITEM_VARIANTS if column in ITEM_COLUMNS else CUSTOMER_VARIANTS}"
        has_variant = f"`{column}` RLIKE '^(PART-|Buyer )' AND {variant} > 0"
        return f"IF({has_variant}, CONCAT(`{column}`, '-', {variant}), `{column}`)"
    if column in DATE_COLUMNS and not masters:
        return f"`{column}` + {shift}"
    expressions = {
        "fiscal_year": f"YEAR(posting_date + {shift})",
        "creation": "creation + INTERVAL seq MICROSECOND",
        "to_rename": "0",
    }
    return expressions.get(column, f"`{column}`")


def _update_running_balances() -> None:
    frappe.db.sql(
        """UPDATE `tabStock Ledger Entry` entry JOIN (
            SELECT name, SUM(actual_qty) OVER so_far AS qty, SUM(stock_value_difference) OVER so_far AS value
            FROM `tabStock Ledger Entry` WHERE item_code LIKE 'PART-%'
            WINDOW so_far AS (PARTITION BY item_code ORDER BY posting_datetime, creation ROWS UNBOUNDED PRECEDING)
        ) running USING (name)
        SET qty_after_transaction = running.qty, stock_value = running.value,
            stock_queue = CONCAT('[[', running.qty, ', ', valuation_rate, ']]')"""
    )
    frappe.db.sql(
        """UPDATE tabBin JOIN (
            SELECT item_code, SUM(actual_qty) AS qty, SUM(stock_value_difference) AS value
            FROM `tabStock Ledger Entry` WHERE item_code LIKE 'PART-%' GROUP BY item_code
        ) closing USING (item_code)
        SET actual_qty = closing.qty, projected_qty = closing.qty, stock_value = closing.value"""
    )
    frappe.db.commit()
