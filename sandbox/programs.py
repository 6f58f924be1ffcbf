"""Finds the system programs that a sandbox needs, and installs them when run as root on Debian."""

import os
import shutil
import subprocess

from sandbox import BENCH, SandboxError, print_progress

DEBIAN_PACKAGES = {
    "mariadbd": "mariadb-server",
    "mariadb-install-db": "mariadb-server",
    "redis-server": "redis-server",
    "chromium": "chromium",
    "node": "nodejs",
    "wkhtmltopdf": "wkhtmltopdf",
}
SEARCH_PATH = os.pathsep.join([str(BENCH / "env/bin"), os.environ.get("PATH", ""), "/usr/sbin"])


def find_program(name: str) -> str:
    if path := shutil.which(name, path=SEARCH_PATH):
        return path
    package = DEBIAN_PACKAGES[name]
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        raise SandboxError(
            f"`{name}` is not on PATH. Install it, on Debian with: sudo apt-get install {package}"
        )
    print_progress(f"Installing {package}")
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-y", "-qq", package], check=True, env=environment)
    return shutil.which(name, path=SEARCH_PATH) or name
