"""Runs the gate on a write's effects, and records its claims when the write is applied."""

from decimal import Decimal
from typing import Any

import frappe
from frappe.utils import today

from erp_wall.access.context import AccessContext
from erp_wall.changeset.domain.effects import DocumentChange, Effects
from erp_wall.changeset.domain.review import Finding, Review, TrialSubmitResult
from erp_wall.core import refusal_codes
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Json
from erp_wall.framework import data_loader
from erp_wall.gate import (
    adjustments,
    authorship,
    claims,
    company_settings,
    evidence,
    history,
    prices,
    reversals,
    scans,
    sources,
)
from erp_wall.gate.claims import Claim
from erp_wall.gate.domain import approvals, checks, payouts
from erp_wall.gate.domain.context import CheckContext, CompanySettings
from erp_wall.gate.domain.entries import JOURNAL, LANDED_COST, ZERO, Entry, build_entries, to_decimal
from erp_wall.gate.party_groups import get_party_groups
from erp_wall.gate.provenance import ProvenanceSearch

ACCOUNT_LINKS = ("Account", "Bank Account")
DIMENSIONS_QUERY = "SELECT fieldname FROM `tabAccounting Dimension` WHERE NOT disabled"


class GateEvaluation:
    """The gate's review of one write. Create it in the write's transaction, after the steps have run."""

    def __init__(
        self, access: AccessContext, steps: list[Step], effects: Effects, trials: dict[str, TrialSubmitResult]
    ) -> None:
        self.access, self.effects, self.entries = access, effects, build_entries(effects, trials)
        self.collector = evidence.EvidenceCollector(access, effects.targets)
        self.threshold_claims: list[Claim] = []
        self.replaced_claims: list[str] = []
        self.company_settings: dict[str, CompanySettings] = {}
        citations = self._get_step_evidence(steps, effects)
        self.contexts = [
            self._build_context(entry, citations.get((entry.doctype, entry.name), []))
            for entry in self.entries
        ]
        self.collector.allocate_bank_lines()
        provenance = ProvenanceSearch(self.contexts)
        for context in self.contexts:
            context.unmatched_vouchers = history.find_unmatched_vouchers(context, self.entries)
            if payouts.get_outflow(context):
                context.is_uncorroborated = not provenance.is_payout_corroborated(context)
        adjustments.add_outliers(self.contexts)
        findings = [finding for context in self.contexts for finding in checks.run_checks(context)]
        scanned_documents = {
            (context.entry.doctype, context.entry.name)
            for context in self.contexts
            if context.get_evidence("scan")
        }
        findings += prices.check_prices(effects, scanned_documents)
        chosen_accounts = {
            account
            for context in self.contexts
            for account in context.chosen_accounts - context.default_accounts
        }
        findings += [
            finding
            for change in effects.documents
            for finding in _check_master_change(change, chosen_accounts)
        ]
        summaries = [
            evidence.summarize_evidence(context, source, effects.new_names)
            for context in self.contexts
            for source in context.sources
        ]
        self.review = Review(findings=findings, evidence=summaries, trials=trials, entries=len(self.entries))
        self.file_claims = authorship.get_file_claims(effects)

    def record_claims(self, registration: str) -> None:
        """Save the claims of `registration`, create Source Documents for its scans and match its bank lines."""
        unchecked_scans = [
            scan for context in self.contexts for scan in context.get_evidence("scan") if scan.unchecked
        ]
        document_names = {
            scan.sha256: scans.create_source_document(scan, self.access.user) for scan in unchecked_scans
        }
        for claim in self.collector.claims:
            claim.evidence_name = document_names.get(claim.evidence_name, claim.evidence_name)
        claims.save_claims(
            [*self.collector.claims, *self.threshold_claims, *self.file_claims],
            self.replaced_claims,
            registration,
        )
        matchable_doctypes = (
            frappe.get_hooks("bank_reconciliation_doctypes") if self.collector.bank_lines else ()
        )
        for line, citations in self.collector.bank_lines.items():
            posted_entries = [
                context.entry
                for context, _ in citations
                if context.entry.action == "post" and context.entry.doctype in matchable_doctypes
            ]
            if posted_entries:
                sources.match_bank_line(line, posted_entries)
        for context in self.contexts:
            reversals.release_bank_lines(context)

    def _get_step_evidence(self, steps: list[Step], effects: Effects) -> dict[tuple[str, str], list[Json]]:
        citations: dict[tuple[str, str], list[Json]] = {}
        new_entries = {(entry.doctype, entry.name) for entry in self.entries if entry.is_new}
        for step_number, (step, target) in enumerate(zip(steps, effects.targets, strict=True), 1):
            if step.evidence and target not in new_entries:
                message = (
                    f"Step {step_number} books nothing new, so there is nothing to hold its evidence against."
                )
                raise refusal_codes.BAD_ARGUMENTS(
                    message, next="Leave `evidence` out. To keep a file with it, use op `attach`."
                )
            citations.setdefault(target, []).extend(step.evidence or ())
        return citations

    def _build_context(self, entry: Entry, citations: list[Json]) -> CheckContext:
        if entry.company not in self.company_settings:
            self.company_settings[entry.company] = company_settings.load_company_settings(
                entry.company, self.entries
            )
        context = CheckContext(entry, self.company_settings[entry.company])
        if entry.is_new:
            inherited_claims = claims.get_inherited_claims(entry)
            self.replaced_claims += [claim.name for claim in inherited_claims]
            self.collector.collect_evidence(context, citations, inherited_claims)
            _add_entry_details(context)
        context.reusing_vouchers = reversals.find_evidence_reuse(entry)
        history.add_chosen_accounts(context, self.effects)
        if context.chosen_accounts:
            context.settings.policies = company_settings.load_policies(entry.company, entry.doctype)
            history.add_history(context, self.entries)
        if (limit := context.settings.get_threshold(entry.doctype)) is not None:
            groups = get_party_groups(context)
            for flow in approvals.get_flows(context):
                self._add_threshold_claims(context, flow, limit, groups)
        return context

    def _add_threshold_claims(
        self, context: CheckContext, flow: str, limit: Decimal, groups: dict[str, list[str]]
    ) -> None:
        """Claim the amounts of `context.entry` in `flow`, by party and by each of that party's `groups`."""
        for party, share in approvals.get_party_amounts(context).items():
            previous_total = self._claim_share(context.entry, flow, party, share, limit)
            context.booked_today[party] = max(previous_total, context.booked_today.get(party, ZERO))
            for group in groups.get(party, ()) if share else ():
                total = share + self._claim_share(context.entry, flow, group, share, limit)
                context.group_total = max(total, context.group_total)

    def _claim_share(self, entry: Entry, flow: str, subject: str, share: Decimal, limit: Decimal) -> Decimal:
        """Add `share` to today's total for `subject`, and return the previous total.

        Totals use the date of the apply, because the agent can choose the posting date.
        """
        key = claims.compute_claim_key(self.access.user, entry.company, flow, subject, today())
        pending_total, stored_claims = (
            sum((claim.amount for claim in self.threshold_claims if claim.key == key), ZERO),
            claims.get_claims_by_key([key]),
        )
        # Filtering takes a query per claim, so do it only if the total could exceed `limit`.
        if flow != "cancel" and pending_total + share + _sum_amounts(stored_claims) > limit:
            stored_claims = claims.filter_active_claims(stored_claims, entry)
        self.threshold_claims.append(Claim(key, entry, share))
        return pending_total + _sum_amounts(stored_claims)


