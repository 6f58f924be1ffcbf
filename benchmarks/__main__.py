"""`make bench`, or for a part of it `make bench ARGS="large reads writes"`."""

import importlib
import sys
from collections.abc import Iterator
from typing import Any

from benchmarks import timing
from sandbox import CHECKOUT, SandboxError, get_bench_error, site
from sandbox.stack import Stack

# Suites that write come last, so that the reads are of the site as it was seeded.
SUITES_BY_SITE = {
    "small": ("reads", "search", "throughput", "oauth", "writes", "gate", "opt_in", "footprint", "people"),
    "large": ("reads", "throughput", "opt_in", "metrics", "audit_log", "writes"),
}


def main(arguments: list[str]) -> None:
    if bench_error := get_bench_error():
        raise SandboxError(f"The benchmark can't run: {bench_error}.")
    suite_names = {suite for suites in SUITES_BY_SITE.values() for suite in suites}
    if unknown := set(arguments) - suite_names - set(SUITES_BY_SITE):
        raise SandboxError(
            f"{unknown.pop()} is none of: {', '.join([*SUITES_BY_SITE, *sorted(suite_names)])}."
        )
    for size in [size for size in SUITES_BY_SITE if size in arguments] or SUITES_BY_SITE:
        if suites := [
            suite
            for suite in SUITES_BY_SITE[size]
            if suite in arguments or not suite_names.intersection(arguments)
        ]:
            _run_suites(size, suites)


def _run_suites(size: str, suites: list[str]) -> None:
    # These modules import frappe, which only a bench has.
    from benchmarks import large_site
    from benchmarks.harness import BenchmarkHarness

    stack = Stack(CHECKOUT / ".sandbox" / "bench")
    try:
        harness = BenchmarkHarness(
            stack, site.build_site(stack, large_site.SEEDS if size == "large" else (site.DEMO_SEED,))
        )
        if size == "large":
            stack.execute("benchmarks.large_audit_log.fill_audit_log")
        stack.start_frappe("web")
        print(f"\nThe {size} site\n\n{timing.HEADING}")
        for suite in suites:
            for line in _generate_report(suite, harness):
                print(line, flush=True)
    finally:
        stack.stop()


def _generate_report(suite: str, harness: Any) -> Iterator[str]:
    module = importlib.import_module(f"benchmarks.suites.{suite}")
    if hasattr(module, "generate_report"):
        yield from module.generate_report(harness)
    else:
        yield from (timing.measure_case(case).format_row() for case in module.build_cases(harness))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except SandboxError as error:
        sys.exit(str(error))
