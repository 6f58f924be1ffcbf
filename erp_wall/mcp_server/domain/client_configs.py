"""Builds the configuration snippet for each MCP client."""

import json
import shlex
from typing import NamedTuple

from erp_wall.core.verdicts import Json

SERVER_NAME = "erp-wall"
PYTHON_TEMPLATE = """import asyncio

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

URL = {url}
HEADERS = {headers}


async def main():
    async with (
        httpx2.AsyncClient(headers=HEADERS, timeout=120) as http,
        Client(streamable_http_client(URL, http_client=http)) as wall,
    ):
        print([tool.name for tool in (await wall.list_tools()).tools])
        card = await wall.call_tool("read_card", {{"doctype": "Customer"}})
        print(card.content[0].text)


asyncio.run(main())
"""


class ClientConfig(NamedTuple):
    client: str
    # The configuration file's path, or None if `text` is a shell command.
    file: str | None
    text: str


def build_client_configs(url: str, key: str) -> list[ClientConfig]:
    headers = {"Authorization": f"Bearer {key}"}
    server: Json = {"url": url, "headers": headers}
    command = [
        "claude",
        "mcp",
        "add",
        "--transport",
        "http",
        SERVER_NAME,
        url,
        "--header",
        f"Authorization: Bearer {key}",
    ]
    return [
        ClientConfig("Claude Code", None, shlex.join(command)),
        ClientConfig(
            "Cursor", "~/.cursor/mcp.json", json.dumps({"mcpServers": {SERVER_NAME: server}}, indent=2)
        ),
        ClientConfig(
            "VS Code",
            "mcp.json",
            json.dumps({"servers": {SERVER_NAME: {"type": "http", **server}}}, indent=2),
        ),
        ClientConfig(
            "Python SDK",
            "client.py",
            PYTHON_TEMPLATE.format(url=json.dumps(url), headers=json.dumps(headers)),
        ),
    ]
