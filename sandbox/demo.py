"""`make demo`, `make demo-stop` and `make demo-reset`."""

import asyncio
import hashlib
import json
import shutil
import signal
import sys
from typing import Any

from sandbox import CHECKOUT, SandboxError, get_bench_error, print_progress, site
from sandbox.stack import FRAPPE_PROCESSES, Stack

DEMO_DIRECTORY = CHECKOUT / ".demo"
CONNECTION_FILE = DEMO_DIRECTORY / "connection.json"
DIGEST_FILE = DEMO_DIRECTORY / "installed"


def start_demo() -> None:
    if reason := get_bench_error():
        raise SandboxError(f"The demo can't start: {reason}.")
    stack = Stack(DEMO_DIRECTORY)
    connection: dict[str, Any] = _prepare_site(stack) | {"url": stack.url}
    CONNECTION_FILE.touch(mode=0o600)
    CONNECTION_FILE.write_text(json.dumps(connection, indent=2) + "\n")
    DIGEST_FILE.write_text(_compute_checkout_digest())
    print_progress("Starting web, worker, scheduler and realtime")
    stack.start_frappe()
    # Imported late: the SDK is slow to load, and stopping doesn't need it.
    from sandbox.walkthrough import run_walkthrough

    link = asyncio.run(run_walkthrough(connection))
    print(f"\n8. The audit log verifies.\n    {stack.run_bench('wall', 'verify').stdout.strip()}")
    owner = connection["users"]["owner"]
    print(f"\nConfirm or veto it:  {link}\nLog in as:           {owner['email']} / {owner['password']}")
    print(
        f"Keys and logins:     {CONNECTION_FILE.relative_to(CHECKOUT)}\nStop:                make demo-stop"
    )


def stop_demo() -> None:
    if DEMO_DIRECTORY.exists():
        Stack(DEMO_DIRECTORY).stop()
    print_progress("The demo is stopped")


def reset_demo() -> None:
    stop_demo()
    shutil.rmtree(DEMO_DIRECTORY, ignore_errors=True)


def _prepare_site(stack: Stack) -> dict[str, Any]:
    if not (CONNECTION_FILE.exists() and DIGEST_FILE.exists()):
        connection = site.build_site(stack)
        stack.run_bench("enable-scheduler")
        return connection
    print_progress("Starting MariaDB and Redis")
    stack.start_servers()
    if DIGEST_FILE.read_text() != _compute_checkout_digest():
        print_progress("The checkout has changed: migrating")
        for name in FRAPPE_PROCESSES:
            stack.get_process(name).stop(signal.SIGKILL)
        stack.run_bench("migrate", "--skip-search-index")
    return dict(json.loads(CONNECTION_FILE.read_text()))


def _compute_checkout_digest() -> str:
    files = sorted(path for path in (CHECKOUT / "erp_wall").rglob("*.*") if path.suffix != ".pyc")
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


if __name__ == "__main__":
    try:
        {"start": start_demo, "stop": stop_demo, "reset": reset_demo}[sys.argv[1]]()
    except SandboxError as error:
        sys.exit(str(error))
