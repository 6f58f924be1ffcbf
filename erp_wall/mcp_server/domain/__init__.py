"""The logic of `mcp_server` that needs no site. Nothing here imports Frappe."""
