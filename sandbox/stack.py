"""One site with its servers, laid out like a bench in its own directory."""

import getpass
import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sandbox import BENCH, CHECKOUT, SandboxError
from sandbox.processes import Process, find_free_ports, is_listening
from sandbox.programs import SEARCH_PATH, find_program

SITE = "shop.localhost"
PORTS = ("mariadb", "redis", "web", "realtime")
FRAPPE_PROCESSES = ("web", "worker", "scheduler", "realtime")
BENCH_COMMAND = (sys.executable, "-m", "frappe.utils.bench_helper", "frappe")


class Stack:
    def __init__(self, root: Path, app_directories: Sequence[Path] = (CHECKOUT / "erp_wall",)) -> None:
        self.root = root
        self.sites = root / "sites"
        self.site = self.sites / SITE
        self.app_directories = app_directories
        for directory in (self.sites, root / "logs", root / "config", root / "tmp"):
            directory.mkdir(parents=True, exist_ok=True)
        self.ports = self._choose_ports()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.ports['web']}"

    @property
    def site_config(self) -> dict[str, Any]:
        return dict(json.loads((self.site / "site_config.json").read_text()))

    @property
    def environment(self) -> dict[str, str]:
        # With CI set, Frappe's workers switch to test mode and run jobs differently.
        inherited = {name: value for name, value in os.environ.items() if name != "CI"}
        paths = dict.fromkeys([*(directory.parent for directory in self.app_directories), CHECKOUT])
        return inherited | {
            "FRAPPE_BENCH_ROOT": str(self.root),
            "PYTHONPATH": os.pathsep.join(map(str, paths)),
            "PATH": SEARCH_PATH,
        }

    def get_process(self, name: str) -> Process:
        return Process(name, self.root / "logs")

    def run_bench(self, *arguments: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        """Run `bench --site SITE` with `arguments`."""
        return self.run(*BENCH_COMMAND, "--site", SITE, *arguments, check=check)

    def execute(self, function: str, *arguments: str) -> str:
        """Call the dotted path `function` on the site as Administrator, commit, and return its output."""
        return self.run(sys.executable, "-m", "sandbox.execute", function, *arguments).stdout

    def run(self, *command: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            command,
            cwd=self.sites,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if check and result.returncode:
            raise SandboxError(
                f"{' '.join(command)} failed:\n{result.stdout[-2000:]}\n{result.stderr[-4000:]}"
            )
        return result

    def create_site(self) -> None:
        data = self.root / "mariadb"
        install = ("--no-defaults", f"--datadir={data}", "--auth-root-authentication-method=normal")
        self.run(find_program("mariadb-install-db"), *install, "--skip-test-db", "--skip-name-resolve")
        self.start_servers()
        password = secrets.token_hex(16)
        root = ("mariadb", "--no-defaults", "-h127.0.0.1", f"-P{self.ports['mariadb']}", "-uroot")
        # Root keeps one login, on loopback and with a password.
        secure_root_sql = (
            f"ALTER USER root@'127.0.0.1' IDENTIFIED BY '{password}'; "
            "DELETE FROM mysql.global_priv WHERE user = 'root' AND host != '127.0.0.1'; FLUSH PRIVILEGES"
        )
        self.run(*root, "-e", secure_root_sql)
        self.run(
            *BENCH_COMMAND,
            *("new-site", SITE, "--db-name", "shop", "--db-root-username", "root"),
            *("--db-root-password", password, "--admin-password", secrets.token_hex(16)),
            *("--mariadb-user-host-login-scope", "127.0.0.1", "--install-app", "erpnext"),
        )
        self.run_bench("set-config", "root_password", password)

    def start_servers(self) -> None:
        self._write_layout()
        mariadb = [
            *(find_program("mariadbd"), "--no-defaults", f"--datadir={self.root / 'mariadb'}"),
            *(f"--port={self.ports['mariadb']}", "--bind-address=127.0.0.1", "--skip-name-resolve"),
            # A relative socket path stays under the 107-byte limit wherever the checkout is.
            *("--socket=mariadb.sock", f"--user={getpass.getuser()}"),
            # A server that starts empties its tmpdir, of other servers' temporary tables too.
            f"--tmpdir={self.root / 'tmp'}",
            *("--character-set-server=utf8mb4", "--collation-server=utf8mb4_unicode_ci"),
            *("--innodb-buffer-pool-size=1G", "--loose-innodb-snapshot-isolation=ON"),
        ]
        redis = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.ports["redis"])]
        self._start("mariadb", mariadb)
        self._start("redis", [*redis, "--save", ""])

    def start_frappe(self, *names: str, workers: int = 2) -> None:
        commands = {
            "web": [
                *(sys.executable, "-m", "gunicorn", "--bind", f"127.0.0.1:{self.ports['web']}"),
                *("--workers", str(workers), "--threads", "4", "--timeout", "120", "--preload"),
                # At the default two seconds, a client that has paused races the closing of its connection.
                *("--keep-alive", "3600"),
                "sandbox.wsgi:application",
            ],
            "worker": [*BENCH_COMMAND, "worker"],
            "scheduler": [*BENCH_COMMAND, "schedule"],
            "realtime": [find_program("node"), str(BENCH / "apps/frappe/socketio.js")],
        }
        for name in names or FRAPPE_PROCESSES:
            self._start(name, commands[name])

    def stop(self) -> None:
        for name in FRAPPE_PROCESSES:
            self.get_process(name).stop(signal.SIGKILL)
        self.get_process("redis").stop()
        self.get_process("mariadb").stop()

    def copy_site(self, source: Path, target: Path) -> None:
        """Copy a stopped site's database and files from the stack directory `source` to `target`."""
        for part in ("mariadb", f"sites/{SITE}"):
            shutil.rmtree(target / part, ignore_errors=True)
            shutil.copytree(source / part, target / part)

    def _start(self, name: str, command: Sequence[str]) -> None:
        self.get_process(name).start(command, self.sites, self.environment, self.ports.get(name, 0))

    def _choose_ports(self) -> dict[str, int]:
        """Return the last run's ports where they are free, so that links and client configs stay valid."""
        ports_file = self.root / "ports.json"
        ports: dict[str, int] = json.loads(ports_file.read_text()) if ports_file.exists() else {}
        for name, free_port in zip(PORTS, find_free_ports(len(PORTS)), strict=True):
            if name not in ports or (not self.get_process(name).pid and is_listening(ports[name])):
                ports[name] = free_port
        ports_file.write_text(json.dumps(ports))
        return ports

    def _write_layout(self) -> None:
        apps = ["frappe", "erpnext", *(directory.name for directory in self.app_directories)]
        (self.sites / "apps.txt").write_text("\n".join(apps))
        redis = f"redis://127.0.0.1:{self.ports['redis']}"
        common = {
            "db_host": "127.0.0.1",
            "db_port": self.ports["mariadb"],
            "redis_cache": f"{redis}/0",
            "redis_queue": f"{redis}/1",
            "default_site": SITE,
            "host_name": self.url,
            "socketio_port": self.ports["realtime"],
            # Read by the realtime server alone, which hands it to listen(): the one way to bind loopback.
            "socketio_uds": {"host": "127.0.0.1", "port": self.ports["realtime"]},
            "scheduler_tick_interval": 15,
            # Frappe stops at 60 new users an hour, and each agent has two.
            "throttle_user_limit": 100_000,
        }
        # Replaced in one step, since a running worker may be reading it.
        (self.sites / "common.new").write_text(json.dumps(common, indent=1))
        (self.sites / "common.new").replace(self.sites / "common_site_config.json")
        assets = {path.name: path for path in (BENCH / "sites/assets").iterdir()}
        assets |= {directory.name: directory / "public" for directory in self.app_directories}
        (self.sites / "assets").mkdir(exist_ok=True)
        for name, target in assets.items():
            link = self.sites / "assets" / name
            link.unlink(missing_ok=True)
            link.symlink_to(target)
