"""Posts documents for one company through ERPNext itself."""

from datetime import date

import frappe

YEAR = date.today().year - 1


def build_date(month_and_day, year=YEAR):
    return f"{year}-{month_and_day}"


def insert_document(doctype, **values):
    return frappe.get_doc({"doctype": doctype, **values}).insert()


def map_document(doctype, method, *arguments, **options):
    module = frappe.scrub(frappe.get_meta(doctype).module)
    name = frappe.scrub(doctype)
    return frappe.get_attr(f"erpnext.{module}.doctype.{name}.{name}.{method}")(*arguments, **options)


def build_line(item, qty, rate, **values):
    return {"item_code": item, "qty": qty, "rate": rate} | values


class TransactionFactory:
    def __init__(self, company, abbr):
        self.company, self.abbr = company, abbr
        self.stores, self.cash, self.bank = (
            self.qualify_name("Stores"),
            self.qualify_name("Cash"),
            self.qualify_name("Bank"),
        )

    def qualify_name(self, name):
        return f"{name} - {self.abbr}"

    def create_company(self, currency, **settings):
        values = {"default_currency": currency, "country": "United States", "chart_of_accounts": "Standard"}
        insert_document("Company", company_name=self.company, abbr=self.abbr, **values | settings)
        self.create_account("Bank", "Bank Accounts", account_type="Bank")

    def create_account(self, name, parent, **values):
        values |= {"account_name": name, "parent_account": self.qualify_name(parent), "company": self.company}
        return insert_document("Account", **values).name

    def create_item(self, code, group, **values):
        defaults = {"company": self.company, "default_warehouse": self.stores} | values.pop("defaults", {})
        values = {"stock_uom": "Nos", "item_defaults": [defaults]} | values
        return insert_document("Item", item_code=code, item_group=group, **values)

    def build_document(self, doctype, posting_date, **values):
        return self.set_posting_date(
            frappe.get_doc({"doctype": doctype, "company": self.company, **values}), posting_date
        )

    def set_posting_date(self, document, posting_date):
        document.update({"posting_date": posting_date, "posting_time": "12:00:00", "set_posting_time": 1})
        if document.meta.has_field("payment_schedule"):
            document.payment_schedule = []
        return document

    def post_document(self, doctype, posting_date, **values):
        return self.build_document(doctype, posting_date, **values).insert().submit()

    def post_sales_invoice(self, posting_date, customer, *lines, **values):
        values = {"update_stock": 1, "currency": self.currency} | values
        return self.post_document(
            "Sales Invoice", posting_date, customer=customer, items=list(lines), **values
        )

    def post_purchase_invoice(self, posting_date, supplier, *lines, **values):
        values = {"update_stock": 1, "currency": self.currency} | values
        return self.post_document(
            "Purchase Invoice", posting_date, supplier=supplier, items=list(lines), **values
        )

    def post_mapped_document(self, source, method, posting_date, qty=None, row=None, **values):
        """Submit the document that ERPNext's mapper `method` creates from `source`.

        `qty` keeps only the first item row, with that quantity. `row` updates the first item row.
        """
        document = self.set_posting_date(
            map_document(source.doctype, method, source.name), posting_date
        ).update({"due_date": None} | values)
        if qty is not None:
            document.items = document.items[:1]
            document.items[0].update({"qty": qty, "received_qty": qty})
        document.items[0].update(row or {})
        return document.insert().submit()

    def post_payment(self, invoice, posting_date, amount, **values):
        payment = map_document(
            "Payment Entry", "get_payment_entry", invoice.doctype, invoice.name, amount, self.bank
        )
        payment.update(
            {"posting_date": posting_date, "reference_date": posting_date, "reference_no": "Transfer"}
            | values
        )
        return payment.insert().submit()

    def post_journal(self, posting_date, amount, debit, credit, **values):
        """Submit a Journal Entry. `debit` and `credit` are each an account name without suffix, or a row."""
        rows = [
            ({"account": self.qualify_name(side)} if isinstance(side, str) else side) | {column: amount}
            for side, column in ((debit, "debit_in_account_currency"), (credit, "credit_in_account_currency"))
        ]
        return self.post_document("Journal Entry", posting_date, accounts=rows, **values)

    def post_stock_entry(self, posting_date, purpose, item, qty, **row):
        rows = [{"item_code": item, "qty": qty} | row]
        return self.post_document("Stock Entry", posting_date, stock_entry_type=purpose, items=rows)

    @property
    def currency(self):
        return frappe.get_cached_value("Company", self.company, "default_currency")
