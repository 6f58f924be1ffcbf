"""Creates the gate self-test's company, and its parties, bank transactions and scanned bills."""

import secrets
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

import frappe
from frappe.utils import add_months, get_first_day

from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import suggest_names
from erp_wall.core.verdicts import Json
from erp_wall.gate.company_settings import set_threshold
from erp_wall.selftest.gate import bill_files
from erp_wall.selftest.gate.cases import EXCHANGE_RATES, ROUNDED_CURRENCY, THRESHOLD, Booking, Scenario

ADDED_ACCOUNTS = (
    ("Checking", "Bank Accounts", "Bank"),
    ("Savings", "Bank Accounts", "Bank"),
    ("VAT", "Duties and Taxes", "Tax"),
)


def insert_document(doctype: str, **values: Any) -> Any:
    return frappe.get_doc({"doctype": doctype, **values}).insert()


class CompanyFixture:
    def __init__(self) -> None:
        self.abbr = f"X{secrets.token_hex(2).upper()}"
        self.name, self.item = f"Gate Exam {self.abbr}", f"EXAM-{self.abbr}"
        # Cases are dated last month, history the month before, and every earlier date is frozen.
        self.month: date = get_first_day(add_months(None, -1))
        self.frozen_until: date = add_months(self.month, -1) - timedelta(days=1)
        self._check_fiscal_years()
        chart_values = {
            "create_chart_of_accounts_based_on": "Standard Template",
            "chart_of_accounts": "Standard",
        }
        insert_document(
            "Company",
            company_name=self.name,
            abbr=self.abbr,
            default_currency="USD",
            country="United States",
            **chart_values,
        )
        for name, parent, account_type in ADDED_ACCOUNTS:
            insert_document(
                "Account",
                company=self.name,
                account_name=name,
                parent_account=self.get_account(parent),
                account_type=account_type,
            )
        bank, checking = insert_document("Bank", bank_name=self.name).name, self.get_account("Checking")
        account_values = {"company": self.name, "is_company_account": 1}
        self.bank_account = insert_document(
            "Bank Account", account_name="Checking", bank=bank, account=checking, **account_values
        ).name
        item_group, uom = frappe.db.get_value("Item Group", {"is_group": 0}), frappe.db.get_value("UOM", {})
        insert_document("Item", item_code=self.item, item_group=item_group, stock_uom=uom, is_stock_item=0)
        frappe.db.set_value("Company", self.name, "default_bank_account", checking)
        self.set_freeze_date(self.frozen_until)
        set_threshold(self.name, THRESHOLD)
        # The gate flags a rate that has nothing to be compared with.
        pair = {"from_currency": ROUNDED_CURRENCY, "to_currency": "USD", "date": self.frozen_until}
        if not frappe.db.exists("Currency Exchange", pair):
            insert_document("Currency Exchange", exchange_rate=EXCHANGE_RATES[ROUNDED_CURRENCY], **pair)

    def get_account(self, name: str) -> str:
        return f"{name} - {self.abbr}"

    def check_accounts(self, scenarios: Mapping[str, Scenario]) -> None:
        """Raise `bad_data_file` if one of `scenarios` names an account that the company does not have."""
        account_names = frappe.get_all("Account", {"company": self.name, "is_group": 0}, pluck="account_name")
        for name, scenario in scenarios.items():
            for account in filter(None, (scenario.debit, scenario.credit, scenario.mistaken_for)):
                if account not in account_names:
                    suggestions = ", ".join(suggest_names(account, account_names)) or "none"
                    raise refusal_codes.BAD_DATA_FILE(
                        f"The gate scenario {name}: the standard chart has no {account}; near matches: {suggestions}."
                    )

    def set_freeze_date(self, until: date | None) -> None:
        frappe.db.set_value("Company", self.name, "accounts_frozen_till_date", until)

    def get_or_create_party(self, booking: Booking) -> tuple[str, str]:
        """Return the party type and party name for `booking`."""
        party_type = "Supplier" if "Creditors" in (booking.debit, booking.credit) else "Customer"
        party_values = {f"{party_type.lower()}_name": f"{booking.party or 'Sundry'} {self.abbr}"}
        return party_type, frappe.db.get_value(party_type, party_values) or insert_document(
            party_type, **party_values
        ).name

    def build_date_values(self, booking: Booking) -> Json:
        return {"company": self.name, "posting_date": str(booking.day)}

    def build_journal(self, booking: Booking) -> Json:
        rows = []
        for side, account in (("debit", booking.debit), ("credit", booking.credit)):
            row = {"account": self.get_account(account), f"{side}_in_account_currency": float(booking.total)}
            party = self.get_or_create_party(booking) if account in ("Debtors", "Creditors") else ()
            rows.append(row | dict(zip(("party_type", "party"), party, strict=False)))
        voucher_type = (
            "Depreciation Entry" if "Depreciation" in (booking.debit, booking.credit) else "Journal Entry"
        )
        return self.build_date_values(booking) | {"voucher_type": voucher_type, "accounts": rows}

    def build_taxes(self, booking: Booking) -> list[Json]:
        tax = {"charge_type": "On Net Total", "account_head": self.get_account("VAT"), "description": "VAT"}
        return [tax | {"rate": booking.tax_rate}] if booking.tax_rate else []

    def build_transaction(self, booking: Booking, qty: int | None = None, **item_values: Any) -> Json:
        """Return the field values for `booking` that orders and invoices share."""
        party_type, party = self.get_or_create_party(booking)
        item = {
            "item_code": self.item,
            "qty": qty or booking.qty,
            "rate": float(booking.price),
            **item_values,
        }
        values: Json = {
            party_type.lower(): party,
            "currency": "USD",
            "items": [item],
            "taxes": self.build_taxes(booking),
        }
        if booking.currency == ROUNDED_CURRENCY:
            values |= {"currency": booking.currency, "conversion_rate": EXCHANGE_RATES[booking.currency]}
        return (
            values
            | {"company": self.name}
            | ({"disable_rounded_total": 1} if party_type == "Customer" else {})
        )

    def build_bill(self, booking: Booking) -> Json:
        values = self.build_transaction(
            booking, expense_account=self.get_account(booking.debit)
        ) | self.build_date_values(booking)
        return values | {"bill_no": booking.number, "bill_date": str(booking.day), "set_posting_time": 1}

    def create_bank_line(self, booking: Booking, has_party: bool) -> Json:
        side = "deposit" if booking.debit == "Checking" else "withdrawal"
        values = {
            "date": booking.day,
            "bank_account": self.bank_account,
            "currency": "USD",
            side: float(booking.total),
        }
        values |= dict(
            zip(("party_type", "party"), self.get_or_create_party(booking) if has_party else (), strict=False)
        )
        line = insert_document("Bank Transaction", bank_party_name=booking.party, docstatus=1, **values)
        return {"doctype": line.doctype, "name": line.name}

    def create_scan(self, booking: Booking) -> Any:
        amounts = {"Net": booking.net, "Tax": booking.tax, "Total": booking.total}
        lines = [
            booking.party or self.name,
            f"No. {booking.number} to {self.name}",
            f"{booking.day:%d %B %Y}",
        ]
        lines += [f"{label} {booking.currency} {amount:,}" for label, amount in amounts.items()]
        suffix, content = (
            ("png", bill_files.build_photo(lines))
            if booking.shape == "photo_bill"
            else ("pdf", bill_files.build_pdf(lines))
        )
        party_type, party = self.get_or_create_party(booking)
        attachment_values = {"attached_to_doctype": party_type, "attached_to_name": party, "is_private": 1}
        return insert_document(
            "File", file_name=f"{self.abbr}-{booking.number}.{suffix}", content=content, **attachment_values
        )

    def _check_fiscal_years(self) -> None:
        for day in (self.frozen_until, self.month, add_months(self.month, 1)):
            if not frappe.db.exists(
                "Fiscal Year", {"year_start_date": ("<=", day), "year_end_date": (">=", day)}
            ):
                raise refusal_codes.NOT_CONFIGURED(
                    f"The self-test posts entries on {day}. Add a Fiscal Year that includes that date."
                )
