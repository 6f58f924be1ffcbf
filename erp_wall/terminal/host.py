"""The chat program's MCP client. It holds the agent key, and forwards confirmation prompts to the user."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import httpx2
from mcp import Client, MCPError, types
from mcp.client.oauth import AuthorizationRequiredError, BearerAuth, OAuthError
from mcp.client.streamable_http import streamable_http_client

import erp_wall
from erp_wall.core.urls import MCP_PATH
from erp_wall.core.verdicts import Json

# The first revision in which a stateless server can request input.
PROTOCOL = "2026-07-28"
TIMEOUT_SECONDS = 180
# Takes the prompt's text, and returns the user's reply, or None if the user did not decide.
Ask = Callable[[str], str | None]


class WallError(Exception):
    pass


@dataclass(frozen=True)
class Result:
    """The result of one tool call."""

    tool: str
    body: Json
    images: tuple[types.ImageContent, ...] = ()


@dataclass(frozen=True)
class Host:
    """An MCP client that opens a connection per request, so that no prompt times out while the user decides."""

    url: str
    key: str = field(repr=False)
    ask: Ask
    plain_http: bool = False
    # Replaces the network, for a self-test that runs the site in-process.
    transport: httpx2.AsyncBaseTransport | None = None

    @property
    def endpoint(self) -> str:
        return self.url.strip().rstrip("/").removesuffix(MCP_PATH) + MCP_PATH

    def get_instructions(self) -> str:
        return self._run_with_client(_get_instructions, mode="auto")

    def list_tools(self) -> list[types.Tool]:
        if not (tools := self._run_with_client(lambda client: client.list_tools()).tools):
            raise WallError("The wall lists no tools for this agent.")
        return tools

    def call_tool(self, tool: str, arguments: Json) -> Result:
        """Call `tool` with `arguments`, and pass each confirmation prompt to `ask`."""
        result = self._send_call(tool, arguments)
        while isinstance(result, types.InputRequiredResult):
            responses = {
                name: self._answer_prompt(input_request)
                for name, input_request in (result.input_requests or {}).items()
            }
            try:
                result = self._send_call(
                    tool, arguments, input_responses=responses, request_state=result.request_state
                )
            except WallError as error:
                raise WallError(f"Your answer may or may not have arrived: look in Desk. {error}") from None
        images = tuple(block for block in result.content if isinstance(block, types.ImageContent))
        return Result(tool, json.loads(result.content[0].text), images)

    def _send_call(self, tool: str, arguments: Json, **options: Any) -> Any:
        return self._run_with_client(
            lambda client: client.session.call_tool(tool, arguments, allow_input_required=True, **options)
        )

    def _answer_prompt(self, input_request: Any) -> types.ElicitResult:
        if (reply := self.ask(input_request.params.message)) is None:
            return types.ElicitResult(action="cancel")
        return types.ElicitResult(action="accept", content={"reply": reply})

    def _run_with_client[T](self, operation: Callable[[Client], Awaitable[T]], mode: str = PROTOCOL) -> T:
        async def run_operation() -> T:
            async with self._create_client(mode) as client:
                return await operation(client)

        try:
            return asyncio.run(run_operation())
        except (
            ExceptionGroup,
            MCPError,
            OAuthError,
            httpx2.HTTPError,
            httpx2.InvalidURL,
            ValueError,
        ) as error:
            raise WallError(f"{self.endpoint}: {_describe_error(error)}") from error

    def _create_client(self, mode: str) -> Client:
        auth = BearerAuth(self.key.strip(), allow_insecure_http=self.plain_http)
        http = self.transport and httpx2.AsyncClient(auth=auth, transport=self.transport)
        return Client(
            streamable_http_client(self.endpoint, http_client=http) if http else self.endpoint,
            auth=None if http else auth,
            mode=mode,
            client_info=types.Implementation(name="erp-wall chat", version=erp_wall.__version__),
            elicitation_callback=_decline_elicitation,
            read_timeout_seconds=TIMEOUT_SECONDS,
            validate_tool_results=False,
        )


async def _get_instructions(client: Client) -> str:
    return client.instructions or ""


async def _decline_elicitation(context: Any, params: Any) -> types.ElicitResult:
    """Declare the elicitation capability. Prompts arrive as results, which `Host.call_tool` handles."""
    return types.ElicitResult(action="cancel")


def _describe_error(error: BaseException) -> str:
    if isinstance(error, ExceptionGroup):
        return _describe_error(error.exceptions[0])
    if isinstance(error, AuthorizationRequiredError):
        return "The key is unknown, revoked or expired."
    return str(error) or repr(error)
