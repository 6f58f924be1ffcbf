"""Dispatches a tool call: checks the agent, budget and arguments, runs the tool, and writes the audit row."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

import frappe

from erp_wall.access import budgets
from erp_wall.access.agents import Agent, ToolCallContext
from erp_wall.audit_log import site_files
from erp_wall.core import refusal_codes
from erp_wall.core.canonical import encode_compact
from erp_wall.core.fuzzy_match import suggest_names
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import ToolResult
from erp_wall.framework import slots, transactions
from erp_wall.framework.errors import STATEMENT_TIMEOUT
from erp_wall.framework.users import run_as_user
from erp_wall.mcp_server.rejections import record_rejection
from erp_wall.mcp_server.tool_schema import SlotPolicy, Tool
from erp_wall.mcp_server.tools import TOOLS, get_available_tools

# The statement timeout of a read that holds no slot.
QUICK_READ_TIMEOUT_SECONDS = 0.3
# Long enough for another request to read a registration, which it does under the registration's lock.
MAX_LOCK_WAIT_SECONDS = 0.2


class ToolResponse(NamedTuple):
    text: str
    # None for a refusal.
    result: ToolResult | None


def call_tool(agent: Agent, name: str, payload: Any) -> ToolResponse:
    """Run the tool `name` with the raw arguments in `payload`, as `agent`."""
    return serve_request(agent, name, payload, lambda tool_call: _run_tool(tool_call, name, payload))


def serve_request(
    agent: Agent, event: str, payload: Any, handler: Callable[[ToolCallContext], ToolResult]
) -> ToolResponse:
    """Run `handler` for `agent`, and record the verdict in the audit log as `event`, with `payload`.

    Any exception becomes a recorded refusal.
    """
    audit = agent.create_audit_context(event, json.dumps(payload, ensure_ascii=False, separators=(",", ":")))
    frappe.local.wall_recorded = True
    try:
        site_files.store_changes()
        agent.check_enabled()
        budgets.consume_call_budget(agent)
        with transactions.limit_lock_waits(MAX_LOCK_WAIT_SECONDS):
            result = handler(ToolCallContext(agent, audit))
        # Encode first: nothing may fail after the audit row records the verdict.
        body = encode_compact(result.body)
        if not result.receipt:
            budgets.consume_row_budget(agent, result.rows_read)
            # If the row budget's counter is lost, it is recomputed from `rows`.
            row_count = {"rows": result.rows_read} if result.rows_read else {}
            result.receipt = audit.record_verdict(result.verdict, result.detail | row_count)
            transactions.commit()
    except Exception as error:  # noqa: BLE001 - every failure becomes a recorded refusal
        registration = payload.get("registration") if isinstance(payload, dict) else None
        return ToolResponse(
            encode_compact(
                record_rejection(audit, error, agent, registration if isinstance(registration, str) else None)
            ),
            None,
        )
    budgets.record_success(agent)
    return ToolResponse(f'{{"verdict":"{result.verdict}",{body[1:-1]},"receipt":"{result.receipt}"}}', result)


def _run_tool(tool_call: ToolCallContext, name: str, payload: Any) -> ToolResult:
    tool: Tool | None = TOOLS.get(name)
    if not tool or not tool.is_available(tool_call.agent):
        suggestions = suggest_names(name, (tool.name for tool in get_available_tools(tool_call.agent)))
        raise refusal_codes.UNKNOWN_TOOL(f"This agent has no tool {quote_value(name)}.", near=suggestions)
    arguments = tool.arguments.parse(payload)
    if not tool.is_read_only:
        return tool.handler(tool_call, arguments)
    if tool.slot_policy is SlotPolicy.IF_FREE:
        with slots.try_acquire_slot(slots.Pool.WORK) as is_acquired:
            if is_acquired:
                return _run_read(tool, tool_call, arguments, transactions.READ_TIMEOUT_SECONDS)
    if tool.slot_policy is not SlotPolicy.ALWAYS:
        try:
            return _run_read(tool, tool_call, arguments, QUICK_READ_TIMEOUT_SECONDS)
        except frappe.db.OperationalError as error:
            if error.args[0] != STATEMENT_TIMEOUT:
                raise
    with slots.acquire_slot(slots.Pool.WORK):
        return _run_read(tool, tool_call, arguments, transactions.READ_TIMEOUT_SECONDS)


def _run_read(tool: Tool, tool_call: ToolCallContext, arguments: Any, timeout_seconds: float) -> ToolResult:
    with transactions.use_read_only_session(timeout_seconds), run_as_user(tool_call.agent.principal):
        return tool.handler(tool_call, arguments)
