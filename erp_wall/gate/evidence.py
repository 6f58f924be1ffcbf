"""Collects each entry's evidence, and computes the claims that applying it would make."""

from typing import Any

import frappe

from erp_wall.access import link_validation
from erp_wall.access.context import AccessContext
from erp_wall.changeset.domain.review import EvidenceSummary
from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import match_name
from erp_wall.core.request_limits import quote_value
from erp_wall.core.steps import RecordName, get_referenced_step, validate_step_reference
from erp_wall.core.verdicts import Json
from erp_wall.framework.site import get_value_parser
from erp_wall.gate import claims, scans, sources
from erp_wall.gate.claims import Claim
from erp_wall.gate.domain.context import IN, CheckContext, EvidenceSource
from erp_wall.gate.domain.entries import EVIDENCE_DOCTYPES, JOURNAL, LANDED_COST, Reference
from erp_wall.gate.domain.evidence_input import parse_evidence
from erp_wall.gate.domain.file_text import normalize_reference

EVIDENCE_SOURCE_DOCTYPES = (sources.BANK_TRANSACTION, scans.DOCTYPE, JOURNAL, *sources.TRADE_DOCTYPES)


def normalize_evidence(citations: list[Json], step: int) -> list[Json]:
    """Return the `citations` of step number `step` in canonical form, or raise."""
    parsed = [parse_evidence(get_value_parser(), citation) for citation in citations]
    for citation in (citation for citation in parsed if "doctype" in citation):
        if not (doctype := match_name(str(citation["doctype"]), EVIDENCE_SOURCE_DOCTYPES)):
            raise refusal_codes.BAD_VALUE(
                f"`doctype` {quote_value(citation['doctype'])} is not accepted as evidence.",
                near=list(EVIDENCE_SOURCE_DOCTYPES),
            )
        name = citation["name"]
        is_step_reference = get_referenced_step(name) is not None
        citation.update(
            doctype=doctype,
            name=validate_step_reference(name, step)
            if is_step_reference
            else RecordName(get_value_parser().parse_value("Data", name)),
        )
    return parsed


class EvidenceCollector:
    """Collects the evidence of one write, in which several entries may cite the same source."""

    def __init__(self, access: AccessContext, targets: list[Reference]) -> None:
        self.access, self.targets = access, targets
        self.claims: list[Claim] = []
        self.bank_lines: dict[str, list[tuple[CheckContext, EvidenceSource]]] = {}

    def collect_evidence(
        self, context: CheckContext, citations: list[Json], inherited_claims: list[Any]
    ) -> None:
        entry = context.entry
        cited = [self._resolve_citation(citation) for citation in citations if "doctype" in citation]
        if not citations:
            cited = [
                (claim.evidence_type, claim.evidence_name)
                for claim in inherited_claims
                if claim.evidence_type
            ]
        # A sale that keeps its order's prices is ERPNext's own copy of the order.
        needs_evidence = entry.doctype in (*EVIDENCE_DOCTYPES, LANDED_COST)
        linked = entry.source_documents if needs_evidence or entry.is_repriced or citations else []
        loaded_sources = [
            scans.load_source_document(reference[1])
            if reference[0] == scans.DOCTYPE
            else sources.load_source(reference, entry)
            for reference in dict.fromkeys([*cited, *linked])
        ]
        currency = entry.values.get("currency") or context.settings.currency
        loaded_sources += [
            scans.load_cited_file(self.access, citation, entry, currency)
            for citation in citations
            if "file" in citation
        ]
        loaded_sources = [
            _convert_to_basis(source) if source.kind == "scan" and not source.independent else source
            for source in loaded_sources
        ]
        loaded_sources += [
            EvidenceSource("basis", basis=citation["basis"]) for citation in citations if "basis" in citation
        ]
        context.sources = list(
            {
                (source.sha256 or source.basis or source.reference): source for source in loaded_sources
            }.values()
        )
        for scan in context.get_evidence("scan"):
            self._claim_scan(context, scan)
        for line in context.get_evidence("bank"):
            self.bank_lines.setdefault(line.name, []).append((context, line))

    def allocate_bank_lines(self) -> None:
        """Split each bank line among the entries that cite it. The last entry must match the remainder."""
        for citations in self.bank_lines.values():
            remaining = citations[0][1].total
            for context, line in citations:
                movement = context.get_account_movement(line.account) * line.direction
                line.total = (
                    movement if context is not citations[-1][0] and 0 < movement < remaining else remaining
                )
                line.is_claimed, remaining = line.total <= 0, remaining - line.total
                self.claims.append(
                    Claim(
                        claims.compute_claim_key(*line.reference), context.entry, line.total, *line.reference
                    )
                )

    def _resolve_citation(self, citation: Json) -> Reference:
        step = get_referenced_step(citation["name"])
        name = self.targets[step - 1][1] if step else citation["name"]
        return citation["doctype"], link_validation.load_document(self.access, citation["doctype"], name).name

    def _claim_scan(self, context: CheckContext, scan: EvidenceSource) -> None:
        keys = [claims.compute_claim_key(scan.sha256)]
        if scan.number:
            # The same bill, scanned again.
            keys.append(
                claims.compute_claim_key(
                    scan.company, scan.party, normalize_reference(scan.number), scan.date, scan.direction
                )
            )
        is_claimed_in_write = any(claim.key in keys for claim in self.claims)
        scan.is_claimed = is_claimed_in_write or bool(
            claims.filter_active_claims(claims.get_claims_by_key(keys), context.entry)
        )
        self.claims += [
            Claim(key, context.entry, scan.total, scans.DOCTYPE, scan.name or scan.sha256) for key in keys
        ]


def _convert_to_basis(scan: EvidenceSource) -> EvidenceSource:
    """Return `scan` as a stated basis: a file that an agent wrote is not independent evidence."""
    file_name = frappe.db.get_value("File", scan.file, "file_name")
    return EvidenceSource("basis", basis=f"{file_name}: {scan.currency} {scan.total:,}")


def summarize_evidence(
    context: CheckContext, source: EvidenceSource, new_names: list[Reference]
) -> EvidenceSummary:
    def format_amount(amount: Any) -> str:
        return (
            ""
            if amount is None
            else f"{source.currency} {context.settings.round_amount(amount, source.currency):,}".strip()
        )

    figures = [
        ("Party", source.party[1] if source.party and source.party not in new_names else source.counterparty),
        ("Number", source.number),
        ("Date", str(source.date or "")),
        ("Account", source.account),
        *(
            ("Line", format_amount(line.net) + (f" + {format_amount(line.tax)}" if line.tax else ""))
            for line in source.lines
            if source.sha256
        ),
        ("Net", format_amount(source.net)),
        ("Tax", format_amount(source.tax)),
        (
            "Total" if not source.direction else "Money In" if source.direction == IN else "Money Out",
            format_amount(source.total),
        ),
    ]
    return EvidenceSummary(
        step=context.entry.step or 0,
        doctype=source.doctype,
        name="" if source.reference in new_names else source.name,
        figures=[("Basis", source.basis)] if source.basis else [figure for figure in figures if figure[1]],
        **{part: getattr(source, part) for part in ("file", "sha256", "independent", "unchecked", "in_text")},
    )
