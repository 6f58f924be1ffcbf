"""Creates and drops the covering indexes that metrics use on ledgers and invoices."""

import frappe

from erp_wall.framework import transactions

INDEX_NAME = "erp_wall_metrics"
COLUMNS = {
    "GL Entry": "account, posting_date, is_cancelled, voucher_type, finance_book, cost_center, debit, credit, "
    "debit_in_account_currency, credit_in_account_currency",
    "Payment Ledger Entry": "account, against_voucher_no, party, against_voucher_type, voucher_no, delinked, "
    "posting_date, due_date, amount, amount_in_account_currency",
    "Stock Ledger Entry": "company, item_code, warehouse, posting_datetime, is_cancelled, voucher_type, "
    "voucher_detail_no, actual_qty, stock_value_difference",
    "Sales Invoice": "company, docstatus, posting_date, update_stock, is_opening, customer, represents_company",
    "Sales Invoice Item": "parent, item_code, item_group, stock_uom, stock_qty, base_net_amount, "
    "enable_deferred_revenue, is_fixed_asset",
}


def create_indexes() -> None:
    """Create the missing indexes. With LOCK=NONE, MariaDB either allows concurrent writes or fails."""
    for doctype, columns in COLUMNS.items():
        _alter_table(doctype, f"ADD INDEX IF NOT EXISTS {INDEX_NAME} ({columns})")


def drop_indexes() -> None:
    for doctype in COLUMNS:
        _alter_table(doctype, f"DROP INDEX IF EXISTS {INDEX_NAME}")


def _alter_table(doctype: str, change: str) -> None:
    transactions.commit()
    frappe.db.sql_ddl(f"ALTER TABLE `tab{doctype}` {change}, ALGORITHM=INPLACE, LOCK=NONE")
