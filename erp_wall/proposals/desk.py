"""Handles the confirm, veto and undo actions of a user's browser session in Desk."""

from dataclasses import replace

import frappe
from frappe import _

from erp_wall.access import agents
from erp_wall.access.browser_session import require_browser_user
from erp_wall.access.context import AccessContext
from erp_wall.audit_log.roles import APPROVER, MANAGER
from erp_wall.audit_log.rows import AuditContext
from erp_wall.core import refusal_codes
from erp_wall.core.arguments import Arguments, Names
from erp_wall.core.statuses import Channel, Status
from erp_wall.core.verdicts import ToolResult, Verdict
from erp_wall.framework import transactions
from erp_wall.framework.site import get_registration_url
from erp_wall.proposals import decisions, holds, propose, repository, undo


class _AcknowledgementArguments(Arguments):
    acknowledged: Names


def create_audit_context(event: str, raw_name: str, arguments: str) -> AuditContext:
    row = frappe.db.get_value("Write Registration", raw_name.strip()[:140], ["agent", "principal"])
    agent, principal = row or (None, None)
    return AuditContext(event, arguments, agent, principal, Channel.DESK.value, frappe.session.user)


def confirm_from_desk(
    audit: AuditContext, raw_name: str, acknowledged: list[str] | str | None = None
) -> ToolResult:
    """Confirm the registration `raw_name` as its principal or, if it is Held, sign it off."""
    access, acknowledged_keys = (
        AccessContext(require_browser_user()),
        _AcknowledgementArguments.parse({"acknowledged": acknowledged or []}).acknowledged,
    )
    with repository.lock_registration(resolve_readable_name(raw_name)) as state:
        is_principal = access.user == state.registration.principal
        if is_principal and not (state.status is Status.HELD and holds.SOLE_OPERATOR in acknowledged_keys):
            return decisions.confirm_registration(audit, access, state, acknowledged_keys)
        if state.status is Status.HELD or state.audit_row.detail.get("signed_off"):
            return decisions.sign_off_registration(audit, access, state)
        raise refusal_codes.NOT_PERMITTED(_("Only the person that the agent acts for can confirm this."))


def veto_from_desk(audit: AuditContext, raw_name: str, reason: str | None) -> ToolResult:
    person = require_browser_user()
    with repository.lock_registration(resolve_readable_name(raw_name)) as state:
        if not can_veto(person, state):
            raise refusal_codes.NOT_PERMITTED(_("You can't veto this."))
        return decisions.veto_registration(audit, AccessContext(person), state, reason)


def prepare_undo(audit: AuditContext, raw_name: str) -> ToolResult:
    """Register the undo of the registration `raw_name`, for confirmation in Desk."""
    person = require_browser_user()
    original_state = repository.load_state(resolve_readable_name(raw_name))
    agent = agents.get_agent_by_name(original_state.registration.agent)
    if person != agent.principal:
        raise refusal_codes.NOT_PERMITTED(_("Only the person that the agent acts for can undo this."))
    desk_agent = replace(agent, channel=Channel.DESK.value)
    with propose.lock_agent_proposals(agent):
        plan = undo.build_plan(original_state)
        state = propose.register_proposal(desk_agent, audit, plan.steps, None, plan)
        transactions.commit()
    name = state.registration.name
    return ToolResult(
        {"registration": name, "url": get_registration_url(name)},
        Verdict.CONFIRM_REQUIRED,
        receipt=state.audit_row.name,
    )


def resolve_readable_name(raw_name: str) -> str:
    name = repository.resolve_name(raw_name)
    if not AccessContext(frappe.session.user).has_permission("read", "Write Registration", name):
        raise refusal_codes.NOT_PERMITTED(_("This registration is someone else's."))
    return name


def can_veto(person: str, state: repository.RegistrationState) -> bool:
    veto_roles = {MANAGER, APPROVER} if state.status is Status.HELD else {MANAGER}
    return person == state.registration.principal or not veto_roles.isdisjoint(frappe.get_roles(person))
