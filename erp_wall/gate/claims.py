"""Stores the claims of applied entries on evidence and on daily threshold totals.

A claim is active while its voucher is, so cancelling releases it without a document hook.
"""

import secrets
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import frappe
from frappe.utils import now

from erp_wall.changeset.domain.effects import CANCELLED
from erp_wall.core.canonical import compute_digest
from erp_wall.gate.domain.entries import JOURNAL, Entry

INSERT = """INSERT INTO `tabGate Claim` (name, creation, modified, owner, modified_by, claim_key, voucher_type,
    voucher_no, registration, evidence_type, evidence_name, amount, voucher_created)
    SELECT %s, %s, %s, 'Administrator', 'Administrator', %s, %s, name, %s, %s, %s, %s, creation
    FROM `tab{}` WHERE name = %s"""


@dataclass
class Claim:
    key: str
    entry: Entry
    amount: Decimal
    evidence_type: str = ""
    evidence_name: str = ""


def compute_claim_key(*parts: object) -> str:
    return compute_digest([str(part) for part in parts])


def get_claims_by_key(keys: list[str]) -> list[Any]:
    return list(frappe.db.sql("SELECT * FROM `tabGate Claim` WHERE claim_key IN %s", (keys,), as_dict=True))


def get_inherited_claims(entry: Entry) -> list[Any]:
    """Return the claims of the draft that `entry` was, or of the entry that it amends."""
    return (
        get_voucher_claims(entry.doctype, entry.name, entry.values.get("amended_from", ""))
        if entry.has_earlier_version
        else []
    )


def get_voucher_claims(doctype: str, *names: str) -> list[Any]:
    query = f"""SELECT c.* FROM `tabGate Claim` c JOIN `tab{doctype}` v ON v.creation = c.voucher_created
        AND v.name = c.voucher_no WHERE c.voucher_type = %s AND c.voucher_no IN %s"""
    return list(frappe.db.sql(query, (doctype, names), as_dict=True))


def get_active_evidence_claims(doctype: str, name: str) -> list[Any]:
    return filter_active_claims(
        frappe.get_all("Gate Claim", {"evidence_type": doctype, "evidence_name": name}, ["*"])
    )


def filter_active_claims(claims: list[Any], excluded_entry: Entry | None = None) -> list[Any]:
    """Return the `claims` whose voucher is active and is not `excluded_entry`, with its current `voucher_no`."""
    excluded = excluded_entry and (excluded_entry.doctype, excluded_entry.name)
    current_claims = [claim.update(voucher_no=_get_current_voucher(claim)) for claim in claims]
    return [
        claim
        for claim in current_claims
        if claim.voucher_no and (claim.voucher_type, claim.voucher_no) != excluded
    ]


def save_claims(claims: list[Claim], replaced_names: list[str], registration: str) -> None:
    """Delete the claims named in `replaced_names`, and insert `claims` for `registration`."""
    if replaced_names:
        frappe.db.sql("DELETE FROM `tabGate Claim` WHERE name IN %s", (replaced_names,))
    for claim in claims:
        entry, timestamp = claim.entry, now()
        values = (
            claim.key,
            entry.doctype,
            registration,
            claim.evidence_type,
            claim.evidence_name,
            claim.amount,
        )
        frappe.db.sql(
            INSERT.format(entry.doctype), (secrets.token_hex(8), timestamp, timestamp, *values, entry.name)
        )


def _get_current_voucher(claim: Any) -> str | None:
    """Return the current name of the voucher of `claim`, or None if it is no longer active.

    The lookup uses `creation`, because a voucher can be renamed and a deleted draft's name is reused.
    """
    select = f"SELECT name, docstatus FROM `tab{claim.voucher_type}` WHERE "
    rows = frappe.db.sql(select + "creation = %s", claim.voucher_created)
    while rows and rows[0][1] == CANCELLED:
        rows = frappe.db.sql(
            select + "amended_from = %s AND creation > %s", (rows[0][0], claim.voucher_created)
        )
    is_reversible = rows and claim.voucher_type == JOURNAL and claim.evidence_type
    if not rows or (is_reversible and _is_reversed(rows[0][0], claim.voucher_created)):
        return None
    return str(rows[0][0])


def _is_reversed(journal: str, since: Any) -> bool:
    """Return True if `journal` has a reversal created after `since` that is not itself reversed."""
    query = f"SELECT name, creation FROM `tab{JOURNAL}` WHERE reversal_of = %s AND docstatus = 1 AND creation > %s"
    return any(not _is_reversed(*reversal) for reversal in frappe.db.sql(query, (journal, since)))
