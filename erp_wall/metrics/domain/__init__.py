"""The logic of `metrics` that needs no site. Nothing here imports Frappe."""
