"""The audit log: a signed, hash-chained row for every verdict."""
