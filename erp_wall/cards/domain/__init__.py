"""The logic of `cards` that needs no site. Nothing here imports Frappe."""
