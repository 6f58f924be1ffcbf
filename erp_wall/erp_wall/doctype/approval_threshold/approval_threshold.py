import frappe
from frappe import _

from erp_wall.audit_log.base_documents import ConfigurationDocument


class ApprovalThreshold(ConfigurationDocument):
    def validate(self) -> None:
        existing_doctypes = frappe.get_all(
            self.doctype, {"company": self.company, "name": ("!=", self.name)}, pluck="document_type"
        )
        if (self.document_type or "") in [doctype or "" for doctype in existing_doctypes]:
            frappe.throw(_("{0} already has this threshold. Change that one.").format(self.company))
        if self.document_type and not frappe.get_meta(self.document_type).is_submittable:
            frappe.throw(_("{0} posts nothing, so no threshold applies to it.").format(_(self.document_type)))
