"""The logic of `changeset` that needs no site. Nothing here imports Frappe."""
