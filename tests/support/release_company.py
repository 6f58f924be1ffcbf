"""The records that the registrations in tests/data/release_0_1_0 refer to. Their names and values are fixed.

They belong to a company and a past fiscal year of their own, so no other test and no later date changes their effects.
"""

import frappe

from erp_wall.access import provisioning
from sandbox import accounts
from tests.support.harness import UNLIMITED_BUDGETS

COMPANY = "Release Archive"
AGENT = "release-0-1-0"
CUSTOMER = "Release Customer"
ITEM = "RELEASE-SERVICE"
BANK = "Checking - RA"
BANK_ACCOUNT = "Checking - Release Bank"
POSTING_DATE = "2015-06-15"
# Bank Transaction name -> withdrawal.
BANK_LINES = {"RELEASE-LINE-1": 310, "RELEASE-LINE-2": 75}


def insert_document(doctype, set_name=None, **values):
    return frappe.get_doc({"doctype": doctype, **values}).insert(set_name=set_name)


def create_records():
    """Insert the company, its masters, the principal and the agent. Return the login and the agent key."""
    insert_document("Company", company_name=COMPANY, abbr="RA", default_currency="USD", country="Antarctica")
    insert_document(
        "Fiscal Year",
        year="Release 2015",
        year_start_date="2015-01-01",
        year_end_date="2015-12-31",
        companies=[{"company": COMPANY}],
    )
    owned = {"company": COMPANY, "account_name": "Checking"}
    insert_document("Account", **owned, parent_account="Bank Accounts - RA", account_type="Bank")
    insert_document("Bank", bank_name="Release Bank")
    insert_document("Bank Account", **owned, bank="Release Bank", account=BANK, is_company_account=1)
    for name, withdrawal in BANK_LINES.items():
        values = {"date": POSTING_DATE, "bank_account": BANK_ACCOUNT, "currency": "USD"}
        insert_document("Bank Transaction", name, withdrawal=withdrawal, **values).submit()
    insert_document("Customer", customer_name=CUSTOMER, customer_details="Pays by cheque")
    insert_document("Item", item_code=ITEM, item_group="Services", stock_uom="Nos", is_stock_item=0)
    insert_document(
        "Item Price",
        item_code=ITEM,
        price_list="Standard Selling",
        price_list_rate=120,
        valid_from="2015-01-01",
    )
    login = accounts.add_person("release-owner", "Release Owner", accounts.OWNER_ROLES)
    return login, provisioning.add_agent(AGENT, login["email"], "general", **UNLIMITED_BUDGETS)
