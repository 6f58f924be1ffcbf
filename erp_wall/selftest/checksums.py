"""Detects changes to the site's business tables by their checksums."""

from typing import Any

import frappe

from erp_wall.framework import transactions

# The audit log, registrations, and the tables that logins, errors and notifications write.
NON_BUSINESS_TABLES = frozenset(
    {"tabAudit Row", "tabWrite Registration", "tabNotification Log", "tabNotification Settings"}
    | {"tabSessions", "tabActivity Log", "tabAccess Log", "tabError Log"}
)
# Columns of tabUser that any Desk request can update.
USER_ACTIVITY_COLUMNS = frozenset(
    {"last_active", "last_login", "last_ip", "last_known_versions", "modified", "modified_by"}
)
WRITTEN_TABLES_QUERY = """SELECT table_name FROM information_schema.tables
    WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' AND (%(since)s IS NULL OR update_time >= %(since)s)"""


class TableChecksums:
    def __init__(self) -> None:
        self._checksums: dict[str, Any] = {}
        self._checked_at = None
        self.get_changed_tables()

    def get_changed_tables(self, thorough: bool = False) -> list[str]:
        """Return the tables that changed since the previous call.

        Unless `thorough` is set, only the tables whose `update_time` has advanced are checksummed.
        """
        transactions.rollback()
        since, self._checked_at = None if thorough else self._checked_at, frappe.db.sql("SELECT NOW()")[0][0]
        written_tables = (
            set(frappe.db.sql(WRITTEN_TABLES_QUERY, {"since": since}, pluck=True)) - NON_BUSINESS_TABLES
        )
        checksums = compute_checksums(sorted(written_tables))
        changed_tables = [
            table for table, checksum in checksums.items() if self._checksums.get(table) != checksum
        ]
        self._checksums |= checksums
        transactions.rollback()
        return changed_tables


def compute_checksums(tables: list[str]) -> dict[str, Any]:
    """Return the checksum of each of `tables`, by table name. `USER_ACTIVITY_COLUMNS` are excluded."""
    if not tables:
        return {}
    rows = frappe.db.sql("CHECKSUM TABLE " + ", ".join(f"`{table}`" for table in tables))
    checksums = {table: checksum for table, (_, checksum) in zip(tables, rows, strict=True)}
    if "tabUser" in checksums:
        columns = ", ".join(
            f"`{name}`" for name in frappe.db.get_table_columns("User") if name not in USER_ACTIVITY_COLUMNS
        )
        checksums["tabUser"] = frappe.db.sql(f"SELECT SUM(CRC32(JSON_ARRAY({columns}))) FROM tabUser")[0][0]
    return checksums
