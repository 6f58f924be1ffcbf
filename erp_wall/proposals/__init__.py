"""Implements the lifecycle of a registration: propose, dry run, confirm, apply and undo."""
