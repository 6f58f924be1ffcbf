"""Computes what a user may read: their permissions, limited by cards and, for an agent, by its surface."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import frappe
from frappe.permissions import get_role_permissions, has_permission

from erp_wall.access import company_scope, reference_permissions
from erp_wall.cards import registry
from erp_wall.cards.domain.surface_schema import Surface
from erp_wall.cards.registry import Card
from erp_wall.cards.structure import Field, Fields, is_table
from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import match_name, suggest_names
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Refusal


@dataclass(frozen=True)
class AccessContext:
    user: str
    # None for a person in Desk.
    surface: Surface | None = None

    @cached_property
    def roles(self) -> frozenset[str]:
        return frozenset(frappe.get_roles(self.user))

    @cached_property
    def _fields(self) -> dict[tuple[str, str | None], Fields]:
        return {}

    @property
    def companies(self) -> tuple[str, ...]:
        return self.surface.companies if self.surface else ()

    def is_on_surface(self, doctype: str) -> bool:
        return not self.surface or (
            doctype in self.surface.readable and bool(registry.get_served_card(doctype))
        )

    def has_permission(self, permission_type: str, doctype: str, document: Any = None) -> bool:
        return bool(has_permission(doctype, permission_type, document, self.user, print_logs=False))

    def can_read(self, doctype: str, document: Any = None) -> bool:
        """Return True if the user may read `doctype` and, if given, `document`, which may be unsaved."""
        if not (self.is_on_surface(doctype) and self.has_permission("read", doctype, document)):
            return False
        return document is None or (
            self.is_in_scope(document)
            and (not self.surface or reference_permissions.can_read_referenced(self, document))
        )

    def is_in_scope(self, document: Any) -> bool:
        return not self.companies or company_scope.is_in_scope(document, self.companies)

    def get_scope_filters(self, doctype: str) -> list[Any]:
        return company_scope.get_scope_conditions(doctype, self.companies) if self.companies else []

    def get_row_filters(self, doctype: str, include_company_scope: bool = True) -> list[Any]:
        """Return the filters with which `frappe.get_list` gives only documents that `can_read` accepts."""
        scope_filters = self.get_scope_filters(doctype) if include_company_scope else []
        return (
            scope_filters
            + self._get_ownership_filters(doctype)
            + (reference_permissions.get_reference_conditions(self, doctype) if self.surface else [])
        )

    def _get_ownership_filters(self, doctype: str) -> list[Any]:
        """Return filters for owner-only read access. Frappe would list every record that the user may select."""
        permissions = get_role_permissions(doctype, self.user)
        is_owner_only = "read" in permissions.get("if_owner", {})
        if permissions.get("read") and not is_owner_only:
            return []
        table = frappe.qb.DocType(doctype)
        is_shared = table.name.isin(frappe.share.get_shared(doctype, self.user) or [""])
        return [is_shared | (table.owner == self.user) if is_owner_only else is_shared]

    def get_card(self, raw_name: str) -> Card:
        """Return the card of the doctype `raw_name`, or raise a refusal that says why there is none."""
        available_doctypes = self.surface.readable if self.surface else registry.get_all_cards()
        doctype = match_name(raw_name, available_doctypes)
        if not doctype:
            raise _build_off_surface_error(raw_name, available_doctypes)
        if not (card := registry.get_served_card(doctype)):
            raise refusal_codes.OFF_SURFACE(
                f"{doctype} is not served: {registry.get_unavailable_reason(doctype)}."
            )
        return card

    def get_readable_card(self, raw_name: str) -> Card:
        card = self.get_card(raw_name)
        if not self.has_permission("read", card.doctype):
            raise refusal_codes.NOT_PERMITTED(f"The principal may not read {card.doctype}.")
        return card

    def get_fields(self, card: Card, table: str | None = None) -> Fields:
        """Return the fields of `card`, or of its child `table`, that permission levels and masks allow."""
        if (card.doctype, table) not in self._fields:
            layout = card.get_layout(table)
            denied_names = self._get_denied_fields(card, layout.restricted) if layout.restricted else ()
            fields = self._fields[card.doctype, table] = dict(layout.offered)
            for name in denied_names:
                del fields[name]
        return self._fields[card.doctype, table]

    def get_key_fields(self, card: Card, table: str | None = None) -> Fields:
        fields = self.get_fields(card, table)
        return {name: fields[name] for name in card.get_key_fields(table) if name in fields}

    def _get_denied_fields(self, card: Card, restricted_fields: list[Field]) -> list[str]:
        readable_levels = self.get_permission_levels(card, "read") | {0}
        unmasked_levels = self.get_permission_levels(card, "mask")
        return [
            field.fieldname
            for field in restricted_fields
            if field.permlevel not in readable_levels
            or (field.get("mask") and field.permlevel not in unmasked_levels)
        ]

    def get_permission_levels(self, card: Card, permission_type: str) -> set[int]:
        return {
            rule.permlevel
            for rule in card.meta.permissions
            if rule.role in self.roles and rule.get(permission_type)
        }

    def resolve_field(self, card: Card, path: str) -> tuple[str | None, Field]:
        """Return the table name and the field for `path`, which is `field` or `table.field`.

        A hidden field raises the same refusal as one that does not exist.
        """
        fieldname, dot, child_fieldname = path.partition(".")
        field = match_field(self.get_fields(card), fieldname, card.doctype)
        if not dot:
            return None, field
        if not is_table(field):
            raise refusal_codes.UNKNOWN_FIELD(
                f"{quote_value(path)} reaches through {field.fieldname}, which is not a child table.",
                next="Read the linked document itself.",
            )
        return field.fieldname, match_field(
            self.get_fields(card, field.fieldname), child_fieldname, field.options
        )


def match_field(fields: Mapping[str, Field], raw_name: str, doctype: str) -> Field:
    if name := match_name(raw_name, fields):
        return fields[name]
    raise refusal_codes.UNKNOWN_FIELD(
        f"{doctype} offers no field {quote_value(raw_name)}.", near=suggest_names(raw_name, fields)
    )


def _build_off_surface_error(raw_name: str, available_doctypes: Iterable[str]) -> Refusal:
    tables = frappe.get_all(
        "DocField",
        filters={"options": " ".join(raw_name.replace("_", " ").split()), "fieldtype": ("like", "Table%")},
        fields=["parent", "fieldname", "options"],
    )
    if tables := [table for table in tables if table.parent in available_doctypes]:
        parent_fields = ", ".join(f"`{table.fieldname}` of {table.parent}" for table in tables[:3])
        return refusal_codes.CHILD_TABLE(f"{tables[0].options} is a child table: use {parent_fields}.")
    return refusal_codes.OFF_SURFACE(
        f"This agent is offered no doctype {quote_value(raw_name)}.",
        next="Use find_card to see the available doctypes.",
        near=suggest_names(raw_name, available_doctypes),
    )
