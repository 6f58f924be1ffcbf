"""Basic types, parsers and limits that need no site. Nothing here imports Frappe."""
