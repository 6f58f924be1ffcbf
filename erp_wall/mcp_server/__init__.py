"""The MCP endpoint: HTTP transport, tool registry and dispatch."""
