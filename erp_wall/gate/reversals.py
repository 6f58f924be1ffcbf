"""Releases the evidence of a reversed journal, and detects its reuse when the journal is reinstated."""

import frappe

from erp_wall.gate import claims, sources
from erp_wall.gate.domain.context import CheckContext
from erp_wall.gate.domain.entries import JOURNAL, Entry, Reference


def release_bank_lines(context: CheckContext) -> None:
    """Unmatch the bank lines of the journal that `context.entry` reverses.

    A reversal with its own bank line, such as a bounced payment, releases none: both movements happened.
    """
    entry = context.entry
    original = entry.values.get("reversal_of")
    if original and entry.is_new and entry.action == "post" and not context.get_evidence("bank"):
        for claim in claims.get_voucher_claims(JOURNAL, original):
            if claim.evidence_type == sources.BANK_TRANSACTION:
                sources.unmatch_bank_line(claim.evidence_name, original)


def find_evidence_reuse(entry: Entry) -> list[Reference]:
    """Return the vouchers that claimed a reversed journal's evidence, if `entry` reinstates that journal."""
    if not entry.values.get("reversal_of"):
        return []
    journal, reversed_at = entry.name, None
    while (row := frappe.db.get_value(JOURNAL, journal, ["reversal_of", "creation"]))[0]:
        journal, reversed_at = row
    reinstated_claims = claims.filter_active_claims(
        [claim for claim in claims.get_voucher_claims(JOURNAL, journal) if claim.evidence_type]
    )
    later_claims = [
        claim
        for claim in (
            claims.get_claims_by_key([claim.claim_key for claim in reinstated_claims])
            if reinstated_claims
            else ()
        )
        if claim.creation > reversed_at
    ]
    return list(
        dict.fromkeys(
            (claim.voucher_type, claim.voucher_no) for claim in claims.filter_active_claims(later_claims)
        )
    )
