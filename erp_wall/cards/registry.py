"""Loads and caches the site's cards, and resolves which fields each one exposes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import frappe

from erp_wall.cards import exclusions, structure
from erp_wall.cards.copied_fields import FieldPath, is_copy_of_hidden
from erp_wall.cards.domain.schema import LIST_FIELDS, CardDefinition
from erp_wall.cards.structure import Field, Fields
from erp_wall.core.value_parser import split_lines
from erp_wall.framework import data_loader
from erp_wall.framework.configuration import cache_per_revision


@dataclass
class FieldLayout:
    """The fields of one doctype as a card classifies them. Cached for the lifetime of `meta`."""

    meta: Any
    offered: Fields
    # Hidden by the card, or of a type in `structure.EXCLUDED_FIELD_TYPES`.
    hidden: list[Field]
    # Offered only to users with the field's permission level or the right to see it unmasked.
    restricted: list[Field]
    key_fields: list[str] | None = None


@dataclass(frozen=True)
class Card:
    doctype: str
    definition: CardDefinition
    _layouts: dict[str | None, FieldLayout] = field(default_factory=dict, compare=False)

    @property
    def meta(self) -> Any:
        return frappe.get_meta(self.doctype)

    @property
    def read_only(self) -> bool:
        return self.definition.read_only or exclusions.is_never_writable(self.doctype)

    def get_table_meta(self, table: str | None) -> Any:
        return frappe.get_meta(self.meta.get_field(table).options) if table else self.meta

    def get_fields(self, table: str | None = None) -> Fields:
        """Return the fields of `table`, or of the document if it is None, that the card does not hide."""
        return self.get_layout(table).offered

    def get_layout(self, table: str | None = None) -> FieldLayout:
        meta, layout = self.get_table_meta(table), self._layouts.get(table)
        # Frappe replaces the Meta object whenever a doctype is customised.
        if not layout or layout.meta is not meta:
            layout = self._layouts[table] = self._build_layout(meta, table)
        return layout

    def _build_layout(self, meta: Any, table: str | None) -> FieldLayout:
        stored_fields, prefix = structure.get_stored_fields(meta), f"{table}." if table else ""
        offered = {
            name: docfield
            for name, docfield in stored_fields.items()
            if not self.is_hidden(prefix + name, docfield) and not self._is_hidden_copy(table, docfield)
        }
        hidden = [docfield for name, docfield in stored_fields.items() if name not in offered]
        hidden += [
            docfield for docfield in meta.fields if docfield.fieldtype in structure.EXCLUDED_FIELD_TYPES
        ]
        restricted = [docfield for docfield in offered.values() if docfield.permlevel or docfield.get("mask")]
        return FieldLayout(meta, offered, hidden, restricted)

    def _is_hidden_copy(self, table: str | None, field: Field) -> bool:
        path = FieldPath(self.doctype, table, field.fieldname)
        return bool(field.parent) and is_copy_of_hidden(path, get_all_cards(), _get_hidden_names())

    def is_hidden(self, path: str, docfield: Any) -> bool:
        """Return True if the card hides `docfield`, whose `path` is `field` or `table.field`."""
        if path in self.definition.hidden:
            return True
        # An identifier that was added after the card was written stays hidden until the card names it.
        if path in self.definition.key_fields or not structure.is_identifier("", docfield.fieldname):
            return False
        return bool(docfield.get("is_custom_field") or frappe.get_meta(docfield.parent).custom)

    def get_key_fields(self, table: str | None = None) -> list[str]:
        """Return the curated, required and custom fieldnames of `table`, or of the document if it is None."""
        layout = self.get_layout(table)
        if layout.key_fields is None:
            layout.key_fields = self._select_key_fields(table, layout.offered)
        return layout.key_fields

    def _select_key_fields(self, table: str | None, fields: Fields) -> list[str]:
        paths = [path.split(".") for path in self.definition.key_fields]
        if table:
            curated = [path[1] for path in paths if path[0] == table and len(path) == 2]
        else:
            curated = [path[0] for path in paths]
        doctype = self.get_table_meta(table).name
        derived = [
            name
            for name, docfield in fields.items()
            if (
                docfield.get("is_custom_field")
                and not docfield.hidden
                and not docfield.get("is_system_generated")
            )
            or (not curated and docfield.in_list_view)
            or (docfield.parent and structure.is_required(doctype, docfield))
        ]
        return [name for name in dict.fromkeys(curated + derived) if name in fields]


def parse_card_record(record: Any) -> CardDefinition:
    """Parse the Semantic Card `record`, which stores each list as one entry per line."""
    values = {
        attribute: record.get(attribute) for attribute in CardDefinition.model_fields if record.get(attribute)
    }
    return CardDefinition.model_validate(
        values | {attribute: split_lines(record.get(attribute)) for attribute in LIST_FIELDS}
    )


def to_card_record(definition: CardDefinition) -> dict[str, Any]:
    lists = {attribute: "\n".join(getattr(definition, attribute)) for attribute in LIST_FIELDS}
    return definition.model_dump() | lists | {"read_only": int(definition.read_only)}


@cache_per_revision
def get_all_cards() -> Mapping[str, Card]:
    """Return every stored card by doctype, including those that `get_served_card` would not serve."""
    records = frappe.get_all("Semantic Card", fields=["name", *CardDefinition.model_fields], order_by="name")
    return {record.name: Card(record.name, parse_card_record(record)) for record in records}


def get_served_card(doctype: str) -> Card | None:
    card = get_all_cards().get(doctype)
    return None if not card or get_unavailable_reason(doctype) else card


def get_unavailable_reason(doctype: str) -> str | None:
    """Return why the card of `doctype` is not served, or None if it is."""
    if reason := exclusions.get_exclusion_reason(doctype):
        return reason
    if not (card := get_all_cards().get(doctype)):
        return "it has no card"
    # A missing hidden field may have been renamed, and would be exposed under its new name.
    missing_paths = [path for path in card.definition.hidden if not has_field_path(doctype, path)]
    return f"its card hides {missing_paths[0]}, which no longer exists" if missing_paths else None


def has_field_path(doctype: str, path: str) -> bool:
    fieldname, _, child_path = path.partition(".")
    docfield = frappe.get_meta(doctype).get_field(fieldname)
    return bool(
        docfield
        and (
            not child_path or (structure.is_table(docfield) and has_field_path(docfield.options, child_path))
        )
    )


def get_card_or_default(doctype: str) -> Card:
    """Return the card of `doctype`, or an empty one: a preview can include a doctype with no card."""
    return get_all_cards().get(doctype) or Card(doctype, CardDefinition(concept=doctype))


@cache_per_revision
def _get_hidden_names() -> frozenset[str]:
    """Return the fieldnames that cards hide. A template is hidden because it is code, and its copy is not."""
    templates = data_loader.load_shipped_lists("structure", "fields")["templates"]
    return frozenset(
        path.rpartition(".")[2]
        for card in get_all_cards().values()
        for path in card.definition.hidden
        if f"{card.doctype}.{path}" not in templates
    )
