"""Loads the data for the accounting gate's checks, and records the claims of an applied write.

It runs inside the write's transaction, so it reads with SQL: a cached document would outlive a rollback.
"""
