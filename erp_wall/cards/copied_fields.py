"""Traces a field to the fields that its value is copied from, so that hiding a field hides its copies."""

from collections.abc import Iterator, Mapping, Set
from typing import TYPE_CHECKING, Any, NamedTuple

import frappe

from erp_wall.cards import structure

if TYPE_CHECKING:
    from erp_wall.cards.registry import Card

# ERPNext copies a party's details through a Dynamic Link too.
PARTY_DOCTYPES = ("Customer", "Supplier", "Employee", "Lead", "Prospect", "Shareholder")
# These fields are never copied from a linked document.
NON_COPIED_FIELDS = frozenset(
    {"company", "status", "title", "naming_series", "disabled", "enabled", "is_group"}
)
# By fieldname: the fields of the same document that it writes in words or rounds.
DERIVED_FIELD_SOURCES = {
    "in_words": ("grand_total", "rounded_total", "paid_amount"),
    "rounded_total": ("grand_total",),
    "total_amount_in_words": ("total_amount",),
}


class FieldPath(NamedTuple):
    doctype: str
    # The fieldname of a child table, or None for the document itself.
    table: str | None
    fieldname: str

    @property
    def meta(self) -> Any:
        meta = frappe.get_meta(self.doctype)
        return frappe.get_meta(meta.get_field(self.table).options) if self.table else meta

    @property
    def field(self) -> Any:
        return self.meta.get_field(self.fieldname)

    def is_hidden_by(self, cards: Mapping[str, Card]) -> bool:
        path = f"{self.table}.{self.fieldname}" if self.table else self.fieldname
        return self.doctype in cards and cards[self.doctype].is_hidden(path, self.field)


def is_copy_of_hidden(start: FieldPath, cards: Mapping[str, Card], hidden_names: Set[str]) -> bool:
    """Return True if `start` is copied, through any number of fields, from one that `cards` hide.

    `hidden_names` holds the last part of every hidden path, and saves tracing other names.
    """
    pending, visited = [start], {start}
    while pending:
        path = pending.pop()
        if _is_hidden_fetch_without_card(path, cards):
            return True
        sources = [*_get_fetch_sources(path), *_get_derivation_sources(path)]
        if path.fieldname in hidden_names:
            sources += _get_same_name_sources(path)
        for source in sources:
            if source not in visited:
                if source.is_hidden_by(cards):
                    return True
                visited.add(source)
                pending.append(source)
    return False


def _get_fetch_link(path: FieldPath) -> tuple[Any, str]:
    link, _, source_fieldname = (path.field.fetch_from or "").partition(".")
    return path.meta.get_field(link) if source_fieldname else None, source_fieldname


def _is_hidden_fetch_without_card(path: FieldPath, cards: Mapping[str, Card]) -> bool:
    """Return True if `path` fetches a sensitive field through a link whose target is not in `cards`."""
    link, fieldname = _get_fetch_link(path)
    if not link or link.options in cards:
        return False
    # A Dynamic Link can point at any doctype.
    targets = cards.values() if link.fieldtype == "Dynamic Link" else ()
    return structure.is_identifier(link.options, fieldname) or any(
        fieldname in card.definition.hidden for card in targets
    )


def _get_fetch_sources(path: FieldPath) -> Iterator[FieldPath]:
    link, fieldname = _get_fetch_link(path)
    if link and link.fieldtype == "Link" and _has_field(link.options, fieldname):
        yield FieldPath(link.options, None, fieldname)


def _get_derivation_sources(path: FieldPath) -> Iterator[FieldPath]:
    """Yield the fields that `path` repeats in words, rounded or, as `base_*`, in company currency."""
    for fieldname in DERIVED_FIELD_SOURCES.get(path.fieldname, (path.fieldname.removeprefix("base_"),)):
        if fieldname != path.fieldname and path.meta.has_field(fieldname):
            yield path._replace(fieldname=fieldname)


def _get_same_name_sources(path: FieldPath) -> Iterator[FieldPath]:
    """Yield the fields of linked doctypes that have the fieldname of `path`.

    ERPNext's mappers and its party and item lookups copy values by fieldname.
    """
    field, meta = path.field, frappe.get_meta(path.doctype)
    # The caller must supply a required field that has no default, so it is not a copy.
    if path.fieldname in NON_COPIED_FIELDS or structure.is_required(path.meta.name, field):
        return
    # A mapped document often links to its source only from its rows.
    row_metas = [frappe.get_meta(table.options) for table in meta.get_table_fields()]
    linking_metas = [path.meta, meta] if path.table else [meta, *row_metas]
    row_targets = _get_link_targets(path.meta)
    for doctype in {target for linking in linking_metas for target in _get_link_targets(linking)}:
        if doctype == path.doctype or not _is_installed(doctype):
            continue
        target = frappe.get_meta(doctype)
        if path.table:
            tables = [table.fieldname for table in target.get_table_fields()]
            source_tables = (
                [None, *tables] if doctype in row_targets else [t for t in tables if t == path.table]
            )
        else:
            source_tables = [None] if doctype in row_targets or target.is_submittable else []
        for source in (FieldPath(doctype, table, path.fieldname) for table in source_tables):
            if _is_copied_by_name(source, field):
                yield source


def _is_copied_by_name(source: FieldPath, field: Any) -> bool:
    original = source.field
    # A template is hidden because ERPNext executes it. Its rendered copy is plain text.
    if not original or structure.is_listed_as("templates", source.meta.name, source.fieldname):
        return False
    is_same_link = field.fieldtype != "Link" or original.options == field.options
    return is_same_link and structure.is_table(original) == structure.is_table(field)


def _get_link_targets(meta: Any) -> set[str]:
    targets = {link.options for link in meta.get_link_fields()}
    return targets.union(PARTY_DOCTYPES) if meta.get_dynamic_link_fields() else targets


def _is_installed(doctype: str) -> bool:
    return bool(doctype and frappe.db.exists("DocType", doctype, cache=True))


def _has_field(doctype: str, fieldname: str) -> bool:
    return _is_installed(doctype) and bool(frappe.get_meta(doctype).has_field(fieldname))
