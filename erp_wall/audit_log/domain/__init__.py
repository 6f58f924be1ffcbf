"""The logic of `audit_log` that needs no site. Nothing here imports Frappe."""
