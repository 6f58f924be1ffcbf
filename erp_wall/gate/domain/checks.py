"""Registers the gate's checks and runs them on one entry."""

from collections.abc import Callable, Iterable, Iterator

from erp_wall.changeset.domain.review import REJECT, Finding
from erp_wall.gate.domain import (
    approvals,
    bookkeeping,
    evidence_checks,
    exchange_rates,
    outliers,
    payouts,
    policies,
)
from erp_wall.gate.domain.context import CheckContext

# Each key is signed with its findings and returned to agents, so it never changes.
CHECKS: dict[str, Callable[[CheckContext], Iterable[Finding]]] = {
    "balance": bookkeeping.check_balance,
    "accounts": bookkeeping.check_accounts,
    "wash": bookkeeping.check_wash,
    "signs": bookkeeping.check_signs,
    "period": bookkeeping.check_period,
    "evidence": evidence_checks.check_evidence,
    "payout": payouts.check_payout,
    "source": evidence_checks.check_source,
    "duplicate": evidence_checks.check_duplicate,
    "exchange_rate": exchange_rates.check_exchange_rate,
    "policy": policies.check_policy,
    "history": policies.check_history,
    "threshold": approvals.check_threshold,
    "outlier": outliers.check_outlier,
}


def run_checks(context: CheckContext) -> Iterator[Finding]:
    """Yield the findings of every check on `context`. A check that raises yields a rejection."""
    entry = context.entry
    location = {"doctype": entry.doctype, "name": entry.name, "step": entry.step}
    for name, check in CHECKS.items():
        try:
            findings = list(check(context))
        except Exception as error:  # noqa: BLE001 - fail closed
            findings = [
                REJECT(
                    "The check failed with {error}. A person can book this in Desk.",
                    error=type(error).__name__,
                )
            ]
        yield from (finding.model_copy(update=location | {"check": name}) for finding in findings)
