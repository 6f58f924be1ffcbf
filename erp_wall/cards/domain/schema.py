"""Defines the curated attributes of a card, and merges them on upgrade."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import field_validator

from erp_wall.core.data_files import DataEntry

LIST_FIELDS = ("aliases", "key_fields", "pitfalls", "hidden")

Domain = Literal[
    "selling",
    "buying",
    "stock",
    "accounts",
    "assets",
    "manufacturing",
    "projects",
    "support",
    "quality",
    "people",
    "general",
]


class CardDefinition(DataEntry):
    domain: Domain = "general"
    concept: str
    concept_zh: str = ""
    aliases: tuple[str, ...] = ()
    # Here and in `hidden`, a child table's field is written `table.field`.
    key_fields: tuple[str, ...] = ()
    pitfalls: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    read_only: bool = False

    @field_validator("*", mode="before")
    @classmethod
    def _normalize_whitespace(cls, value: Any) -> Any:
        """Collapse the whitespace in `value`. Pasted text often contains no-break spaces and newlines."""
        if isinstance(value, list | tuple):
            return [cls._normalize_whitespace(entry) for entry in value]
        return " ".join(value.split()) if isinstance(value, str) else value


class CardFile(DataEntry):
    version: Literal[1]
    cards: dict[str, CardDefinition]


def merge_card_upgrade(
    previously_shipped: Mapping[str, Any], shipped: Mapping[str, Any], stored: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the attributes of `stored` to update when the shipped card changes.

    This is a three-way merge of `stored` and `shipped` with `previously_shipped` as the base. An admin's
    edits are preserved, and lists are merged by line.
    """
    merged = {}
    for attribute, new_value in shipped.items():
        old_value, stored_value = previously_shipped.get(attribute) or "", stored.get(attribute) or ""
        if stored_value == old_value:
            merged[attribute] = new_value
        elif attribute in LIST_FIELDS:
            removed = set(old_value.splitlines()) - set(new_value.splitlines())
            added = [line for line in new_value.splitlines() if line not in old_value.splitlines()]
            merged[attribute] = "\n".join(
                line for line in dict.fromkeys(stored_value.splitlines() + added) if line not in removed
            )
    return merged
