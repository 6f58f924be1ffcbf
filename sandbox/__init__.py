"""A throwaway ERPNext site on its own MariaDB and Redis, for the demo, the tests and the benchmark."""

import os
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
BENCH = Path(os.environ.get("BENCH") or "~/frappe-bench").expanduser().resolve()
BENCH_PYTHON = BENCH / "env/bin/python"


class SandboxError(Exception):
    """An error that the user must fix. Its message says how."""


def get_bench_error() -> str | None:
    """Return why no site can run on this machine, or None if one can."""
    for path in ("env/bin/python", "apps/frappe", "apps/erpnext", "sites/assets/assets.json"):
        if not (BENCH / path).exists():
            return (
                f"no bench with Frappe and ERPNext v16 at {BENCH} ({path} is missing). "
                "Set BENCH to one, or use Docker: see docs/development.md"
            )
    return None


def print_progress(message: str) -> None:
    print(f"==> {message}", flush=True)
