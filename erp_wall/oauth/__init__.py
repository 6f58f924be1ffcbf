"""An OAuth 2.1 authorization server for the MCP endpoint only, built on oauthlib.

Frappe's provider is not used: its tokens grant the user's full access, and would outlive the app.
"""