def _add_entry_details(context: CheckContext) -> None:
    entry = context.entry
    context.duplicate_bills, context.listed_rates = (
        history.find_duplicate_bills(entry),
        history.get_listed_rates(context),
    )
    if entry.doctype == LANDED_COST:
        context.billed_charges = history.get_billed_charges(entry)
    accounts = [row.get("account") for row in entry.get_rows("accounts")]
    if entry.doctype == JOURNAL and len(set(accounts)) < len(accounts):
        context.dimensions += tuple(frappe.db.sql(DIMENSIONS_QUERY, pluck=True))
    if entry.get_rows("taxes") and any(
        line.tax is not None for source in context.sources for line in source.lines
    ):
        context.line_taxes = sources.get_line_taxes(
            entry.doctype, entry.name, entry.values.get("conversion_rate")
        )


def _check_master_change(change: DocumentChange, chosen_accounts: set[str]) -> list[Finding]:
    if not (change.step or chosen_accounts) or frappe.get_meta(change.doctype).is_submittable:
        return []
    field_lists = data_loader.load_shipped_lists("gate", "fields")

    def is_guarded(doctype: str, fieldname: str) -> bool:
        if f"{doctype}.{fieldname}" in field_lists["guarded_once_made"]:
            return change.action == "changed"
        field = frappe.get_meta(doctype).get_field(fieldname)
        is_account_link = (
            field
            and field.fieldtype == "Link"
            and field.options in ACCOUNT_LINKS
            and fieldname != "old_parent"
        )
        return bool(is_account_link) or not field_lists["guarded"].isdisjoint(
            (fieldname, f"{doctype}.{fieldname}")
        )

    location = {"check": "masters", "doctype": change.doctype, "name": change.name, "step": change.step}
    return [
        finding.model_copy(update=location)
        for finding in approvals.check_masters(change, is_guarded, chosen_accounts)
    ]


def _sum_amounts(rows: list[Any]) -> Decimal:
    return sum((to_decimal(row.amount) for row in rows), ZERO)
