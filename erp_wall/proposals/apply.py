"""Applies a confirmed registration. The write, its status and its audit row commit in one transaction."""

from functools import partial

import frappe
from frappe import _
from frappe.utils import add_to_date, now_datetime

from erp_wall.access import agents, machine_users
from erp_wall.access.agents import Agent
from erp_wall.audit_log.rows import AuditContext
from erp_wall.changeset import comparison, effects_builder
from erp_wall.changeset.domain.effects_diff import VolatileWords, find_volatile_words
from erp_wall.changeset.domain.review import HOLD, Finding
from erp_wall.core import refusal_codes
from erp_wall.core.statuses import Status
from erp_wall.core.steps import Step
from erp_wall.execution.mode import ExecutionMode
from erp_wall.execution.step_executor import StepExecutor, run_as_executor
from erp_wall.framework import contention, transactions
from erp_wall.framework.errors import convert_to_refusal
from erp_wall.framework.users import run_as_user
from erp_wall.proposals import dry_run, gate_runner, holds, repository, transitions
from erp_wall.proposals.domain.registrations import Registration
from erp_wall.proposals.dry_run import DryRunResult
from erp_wall.proposals.repository import RegistrationState
from erp_wall.proposals.step_validation import check_markup, validate_steps

# After a refusal with one of these codes, the status stays Pending or Held.
TRANSIENT_CODES = (
    refusal_codes.BUSY,
    refusal_codes.TOO_SLOW,
    refusal_codes.STOPPED,
    refusal_codes.OVER_BUDGET,
    refusal_codes.NOT_CONFIGURED,
    refusal_codes.BAD_DATA_FILE,
)


class _EffectsChangedError(Exception):
    """The effects or the review of `steps` differ from the preview."""

    def __init__(self, steps: list[Step], actual: DryRunResult) -> None:
        self.steps, self.actual = steps, actual


class _UnapprovedHoldsError(Exception):
    """At least one of `findings` is a hold that no approver has signed off."""

    def __init__(self, findings: list[Finding]) -> None:
        self.findings = findings


def apply_registration(audit: AuditContext, state: RegistrationState) -> RegistrationState:
    """Apply the registration of `state` and commit. Return its Landed or Held state, or raise a Refusal.

    The caller must hold the registration's lock and have verified consent.
    """
    registration = state.registration
    agent = agents.get_agent_by_name(registration.agent)
    agent.check_writes_enabled()
    _check_principal(agent, registration)
    _check_apply_budget(agent)
    if state.status is Status.PENDING and (previewed_holds := registration.effects.review.get_findings(HOLD)):
        return transitions.mark_held(audit, registration, previewed_holds)
    executor = machine_users.sync_executor(agent)
    attempt = partial(_attempt_apply, audit, agent, executor, state)
    try:
        with gate_runner.lock_gate_resources(registration):
            try:
                return transactions.retry_on_deadlock(partial(attempt, {}))
            except _EffectsChangedError as error:
                volatile_words = _detect_volatile_words(agent, executor, registration, error)
                if volatile_words is None:
                    raise
            return transactions.retry_on_deadlock(partial(attempt, volatile_words))
    except _UnapprovedHoldsError as error:
        return transitions.mark_held(audit, registration, error.findings)
    except _EffectsChangedError as error:
        raise transitions.mark_stale(audit, agent, registration, error.steps, error.actual) from None
    except Exception as error:
        refusal = convert_to_refusal(error)
        transactions.rollback()
        # The commit may have succeeded, with the error coming from an after-commit callback.
        if (stored_state := repository.load_state(registration.name)).status is Status.LANDED:
            return stored_state
        if refusal.code not in TRANSIENT_CODES:
            transitions.mark_failed(audit, registration, refusal, executor)
        raise refusal from error


def _attempt_apply(
    audit: AuditContext,
    agent: Agent,
    executor: str,
    state: RegistrationState,
    volatile_words: VolatileWords,
) -> RegistrationState:
    """Run the apply's transaction: validate, execute, compare with the preview, evaluate the gate and commit.

    The comparison ignores `volatile_words`. Any exception rolls the transaction back.
    """
    registration, previewed = state.registration, state.registration.effects
    with run_as_user(agent.principal):
        steps = validate_steps(agent.access, registration.get_steps())
    # Release 0.1.0 registered writes without this check.
    if not registration.undoes:
        check_markup(steps)

    has_changed = comparison.has_changed
    if previewed.has_external_io or previewed.stopped_at:
        # External I/O can't be rolled back, so a dry run detects a stale registration before any is performed.
        result = dry_run.execute_dry_run(agent, executor, steps, registration.pins)
        if (
            previewed.stopped_at
            or has_changed(previewed, result.effects, volatile_words)
            or gate_runner.has_review_changed(previewed, result.effects)
        ):
            raise _EffectsChangedError(steps, result)
        has_changed = comparison.has_changed_beyond_app_data

    with (
        contention.configure_apply(is_repeatable=not previewed.has_external_io),
        run_as_executor(ExecutionMode.APPLY, agent, executor, registration.name),
    ):
        step_executor = StepExecutor(ExecutionMode.APPLY, agent, steps, registration.pins)
        actual = step_executor.execute_steps()
        is_changed = has_changed(previewed, actual, volatile_words)
        evaluation = gate_runner.evaluate_gate(
            step_executor, actual, None if is_changed else previewed.review, audit.person
        )
        if is_changed or gate_runner.has_review_changed(previewed, actual):
            raise _EffectsChangedError(steps, DryRunResult(actual, step_executor.context.new_pinned_values))
        if holds.has_unapproved_holds(actual_holds := actual.review.get_findings(HOLD), state):
            raise _UnapprovedHoldsError(actual_holds)
        gate_runner.record_claims(evaluation, registration.name)
        return transitions.mark_landed(audit, state, actual, executor)


def _detect_volatile_words(
    agent: Agent, executor: str, registration: Registration, error: _EffectsChangedError
) -> VolatileWords | None:
    """Return the words that change on every run, or None unless they are the only difference in `error`.

    A site's script may write a token or a timestamp into a text field, which would make every successor Stale.
    """
    previewed, actual = registration.effects, error.actual.effects
    if not comparison.differs_only_in_text(previewed, actual):
        return None
    repeated = dry_run.execute_dry_run(agent, executor, error.steps, registration.pins).effects
    volatile_words = find_volatile_words(actual, repeated, effects_builder.classify_field)
    return None if comparison.has_changed(previewed, actual, volatile_words) else volatile_words


def _check_principal(agent: Agent, registration: Registration) -> None:
    if agent.principal != registration.principal:
        raise refusal_codes.NOT_PERMITTED(
            _("The agent no longer acts for the person that this was proposed to.")
        )


def _check_apply_budget(agent: Agent) -> None:
    since = add_to_date(now_datetime(), hours=-24)
    count_query = """SELECT COUNT(*) FROM `tabWrite Registration`
        WHERE agent = %s AND status = 'Landed' AND modified > %s"""
    if frappe.db.sql(count_query, (agent.name, since))[0][0] >= agent.landings_per_day:
        raise refusal_codes.OVER_BUDGET(
            _("This agent may apply {0} writes in 24 hours.").format(agent.landings_per_day)
        )
