"""A client for OpenAI-compatible chat completion endpoints."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import httpx2
from mcp import types
from pydantic import BaseModel, Field, ValidationError, field_validator

from erp_wall.core.verdicts import Json

# A model on a laptop can take minutes.
TIMEOUT = httpx2.Timeout(600, connect=15)


class ModelError(Exception):
    pass


class Function(BaseModel):
    name: str
    arguments: str = "{}"

    @field_validator("arguments", mode="before")
    @classmethod
    def _encode_arguments(cls, arguments: Any) -> str:
        """Encode `arguments` as a JSON string. Some servers send an object, or nothing if there are none."""
        return arguments if arguments and isinstance(arguments, str) else json.dumps(arguments or {})


class ToolCall(BaseModel, extra="allow"):
    """A tool call. Extra fields, such as a reasoning signature, are kept because providers require them back."""

    id: str = Field(default_factory=lambda: f"call_{secrets.token_hex(6)}")
    type: str = "function"
    function: Function


class Message(BaseModel):
    role: str = "assistant"
    content: str | None = None
    tool_calls: list[ToolCall] | None = None

    def to_history_entry(self) -> Json:
        calls = {"tool_calls": [call.model_dump() for call in self.tool_calls]} if self.tool_calls else {}
        return {"role": "assistant", "content": self.content or "", **calls}


class Choice(BaseModel):
    message: Message
    finish_reason: str | None = None


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)


class ChatModel(Protocol):
    """The interface of a real or scripted model."""

    def complete(self, messages: Sequence[Json], tools: Sequence[types.Tool]) -> Choice: ...


@dataclass(frozen=True)
class Model:
    base_url: str
    name: str
    api_key: str | None = field(default=None, repr=False)

    def complete(self, messages: Sequence[Json], tools: Sequence[types.Tool]) -> Choice:
        url = self.base_url.strip().rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        body = {
            "model": self.name,
            "messages": messages,
            "tools": [_to_function_schema(tool) for tool in tools],
        }
        headers = {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}
        try:
            response = httpx2.post(url, json=body, headers=headers, timeout=TIMEOUT)
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
            raise ModelError(f"The model at {url} did not respond: {error}") from error
        if not response.is_success:
            raise ModelError(
                f"The model's server answered HTTP {response.status_code}: {response.text[:400]}"
            )
        try:
            return Completion.model_validate_json(response.content).choices[0]
        except ValidationError as error:
            raise ModelError(f"The response from {url} is not a chat completion.") from error


def _to_function_schema(tool: types.Tool) -> Json:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.input_schema}
    return {"type": "function", "function": function}
