"""Diagnostics for admins and auditors: health checks, charts, write reconciliation and audit disclosure."""
