import frappe
from frappe import _
from frappe.utils import escape_html

from erp_wall.audit_log.base_documents import NonRenamableDocument
from erp_wall.core.verdicts import Refusal
from erp_wall.framework.users import is_machine_user
from erp_wall.gate import claims, scans
from erp_wall.gate.domain import evidence_input, file_text


class SourceDocument(NonRenamableDocument):
    currency: str

    def validate(self) -> None:
        if is_machine_user(frappe.session.user):
            frappe.throw(_("Only a person can vouch for a Source Document."))
        self._check_unused()
        self.currency = self.currency or frappe.get_cached_value("Company", self.company, "default_currency")
        figures = scans.get_recorded_figures(self)
        try:
            evidence_input.check_signs(figures)
            scan = scans.Scan(scans.get_file_by_url(self.file, readable_by=frappe.session.user))
            extracted = scan.extracted
        except Refusal as refusal:
            frappe.throw(escape_html(refusal.message))
        if duplicate := frappe.db.exists(self.doctype, {"sha256": scan.sha256, "name": ("!=", self.name)}):
            frappe.throw(_("This file is already {0}.").format(duplicate))
        # Only warnings: freight may explain a sum, and a person can read what text recognition got wrong.
        try:
            evidence_input.check_sums(figures)
        except Refusal as refusal:
            frappe.msgprint(escape_html(refusal.message))
        missing_figures = file_text.find_missing_figures(extracted.text, figures, is_bill=False)
        if missing_figures and not extracted.is_image_only:
            frappe.msgprint(
                _("The file's text does not show: {0}.").format(escape_html(", ".join(missing_figures)))
            )
        self.update(
            {"sha256": scan.sha256, "checked_by": frappe.session.user, "in_text": not missing_figures}
        )

    def on_update(self) -> None:
        scans.attach_scan(scans.get_file_by_url(self.file), self.name)

    def on_trash(self) -> None:
        self._check_unused()

    def _check_unused(self) -> None:
        if not self.is_new() and (
            active_claims := claims.get_active_evidence_claims(self.doctype, self.name)
        ):
            frappe.throw(_("{0} rests on this. Cancel it first.").format(active_claims[0].voucher_no))
