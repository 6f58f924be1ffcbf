"""Executes steps as the executor and collects their effects, for both a dry run and an apply."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import frappe
from frappe import _

from erp_wall.access import write_guards
from erp_wall.access.agents import Agent
from erp_wall.access.company_scope import get_company_field
from erp_wall.cards import exclusions
from erp_wall.changeset import effects_builder
from erp_wall.changeset.domain.effects import Effects
from erp_wall.changeset.recorder import ChangeRecorder
from erp_wall.core import refusal_codes
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Json
from erp_wall.execution import side_effect_guard
from erp_wall.execution.mode import ExecutionMode, use_execution_mode
from erp_wall.framework import atomic, internals, transactions
from erp_wall.framework.errors import format_plain_message
from erp_wall.framework.users import run_as_user, use_language
from erp_wall.operations.context import OperationContext
from erp_wall.operations.registry import execute_step

MAX_WARNINGS = 20
# Rows of these doctypes grant permissions. DocShare is excluded, since an admin's Assignment Rule inserts it.
PERMISSION_DOCTYPES = frozenset({"Has Role", "Portal User", "DefaultValue"})


@dataclass
class StepExecutor:
    mode: ExecutionMode
    agent: Agent
    steps: list[Step]
    pinned_values: list[Json] = field(default_factory=list)
    # The `time.monotonic()` value at which execution times out.
    deadline: float | None = None

    def __post_init__(self) -> None:
        self.context = OperationContext(self.agent.access, self.pinned_values)
        self.recorder = ChangeRecorder()
        self.guard = side_effect_guard.SideEffectGuard(
            self.mode, self.recorder.is_doctype_written, self.deadline
        )

    def execute_steps(self) -> Effects:
        """Execute `steps` and return their effects, without a commit or rollback. Call it inside `run_as_executor`."""
        is_dry_run = self.mode is ExecutionMode.DRY_RUN
        skipped_tables = atomic.get_non_transactional_tables() if is_dry_run else frozenset()
        frappe.local.message_log = []
        with (
            atomic.enforce_atomicity(self.deadline, skipped_tables),
            side_effect_guard.activate_guard(self.guard),
        ):
            try:
                with self.recorder.record_changes():
                    for step in self.steps:
                        self.context.finish_step(execute_step(self.context, step))
                    frappe.db.before_commit.run()
            finally:
                self._check_written_doctypes()
            # In a dry run, the guard records these jobs and drops them.
            for start_job in internals.get_pending_job_callbacks():
                if is_dry_run:
                    start_job()
                elif job_arguments := internals.get_job_arguments(start_job):
                    self.guard.record_job(job_arguments)
            return self.collect_effects()

    def collect_effects(self) -> Effects:
        effects = effects_builder.build_effects(
            self.recorder, self.context.targets, self.context.requested_fields
        )
        for change in effects.documents:
            change.stated = self.context.stated_costs.get((change.doctype, change.name), {})
        effects.overridden = self.context.overridden
        effects.follows += self.guard.side_effects
        messages = (
            format_plain_message(entry.get("message"))
            for entry in frappe.local.message_log
            if not entry.get("raise_exception")
        )
        effects.warnings = list(dict.fromkeys(filter(None, messages)))[:MAX_WARNINGS]
        self._check_companies(effects)
        return effects

    def _check_written_doctypes(self) -> None:
        if "Submission Queue" in self.recorder.written_doctypes:
            raise refusal_codes.UNSAFE_WRITE(
                _("This would be posted later by a background job, not at confirmation.")
            )
        for doctype in (self.recorder.original_rows.keys() | self.recorder.untracked_tables) - {
            effects_builder.AUTOMATION_QUEUE
        }:
            if doctype in PERMISSION_DOCTYPES or exclusions.get_blocklist().get(doctype) in (
                "rights",
                "code",
            ):
                raise refusal_codes.UNSAFE_WRITE(
                    _("This would change {0}, which grants rights or runs code.").format(_(doctype))
                )

    def _check_companies(self, effects: Effects) -> None:
        if not (companies := self.agent.access.companies):
            return
        records: list[tuple[str, Any]] = [
            (change.doctype, change.values | {"name": change.name}) for change in effects.documents
        ]
        records += [
            (table.doctype, row.values)
            for change in effects.documents
            for table in change.tables.values()
            for row in table.rows
            if row.action != "kept"
        ]
        for doctype, values in records:
            if (company := values.get(get_company_field(doctype))) and company not in companies:
                raise refusal_codes.OFF_SURFACE(
                    _("This would reach a company that the agent does not work for.")
                )


@contextmanager
def run_as_executor(
    mode: ExecutionMode, agent: Agent, executor: str, registration: str | None = None
) -> Iterator[None]:
    """Run the block as the user `executor`, with a write grant for the principal of `agent`.

    `registration` names the registration that an apply executes. After a dry run or an exception, the
    transaction is rolled back and the request's in-memory state is restored. An apply commits in the block.
    """
    restore_request_state = internals.snapshot_request_state()
    grant = write_guards.WriteGrant(executor, agent.principal, registration)
    is_applied = False
    with (
        run_as_user(executor),
        use_language(agent.language),
        write_guards.use_write_grant(grant),
        use_execution_mode(mode),
    ):
        try:
            yield
            is_applied = mode is ExecutionMode.APPLY
        finally:
            if not is_applied:
                transactions.rollback()
                restore_request_state()
