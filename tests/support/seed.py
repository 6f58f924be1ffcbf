"""Seeds the records that the tests need in addition to the demo's shop."""

import frappe

from sandbox.shop import COMPANY, insert_document

OTHER_COMPANY = "Harbour Tools"


def load():
    insert_document(
        "Company", company_name=OTHER_COMPANY, abbr="HT", default_currency="USD", country="United States"
    )
    insert_document(
        "Sales Invoice",
        company=OTHER_COMPANY,
        customer="Acme Trading",
        items=[{"item_code": "HAMMER", "qty": 1, "rate": 777}],
    ).submit()
    frappe.db.set_default("company", COMPANY)
    # A mail account that is never contacted.
    frappe.get_doc(
        doctype="Email Account",
        name="Shop",
        email_account_name="Shop",
        email_id="shop@example.com",
        enable_outgoing=1,
        default_outgoing=1,
        smtp_server="127.0.0.1",
        no_smtp_authentication=1,
    ).db_insert()
