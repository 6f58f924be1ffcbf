"""The site under measurement, with an MCP client for each agent and a REST client."""

import json
from functools import cached_property
from typing import Any

import frappe
import requests

from sandbox import SandboxError
from sandbox.clients import TIMEOUT_SECONDS, AgentClient, DeskClient
from sandbox.stack import Stack

UNLIMITED = 10**9
BUDGETS = ("calls_per_minute", "rows_per_hour", "most_pending", "landings_per_day")


class RestClient:
    """Calls Frappe's REST API with an API token."""

    def __init__(self, stack: Stack, token: str) -> None:
        self.url, self.http = stack.url, requests.Session()
        self.http.trust_env = False
        self.http.headers["Authorization"] = f"token {token}"

    def __call__(self, path: str, method: str = "GET", body: Any = None, **query: Any) -> Any:
        params = {
            name: value if isinstance(value, str) else json.dumps(value) for name, value in query.items()
        }
        url = f"{self.url}/api/{path}"
        response = self.http.request(method, url, params=params, json=body, timeout=TIMEOUT_SECONDS)
        response.raise_for_status()
        return response.json()


class BenchmarkHarness:
    def __init__(self, stack: Stack, connection: dict[str, Any]) -> None:
        self.stack, self.connection = stack, connection
        self.agents = {name: AgentClient(stack.url, key) for name, key in connection["agents"].items()}
        # A second user with the principal's roles: each REST call evicts its user from Frappe's cache, which
        # would slow the next caller.
        token = stack.execute("benchmarks.harness.prepare_site", connection["users"]["controller"]["email"])
        self.rest = RestClient(stack, token.split()[-1])

    @cached_property
    def owner(self) -> DeskClient:
        return DeskClient(self.stack.url, **self.connection["users"]["owner"])

    def call(self, tool: str, /, **arguments: Any) -> dict[str, Any]:
        return self.call_as("clerk", tool, **arguments)

    def call_as(self, agent: str, tool: str, /, **arguments: Any) -> dict[str, Any]:
        """Call `tool` as `agent`. Raise on a refusal, which is quick and must not be timed as a result."""
        result = self.agents[agent].call(tool, **arguments)
        if result["verdict"] == "rejected":
            raise SandboxError(f"{tool} was refused: {result}")
        return result


def prepare_site(user: str) -> None:
    """Run on the site: lift the agents' budgets, and print a REST token for `user`."""
    lift_budgets()
    print(generate_token(user))


def lift_budgets() -> None:
    for agent in frappe.get_all("Wall Agent", pluck="name"):
        frappe.db.set_value("Wall Agent", agent, dict.fromkeys(BUDGETS, UNLIMITED))


def generate_token(user: str) -> str:
    keys = frappe.get_attr("frappe.core.doctype.user.user.generate_keys")(user)
    return f"{keys['api_key']}:{keys['api_secret']}"
