"""Builds the preview of a write's effects under one viewer's permissions."""

from collections import defaultdict
from functools import cached_property
from typing import Any

import frappe
from frappe import _

from erp_wall.access.context import AccessContext
from erp_wall.cards import registry, structure
from erp_wall.cards.registry import Card
from erp_wall.cards.structure import Fields
from erp_wall.changeset import effects_builder
from erp_wall.changeset.domain.effects import (
    DocumentChange,
    Effects,
    Override,
    RowChange,
    SideEffect,
    TableChange,
)
from erp_wall.changeset.domain.effects_diff import FieldKind, create_name_replacer
from erp_wall.core.canonical import canonicalize
from erp_wall.core.value_parser import NUMBER_TYPES
from erp_wall.core.verdicts import Json
from erp_wall.preview.model import DocumentPreview, Preview, RowPreview, WithheldPart

POSTING_COLUMNS = ("account", "party", "debit", "credit", "posting_date", "company", "voucher_no", "estimate")
STOCK_MOVE_COLUMNS = ("item_code", "warehouse", "actual_qty", "qty_after_transaction", "stock_uom", "company")
AMOUNT_COLUMNS = ("debit", "credit")
FOREIGN_CURRENCY_COLUMNS = ("account_currency", "debit_in_account_currency", "credit_in_account_currency")
# By doctype: the fields that name the parent document, and the fields to show with their empty values.
TIMELINE_FIELDS: dict[str, tuple[tuple[str, str], Json]] = {
    "File": (("attached_to_doctype", "attached_to_name"), {"file_name": None, "is_private": 0}),
    "Communication": (("reference_doctype", "reference_name"), {"subject": None, "content": None}),
}


def build_preview(access: AccessContext, effects: Effects) -> Preview:
    return _PreviewBuilder(access, effects).build()


def to_document(change: DocumentChange) -> Any:
    """Build an unsaved Document from `change` for permission checks, since it may not be in the database."""
    tables = {table: [dict(row.values) for row in rows.rows] for table, rows in change.tables.items()}
    return frappe.get_doc({**change.values, **tables, "doctype": change.doctype, "name": change.name or None})


def _get_placeholder_name(change: DocumentChange) -> str:
    template = _("(new {0}, step {1})") if change.step else _("(new {0})")
    return str(template.format(_(change.doctype), change.step))


def _has_rounded_total(row: RowChange) -> bool:
    """Return True if `row` has or had a rounded total, the amount due, that differs from its grand total."""
    return any(
        values.get("rounded_total") and values["rounded_total"] != values.get("grand_total")
        for values in (row.values, row.values | row.before)
    )


def _is_user_editable(doctype: str, field: Any) -> bool:
    is_compared = effects_builder.classify_field(doctype, field.fieldname) not in (
        FieldKind.IGNORED,
        FieldKind.COST,
    )
    return is_compared and not (field.read_only or field.hidden)


def _is_rewritten(table: TableChange) -> bool:
    """Return True if `table` loses a row, or a user-editable field that is not numeric changes.

    Numeric fields are excluded because ERPNext recalculates them as shares of the total.
    """
    meta = frappe.get_meta(table.doctype)
    changed_fields = filter(None, (meta.get_field(name) for row in table.rows for name in row.before))
    return any(row.action == "deleted" for row in table.rows) or any(
        _is_user_editable(table.doctype, field) and field.fieldtype not in NUMBER_TYPES
        for field in changed_fields
    )


def _get_foreign_currency_fields(fields: Fields, fieldnames: list[str], values: Json) -> list[str]:
    """Return the currency fields of the amounts in `fieldnames` whose value is not the company's currency."""
    company_currency = values.get("company") and frappe.get_cached_value(
        "Company", values["company"], "default_currency"
    )
    currency_fields = (
        fields[name].options for name in fieldnames if name in fields and fields[name].fieldtype == "Currency"
    )
    return [
        name
        for name in currency_fields
        if company_currency and name in fields and values.get(name, company_currency) != company_currency
    ]


