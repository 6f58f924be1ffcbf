"""Executes steps in a transaction that is rolled back, and returns their effects."""

import time
from typing import Any, NamedTuple

from erp_wall.access.agents import Agent
from erp_wall.changeset.domain.effects import Effects
from erp_wall.core import refusal_codes
from erp_wall.core.exceptions import ExternalIOBlockedError
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Json, Refusal
from erp_wall.execution.mode import ExecutionMode
from erp_wall.execution.step_executor import StepExecutor, run_as_executor
from erp_wall.framework import contention, dry_run_sql, internals, transactions
from erp_wall.framework.erpnext_api import get_exchange_rate
from erp_wall.framework.errors import RETRYABLE_ERRORS, convert_to_refusal, iter_causes
from erp_wall.proposals import gate_runner
from erp_wall.proposals.step_validation import add_step_location

BASE_TIMEOUT_SECONDS = 20
TIMEOUT_SECONDS_PER_STEP = 0.8
MAX_ATTEMPTS = 10


class DryRunResult(NamedTuple):
    effects: Effects
    pinned_values: list[Json]


class _RetryDryRunError(Exception):
    pass


def execute_dry_run(
    agent: Agent, executor: str, steps: list[Step], pinned_values: list[Json] | None = None
) -> DryRunResult:
    """Execute `steps` as the user `executor`, evaluate the gate and roll back. Raise a Refusal if either
    fails.

    `pinned_values` holds, for each step, the values to reuse from an earlier dry run or an undo plan.
    """
    dry_run = _DryRun(agent, executor, steps, pinned_values or [])
    for _ in range(MAX_ATTEMPTS):
        try:
            return transactions.retry_on_deadlock(dry_run.run_attempt)
        except _RetryDryRunError:
            continue
    raise refusal_codes.UNSAFE_WRITE(
        f"The dry run failed after {MAX_ATTEMPTS} attempts: too many of this site's hooks perform external I/O."
    )


class _DryRun:
    """The state shared by the attempts of one dry run: prefetched exchange rates and hooks to skip."""

    def __init__(self, agent: Agent, executor: str, steps: list[Step], pinned_values: list[Json]) -> None:
        self.agent, self.executor, self.steps, self.pinned_values = agent, executor, steps, pinned_values
        self.deadline = time.monotonic() + BASE_TIMEOUT_SECONDS + TIMEOUT_SECONDS_PER_STEP * len(steps)
        self.skipped_hooks: list[Any] = []
        self.fetched_rates: set[tuple[Any, ...]] = set()

    def run_attempt(self) -> DryRunResult:
        step_executor = StepExecutor(
            ExecutionMode.DRY_RUN, self.agent, self.steps, self.pinned_values, self.deadline
        )
        try:
            with (
                contention.configure_dry_run(),
                transactions.limit_statement_time(self.deadline - time.monotonic()),
                run_as_executor(ExecutionMode.DRY_RUN, self.agent, self.executor),
                internals.skip_doc_events(self.skipped_hooks),
            ):
                outcome = self._execute_steps(step_executor)
                if isinstance(outcome, Effects):
                    outcome.provisional_names = [
                        name for _doctype, name in outcome.new_names if dry_run_sql.is_provisional_name(name)
                    ]
                    gate_runner.evaluate_gate(step_executor, outcome)
        finally:
            self._fetch_rates(step_executor)
        if isinstance(outcome, Refusal):
            raise add_step_location(
                outcome, min(step_executor.context.step_number, len(self.steps)), len(self.steps)
            )
        outcome.skipped_hooks = [f"{hook.__module__}.{hook.__name__}" for hook in self.skipped_hooks]
        pinned_values = step_executor.context.new_pinned_values
        return DryRunResult(outcome, pinned_values + [{}] * (len(self.steps) - len(pinned_values)))

    def _execute_steps(self, step_executor: StepExecutor) -> Effects | Refusal:
        try:
            return step_executor.execute_steps()
        except RETRYABLE_ERRORS:
            raise
        except Exception as error:  # noqa: BLE001 - converted to a refusal or a retry
            if not any(isinstance(cause, ExternalIOBlockedError) for cause in iter_causes(error)):
                return convert_to_refusal(error)
        if hook := step_executor.guard.blocked_hook:
            self.skipped_hooks.append(hook)
            raise _RetryDryRunError
        return step_executor.guard.create_refusal()

    def _fetch_rates(self, step_executor: StepExecutor) -> None:
        """Fetch the exchange rates that `step_executor` was blocked from fetching, and request a retry.

        ERPNext caches them, so the next attempt needs no network access.
        """
        if missing_rates := set(step_executor.guard.requested_rates) - self.fetched_rates:
            self.fetched_rates |= missing_rates
            with transactions.use_read_only_session():
                for arguments in missing_rates:
                    get_exchange_rate(*arguments)
            raise _RetryDryRunError
