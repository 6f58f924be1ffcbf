"""Implements the ten write operations, and the form logic that they share."""
