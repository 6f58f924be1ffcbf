"""Loads, validates and serves cards, which describe each doctype's meaning and fields."""
