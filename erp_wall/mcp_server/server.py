"""Defines the MCP handlers on the SDK's low-level server, which runs them on the request's thread."""

import base64
from functools import cache
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

import erp_wall
from erp_wall.access import authentication
from erp_wall.cards.agent_instructions import get_instructions
from erp_wall.mcp_server import dispatch, elicitation
from erp_wall.mcp_server.tools import TOOLS, get_available_tools

CallResult = types.CallToolResult | types.InputRequiredResult


@cache
def get_server() -> Server[Any]:
    return Server(
        "erp-wall",
        version=erp_wall.__version__,
        instructions=get_instructions(),
        on_list_tools=_on_list_tools,
        on_call_tool=_on_call_tool,
        # No argument is sent in a header. Without this the SDK would list the tools on every call.
        get_tool_input_schema=lambda name: None,
    )


def list_tools() -> types.ListToolsResult:
    """Return the tools that are available to the authenticated agent."""
    tools = get_available_tools(authentication.get_authenticated_agent())
    return types.ListToolsResult(tools=[_build_tool_listing(tool.name) for tool in tools])


def call_tool(params: types.CallToolRequestParams, can_elicit: bool) -> CallResult:
    """Run the tool in `params` as the authenticated agent.

    If `can_elicit` is true, a proposal that the host may confirm returns an input request.
    """
    agent = authentication.get_authenticated_agent()
    if not (response := elicitation.handle_input_response(agent, params)):
        response = dispatch.call_tool(agent, params.name, params.arguments or {})
        if can_elicit and response.result and response.result.registration_to_confirm:
            return elicitation.build_input_request(agent, response.result)
    content: list[types.ContentBlock] = [types.TextContent(text=response.text)]
    if response.result and response.result.image:
        media_type, image = response.result.image
        content.append(types.ImageContent(mime_type=media_type, data=base64.b64encode(image).decode()))
    return types.CallToolResult(content=content, is_error=not response.result)


@cache
def _build_tool_listing(name: str) -> types.Tool:
    tool = TOOLS[name]
    hints = types.ToolAnnotations(read_only_hint=True) if tool.is_read_only else None
    return types.Tool(name=name, description=tool.description, input_schema=tool.schema, annotations=hints)


async def _on_list_tools(context: ServerRequestContext[Any], params: Any) -> types.ListToolsResult:
    return list_tools()


async def _on_call_tool(
    context: ServerRequestContext[Any], params: types.CallToolRequestParams
) -> CallResult:
    return call_tool(params, elicitation.is_supported(context))
