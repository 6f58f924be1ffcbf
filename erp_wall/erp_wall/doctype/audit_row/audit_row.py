import frappe

from erp_wall.audit_log.base_documents import ImmutableDocument
from erp_wall.audit_log.rows import iter_verified_rows
from erp_wall.core.verdicts import Refusal, RefusalCode
from erp_wall.health.audit_disclosure import AuditDisclosure


class AuditRow(ImmutableDocument):
    def apply_fieldlevel_read_permissions(self) -> None:
        """Load the content that the user may read, since no role has its permlevel. Frappe calls this
        before sending.
        """
        stored = frappe.db.get_value(self.doctype, self.name, "*", as_dict=True)
        self.update(AuditDisclosure(frappe.session.user).get_content(stored))

    def onload(self) -> None:
        if code := RefusalCode.registry.get(self.code):
            self.set_onload("meaning", code.meaning)
        try:
            list(iter_verified_rows("name = %s", self.name))
        except Refusal as refusal:
            self.set_onload("verification_error", refusal.message)


def on_doctype_update() -> None:
    # Renaming a user updates these columns in every table. Without an index that would lock the audit log.
    for column in ("owner", "modified_by"):
        frappe.db.add_index("Audit Row", [column], f"by_{column}")
