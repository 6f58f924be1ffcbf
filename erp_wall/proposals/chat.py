"""Implements `write_status`, and confirmation on the host and relayed channels."""

import hmac
import time
from dataclasses import replace

from pydantic import Field

from erp_wall.access.agents import ToolCallContext
from erp_wall.core import refusal_codes, statuses
from erp_wall.core.arguments import Arguments, JsonDecoded, Name, OneOrMany
from erp_wall.core.reply_parser import parse_reply
from erp_wall.core.request_limits import quote_value
from erp_wall.core.statuses import Channel, Status
from erp_wall.core.steps import MAX_STEPS, Step, compute_request_digest
from erp_wall.core.verdicts import Json, ToolResult
from erp_wall.framework import slots, transactions
from erp_wall.framework.signing_keys import get_keyring
from erp_wall.framework.users import run_as_user
from erp_wall.proposals import channels, decisions, repository, responses
from erp_wall.proposals.domain import registrations
from erp_wall.proposals.repository import RegistrationState
from erp_wall.proposals.step_validation import validate_steps


class WriteStatusArguments(Arguments):
    registration: Name
    withdraw: bool = False


class ConfirmWriteArguments(Arguments):
    registration: Name
    credential: Name
    reply: str = Field(max_length=500, description="The person's own words")
    # Json in place of Step, so that the tool listing has the step schema only once.
    steps: OneOrMany[JsonDecoded[Json]] | None = Field(None, max_length=MAX_STEPS, description="As echoed")


class HostReplyArguments(Arguments):
    registration: Name
    reply: str = Field(max_length=500)
    user: Name


def get_write_status(tool_call: ToolCallContext, arguments: WriteStatusArguments) -> ToolResult:
    agent = tool_call.agent
    with repository.lock_registration(
        repository.resolve_name(arguments.registration, agent=agent.name)
    ) as state:
        if arguments.withdraw:
            return decisions.withdraw_registration(tool_call.audit, agent.access, state)
        if (
            state.status is Status.PENDING
            and state.registration.replaces
            and state.registration.channel is not Channel.DESK
        ):
            # The person has not yet been prompted about the successor of a Stale registration.
            result = responses.build_prompt_result(agent, repository.renew_prompt(tool_call.audit, state))
            transactions.commit()
            return result
        return responses.build_status_result(agent, state)


def confirm_write(tool_call: ToolCallContext, arguments: ConfirmWriteArguments) -> ToolResult:
    """Handle a reply that the agent relays, after verifying the credential and any steps in `arguments`."""
    agent = tool_call.agent
    with repository.lock_registration(
        repository.resolve_name(arguments.registration, agent=agent.name)
    ) as state:
        registration = state.registration
        _check_channel(tool_call, state, Channel.RELAYED)
        asked_at = repository.get_last_prompt_time(registration.name)
        valid_credentials = registrations.derive_credentials(get_keyring(), registration, asked_at)
        if not any(
            hmac.compare_digest(arguments.credential.encode(), credential.encode())
            for credential in valid_credentials
        ):
            raise refusal_codes.BAD_CREDENTIAL(
                "This is not the credential of the registration's latest question."
            )
        if arguments.steps and state.status.is_open:
            with run_as_user(agent.principal):
                echoed_steps = validate_steps(agent.access, [Step.parse(step) for step in arguments.steps])
            if compute_request_digest(echoed_steps) != registration.request_digest:
                raise refusal_codes.STEPS_CHANGED("These steps are not the ones that the person was shown.")
        return _handle_reply(tool_call, state, arguments.reply, asked_at)


def handle_host_reply(tool_call: ToolCallContext, arguments: HostReplyArguments) -> ToolResult:
    """Handle a reply that a trusted chat host reports for the user in `arguments`."""
    agent = tool_call.agent
    if agent.channel != Channel.HOST or not agent.host_trusted:
        raise refusal_codes.NOT_CONFIGURED(
            f"An admin has not marked the chat host of {agent.name} as trusted."
        )
    if arguments.user.casefold() != agent.principal.casefold():
        raise refusal_codes.NOT_PERMITTED(
            f"{quote_value(arguments.user)} is not the person that this agent acts for."
        )
    with repository.lock_registration(
        repository.resolve_name(arguments.registration, agent=agent.name)
    ) as state:
        _check_channel(tool_call, state, Channel.HOST)
        return _handle_reply(
            tool_call, state, arguments.reply, repository.get_last_prompt_time(state.registration.name)
        )


def _check_channel(tool_call: ToolCallContext, state: RegistrationState, channel: Channel) -> None:
    """Raise WRONG_CHANNEL unless `channel` was selected for `state` at proposal and would be selected now."""
    registration = state.registration
    current_channel = channels.select_channel(tool_call.agent, registration.get_steps(), registration.effects)
    if not registration.channel == current_channel == channel:
        raise refusal_codes.WRONG_CHANNEL(f"{registration.name} can be confirmed only in Desk.")


def _handle_reply(
    tool_call: ToolCallContext, state: RegistrationState, reply: str, asked_at: float
) -> ToolResult:
    audit, access = replace(tool_call.audit, person=tool_call.agent.principal), tool_call.agent.access
    is_confirmed = parse_reply(reply)
    if is_confirmed is None:
        raise refusal_codes.UNCLEAR_REPLY(
            f"{quote_value(reply)} is neither a yes nor a no, so nothing was done."
        )
    if not is_confirmed:
        return decisions.veto_registration(audit, access, state)
    if state.status is Status.PENDING:
        statuses.check_reply_timing(asked_at, time.time())
    with slots.acquire_slot(slots.Pool.APPLY):
        return decisions.confirm_registration(audit, access, state)
