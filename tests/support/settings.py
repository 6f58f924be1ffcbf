"""Overrides site settings for the duration of a test."""

from contextlib import contextmanager

import frappe


def get_scheduled_job(method):
    return frappe.get_doc("Scheduled Job Type", {"method": f"erp_wall.{method}"})


@contextmanager
def override_setting(site, doctype, field, value):
    def store_value(value):
        with site.run_as_admin():
            frappe.db.set_single_value(doctype, field, value)
        frappe.local.system_settings = None

    before = frappe.db.get_single_value(doctype, field, cache=False)
    store_value(value)
    try:
        yield
    finally:
        store_value(before)


@contextmanager
def enable_scheduler(site):
    """Enable the scheduler on `site`, and run one job so that it appears active."""
    with override_setting(site, "System Settings", "enable_scheduler", 1):
        with site.run_as_admin():
            get_scheduled_job("audit_log.sealing.seal_rows").execute()
        yield
