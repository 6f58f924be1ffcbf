"""Executes steps as the executor, in one transaction and with side effects contained."""
