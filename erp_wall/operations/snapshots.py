"""Takes snapshots of stored documents for undo, and builds the refusals that report differences."""

from typing import Any

import frappe
from frappe import _

from erp_wall.access.context import AccessContext
from erp_wall.cards import registry, structure
from erp_wall.changeset import effects_builder
from erp_wall.changeset.domain.effects_diff import FieldKind
from erp_wall.core import refusal_codes
from erp_wall.core.canonical import canonicalize
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.framework import data_loader
from erp_wall.operations.domain.snapshot_diff import Difference

MAX_LISTED_FIELDS = 10


def is_compared(doctype: str, fieldname: str) -> bool:
    """Return False for timestamps, running balances, stock cost and derived text."""
    return effects_builder.classify_field(doctype, fieldname) not in (FieldKind.IGNORED, FieldKind.COST)


def is_editable(doctype: str, fieldname: str) -> bool:
    """Return True if `fieldname` is compared and a person can enter it in the form."""
    field = frappe.get_meta(doctype).get_field(fieldname)
    return bool(field and not (field.read_only or field.hidden) and is_compared(doctype, fieldname))


def get_value(record: Any, fieldname: str) -> Any:
    """Return the value as effects store it: canonical, and None if it is empty or zero."""
    return canonicalize(record.get(fieldname)) or None


def take_snapshot(record: Any, requested: frozenset[str] = frozenset()) -> Json:
    """Return the compared fields of `record` and its rows, and any others that `requested` names."""
    skipped_doctypes = data_loader.load_shipped_lists("structure", "doctypes")["bookkeeping"]
    snapshot: Json = {}
    for name, field in structure.get_stored_fields(record.meta).items():
        if structure.is_table(field):
            if field.options not in skipped_doctypes:
                snapshot[name] = [take_snapshot(row, requested) for row in record.get(name)]
        elif is_compared(record.doctype, name) or name in requested:
            snapshot[name] = get_value(record, name)
    return snapshot


def build_mismatch_refusal(access: AccessContext, document: Any, differences: list[Difference]) -> Refusal:
    """Return the refusal that lists `differences`. It names only what `access` may read."""
    if not access.can_read(document.doctype, document):
        return refusal_codes.NO_UNDO(_("Undo can't restore another document that this write changed."))
    labels = list(dict.fromkeys(_format_difference(access, document, entry) for entry in differences))
    summary = ", ".join(labels[:MAX_LISTED_FIELDS]) + ("…" if len(labels) > MAX_LISTED_FIELDS else "")
    message = _("Undo can't restore {0} {1}. These fields would differ: {2}.")
    return refusal_codes.NO_UNDO(message.format(_(document.doctype), document.name, summary))


def build_changed_refusal(document: Any, access: AccessContext | None = None) -> Refusal:
    """Return the refusal for a later change to `document`. Pass `access` if no step named the document."""
    if access and not access.can_read(document.doctype, document):
        return build_mismatch_refusal(access, document, [])
    return refusal_codes.NO_UNDO(
        _("{0} {1} has been changed since.").format(_(document.doctype), document.name)
    )


def _format_difference(access: AccessContext, document: Any, difference: Difference) -> str:
    card = registry.get_card_or_default(document.doctype)
    table, row_number, fieldname = difference
    labels = []
    for parent, name in ((None, table), (table, fieldname)):
        if not name:
            continue
        if not (field := access.get_fields(card, parent).get(name)):
            return "(withheld)"
        labels.append(_(field.label or name))
    if row_number:
        labels[0] += f" #{row_number}"
    return " ".join(labels)
