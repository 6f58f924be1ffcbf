"""Defines the execution mode, and tracks the mode of the steps that are executing."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto


class ExecutionMode(Enum):
    # Always rolled back. External I/O is blocked, and jobs and messages are dropped.
    DRY_RUN = auto()
    # Committed by the caller. External I/O is allowed, and jobs and messages are deferred until the commit.
    APPLY = auto()


_current_mode: ContextVar[ExecutionMode | None] = ContextVar("execution_mode", default=None)


@contextmanager
def use_execution_mode(mode: ExecutionMode) -> Iterator[None]:
    token = _current_mode.set(mode)
    try:
        yield
    finally:
        _current_mode.reset(token)


def is_dry_run() -> bool:
    """Return True inside a dry run. Return False in an apply, a background job and any other user's write."""
    return _current_mode.get() is ExecutionMode.DRY_RUN