class _PreviewBuilder:
    def __init__(self, access: AccessContext, effects: Effects) -> None:
        self.access, self.effects = access, effects
        self.withheld: set[WithheldPart] = set()
        # A naming series assigns the final name at apply, so a provisional name is never shown.
        self.placeholder_names = {
            change.name: _get_placeholder_name(change)
            for change in effects.documents
            if change.action == "created"
            and (change.name in effects.provisional_names or change.name not in change.values.values())
        }
        self.replace_names = create_name_replacer(self.placeholder_names)
        self.visible_changes = [
            change for change in effects.documents if access.can_read(change.doctype, to_document(change))
        ]

    @cached_property
    def can_read_costs(self) -> bool:
        return self.access.can_read("GL Entry") or self.access.can_read("Stock Ledger Entry")

    def build(self) -> Preview:
        effects = self.effects
        timeline_records = self._get_timeline_records()
        if len(self.visible_changes) + len(timeline_records) < len(effects.documents):
            self.withheld.add("documents")
        # ERPNext's warnings can quote any document that the write accessed.
        can_read_all_steps = {change.step for change in effects.documents if change.step} <= {
            change.step for change in self.visible_changes
        }
        if effects.warnings and not can_read_all_steps:
            self.withheld.add("warnings")
        return Preview(
            documents=[self._build_document(change) for change in self.visible_changes] + timeline_records,
            postings=self._build_postings(),
            stock_moves=self._build_stock_moves(),
            overrides=[
                self._build_override(override)
                for override in effects.overridden
                if self._can_read_override(override)
            ],
            warnings=[self.replace_names(warning) for warning in effects.warnings if can_read_all_steps],
            side_effects=[
                self._build_side_effect(side_effect, can_read_all_steps) for side_effect in effects.follows
            ],
            skipped_hooks=effects.skipped_hooks,
            aborted_at_step=effects.stopped_at,
            withheld=self.withheld,
        )

    def _get_timeline_records(self) -> list[DocumentPreview]:
        """Return the Files and Communications that the viewer may see only through the document they belong to."""
        visible_keys = {(change.doctype, change.name) for change in self.visible_changes}
        records = []
        for change in self.effects.documents:
            if (
                change.doctype not in TIMELINE_FIELDS
                or change.step
                or (change.doctype, change.name) in visible_keys
            ):
                continue
            # Agents never read mail.
            if change.doctype == "Communication" and self.access.surface:
                continue
            parent_fields, empty_values = TIMELINE_FIELDS[change.doctype]
            parent = tuple(map(change.values.get, parent_fields))
            if parent in visible_keys or self._can_read_stored(*parent):
                values = {
                    name: self.replace_names(change.values.get(name, empty_value))
                    for name, empty_value in empty_values.items()
                }
                records.append(DocumentPreview(doctype=change.doctype, action=change.action, values=values))
        return records

    def _can_read_stored(self, doctype: Any, name: Any) -> bool:
        # A new document's provisional name may belong to someone else's document by now.
        is_stored = (
            doctype and name and name not in self.placeholder_names and frappe.db.exists(doctype, name)
        )
        return bool(is_stored) and self.access.can_read(doctype, frappe.get_doc(doctype, name))

    def _build_side_effect(self, side_effect: SideEffect, include_details: bool) -> SideEffect:
        if include_details and (side_effect.kind != "mail" or not self.access.surface):
            return side_effect
        return SideEffect(kind=side_effect.kind, what="")

    def _build_document(self, change: DocumentChange) -> DocumentPreview:
        card = registry.get_card_or_default(change.doctype)
        values, before = self._select_values(card, None, change, change)
        docstatus = change.values.get("docstatus", 0)
        return DocumentPreview(
            doctype=change.doctype,
            action=change.action,
            name=None if change.name in self.placeholder_names else change.name,
            steps=self._get_step_numbers(change),
            state=structure.DOCSTATUS_LABELS[docstatus] if card.meta.is_submittable else None,
            values=values,
            before=before,
            tables=self._build_tables(card, change),
        )

    def _get_step_numbers(self, change: DocumentChange) -> list[int]:
        if not change.step:
            return []
        key = (change.doctype, change.name)
        numbers = [number for number, target in enumerate(self.effects.targets, 1) if target == key]
        return [change.step, *numbers[1:]]

    def _build_tables(self, card: Card, change: DocumentChange) -> dict[str, list[RowPreview]]:
        readable_fields, include_unchanged = (
            self.access.get_fields(card),
            bool(change.step) or change.action == "created",
        )
        tables = {}
        for table, table_change in change.tables.items():
            is_default_table = table in card.get_key_fields() or table in change.asked
            is_rewritten = change.action not in ("created", "deleted") and _is_rewritten(table_change)
            if is_rewritten and table not in readable_fields:
                self.withheld.add("fields")
            if table not in readable_fields or (include_unchanged and not (is_default_table or is_rewritten)):
                continue
            visible_rows = [
                row
                for row in table_change.rows
                if (include_unchanged or row.action != "kept")
                and self._is_in_scope(table_change.doctype, row)
            ]
            visible_rows.sort(key=lambda row: row.values.get("idx", 0))
            if row_previews := [self._build_row(card, table, change, row) for row in visible_rows]:
                tables[table] = row_previews
        return tables

    def _is_in_scope(self, doctype: str, row: RowChange) -> bool:
        return self.access.is_in_scope(frappe._dict(row.values, doctype=doctype))

    def _build_row(self, card: Card, table: str, change: DocumentChange, row: RowChange) -> RowPreview:
        has_own_action = row.action in ("created", "deleted") and change.action not in ("created", "deleted")
        values, before = self._select_values(card, table, change, row)
        return RowPreview(action=row.action if has_own_action else None, values=values, before=before)

    def _select_values(
        self, card: Card, table: str | None, change: DocumentChange, row: RowChange
    ) -> tuple[Json, Json]:
        """Return the new and the previous values to show of `row`, which is `change` if `table` is None."""
        doctype, fields = card.get_table_meta(table).name, self.access.get_fields(card, table)
        prefix = f"{table}." if table else ""
        requested_fields = [
            path.removeprefix(prefix) for path in change.asked if path.rpartition(".")[0] == (table or "")
        ]
        key_fields = card.get_key_fields(table)
        if not (change.step or change.action == "created"):
            # For an indirect change, show only the identifying field and the changed fields.
            key_fields = [
                *key_fields[:1],
                *(name for name in key_fields if name in row.before or name == "currency"),
            ]
        if "grand_total" in key_fields and _has_rounded_total(row):
            key_fields = [*key_fields, "rounded_total"]
        # Include every changed field that is editable on the form, so that no such change is confirmed
        # unseen.
        changed_fields = filter(None, map(card.get_table_meta(table).get_field, row.before))
        editable_fields = [field.fieldname for field in changed_fields if _is_user_editable(doctype, field)]
        currency_fields = _get_foreign_currency_fields(fields, key_fields, change.values | row.values)
        values, before = {}, {}
        for name in dict.fromkeys([*key_fields, *currency_fields, *requested_fields, *editable_fields]):
            field = fields.get(name)
            if not field or (
                self._is_cost(doctype, name)
                and row.values.get(name, 0) not in change.stated.get(prefix + name, ())
            ):
                self.withheld.add("fields" if not field else "costs")
            elif not structure.is_table(field) and (
                name in requested_fields or not effects_builder.is_balance(doctype, name)
            ):
                empty_value = 0 if field.fieldtype in (*NUMBER_TYPES, "Check") else None
                if name in row.values or name in requested_fields or name in row.before:
                    values[name] = self.replace_names(row.values.get(name, empty_value))
                if name in row.before:
                    before[name] = row.before[name] or empty_value
        return values, before

    def _is_cost(self, doctype: str, fieldname: str) -> bool:
        return structure.is_listed_as("costs", doctype, fieldname) and not self.can_read_costs

    def _can_read_override(self, override: Override) -> bool:
        doctype, name = self.effects.targets[override.step - 1]
        card = registry.get_card_or_default(doctype)
        is_document_visible = any(
            (change.doctype, change.name) == (doctype, name) for change in self.visible_changes
        )
        is_field_hidden = override.field not in self.access.get_fields(card, override.table) or self._is_cost(
            card.get_table_meta(override.table).name, override.field
        )
        if is_field_hidden or not is_document_visible:
            self.withheld.add("fields")
        return is_document_visible and not is_field_hidden

    def _build_override(self, override: Override) -> Override:
        return override.model_copy(
            update={
                "asked": self.replace_names(override.asked),
                "stored": self.replace_names(override.stored),
            }
        )

    def _filter_readable(self, doctype: str, rows: list[Json]) -> list[Json]:
        """Return the `rows` of `doctype` that the viewer may read, with only the readable columns."""
        if not rows or not self.access.can_read(doctype):
            return []
        fields = self.access.get_fields(registry.get_card_or_default(doctype))
        readable_rows = [
            row for row in rows if self.access.can_read(doctype, frappe.get_doc({**row, "doctype": doctype}))
        ]
        return [
            {name: value for name, value in row.items() if name in fields or name == "estimate"}
            for row in readable_rows
        ]

    def _build_postings(self) -> list[Json]:
        """Return the readable GL entries, summing those that differ only in their amounts."""
        readable_postings = self._filter_readable("GL Entry", self.effects.postings)
        if len(readable_postings) < len(self.effects.postings):
            self.withheld.add("postings")
        merged_postings: dict[tuple[Any, ...], Json] = defaultdict(dict)
        for posting in readable_postings:
            is_foreign_currency = any(
                posting.get(side) != posting.get(f"{side}_in_account_currency") for side in AMOUNT_COLUMNS
            )
            columns = [
                name
                for name in POSTING_COLUMNS + (FOREIGN_CURRENCY_COLUMNS if is_foreign_currency else ())
                if name in posting
            ]
            amount_columns = [name for name in columns if name.startswith(AMOUNT_COLUMNS)]
            merged_posting = merged_postings[
                tuple(name if name in amount_columns else posting[name] for name in columns)
            ]
            for name in columns:
                merged_posting[name] = (
                    canonicalize(merged_posting.get(name, 0) + posting[name])
                    if name in amount_columns
                    else self.replace_names(posting[name])
                )
        return list(merged_postings.values())

    def _build_stock_moves(self) -> list[Json]:
        vouchers = {(change.doctype, change.name) for change in self.visible_changes}
        moves = []
        for move in self.effects.stock:
            if (move["voucher_type"], move["voucher_no"]) not in vouchers:
                self.withheld.add("stock")
                continue
            visible_move = {name: move[name] for name in STOCK_MOVE_COLUMNS if name in move}
            readable_entries = self._filter_readable("Stock Ledger Entry", [move])
            if readable_entries and "stock_value_difference" in readable_entries[0]:
                visible_move |= {"value": move["stock_value_difference"], "estimate": move["estimate"]}
            elif not readable_entries:
                self.withheld.add("costs")
            moves.append(visible_move)
        return moves
