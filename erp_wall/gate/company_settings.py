"""Loads a company's accounts, period locks, thresholds and policies."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Any

import frappe
from frappe.model.meta import get_field_precision
from frappe.utils import cint, getdate

from erp_wall.framework import configuration, data_loader
from erp_wall.gate import site_policies
from erp_wall.gate.domain.account_roles import Account, Policy, get_company_policies
from erp_wall.gate.domain.context import CompanySettings, PeriodLock
from erp_wall.gate.domain.entries import Entry, to_date, to_decimal

# Kind, name, first day, last day, and a doctype or a number of days.
CALENDAR_QUERY = """
    SELECT 'year', y.name, y.year_start_date, y.year_end_date, '' FROM `tabFiscal Year` y
        LEFT JOIN `tabFiscal Year Company` c ON c.parent = y.name
        WHERE NOT y.disabled AND IFNULL(c.company, %(company)s) = %(company)s
    UNION ALL SELECT 'Accounting Period', p.name, p.start_date, p.end_date, d.document_type
        FROM `tabAccounting Period` p JOIN `tabClosed Document` d ON d.parent = p.name
        WHERE p.company = %(company)s AND NOT p.disabled AND d.closed AND p.end_date >= %(first)s
    UNION ALL SELECT 'Period Closing Voucher', name, NULL, period_end_date, '' FROM `tabPeriod Closing Voucher`
        WHERE company = %(company)s AND docstatus = 1 AND period_end_date >= %(first)s
    UNION ALL SELECT 'stock', field, NULL, NULL, value FROM tabSingles
        WHERE doctype = 'Stock Settings' AND field IN ('stock_frozen_upto', 'stock_frozen_upto_days')
    UNION ALL SELECT 'party', name, NULL, NULL, 'Customer' FROM tabCustomer WHERE name IN %(parties)s AND is_frozen
    UNION ALL SELECT 'party', name, NULL, NULL, 'Supplier' FROM tabSupplier WHERE name IN %(parties)s AND is_frozen
"""
ACCOUNTS_QUERY = """SELECT name, root_type, IFNULL(account_type, ''), company, IFNULL(account_currency, ''),
    is_group, disabled, freeze_account = 'Yes' FROM tabAccount WHERE name IN %s"""


def load_company_settings(company: str, entries: list[Entry]) -> CompanySettings:
    columns = ", ".join(data_loader.load_shipped_lists("gate", "fields")["differences"])
    currency, frozen_until, *adjustment_accounts = frappe.db.sql(
        f"SELECT default_currency, accounts_frozen_till_date, {columns} FROM tabCompany WHERE name = %s",
        company,
    )[0]
    names = {posting.account for entry in entries for posting in entry.postings}
    accounts = {
        row[0]: Account(*row[1:], row[0] in adjustment_accounts)  # type: ignore[call-arg]
        for row in (frappe.db.sql(ACCOUNTS_QUERY, (tuple(names),)) if names else ())
    }
    settings = CompanySettings(currency, accounts, [], thresholds=get_thresholds().get(company, {}))
    if frozen_until:
        settings.locks.append(PeriodLock("the company's freeze date", date.min, frozen_until))
    _add_calendar(settings, company, entries)
    currencies = {
        currency,
        *(account.currency for account in accounts.values()),
        *(entry.values.get("currency") for entry in entries),
    }
    debit = frappe.get_meta("GL Entry").get_field("debit")
    settings.decimal_places = {name: get_field_precision(debit, currency=name) for name in currencies if name}
    return settings


def load_policies(company: str, doctype: str) -> dict[str, Policy]:
    """Raise `bad_data_file` if an invalid policy could restrict `doctype` in `company`."""
    policies, errors = site_policies.load_policies()
    for error in errors:
        if error.applies_to(company, doctype):
            raise error.refusal
    return get_company_policies(company, policies)


@configuration.cache_per_revision
def get_thresholds() -> dict[str, dict[str, Decimal]]:
    """Return the approval thresholds by company and doctype."""
    thresholds: dict[str, dict[str, Decimal]] = {}
    for company, doctype, amount in frappe.db.sql(
        "SELECT company, document_type, amount FROM `tabApproval Threshold`"
    ):
        thresholds.setdefault(company, {})[doctype or ""] = to_decimal(amount)
    return thresholds


def get_companies_without_threshold() -> dict[str, str]:
    """Return the currency of each company that has no company-wide threshold, by company name."""
    companies = frappe.get_all("Company", fields=["name", "default_currency"], order_by="name", as_list=True)
    return {name: currency for name, currency in companies if "" not in get_thresholds().get(name, {})}


def set_threshold(company: str, amount: float) -> None:
    name = frappe.db.exists("Approval Threshold", {"company": company, "document_type": ("is", "not set")})
    record = frappe.get_doc("Approval Threshold", name) if name else frappe.new_doc("Approval Threshold")
    record.update({"company": company, "amount": amount}).save()


def on_company_rename(*_arguments: Any) -> None:
    """Invalidate cached thresholds: Frappe renames their company in SQL, without running their hooks."""
    configuration.bump_revision()


def _add_calendar(settings: CompanySettings, company: str, entries: list[Entry]) -> None:
    values = {
        "company": company,
        "first": min((posting_date for entry in entries for posting_date in entry.dates), default=date.max),
        "parties": ("", *(name for entry in entries for _, name in entry.parties)),
    }
    for kind, name, start, end, detail in frappe.db.sql(CALENDAR_QUERY, values):
        if kind == "year":
            settings.fiscal_years.append((start, end))
        elif kind == "party":
            settings.frozen_parties.add((detail, name))
        elif kind != "stock":
            settings.locks.append(PeriodLock(f"{kind} {name}", start or date.min, end, detail))
        elif freeze_date := _get_stock_freeze_date(name, detail):
            settings.locks.append(PeriodLock("the stock freeze", date.min, freeze_date, stock_only=True))


def _get_stock_freeze_date(setting: str, value: str | None) -> date | None:
    if setting == "stock_frozen_upto":
        return to_date(value) if value else None
    return to_date(getdate() - timedelta(days=cint(value))) if cint(value) else None
