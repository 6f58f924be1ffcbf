"""`make faults`: runs the fault-injection self-test on a temporary site, and causes its outages."""

import os
import random
import shlex
import signal
import subprocess
import sys
from pathlib import Path

from sandbox import CHECKOUT, SandboxError, get_bench_error, site
from sandbox.stack import BENCH_COMMAND, SITE, Stack

OUTAGES = ("worker", "redis", "worker", "mariadb")


def inject_outage(stack: Stack, outage: str) -> None:
    """Kill the process that `outage` names with SIGKILL, and restart a server."""
    if outage == "worker":
        workers = subprocess.check_output(["pgrep", "-P", str(stack.get_process("web").pid)]).split()
        os.kill(int(random.choice(workers)), signal.SIGKILL)
    else:
        stack.get_process(outage).stop(signal.SIGKILL)
        stack.start_servers()


def run_selftest(options: list[str]) -> int:
    if reason := get_bench_error():
        raise SandboxError(f"The self-test can't run: {reason}.")
    stack = Stack(CHECKOUT / ".sandbox" / "faults")
    own_command = [sys.executable, "-m", "sandbox.outages", "cause", str(stack.root)]
    disruptions = [f"--disrupt={shlex.join([*own_command, outage])}" for outage in OUTAGES]
    try:
        site.build_site(stack)
        stack.run_bench("set-config", "allow_tests", "true")
        stack.start_frappe("web")
        command = [*BENCH_COMMAND, "--site", SITE, "wall", "exam", "faults", *disruptions, *options]
        return subprocess.run(command, cwd=stack.sites, env=stack.environment).returncode
    finally:
        stack.stop()


if __name__ == "__main__":
    try:
        if sys.argv[1:2] == ["cause"]:
            inject_outage(Stack(Path(sys.argv[2])), sys.argv[3])
        else:
            sys.exit(run_selftest(sys.argv[1:]))
    except SandboxError as error:
        sys.exit(str(error))
