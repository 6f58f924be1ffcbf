"""Implements the host channel with MCP elicitation: the host prompts its user and returns the reply.

Only the 2026 protocol supports this without server state. Older hosts use `api.reply`.
"""

from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS

from erp_wall.access.agents import Agent, ToolCallContext
from erp_wall.core.signing import InvalidSignatureError
from erp_wall.core.verdicts import Json, Refusal, ToolResult
from erp_wall.framework.signing_keys import get_keyring
from erp_wall.framework.site import get_registration_url
from erp_wall.mcp_server import dispatch
from erp_wall.proposals import chat

INPUT_KEY = "consent"
SIGNING_PURPOSE = "question"
FORM_SCHEMA = {
    "type": "object",
    "properties": {"reply": {"type": "string", "title": "1 / 2"}},
    "required": ["reply"],
}


def is_supported(context: ServerRequestContext[Any]) -> bool:
    """Return True if the client of `context` supports stateless form elicitation."""
    capabilities = context.session.client_capabilities
    elicitation = capabilities and capabilities.elicitation
    supports_forms = bool(elicitation and (elicitation.form is not None or elicitation.url is None))
    return supports_forms and context.protocol_version not in HANDSHAKE_PROTOCOL_VERSIONS


def build_input_request(agent: Agent, result: ToolResult) -> types.InputRequiredResult:
    """Build the confirmation prompt for the proposal in `result`, with a state signed for `agent`."""
    form = types.ElicitRequestFormParams(message=result.body["say"], requested_schema=FORM_SCHEMA)
    signature = get_keyring().sign(SIGNING_PURPOSE, f"{agent.name} {result.registration_to_confirm}".encode())
    return types.InputRequiredResult(
        input_requests={INPUT_KEY: types.ElicitRequest(params=form)},
        request_state=f"{result.registration_to_confirm} {signature}",
    )


def handle_input_response(agent: Agent, params: types.CallToolRequestParams) -> dispatch.ToolResponse | None:
    """Process the user's reply in `params`, or return None if there is none.

    The caller then runs the tool call normally, which prompts again.
    """
    if not params.request_state:
        return None
    registration = _verify_request_state(agent, params.request_state)
    result = (params.input_responses or {}).get(INPUT_KEY)
    if not isinstance(result, types.ElicitResult):
        return None
    if result.action == "cancel":
        # The person closed the form without deciding.
        return dispatch.call_tool(agent, "write_status", {"registration": registration})
    # Accepting the form does not confirm the write: only the `reply` field can.
    reply = (result.content or {}).get("reply", "") if result.action == "accept" else "cancel"
    payload = {"registration": registration, "reply": str(reply), "user": agent.principal}
    return dispatch.serve_request(
        agent, "reply", payload, lambda tool_call: _forward_reply(tool_call, payload)
    )


def _verify_request_state(agent: Agent, untrusted_state: str) -> str:
    registration, _, signature = untrusted_state.partition(" ")
    try:
        get_keyring().verify(SIGNING_PURPOSE, f"{agent.name} {registration}".encode(), signature)
    except InvalidSignatureError:
        raise MCPError(
            types.INVALID_PARAMS, "`requestState` is invalid or was not issued to this agent."
        ) from None
    return registration


def _forward_reply(tool_call: ToolCallContext, payload: Json) -> ToolResult:
    try:
        return chat.handle_host_reply(tool_call, chat.HostReplyArguments.parse(payload))
    except Refusal as refusal:
        # The prompt replaced the proposal's result, so the model has seen neither `registration` nor `url`.
        open_registration = refusal.details.get("successor") or payload["registration"]
        refusal.details |= {
            "registration": payload["registration"],
            "url": get_registration_url(open_registration),
        }
        raise
