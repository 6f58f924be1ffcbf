"""A read with an OAuth token, beside the same read with a key."""

from collections.abc import Iterator
from functools import partial

from benchmarks.harness import BenchmarkHarness
from benchmarks.timing import Case
from sandbox import SandboxError
from sandbox.oauth_client import OAuthClient

TARGET = 1.1
READ = {"doctype": "Customer", "name": "Acme Trading"}


def build_cases(harness: BenchmarkHarness) -> Iterator[Case]:
    harness.stack.run_bench("wall", "allow-oauth", "Sales User")
    agent = OAuthClient(harness.stack.url).connect(harness.owner, "general").get_agent_client()
    harness.stack.execute("benchmarks.harness.lift_budgets")

    def read() -> None:
        if (result := agent.call("get_document", **READ))["verdict"] != "released":
            raise SandboxError(f"The read was refused: {result}")

    yield Case(
        "get Customer by OAuth, beside a key", read, partial(harness.call, "get_document", **READ), TARGET
    )
