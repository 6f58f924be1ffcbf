"""Imports and exports cards as a YAML file, for version control and for moving them between sites."""

import json
from pathlib import Path

import frappe
import yaml

from erp_wall.cards import exclusions, validation
from erp_wall.cards.domain.schema import CardDefinition, CardFile
from erp_wall.cards.registry import parse_card_record, to_card_record
from erp_wall.core.data_files import build_error_at, read_yaml_file
from erp_wall.core.fuzzy_match import match_name


def export_cards(changed_only: bool = False) -> str:
    """Return the cards as YAML. With `changed_only`, omit those that equal the shipped version."""
    frappe.has_permission("Semantic Card", throw=True)
    cards = {
        record.name: parse_card_record(record).model_dump(mode="json")
        for record in frappe.get_all("Semantic Card", fields=["*"], order_by="name")
        if not changed_only or to_card_record(parse_card_record(record)) != json.loads(record.shipped or "{}")
    }
    return yaml.safe_dump({"version": 1, "cards": cards}, allow_unicode=True, sort_keys=False, width=10**6)


def import_cards(path: Path) -> list[str]:
    """Import the file at `path`, and return the doctypes whose cards were added or changed.

    The entire file is validated first, so an error changes nothing.
    """
    frappe.has_permission("Semantic Card", "write", throw=True)
    doctypes = set(frappe.get_all("DocType", pluck="name"))
    cards: dict[str, CardDefinition] = {}
    for raw_name, definition in read_yaml_file(path, CardFile).cards.items():
        doctype = match_name(raw_name, doctypes) or raw_name
        if doctype in cards:
            raise build_error_at(path, ["cards", raw_name], f"{doctype} is given twice")
        _validate_card(path, raw_name, doctype, definition)
        cards[doctype] = definition
    return [doctype for doctype, definition in cards.items() if _save_card(doctype, definition)]


def _validate_card(path: Path, raw_name: str, doctype: str, definition: CardDefinition) -> None:
    if reason := exclusions.get_exclusion_reason(doctype):
        raise build_error_at(path, ["cards", raw_name], f"it can't have a card: {reason}")
    for attribute in ("key_fields", "hidden"):
        for index, field_path in enumerate(getattr(definition, attribute)):
            if error := validation.get_field_path_error(doctype, attribute, field_path):
                raise build_error_at(path, ["cards", raw_name, attribute, index], error.rstrip("."))


def _save_card(doctype: str, definition: CardDefinition) -> bool:
    # An attribute that the file omits keeps its value, so omitting `hidden` exposes no field.
    values = {
        attribute: value
        for attribute, value in to_card_record(definition).items()
        if attribute in definition.model_fields_set
    }
    if not frappe.db.exists("Semantic Card", doctype):
        frappe.new_doc("Semantic Card", document_type=doctype, **to_card_record(definition)).insert()
        return True
    card = frappe.get_doc("Semantic Card", doctype)
    previous = parse_card_record(card)
    if has_changed := parse_card_record(card.update(values)) != previous:
        card.save()
    return has_changed
