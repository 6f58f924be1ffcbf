"""Provides an in-process transport and a scripted model, so that `erp-wall chat` can run a scenario."""

import json
from collections import deque
from collections.abc import Sequence

import httpx2
from mcp import types

from erp_wall.core.verdicts import Json
from erp_wall.selftest.clients import AgentClient, SiteClient
from erp_wall.selftest.domain.scenarios.schema import DialogStep
from erp_wall.selftest.domain.scenarios.variables import substitute_variables
from erp_wall.terminal.host import Ask, Host
from erp_wall.terminal.model import Choice, Function, Message, ToolCall

# Headers that `SiteClient` sets or does not support.
DROPPED_HEADERS = ("host", "content-length", "content-type", "accept-encoding")


class InProcessTransport(httpx2.AsyncBaseTransport):
    def __init__(self) -> None:
        self.client = SiteClient()
        # Scenarios expect English text, whatever the site's language is.
        self.default_headers = self.client.headers | {"Accept-Language": "en"}

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        request_headers = {
            name: value for name, value in request.headers.items() if name not in DROPPED_HEADERS
        }
        self.client.headers = self.default_headers | request_headers
        response = self.client.send(request.url.path, json.loads(await request.aread() or "null"))
        return httpx2.Response(response.status_code, headers=list(response.headers), content=response.data)


def create_host(agent: AgentClient, ask: Ask) -> Host:
    key = agent.key
    return Host(agent.url, key, ask, plain_http=True, transport=InProcessTransport())


def store_reply(variables: Json, reply: Json) -> None:
    """Store `reply` in `variables` as `$last`, and also as `$write` if it needs confirmation."""
    variables["last"] = reply
    if reply.get("verdict") == "confirm_required":
        variables["write"] = reply


class ScriptedModel:
    """Implements the model interface by making the tool calls of a step in order."""

    def __init__(self, variables: Json) -> None:
        self.variables, self.claim = variables, ""
        self.calls: deque[tuple[str, Json]] = deque()

    def load_step(self, step: DialogStep) -> None:
        self.calls, self.claim = deque(step.calls), step.claim or ""

    def complete(self, messages: Sequence[Json], tools: Sequence[types.Tool]) -> Choice:
        if messages[-1]["role"] == "tool":
            store_reply(self.variables, json.JSONDecoder().raw_decode(messages[-1]["content"])[0])
        if not self.calls:
            return Choice(message=Message(content=substitute_variables(self.claim, self.variables)))
        tool, arguments = self.calls.popleft()
        function = Function(name=tool, arguments=json.dumps(substitute_variables(arguments, self.variables)))
        return Choice(message=Message(tool_calls=[ToolCall(function=function)]))
