"""Moves each agent's single previous key, as release 0.1.0 stored it, to `retired_key_hashes`."""

import frappe


def execute() -> None:
    if frappe.db.has_column("Wall Agent", "previous_key_hash"):
        frappe.db.sql(
            """UPDATE `tabWall Agent`
            SET retired_key_hashes = JSON_SET(IFNULL(retired_key_hashes, '{}'),
                    CONCAT('$."', previous_key_hash, '"'), CAST(previous_key_until AS CHAR)),
                previous_key_hash = NULL
            WHERE previous_key_hash <> '' AND previous_key_until IS NOT NULL"""
        )
