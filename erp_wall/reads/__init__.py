"""Implements the read tools, which run as the principal in a read-only session."""
