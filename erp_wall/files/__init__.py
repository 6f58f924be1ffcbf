"""Reads attachments as text or images."""
