import re

import frappe
from frappe import _

from erp_wall.access import connections, machine_users
from erp_wall.access.agents import can_be_principal
from erp_wall.audit_log.base_documents import ConfigurationDocument

AGENT_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")


class WallAgent(ConfigurationDocument):
    agent_name: str

    def before_insert(self) -> None:
        self.agent_name = "-".join((self.agent_name or "").lower().replace("_", " ").split())
        if not AGENT_NAME.fullmatch(self.agent_name):
            frappe.throw(_("An agent's name has up to 40 letters, digits and hyphens."))
        self.assistant, self.executor = machine_users.create_users(self.agent_name)

    def validate(self) -> None:
        if not can_be_principal(self.principal):
            frappe.throw(_("The principal must be a person: not Administrator, Guest or an agent's account."))
        if frappe.db.get_value("User", self.principal, "user_type") != "System User":
            frappe.throw(_("The principal must be able to use Desk, to confirm and veto there."))

    def on_update(self) -> None:
        super().on_update()
        connections.end_disallowed_connections(agent=self.name)

    def after_delete(self) -> None:
        connections.end_agent_connections(self.name)
        machine_users.retire_executor(self.name)
