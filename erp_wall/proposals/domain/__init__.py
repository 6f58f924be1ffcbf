"""The logic of `proposals` that needs no site. Nothing here imports Frappe."""
