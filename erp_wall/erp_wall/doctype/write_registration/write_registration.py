import frappe

from erp_wall.audit_log.base_documents import ImmutableDocument


class WriteRegistration(ImmutableDocument):
    pass


def on_doctype_update() -> None:
    # Every proposal and apply counts the agent's recent registrations against a budget.
    frappe.db.add_index("Write Registration", ["agent", "status", "modified"])
