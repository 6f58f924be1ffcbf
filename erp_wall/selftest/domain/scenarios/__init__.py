"""Parses and validates scenario files, and compares results with their expectations."""
