"""Fills the site with a million audit rows and 100,000 Landed registrations."""

import time
from collections.abc import Iterator
from typing import Any

import frappe
from frappe.utils import now

from erp_wall.audit_log import sealing
from erp_wall.audit_log.domain import hash_chain
from erp_wall.framework.signing_keys import get_keyring

ROW_COUNT, REGISTRATION_COUNT = 1_000_000, 100_000
ROWS_PER_SEAL, ROWS_PER_INSERT = 10, 5000
READ_ROW = {
    "event": "list_documents",
    "verdict": "released",
    "agent": "clerk",
    "principal": "owner@example.com",
    "channel": "desk",
    "arguments": '{"doctype":"Sales Invoice","filters":{"customer":"Acme Trading","status":"Overdue"},"limit":20}',
    "detail": '{"doctype":"Sales Invoice","rows":20}',
}
# Only the columns that budgets and the inbox look at. One was applied every five minutes, up to now.
INSERT_REGISTRATIONS = f"""INSERT INTO `tabWrite Registration`
    (name, agent, principal, status, request_digest, creation, modified)
    SELECT CONCAT('WR-OLD-', seq), 'clerk', 'owner@example.com', 'Landed', SHA2(seq, 256),
        NOW() - INTERVAL 5 * seq MINUTE, NOW() - INTERVAL 5 * seq MINUTE
    FROM seq_1_to_{REGISTRATION_COUNT}"""


def fill_audit_log() -> None:
    """Run on the site: insert rows that are signed and sealed as real ones are, but in bulk."""
    frappe.db.sql(INSERT_REGISTRATIONS)
    frappe.db.commit()
    rows = _iter_sealed_rows(sealing.seal_rows())
    for _ in range(ROW_COUNT // ROWS_PER_INSERT):
        frappe.db.bulk_insert("Audit Row", hash_chain.COLUMNS, [next(rows) for _ in range(ROWS_PER_INSERT)])
        frappe.db.commit()


def _iter_sealed_rows(head: hash_chain.Checkpoint) -> Iterator[list[Any]]:
    keyring = get_keyring()
    while True:
        timestamp, anchor = now(), str(head)
        for _ in range(ROWS_PER_SEAL):
            name = f"{time.time_ns() // 1000:014x}{head.position:08x}"
            values = READ_ROW | {"name": name, "creation": timestamp, "anchor": anchor}
            row = [values.get(column) for column in hash_chain.SIGNED_COLUMNS]
            signature = hash_chain.sign_row(keyring, row)
            head = hash_chain.create_next_seal(keyring, head, signature, timestamp)
            yield [*row, signature, head.position, timestamp, head.seal]
