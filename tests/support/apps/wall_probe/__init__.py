"""A test app that injects the faults and side effects named in the site's probe.json."""

__version__ = "1.0.0"
