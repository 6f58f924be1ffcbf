"""The logic of `files` that needs no site. Nothing here imports Frappe."""
