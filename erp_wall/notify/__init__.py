"""Sends Desk notifications and email."""
