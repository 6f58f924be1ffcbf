"""Loads the site fixtures. Without a bench the site tests can't be imported, so they are reported as not run."""

import re
from pathlib import Path

from sandbox import get_bench_error

BENCH_ERROR = get_bench_error()
SITE_TEST_DIRECTORIES = [Path(__file__).parent / name for name in ("integration", "e2e")]
collect_ignore = [directory.name for directory in SITE_TEST_DIRECTORIES] if BENCH_ERROR else []
pytest_plugins = [] if BENCH_ERROR else ["tests.support.fixtures"]


def pytest_addoption(parser):
    parser.addoption(
        "--reuse-site",
        action="store_true",
        help="Keep the last run's site instead of starting from a fresh copy.",
    )


def pytest_terminal_summary(terminalreporter):
    if BENCH_ERROR:
        paths = [path for directory in SITE_TEST_DIRECTORIES for path in directory.rglob("test_*.py")]
        test_count = sum(
            len(re.findall(r"^def test_", path.read_text("utf-8"), re.MULTILINE)) for path in paths
        )
        terminalreporter.write_sep("=", f"{test_count} site tests did NOT run", yellow=True, bold=True)
        terminalreporter.write_line(f"They need a real site, and there is {BENCH_ERROR}.")
