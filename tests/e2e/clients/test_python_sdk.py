"""The official Python client, with a key, on both generations of the protocol."""

import asyncio
import json

import pytest
from mcp import Client, MCPError, types
from mcp.client.oauth import BearerAuth

from erp_wall.core.statuses import MIN_REPLY_DELAY_SECONDS
from sandbox.clients import MCP_PATH
from tests.support.harness import build_customer_step

PROTOCOL_MODES = [("legacy", "2025-11-25"), ("auto", "2026-07-28")]


def parse_body(result):
    return json.loads(result.content[0].text)


def create_client(agent, **options):
    return Client(agent.site.url + MCP_PATH, auth=BearerAuth(agent.client.key), **options)


def propose_step(agent, step, action="accept", reply=None, delay_seconds=0, mode="auto"):
    """Propose `step`, answer each prompt with `action` and `reply`, and return the result and the prompts."""
    questions = []

    async def answer_prompt(context, params):
        questions.append(params.message)
        await asyncio.sleep(delay_seconds)
        return types.ElicitResult(action=action, content=reply and {"reply": reply})

    async def run_session():
        async with create_client(agent, mode=mode, elicitation_callback=answer_prompt) as client:
            return parse_body(await client.call_tool("propose_write", {"steps": [step]}))

    return asyncio.run(run_session()), questions


def get_last_status_row(agent):
    return agent.site.get_audit_rows(agent=agent.name, status=("is", "set"))[-1]


@pytest.mark.parametrize(("mode", "protocol"), PROTOCOL_MODES)
def test_client_lists_reads_and_proposes(site, mode, protocol):
    agent, step = site.create_agent(), build_customer_step()

    async def run_session():
        async with create_client(agent, mode=mode) as client:
            assert client.protocol_version == protocol and "propose" in client.instructions
            assert "read_card" in [tool.name for tool in (await client.list_tools()).tools]
            return [
                await client.call_tool("get_document", {"doctype": "Customer", "name": "Acme Trading"}),
                await client.call_tool("get_document", {"doctype": "User", "name": "Administrator"}),
                await client.call_tool("propose_write", {"steps": [step]}),
            ]

    results = asyncio.run(run_session())
    assert [result.is_error for result in results] == [False, True, False]
    # Connecting leaves no refusal behind, which would count towards the breaker.
    assert [row.name for row in site.get_audit_rows(agent=agent.name)] == [
        parse_body(result)["receipt"] for result in results
    ]
    assert agent.apply_proposal(parse_body(results[2]))[0].customer_name == step["values"]["customer_name"]


def test_elicited_confirmation_applies_write(site, host_agent):
    result, (question,) = propose_step(
        host_agent, step := build_customer_step(), reply="1", delay_seconds=MIN_REPLY_DELAY_SECONDS
    )
    assert step["values"]["customer_name"] in question and question.endswith("1 confirm / 2 cancel")
    row = site.get_audit_row(result["receipt"])
    assert (row.status, row.channel, row.person) == ("Landed", "host", host_agent.principal)
    assert site.count_records("Customer", owner=host_agent.executor, **step["values"]) == 1


@pytest.mark.parametrize(
    ("action", "reply", "status", "code"),
    [
        ("accept", "2", "Vetoed", None),
        ("decline", None, "Vetoed", None),
        ("cancel", None, "Pending", None),
        ("accept", None, "Pending", "unclear_reply"),
        ("accept", "maybe", "Pending", "unclear_reply"),
        ("accept", "1", "Pending", "too_soon"),
    ],
)
def test_reply_other_than_valid_confirmation_writes_nothing(site, host_agent, action, reply, status, code):
    result, questions = propose_step(host_agent, step := build_customer_step(), action, reply)
    assert (len(questions), get_last_status_row(host_agent).status, result.get("code")) == (1, status, code)
    assert site.count_records("Customer", **step["values"]) == 0
    # The model never saw the proposal's result, so this one must identify the registration.
    assert result["registration"] == get_last_status_row(host_agent).registration
    assert ("url" in result) == (status == "Pending")


def test_repeated_proposal_prompts_again_for_pending_write(site, host_agent):
    first, _ = propose_step(host_agent, step := build_customer_step(), "cancel")
    second, questions = propose_step(host_agent, step, reply="2")
    assert len(questions) == 1 and second["registration"] == first["registration"]
    assert site.get_status(first["registration"]) == "Vetoed"


@pytest.mark.parametrize("channel", ["desk", "host", "relayed"])
def test_only_trusted_host_is_prompted(site, channel):
    agent = site.create_agent(relayed_doctypes="Customer", channel=channel)
    result, questions = propose_step(agent, build_customer_step(), reply="1")
    assert (questions, site.get_status(result["registration"])) == ([], "Pending")


def send_proposal_request(agent, step, state=None, **responses):
    async def run_session():
        async with create_client(agent, elicitation_callback=print) as client:
            options = {"request_state": state, "input_responses": responses, "allow_input_required": True}
            try:
                return await client.session.call_tool("propose_write", {"steps": [step]}, **options)
            except MCPError as error:
                return error

    return asyncio.run(run_session())


def test_reply_requires_request_state_issued_to_agent(site, host_agent):
    other, step, decline = (
        site.create_agent(channel="host", host_trusted=1),
        build_customer_step(),
        types.ElicitResult(action="decline"),
    )
    state = send_proposal_request(other, step).request_state
    registration = get_last_status_row(other).registration
    for agent, invalid_state in ((host_agent, state), (other, registration), (other, f"{state}0")):
        assert send_proposal_request(agent, step, invalid_state, consent=decline).code == types.INVALID_PARAMS
        assert site.get_audit_rows(agent=agent.name)[-1].code == "malformed"
    assert send_proposal_request(other, step, state, wrong_key=decline).request_state == state
    site.update_doc("Wall Agent", other.name, host_trusted=0)
    assert parse_body(send_proposal_request(other, step, state, consent=decline))["code"] == "not_configured"
    assert site.get_status(registration) == "Pending"
    site.update_doc("Wall Agent", other.name, host_trusted=1)
    send_proposal_request(other, step, state, consent=decline, unasked=decline)
    assert site.get_status(registration) == "Vetoed"


def test_2025_client_receives_prompt_in_result(site, host_agent):
    result, questions = propose_step(host_agent, build_customer_step(), reply="1", mode="legacy")
    assert (questions, site.get_status(result["registration"])) == ([], "Pending")
    assert result["say"].endswith("1 confirm / 2 cancel")
