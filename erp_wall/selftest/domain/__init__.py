"""The logic of `selftest` that needs no site. Nothing here imports Frappe."""
