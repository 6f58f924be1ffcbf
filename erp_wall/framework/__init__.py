"""Adapters for Frappe and ERPNext: users, transactions, keys, data files and private APIs."""
