"""The logic of `reads` that needs no site. Nothing here imports Frappe."""
