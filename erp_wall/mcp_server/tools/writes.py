"""Declares the tools that propose and track writes."""

from erp_wall.access.agents import Agent
from erp_wall.core.statuses import Channel
from erp_wall.mcp_server.tool_schema import Tool
from erp_wall.proposals import chat, propose


def _can_write(agent: Agent) -> bool:
    return bool(agent.surface_config.writable and agent.surface_config.operations)


TOOLS = [
    Tool(
        "propose_write",
        "Propose up to 100 steps that land together, and only if the person confirms. Pass on `say` and `url`.",
        propose.ProposeWriteArguments,
        propose.propose_write,
        is_read_only=False,
        is_available=_can_write,
    ),
    Tool(
        "confirm_write",
        "Pass on the person's own reply to `say`. Never answer for them.",
        chat.ConfirmWriteArguments,
        chat.confirm_write,
        is_read_only=False,
        is_available=lambda agent: _can_write(agent) and agent.channel == Channel.RELAYED,
    ),
    Tool(
        "write_status",
        "What became of a proposal, or withdraw it.",
        chat.WriteStatusArguments,
        chat.get_write_status,
        is_read_only=False,
        is_available=_can_write,
    ),
]
