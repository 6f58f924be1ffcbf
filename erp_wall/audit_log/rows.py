"""Appends and reads audit rows. It uses SQL instead of Frappe documents, so no hook can alter a row."""

import re
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import frappe
import orjson
from frappe.utils import now

from erp_wall.audit_log import sealing
from erp_wall.audit_log.domain import hash_chain
from erp_wall.core import refusal_codes
from erp_wall.core.canonical import encode_compact
from erp_wall.core.request_limits import redact_for_audit_log
from erp_wall.core.signing import InvalidSignatureError
from erp_wall.core.statuses import Status
from erp_wall.core.verdicts import Json, Refusal, Verdict
from erp_wall.framework import transactions
from erp_wall.framework.signing_keys import get_keyring

DATETIME_COLUMNS = ("creation", "sealed_at")
SELECT_QUERY = "SELECT {} FROM `tabAudit Row`".format(
    ", ".join(
        f"CAST(`{name}` AS CHAR)" if name in DATETIME_COLUMNS else f"`{name}`" for name in hash_chain.COLUMNS
    )
)
INSERT_QUERY = "INSERT INTO `tabAudit Row` ({}, signature, modified, owner, modified_by) VALUES ({})".format(
    ", ".join(f"`{name}`" for name in hash_chain.SIGNED_COLUMNS),
    ", ".join(["%s"] * (hash_chain.SIGNED_COLUMN_COUNT + 2) + ["'Administrator'"] * 2),
)
MAX_NAME_LENGTH = 140
# A caller can type any name, and Desk's lists and exports trust a short field to hold no markup or formula.
UNSAFE_NAME_CHARACTERS = re.compile(r"^[- ]|[^\w ./-]")


@dataclass(frozen=True)
class AuditContext:
    """The columns of an audit row that are known before its verdict."""

    event: str
    arguments: str = ""
    agent: str | None = None
    principal: str | None = None
    channel: str | None = None
    person: str | None = None
    # The newest seal when the call began, if that is already known.
    anchor: str | None = None

    def record_verdict(
        self,
        verdict: Verdict,
        detail: Json | None = None,
        *,
        code: str | None = None,
        registration: str | None = None,
        status: Status | None = None,
        executor: str | None = None,
    ) -> str:
        """Insert a row with `verdict` in the current transaction. Return its name, which is the receipt."""
        values = vars(self) | {
            # Ordered by time, so that inserts stay at the end of the index.
            "name": f"{time.time_ns() // 1000:014x}{secrets.token_hex(4)}",
            "creation": now(),
            "event": UNSAFE_NAME_CHARACTERS.sub("?", self.event[:MAX_NAME_LENGTH]),
            "verdict": verdict.value,
            "code": code,
            "executor": executor,
            "registration": registration and UNSAFE_NAME_CHARACTERS.sub("?", registration[:MAX_NAME_LENGTH]),
            "status": status and status.value,
            # Unique in the database: a registration can end once.
            "outcome_of": registration if status and not status.is_open else None,
            "arguments": redact_for_audit_log(self.arguments),
            "detail": encode_compact(detail) if detail else None,
            "anchor": self.anchor or str(sealing.get_chain_head()),
        }
        row = [values[name] for name in hash_chain.SIGNED_COLUMNS]
        frappe.db.sql(INSERT_QUERY, [*row, hash_chain.sign_row(get_keyring(), row), values["creation"]])
        frappe.db.after_commit.add(sealing.schedule_sealing)
        return str(values["name"])

    def record_refusal(self, refusal: Refusal, registration: str | None = None) -> str:
        """Roll back the transaction, commit a row for `refusal` unless it has one, and return the receipt."""
        transactions.rollback()
        if not refusal.receipt:
            detail = {"message": redact_for_audit_log(refusal.message)}
            code = refusal.code.name
            refusal.receipt = self.record_verdict(
                Verdict.REJECTED, detail, code=code, registration=registration
            )
            transactions.commit()
        return refusal.receipt


def iter_verified_rows(condition: str, *values: Any) -> Iterator[Any]:
    """Yield the rows that match the SQL `condition`, oldest first. Raise `tampered` on a bad signature."""
    for row in frappe.db.sql(f"{SELECT_QUERY} WHERE {condition} ORDER BY name", values):
        try:
            hash_chain.verify_row(get_keyring(), row)
        except InvalidSignatureError as error:
            raise refusal_codes.TAMPERED(f"Audit row {row[0]} can't be trusted: {error}.") from None
        record = frappe._dict(zip(hash_chain.COLUMNS, row, strict=True))
        record.detail = orjson.loads(record.detail or "{}")
        yield record
