"""The accounting gate's checks: pure functions from a `CheckContext` to findings."""
