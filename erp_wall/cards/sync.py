"""Installs and upgrades the shipped cards, preserving admins' edits."""

import json

import frappe

from erp_wall.cards import exclusions
from erp_wall.cards.domain.schema import CardDefinition, merge_card_upgrade
from erp_wall.cards.registry import has_field_path, to_card_record
from erp_wall.core.data_files import read_entry_files
from erp_wall.framework import configuration, data_loader


def sync_cards() -> None:
    records = {record.name: record for record in frappe.get_all("Semantic Card", fields=["*"])}
    for doctype, definition in read_entry_files(
        data_loader.get_shipped_files("cards"), CardDefinition
    ).items():
        record = records.get(doctype)
        previously_shipped = json.loads((record and record.shipped) or "{}")
        if previously_shipped == to_card_record(definition) or exclusions.get_exclusion_reason(doctype):
            continue
        shipped = to_card_record(
            _drop_unknown_hidden_fields(
                doctype, definition, previously_shipped.get("hidden", "").splitlines()
            )
        )
        baseline = {"shipped": json.dumps(shipped, ensure_ascii=False)}
        if record:
            merged = merge_card_upgrade(previously_shipped, shipped, record)
            frappe.db.set_value("Semantic Card", doctype, merged | baseline, update_modified=False)
        else:
            values = {"doctype": "Semantic Card", "name": doctype, "document_type": doctype}
            frappe.get_doc(values | shipped | baseline).db_insert()
    configuration.bump_revision()


def _drop_unknown_hidden_fields(
    doctype: str, definition: CardDefinition, previously_hidden: list[str]
) -> CardDefinition:
    """Return `definition` without the hidden paths that `doctype` lacks.

    A path in `previously_hidden` is retained, so that the drift check reports its removal.
    """
    hidden = tuple(
        path for path in definition.hidden if path in previously_hidden or has_field_path(doctype, path)
    )
    return definition.model_copy(update={"hidden": hidden})
