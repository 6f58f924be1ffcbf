"""The logic of `operations` that needs no site. Nothing here imports Frappe."""
