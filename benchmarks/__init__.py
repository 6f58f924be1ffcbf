"""Times the wall beside plain Frappe, in one run on one site."""
