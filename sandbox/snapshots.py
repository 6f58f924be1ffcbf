"""Caches a copy of the site after each seed, since installing ERPNext takes minutes."""

import fcntl
import hashlib
import os
import shutil
import subprocess
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from sandbox import BENCH, CHECKOUT, print_progress
from sandbox.programs import find_program
from sandbox.stack import Stack

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "erp-wall"
MAX_SNAPSHOTS_PER_STAGE = 3


def restore_snapshot(stack: Stack, seeds: Sequence[str]) -> None:
    """Leave `stack` stopped, with ERPNext and what the `load()` of each module in `seeds` posts."""
    stack.stop()
    snapshot = _get_snapshot_path(seeds)
    if not snapshot.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with (CACHE / f"{snapshot.name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not snapshot.exists():
                _build_snapshot(stack.root, seeds, snapshot)
    snapshot.touch()
    stack.copy_site(snapshot, stack.root)


def _build_snapshot(root: Path, seeds: Sequence[str], snapshot: Path) -> None:
    stack = Stack(root, app_directories=())
    try:
        if seeds:
            restore_snapshot(stack, seeds[:-1])
            print_progress(f"Loading {seeds[-1]} (kept for next time)")
            stack.start_servers()
            stack.execute(f"{seeds[-1]}.load")
        else:
            print_progress("Installing ERPNext on a new site (a few minutes, kept for next time)")
            for leftover in (root / "mariadb", stack.site):
                shutil.rmtree(leftover, ignore_errors=True)
            stack.create_site()
    finally:
        stack.stop()
    unfinished = snapshot.with_name(f"unfinished-{snapshot.name}")
    stack.copy_site(root, unfinished)
    unfinished.rename(snapshot)
    stage = snapshot.name.partition("-")[0]
    for old in sorted(CACHE.glob(f"{stage}-*/"), key=os.path.getmtime)[:-MAX_SNAPSHOTS_PER_STAGE]:
        shutil.rmtree(old)


def _get_snapshot_path(seeds: Sequence[str]) -> Path:
    inputs = [bytes(BENCH), subprocess.check_output([find_program("mariadbd"), "--version"])]
    inputs += [(BENCH / f"apps/{app}/{app}/__init__.py").read_bytes() for app in ("frappe", "erpnext")]
    for seed in seeds:
        # Seeds date their documents from today.
        inputs += [(CHECKOUT / f"{seed.replace('.', '/')}.py").read_bytes(), str(date.today()).encode()]
    stage = seeds[-1] if seeds else "erpnext"
    return CACHE / f"{stage}-{hashlib.sha256(b'|'.join(inputs)).hexdigest()[:16]}"
