from collections.abc import Collection

import frappe
from frappe import _
from frappe.utils import escape_html

from erp_wall.access import connections
from erp_wall.access.surfaces import PRIVILEGED_ROLES
from erp_wall.audit_log.base_documents import ConfigurationDocument
from erp_wall.cards import exclusions, registry
from erp_wall.core.fuzzy_match import match_name, suggest_names
from erp_wall.core.steps import OPERATIONS
from erp_wall.core.value_parser import split_lines
from erp_wall.framework import data_loader


class WallSurface(ConfigurationDocument):
    def validate(self) -> None:
        if privileged_roles := PRIVILEGED_ROLES & {row.role for row in self.roles}:
            frappe.throw(_("No executor may hold the role {0}.").format(min(privileged_roles)))
        if self.flags.shipped:
            return
        self._check_cards()
        self._normalize_list("operations", OPERATIONS)
        self._normalize_list("method_keys", data_loader.get_entry_names("methods"))
        self._normalize_list("metrics", data_loader.get_entry_names("metrics"))
        self._normalize_list("reports", data_loader.get_entry_names("reports"))
        self._normalize_list("companies", frappe.get_all("Company", pluck="name"))

    def on_update(self) -> None:
        super().on_update()
        connections.end_disallowed_connections()

    def _check_cards(self) -> None:
        seen_cards = set()
        for row in self.cards:
            if reason := exclusions.get_exclusion_reason(row.card):
                frappe.throw(_("Row {0}: {1} can't be on a surface: {2}.").format(row.idx, row.card, reason))
            if row.writable and registry.get_all_cards()[row.card].read_only:
                frappe.throw(_("Row {0}: {1} is read-only to agents.").format(row.idx, row.card))
            if row.card in seen_cards:
                frappe.throw(_("Row {0}: {1} is listed twice.").format(row.idx, row.card))
            seen_cards.add(row.card)

    def _normalize_list(self, fieldname: str, valid_names: Collection[str]) -> None:
        """Replace each line of `fieldname` with its match in `valid_names` or the saved value, or throw."""
        previous_doc = self.get_doc_before_save()
        previous_names = split_lines(previous_doc and previous_doc.get(fieldname))
        names = []
        for raw_name in split_lines(self.get(fieldname)):
            if not (name := match_name(raw_name, valid_names) or match_name(raw_name, previous_names)):
                suggestions = ", ".join(suggest_names(raw_name, valid_names)) or "-"
                message = _("{0}: there is no {1}. Near matches: {2}")
                frappe.throw(
                    escape_html(message.format(_(self.meta.get_label(fieldname)), raw_name, suggestions))
                )
            names.append(str(name))
        self.set(fieldname, "\n".join(names))
