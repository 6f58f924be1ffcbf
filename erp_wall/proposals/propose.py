"""Implements the `propose_write` tool: validates steps, executes a dry run and stores a Pending registration."""

from contextlib import AbstractContextManager
from typing import Self

import frappe
from frappe.utils import now_datetime
from pydantic import Field, model_validator

from erp_wall.access import machine_users
from erp_wall.access.agents import Agent, ToolCallContext
from erp_wall.audit_log.rows import AuditContext
from erp_wall.changeset.domain.effects import Effects
from erp_wall.core import refusal_codes
from erp_wall.core.arguments import Arguments, JsonDecoded, Name, OneOrMany
from erp_wall.core.statuses import Status
from erp_wall.core.steps import MAX_STEPS, Step, compute_request_digest
from erp_wall.core.verdicts import ToolResult
from erp_wall.framework import slots, transactions
from erp_wall.framework.users import run_as_user
from erp_wall.proposals import deduplication, dry_run, registration_builder, repository, responses, undo
from erp_wall.proposals.repository import RegistrationState
from erp_wall.proposals.step_validation import check_markup, validate_steps


class ProposeWriteArguments(Arguments):
    steps: OneOrMany[JsonDecoded[Step]] | None = Field(None, min_length=1, max_length=MAX_STEPS)
    undo: Name | None = Field(None, description="Instead of steps: a landed registration to reverse")
    idempotency_key: Name | None = None

    @model_validator(mode="after")
    def _validate_steps_or_undo(self) -> Self:
        if bool(self.steps) == bool(self.undo):
            raise ValueError("give either `steps` or `undo`")
        return self


def propose_write(tool_call: ToolCallContext, arguments: ProposeWriteArguments) -> ToolResult:
    agent = tool_call.agent
    undoes = arguments.undo and repository.resolve_name(arguments.undo, agent=agent.name)
    plan = undo.build_plan(repository.load_state(undoes)) if undoes else None
    steps = plan.steps if plan else arguments.steps or []
    with lock_agent_proposals(agent), slots.acquire_slot(slots.Pool.WORK):
        state = register_proposal(agent, tool_call.audit, steps, arguments.idempotency_key, plan)
        if state.status is not Status.PENDING:
            return responses.build_status_result(agent, state)
        # Built before the commit, so that a rendering error leaves no registration unknown to the agent.
        result = responses.build_prompt_result(agent, state)
        transactions.commit()
    return result


def lock_agent_proposals(agent: Agent) -> AbstractContextManager[None]:
    """Serialize the proposals of `agent`, so that a duplicated call creates one registration."""
    return transactions.hold_named_lock(f"proposing:{agent.name}", wait_seconds=0)


def register_proposal(
    agent: Agent,
    audit: AuditContext,
    raw_steps: list[Step],
    idempotency_key: str | None,
    plan: undo.UndoPlan | None,
) -> RegistrationState:
    """Validate and dry-run `raw_steps`, and insert their registration without committing.

    If the request repeats an earlier one, return that registration's state instead. `plan` is set for an
    undo.
    """
    undoes = plan.registration if plan else None
    agent.check_writes_enabled()
    executor = machine_users.sync_executor(agent)
    with run_as_user(agent.principal):
        steps = validate_steps(agent.access, raw_steps)
    digest = compute_request_digest(steps)
    earlier_records = deduplication.find_earlier_registrations(agent, digest, idempotency_key)
    agent_records = [record for record in earlier_records if record.agent == agent.name]
    if existing_state := deduplication.find_reusable_registration(
        audit, agent_records, digest, idempotency_key, undoes
    ):
        return existing_state
    _check_pending_budget(agent)
    # An undo restores what the document held, which may be an image that a person added.
    if not undoes:
        check_markup(steps)
    effects, pinned_values = dry_run.execute_dry_run(
        agent, executor, steps, plan.pinned_values if plan else None
    )
    _check_has_changes(effects)
    repeats = next((record.name for record in earlier_records if record.status == Status.LANDED), None)
    registration = registration_builder.build_registration(
        agent,
        steps,
        effects,
        pinned_values,
        request_digest=digest,
        idempotency_key=idempotency_key,
        undoes=undoes,
        repeats=repeats,
    )
    return repository.insert_registration(audit, registration)


def _check_pending_budget(agent: Agent) -> None:
    count_query = """SELECT COUNT(*) FROM `tabWrite Registration`
        WHERE agent = %s AND status IN ('Pending', 'Held') AND expires_at > %s"""
    if frappe.db.sql(count_query, (agent.name, now_datetime()))[0][0] >= agent.most_pending:
        message = f"This agent may have {agent.most_pending} writes waiting."
        raise refusal_codes.OVER_BUDGET(
            message, next="Wait for the person, or withdraw one with write_status."
        )


def _check_has_changes(effects: Effects) -> None:
    rows = [row for change in effects.documents for row in change.rows]
    if all(change.action == "kept" for change in (*effects.documents, *rows)):
        ignored_fields = [override.field for override in effects.overridden]
        cause = (
            f"ERPNext ignores {', '.join(ignored_fields)}"
            if ignored_fields
            else "the document already has these values"
        )
        raise refusal_codes.WRONG_STATE(f"This would change nothing: {cause}.")
