"""Builds the report of the coverage self-test."""

from collections import Counter

from erp_wall.cards import registry
from erp_wall.core.verdicts import Json
from erp_wall.selftest.coverage.cases import LANDED, VIOLATIONS, CoverageCase
from erp_wall.selftest.reports import SelftestReport, Table, Target

MIN_CASES, MIN_DOCTYPES = 1400, 80
COMMON_DOMAINS = ("selling", "buying", "stock", "accounts", "manufacturing")
MESSAGE_WIDTH = 160


def build_report(cases: list[CoverageCase], is_full_run: bool) -> SelftestReport:
    write_cases = [case for case in cases if case.write]
    applied_cases = [case for case in write_cases if case.outcome == LANDED and not case.faults]
    doctypes = sorted(
        {entry["doctype"] for case in applied_cases for entry in case.documents if entry.get("step")}
    )
    common_doctypes = [
        name for name in doctypes if registry.get_all_cards()[name].definition.domain in COMMON_DOMAINS
    ]
    violation_counts = Counter(violation for case in cases for violation in case.faults)
    targets = [
        Target(f"No {violation}", violation_counts[violation], not violation_counts[violation])
        for violation in VIOLATIONS
    ]
    if is_full_run:
        targets += [
            Target(f"At least {MIN_CASES:,} legs", len(cases), len(cases) >= MIN_CASES),
            Target(
                f"At least {MIN_DOCTYPES} everyday doctypes landed",
                len(common_doctypes),
                len(common_doctypes) >= MIN_DOCTYPES,
            ),
        ]
    totals = {
        "legs": len(cases),
        "write legs": len(write_cases),
        "landed": len(applied_cases),
        "doctypes landed": len(doctypes),
    }
    unapplied_cases = [
        case
        for case in cases
        if (case.write or not case.receipt) and case.outcome != LANDED and not case.faults
    ]
    tables = [
        Table("Legs", [_summarize_kind(kind, cases) for kind in sorted({case.kind for case in cases})]),
        Table(
            "Refused or not tried, for want of data",
            [_build_row(case, case.outcome, case.message) for case in unapplied_cases],
        ),
        Table(
            "Faults", [_build_row(case, *violation) for case in cases for violation in case.faults.items()]
        ),
        Table("Totals", [totals]),
    ]
    return SelftestReport(
        "census", targets, tables, {"doctypes_landed": doctypes, "legs": [vars(case) for case in cases]}
    )


def _summarize_kind(kind: str, cases: list[CoverageCase]) -> Json:
    outcomes = Counter(case.outcome for case in cases if case.kind == kind)
    outcome_summary = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
    return {"leg": kind, "count": outcomes.total(), "outcomes": outcome_summary}


def _build_row(case: CoverageCase, outcome: str, message: str) -> Json:
    return {"leg": f"{case.kind} {case.subject}", "what": outcome, "why": message[:MESSAGE_WIDTH]}
