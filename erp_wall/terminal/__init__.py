"""The `erp-wall` command-line program, which runs without a bench."""
