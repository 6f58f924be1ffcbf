"""The shop's logins and agents, and the connection file that describes them."""

import json
import secrets
from typing import Any

import frappe
from frappe.utils.password import update_password

from erp_wall.access import provisioning
from sandbox.shop import COMPANY

OWNER_ROLES = (
    *("Sales User", "Sales Manager", "Sales Master Manager", "Purchase User", "Purchase Manager"),
    *("Purchase Master Manager", "Stock User", "Stock Manager", "Item Manager", "Accounts User"),
    *("Accounts Manager", "Manufacturing User", "Manufacturing Manager", "Projects User"),
)
PEOPLE = {
    "owner": ("Shop Owner", OWNER_ROLES),
    "controller": ("Controller", (*OWNER_ROLES, "Wall Approver")),
    "admin": ("Site Admin", ("System Manager", "Wall Manager", "Wall Auditor")),
}
AGENTS: dict[str, dict[str, Any]] = {
    "clerk": {"surface": "general"},
    "analyst": {"surface": "general"},
    "relay": {
        "surface": "general",
        "channel": "relayed",
        "relayed_doctypes": "Customer\nQuotation\nSales Order",
    },
}


def add_person(name: str, title: str, roles: tuple[str, ...]) -> dict[str, str]:
    email, password = f"{name}@example.com", secrets.token_urlsafe(12)
    user = frappe.new_doc("User", email=email, first_name=title, send_welcome_email=0)
    # Otherwise Frappe would ask gravatar.com for a picture.
    frappe.in_test = True
    try:
        user.update({"roles": [{"role": role} for role in roles]}).insert()
    finally:
        frappe.in_test = False
    update_password(email, password)
    return {"email": email, "password": password}


def create_accounts() -> None:
    """Create the users and agents, and print what .demo/connection.json holds apart from the URL."""
    users = {name: add_person(name, *person) for name, person in PEOPLE.items()}
    principal = users["owner"]["email"]
    agents = {name: provisioning.add_agent(name, principal, **settings) for name, settings in AGENTS.items()}
    print(json.dumps({"company": COMPANY, "agents": agents, "users": users}))
