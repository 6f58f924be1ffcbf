"""The tool registry."""

from erp_wall.access.agents import Agent
from erp_wall.mcp_server.tool_schema import Tool
from erp_wall.mcp_server.tools import metrics, reads, writes

TOOLS = {tool.name: tool for module in (reads, metrics, writes) for tool in module.TOOLS}


def get_available_tools(agent: Agent) -> list[Tool]:
    return [tool for tool in TOOLS.values() if tool.is_available(agent)]
