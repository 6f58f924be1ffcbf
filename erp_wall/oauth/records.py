"""Stores OAuth clients and connections. Secrets are stored only as hashes."""

import secrets
from datetime import timedelta
from typing import Any

import frappe
from frappe.utils import now_datetime

from erp_wall.access import connections
from erp_wall.access.agents import hash_secret

CLIENT_DOCTYPE = "Wall OAuth Client"
UNUSED_CLIENT_TTL = timedelta(days=7)


def insert_record(doctype: str, **values: Any) -> str:
    """Insert `values` into `doctype` and return the new name. It uses SQL, since the controllers reject writes."""
    name, timestamp, user = secrets.token_hex(12), now_datetime(), frappe.session.user
    row = {
        "name": name,
        "creation": timestamp,
        "modified": timestamp,
        "owner": user,
        "modified_by": user,
    } | values
    frappe.qb.into(doctype).columns(*row).insert(*row.values()).run()
    return name


def get_client(client_id: str | None) -> Any:
    client = frappe.db.get_value(CLIENT_DOCTYPE, {"name": client_id or ""}, "*")
    return client and client.update(client_id=client.name, callbacks=client.redirect_uris.splitlines())


def lock_connection_by_secret(client_id: str, column: str, secret: str) -> Any:
    """Lock and return the connection of `client_id` whose `column` is the hash of `secret`.

    The lock ensures that only the first of two requests with the same code or token succeeds.
    """
    name = frappe.db.get_value(connections.DOCTYPE, {column: hash_secret(secret), "client": client_id})
    return name and frappe.db.get_value(connections.DOCTYPE, name, "*", for_update=True)


def purge_expired_records() -> None:
    """End expired connections, and delete clients that had no connection within UNUSED_CLIENT_TTL."""
    connections.end_disallowed_connections()
    for connection in connections.get_open_connections(expires_at=("<", now_datetime())):
        connections.end_connection(connection, "It was not used in time")
    frappe.db.sql(
        """DELETE FROM `tabWall OAuth Client` WHERE creation < %s
        AND name NOT IN (SELECT client FROM `tabWall Connection`)""",
        now_datetime() - UNUSED_CLIENT_TTL,
    )
