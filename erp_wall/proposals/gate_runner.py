"""Evaluates the accounting gate for a write, in the dry run and again in the apply."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from frappe import _

from erp_wall.access.context import AccessContext
from erp_wall.changeset.domain.effects import Effects
from erp_wall.changeset.domain.review import EVIDENCE_NEEDED, REJECT, REJECTED, Review
from erp_wall.core.verdicts import Refusal
from erp_wall.execution import side_effect_guard, trial_submit
from erp_wall.execution.mode import ExecutionMode
from erp_wall.execution.step_executor import StepExecutor
from erp_wall.framework import atomic, transactions
from erp_wall.gate import company_settings
from erp_wall.gate.domain.entries import get_posting_drafts
from erp_wall.gate.evaluation import GateEvaluation
from erp_wall.preview import findings
from erp_wall.proposals.domain.registrations import Registration

LOCK_TIMEOUT_SECONDS = 90
MAX_REPORTED_REJECTIONS = 5


def evaluate_gate(
    step_executor: StepExecutor,
    effects: Effects,
    previous_review: Review | None = None,
    person: str | None = None,
) -> GateEvaluation | None:
    """Evaluate the gate and set `effects.review`. Raise a Refusal if a check rejects the write.

    `previous_review` is the review of identical effects, whose trial submits are reused. A rejection
    reveals only what both the agent and `person` may read.
    """
    drafts = {str(draft.step): draft for draft in get_posting_drafts(effects)}
    if previous_review and previous_review.trials.keys() == drafts.keys():
        trials = previous_review.trials
    else:
        trials = {
            step: trial_submit.run_trial_submit(draft, step_executor.deadline)
            for step, draft in drafts.items()
        }
    access = step_executor.agent.access
    evaluation = GateEvaluation(access, step_executor.steps, effects, trials)
    effects.review = evaluation.review
    if effects.review.get_findings(REJECT):
        raise _build_rejection([access, AccessContext(person)] if person else [access], effects)
    return evaluation


def has_review_changed(previewed: Effects, actual: Effects) -> bool:
    """Return True if `actual` has other evidence or trial submits than `previewed`, or a new acknowledgement."""
    previewed_review, actual_review = previewed.review, actual.review
    return (
        actual_review.evidence != previewed_review.evidence
        or actual_review.trials.keys() != previewed_review.trials.keys()
        or not actual_review.acknowledgements.keys() <= previewed_review.acknowledgements.keys()
    )


def record_claims(evaluation: GateEvaluation | None, registration: str) -> None:
    if evaluation and (evaluation.entries or evaluation.file_claims):
        guard = side_effect_guard.SideEffectGuard(ExecutionMode.APPLY, lambda _doctype: True)
        with atomic.enforce_atomicity(), side_effect_guard.activate_guard(guard):
            evaluation.record_claims(registration)


@contextmanager
def lock_gate_resources(registration: Registration) -> Iterator[None]:
    """Hold the named locks for the evidence and the threshold that `registration` uses.

    Concurrent applies could otherwise claim the same evidence, or together exceed a threshold.
    """
    effects = registration.effects
    lock_names = ["evidence"] if effects.review.evidence else []
    if effects.review.entries and company_settings.get_thresholds():
        lock_names.append(f"threshold:{registration.principal}")
    with ExitStack() as stack:
        for lock_name in lock_names:
            stack.enter_context(transactions.hold_named_lock(lock_name, LOCK_TIMEOUT_SECONDS))
        yield


def _build_rejection(viewers: list[AccessContext], effects: Effects) -> Refusal:
    rejections = effects.review.get_findings(REJECT)
    messages = [
        findings.format_finding(viewers, effects, finding) for finding in rejections[:MAX_REPORTED_REJECTIONS]
    ]
    if len(rejections) > MAX_REPORTED_REJECTIONS:
        messages.append(_("There are {0} more.").format(len(rejections) - MAX_REPORTED_REJECTIONS))
    checks = list(dict.fromkeys(finding.check for finding in rejections))
    code = EVIDENCE_NEEDED if checks == ["evidence"] else REJECTED
    next_action = EVIDENCE_NEEDED.next if "evidence" in checks else ""
    return code(" ".join(dict.fromkeys(messages)), next=next_action, checks=checks)
