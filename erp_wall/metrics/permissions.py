"""Applies a principal's permissions to entire tables, and refuses restrictions that it cannot apply exactly."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

import frappe
from frappe.core.doctype.server_script.server_script_utils import get_server_script_map
from frappe.permissions import get_role_permissions, get_user_permissions

from erp_wall.access.context import AccessContext
from erp_wall.cards import exclusions, registry
from erp_wall.core import refusal_codes
from erp_wall.metrics.domain.metric_templates import Statement


class TablePermissions:
    def __init__(self, access: AccessContext) -> None:
        self.access = access

    @cached_property
    def user_permissions(self) -> dict[str, list[Any]]:
        return dict(get_user_permissions(self.access.user))

    def has_read_role(self, doctype: str) -> bool:
        """Return True if a role grants read on `doctype`. Shared documents do not grant access to totals."""
        return bool(get_role_permissions(doctype, self.access.user).get("read"))

    def get_row_restriction(self, doctypes: Collection[str]) -> str | None:
        """Describe the first row restriction on `doctypes` other than a User Permission, or return None."""
        restrictions = (
            self._get_doctype_restriction(doctype)
            for doctype in sorted(doctypes)
            if not _is_child_table(doctype)
        )
        return next(filter(None, restrictions), None)

    def get_allowed_names(self, restricted_doctype: str, doctypes: Collection[str]) -> frozenset[str] | None:
        """Return the `restricted_doctype` names that User Permissions allow on all of `doctypes`.

        Return None if no User Permission applies.
        """
        rules = self.user_permissions.get(restricted_doctype, ())
        name_sets = (
            frozenset(rule["doc"] for rule in rules if rule.get("applicable_for") in (None, "", doctype))
            for doctype in doctypes
        )
        nonempty_sets = [names for names in name_sets if names]
        return frozenset.intersection(*nonempty_sets) if nonempty_sets else None

    def get_companies(self, doctypes: Collection[str]) -> list[str]:
        allowed = self.get_allowed_names("Company", doctypes)
        return [
            name
            for name in self.access.companies or frappe.get_all("Company", pluck="name", order_by="name")
            if allowed is None or name in allowed
        ]

    def check_unrestricted(self, doctypes: Collection[str], applied: Collection[str]) -> None:
        """Refuse if the principal may read only some rows of `doctypes`.

        `applied` names the doctypes whose User Permissions the caller applies itself.
        """
        restricted = {
            name for doctype in doctypes for name in self._iter_restricted_doctypes(doctype, doctypes)
        } - {*applied}
        if (
            restriction := f"some {min(restricted)} records"
            if restricted
            else self.get_row_restriction(doctypes)
        ):
            raise refusal_codes.RESTRICTED(
                f"The principal is limited to {restriction}, which this figure can't take into account exactly."
            )

    def find_unreadable(self, statement: Statement, consulted: Collection[str] = ()) -> str | None:
        """Describe the first doctype or field in `statement` that the principal may not read, or return
        None.

        Doctypes in `consulted` need no permission.
        """
        parents = {doctype for doctype in statement.doctypes if not _is_child_table(doctype)}
        orphan_tables = set(statement.doctypes) - parents - set(consulted)
        for doctype in sorted(parents - set(consulted)):
            if doctype in exclusions.get_blocklist() or not self.has_read_role(doctype):
                return doctype
            tables = {
                field.fieldname: field.options
                for field in frappe.get_meta(doctype).get_table_fields()
                if field.options in statement.doctypes
            }
            orphan_tables -= set(tables.values())
            if hidden_field := next(self._iter_hidden_fields(doctype, tables, statement.words), None):
                return f"the field {hidden_field} of {doctype}"
        return min(orphan_tables, default=None)

    def _get_doctype_restriction(self, doctype: str) -> str | None:
        user = self.access.user
        if "read" in get_role_permissions(doctype, user).get("if_owner", ()):
            return f"their own {doctype} records"
        hooks = frappe.get_hooks("permission_query_conditions", {})
        methods = (frappe.get_attr(path) for path in (*hooks.get(doctype, ()), *hooks.get("*", ())))
        script = get_server_script_map().get("permission_query", {}).get(doctype)
        if any(frappe.call(method, user, doctype=doctype) for method in methods) or (
            script and frappe.get_doc("Server Script", script).get_permission_query_conditions(user)
        ):
            return f"the {doctype} records that a rule of this site picks"
        return None

    def _iter_restricted_doctypes(self, doctype: str, doctypes: Collection[str]) -> Iterator[str]:
        if not self.user_permissions:
            return
        links = frappe.get_meta(doctype).get_link_fields()
        for name in (doctype, *(field.options for field in links if not field.ignore_user_permissions)):
            if self.get_allowed_names(name, doctypes if _is_child_table(doctype) else [doctype]) is not None:
                yield name

    def _iter_hidden_fields(
        self, doctype: str, tables: Collection[str], words: frozenset[str]
    ) -> Iterator[str]:
        card = registry.get_card_or_default(doctype)
        for table in (None, *tables):
            if table and table not in self.access.get_fields(card):
                yield table
            visible_fields, meta = self.access.get_fields(card, table), card.get_table_meta(table)
            for name in sorted(words - visible_fields.keys()):
                if meta.has_field(name) and name in meta.get_valid_columns():
                    yield name


def _is_child_table(doctype: str) -> bool:
    return bool(frappe.get_meta(doctype).istable)
