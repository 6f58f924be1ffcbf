"""Exceptions that more than one layer handles."""


class ExternalIOBlockedError(PermissionError):
    """Raised for blocked I/O. It is an OSError, so handlers of file and network errors catch it."""
