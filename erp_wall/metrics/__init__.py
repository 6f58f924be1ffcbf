"""Implements governed metrics, their reconciliation with ERPNext's reports, and the restricted SQL fallback."""
