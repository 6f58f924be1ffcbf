"""Background processes that outlive the command which started them."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sandbox import SandboxError

TIMEOUT_SECONDS = 120


def find_free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as exit_stack:
        listeners = [exit_stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in listeners]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def get_start_time(pid: int) -> str:
    """Return when process `pid` started, which distinguishes it from a later one with that id. Empty if it
    has ended.
    """
    command = ["ps", "-o", "stat=,lstart=", "-p", str(pid)]
    state, _, start = subprocess.run(command, capture_output=True, text=True).stdout.strip().partition(" ")
    return "" if state.startswith("Z") else start.strip()


@dataclass(frozen=True)
class Process:
    name: str
    log_directory: Path

    @property
    def log(self) -> Path:
        return self.log_directory / f"{self.name}.out"

    @property
    def pid_file(self) -> Path:
        return self.log_directory / f"{self.name}.pid"

    @property
    def pid(self) -> int | None:
        if not self.pid_file.exists():
            return None
        pid, start = self.pid_file.read_text().split(" ", 1)
        return int(pid) if start and get_start_time(int(pid)) == start else None

    def start(self, command: Sequence[str], cwd: Path, env: Mapping[str, str], port: int = 0) -> None:
        if self.pid:
            return
        with self.log.open("a") as log:
            child = subprocess.Popen(
                command,
                cwd=cwd,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.pid_file.write_text(f"{child.pid} {get_start_time(child.pid)}")
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while port and not is_listening(port):
            if child.poll() is not None or time.monotonic() > deadline:
                raise SandboxError(f"{self.name} did not start:\n{self.log.read_text()[-2000:]}")
            time.sleep(0.1)

    def stop(self, stop_signal: signal.Signals = signal.SIGTERM) -> None:
        if pid := self.pid:
            os.killpg(pid, stop_signal)
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while self.pid:
                if time.monotonic() > deadline:
                    os.killpg(pid, signal.SIGKILL)
                time.sleep(0.1)
        self.pid_file.unlink(missing_ok=True)
