"""Demonstrates a read, a refusal, a proposal and an apply through the SDK's own client."""

import json
from typing import Any

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import TextContent

from sandbox import SandboxError
from sandbox.clients import MCP_PATH, DeskClient


def build_sale_steps(customer: str, **quantities: int) -> list[dict[str, Any]]:
    items = [{"item_code": code, "qty": qty} for code, qty in quantities.items()]
    values = {"customer": customer, "update_stock": 1, "items": items}
    return [{"op": "create", "doctype": "Sales Invoice", "values": values, "submit": True}]


async def run_walkthrough(connection: dict[str, Any]) -> str:
    """Apply one write on the site of `connection`, and return the link of another that stays Pending."""
    headers = {"Authorization": f"Bearer {connection['agents']['clerk']}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http,
        Client(streamable_http_client(connection["url"] + MCP_PATH, http_client=http)) as client,
    ):

        async def call_tool(caption: str, tool: str, **arguments: Any) -> dict[str, Any]:
            block = (await client.call_tool(tool, arguments)).content[0]
            result: dict[str, Any] = json.loads(block.text if isinstance(block, TextContent) else "{}")
            summary = (
                result.get("say") or result.get("message") or result.get("rows") or result["card"]["concept"]
            )
            print(
                f"\n{caption}\n    {tool} -> {result['verdict']}, receipt {result['receipt']}\n    {summary}"
            )
            return result

        await call_tool("1. The agent reads a card.", "read_card", doctype="Sales Invoice")
        await call_tool("2. It lists customers.", "list_documents", doctype="Customer", fields=["name"])
        await call_tool(
            "3. It invents an item.", "propose_write", steps=build_sale_steps("Acme Trading", HAMMER_XL=2)
        )
        proposed = await call_tool(
            "4. It proposes a real sale.", "propose_write", steps=build_sale_steps("Acme Trading", HAMMER=2)
        )
        print("\n5. The owner logs in and confirms (here, this script does it for them).")
        DeskClient(connection["url"], **connection["users"]["owner"]).call_api(
            "confirm", proposed.get("registration", "")
        )
        outcome = await call_tool(
            "6. The agent asks what happened.", "write_status", registration=proposed.get("registration")
        )
        if outcome.get("status") != "Landed":
            raise SandboxError("The demo's sale was not applied. `make demo-reset` starts afresh.")
        steps = build_sale_steps("Birch Builders", DRILL=1, SCREWS=4, TAPE=2)
        return str(
            (await call_tool("7. It proposes another, which waits for you.", "propose_write", steps=steps))[
                "url"
            ]
        )
