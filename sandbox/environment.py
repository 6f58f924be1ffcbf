"""Builds the project's virtual environment. It sees the bench's packages and changes none of them."""

import hashlib
import subprocess
import sys
from pathlib import Path

from sandbox import BENCH_PYTHON, CHECKOUT, get_bench_error, print_progress


def get_site_packages(python: Path) -> Path:
    script = "import sysconfig; print(sysconfig.get_path('purelib'))"
    return Path(subprocess.check_output([python, "-c", script], text=True).strip())


def build_environment(target: Path) -> None:
    base_python = Path(sys.executable) if get_bench_error() else BENCH_PYTHON
    requirement_bytes = b"".join(path.read_bytes() for path in sorted(CHECKOUT.glob("requirements*.txt")))
    fingerprint = hashlib.sha256(requirement_bytes + bytes(base_python) + bytes(target)).hexdigest()
    fingerprint_file = target / "fingerprint"
    if fingerprint_file.exists() and fingerprint_file.read_text() == fingerprint:
        return
    print_progress(f"Installing Python packages into {target}")
    subprocess.run([base_python, "-m", "venv", "--clear", target], check=True)
    python = target / "bin/python"
    if base_python == BENCH_PYTHON:
        line = f"import site; site.addsitedir({str(get_site_packages(base_python))!r})\n"
        (get_site_packages(python) / "bench.pth").write_text(line)
    requirements = CHECKOUT / "requirements-dev.txt"
    subprocess.run([python, "-m", "pip", "install", "--quiet", "-r", requirements], check=True)
    fingerprint_file.write_text(fingerprint)


if __name__ == "__main__":
    if get_bench_error() and sys.version_info < (3, 14):
        sys.exit(f"ERP Wall requires Python 3.14, but `python3` is {sys.version.split()[0]}.")
    build_environment(Path(sys.argv[1]).absolute())
