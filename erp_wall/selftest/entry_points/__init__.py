"""The entry-point self-test, `wall exam doors`: agent credentials must work only at the MCP endpoint."""
