"""Calculates the values that one doctype's form script sets in the browser and the server leaves empty."""

from collections.abc import Callable
from typing import Any

import frappe
from frappe.utils import add_days, flt, nowtime, time_diff_in_hours, today

from erp_wall.core.verdicts import Json
from erp_wall.framework.erpnext_api import set_dunning_letter_text

# A script takes the document and the step's values.
Script = Callable[[Any, Json], None]


def _fill_asset_capitalization(capitalization: Any, _values: Json) -> None:
    if capitalization.target_asset:
        capitalization.target_item_code = frappe.db.get_value(
            "Asset", capitalization.target_asset, "item_code"
        )


def _fill_bank_guarantee(guarantee: Any, _values: Json) -> None:
    if guarantee.start_date and guarantee.validity:
        guarantee.end_date = add_days(guarantee.start_date, guarantee.validity - 1)


def _fill_dunning(dunning: Any, values: Json) -> None:
    if values.get("dunning_type") and not values.keys() & {"body_text", "closing_text"}:
        set_dunning_letter_text(dunning)


def _fill_journal(journal: Any, _values: Json) -> None:
    journal.posting_date = journal.posting_date or today()


def _fill_journal_template(template: Any, _values: Json) -> None:
    series = frappe.get_meta("Journal Entry").get_field("naming_series")
    template.naming_series = template.naming_series or series.default or series.options.split()[0]


def _fill_landed_cost(voucher: Any, _values: Json) -> None:
    for row in voucher.vendor_invoices:
        if row.vendor_invoice:
            row.update(voucher.get_vendor_invoice_amount(row.vendor_invoice))


def _fill_monthly_distribution(distribution: Any, _values: Json) -> None:
    if not distribution.percentages:
        distribution.get_months()


def _fill_opportunity(opportunity: Any, _values: Json) -> None:
    rate = flt(opportunity.conversion_rate) or 1
    opportunity.base_opportunity_amount = flt(opportunity.opportunity_amount) * rate


def _fill_project_update(update: Any, _values: Json) -> None:
    update.update({"date": update.date or today(), "time": update.time or nowtime()})


def _fill_request_for_quotation(request: Any, _values: Json) -> None:
    request.set_missing_item_details(for_validate=True)


def _fill_sales_forecast(forecast: Any, _values: Json) -> None:
    for row in forecast.selected_items:
        row.demand_qty = flt(row.demand_qty)
    if forecast.is_new() and not forecast.items and all(row.item_code for row in forecast.selected_items):
        forecast.update_if_missing(frappe.new_doc(forecast.doctype, as_dict=True))
        forecast.generate_demand()


def _fill_timesheet(timesheet: Any, _values: Json) -> None:
    """Set the billing hours of `timesheet`, since ERPNext prices a row before it calculates them."""
    for log in timesheet.time_logs:
        if log.is_billable and not log.billing_hours:
            elapsed_hours = log.from_time and log.to_time and time_diff_in_hours(log.to_time, log.from_time)
            log.billing_hours = elapsed_hours or log.hours


def _fill_work_order(order: Any, _values: Json) -> None:
    if order.is_new() and order.production_item and not order.bom_no:
        order.bom_no = frappe.db.get_value("Item", order.production_item, "default_bom")
    if order.is_new() and order.bom_no and not order.operations:
        order.set_work_order_operations()


def _set_refunded_amount(invoice: Any, _values: Json) -> None:
    """Set `paid_amount` on the return `invoice`. ERPNext derives the change from it before it sums `payments`."""
    if invoice.is_return and invoice.paid_amount is None:
        invoice.paid_amount = sum(flt(payment.amount) for payment in invoice.payments)


SCRIPTS: dict[str, Script] = {
    "POS Invoice": _set_refunded_amount,
    "Asset Capitalization": _fill_asset_capitalization,
    "Bank Guarantee": _fill_bank_guarantee,
    "Dunning": _fill_dunning,
    "Journal Entry": _fill_journal,
    "Journal Entry Template": _fill_journal_template,
    "Landed Cost Voucher": _fill_landed_cost,
    "Monthly Distribution": _fill_monthly_distribution,
    "Opportunity": _fill_opportunity,
    "Project Update": _fill_project_update,
    "Request for Quotation": _fill_request_for_quotation,
    "Sales Forecast": _fill_sales_forecast,
    "Timesheet": _fill_timesheet,
    "Work Order": _fill_work_order,
}
