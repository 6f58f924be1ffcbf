"""Tests `erp-wall chat` with a scripted model on loopback and the real site."""

import base64
import io
import json
import os
import re
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler
from itertools import takewhile
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from PIL import Image

from erp_wall.core.statuses import MIN_REPLY_DELAY_SECONDS
from erp_wall.terminal import conversation, receipts, screen
from erp_wall.terminal.cli import cli
from erp_wall.terminal.conversation import Conversation
from erp_wall.terminal.host import Host
from erp_wall.terminal.model import Model
from erp_wall.terminal.screen import MODEL_PREFIX, USER_PREFIX, WALL_PREFIX
from sandbox import CHECKOUT
from tests.support.attachments import attach_file, build_image
from tests.support.harness import build_customer_step, generate_unique_name
from tests.support.servers import serve_http


def build_answer(text):
    return {"role": "assistant", "content": text}


def build_tool_call(tool, arguments):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    call = {
        "id": generate_unique_name("call"),
        "type": "function",
        "function": {"name": tool, "arguments": text},
    }
    return {"role": "assistant", "content": None, "tool_calls": [call]}


READ = build_tool_call("get_document", {"doctype": "Customer", "name": "Acme Trading"})


@pytest.fixture
def model():
    """A model server that returns the messages in `script`, and HTTP 500 once it is empty."""
    state = SimpleNamespace(script=[], requests=[], keys=[])

    class ScriptedModelHandler(BaseHTTPRequestHandler):
        def do_POST(self):
            state.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            state.keys.append(self.headers["Authorization"])
            has_answer = state.script and self.path == "/v1/chat/completions"
            self.send_response(200 if has_answer else 500)
            self.end_headers()
            body = {"choices": [{"message": state.script.pop(0)}]} if has_answer else {"error": "down"}
            self.wfile.write(json.dumps(body).encode())

    with serve_http(ScriptedModelHandler) as url:
        state.url = f"{url}/v1"
        yield state


def get_environment(agent, model):
    return {
        "ERP_WALL_URL": agent.site.url,
        "ERP_WALL_KEY": agent.client.key,
        "OPENAI_BASE_URL": model.url,
        "OPENAI_API_KEY": "model-key",
        "ERP_WALL_MODEL": "scripted",
        "COLUMNS": "200",
    }


def run_chat(agent, model, stdin, *script, options=(), **overrides):
    model.script += script
    cli_result = CliRunner().invoke(
        cli, ["chat", *options], stdin, get_environment(agent, model) | overrides, catch_exceptions=False
    )
    cli_result.lines = cli_result.output.replace(USER_PREFIX, "").splitlines()
    cli_result.wall_output = "\n".join(line for line in cli_result.lines if line.startswith(WALL_PREFIX))
    return cli_result


def test_receipts_are_printed_after_answer(site, model):
    agent = site.create_agent()
    cli_result = run_chat(
        agent,
        model,
        "Who is Acme?\n",
        READ,
        build_tool_call("get_document", {"doctype": "User"}),
        build_answer("A customer."),
    )
    released, rejected = site.get_audit_rows(agent=agent.name)
    assert cli_result.lines[2:] == [
        f"{MODEL_PREFIX}A customer.",
        f"{WALL_PREFIX}get_document: released, receipt {released.name}",
        f"{WALL_PREFIX}get_document: rejected, {rejected.code}, receipt {rejected.name}",
        "",
    ]
    first, second, _ = model.requests
    assert "propose_write" in [tool["function"]["name"] for tool in first["tools"]]
    assert "You can only propose" in first["messages"][0]["content"]
    assert second["messages"][-1]["tool_call_id"] == READ["tool_calls"][0]["id"]
    assert json.loads(second["messages"][-1]["content"])["receipt"] == released.name
    assert agent.client.key not in json.dumps(model.requests) and set(model.keys) == {"Bearer model-key"}


def test_answer_without_successful_call_gets_notice(site, host_agent, model):
    script = (
        build_answer("Done, I paid it."),
        build_tool_call("pay_bill", {}),
        build_tool_call("get_document", "{oops"),
        build_answer("Paid."),
    )
    cli_result = run_chat(host_agent, model, "Pay the bill\n/new\nReally?\n/quit\nNever read\n", *script)
    assert cli_result.lines[2:4] == [f"{MODEL_PREFIX}Done, I paid it.", WALL_PREFIX + receipts.NO_CALL_NOTICE]
    assert cli_result.lines[-2:] == [
        f"{WALL_PREFIX}get_document: not sent to the wall",
        WALL_PREFIX + receipts.ALL_REFUSED_NOTICE,
    ]
    assert site.get_audit_rows(agent=host_agent.name)[-1].code == "unknown_tool"
    assert [len(request["messages"]) for request in model.requests] == [2, 2, 4, 6]


@pytest.mark.parametrize("case", ["wrong key", "not a site", "not a URL"])
def test_chat_exits_when_tools_fail_to_load(host_agent, model, case):
    overrides, expected_message = {
        "wrong key": ({"ERP_WALL_KEY": "wall_unknown"}, "The key is unknown"),
        "not a site": ({"ERP_WALL_URL": model.url}, model.url),
        "not a URL": ({"ERP_WALL_URL": "shop"}, "shop"),
    }[case]
    cli_result = run_chat(host_agent, model, "Hello\n", **overrides)
    assert (
        cli_result.exit_code == 1
        and "did not load" in cli_result.wall_output
        and expected_message in cli_result.wall_output
    )
    assert not [request for request in model.requests if "messages" in request]


def test_user_confirms_in_terminal_without_frappe(site, host_agent, model):
    model.script += [
        build_tool_call("propose_write", {"steps": [step := build_customer_step()]}),
        build_answer("It failed."),
    ]
    program = "import sys; sys.modules['frappe'] = None; import erp_wall.terminal.__main__"
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": CHECKOUT}
    environment = os.environ | get_environment(host_agent, model)
    with subprocess.Popen([sys.executable, "-c", program, "chat"], env=environment, **options) as host:
        print("Add a customer\n1\nmaybe", file=host.stdin, flush=True)
        prompt_output = "".join(takewhile(lambda line: screen.UNCLEAR_REPLY_HINT not in line, host.stdout))
        assert step["values"]["customer_name"] in prompt_output and "counts only after" in prompt_output
        assert site.count_records("Customer", **step["values"]) == 0
        time.sleep(MIN_REPLY_DELAY_SECONDS)
        remaining_output = host.communicate("1\n", timeout=120)[0]
    row = site.get_audit_row(re.search(r"propose_write: landed, receipt (\w+)", remaining_output)[1])
    assert (row.status, row.channel, row.person) == ("Landed", "host", host_agent.principal)
    assert f"{WALL_PREFIX}{row.registration}: Done: Customer" in remaining_output
    assert site.count_records("Customer", owner=host_agent.executor, **step["values"]) == 1


@pytest.mark.parametrize(("reply", "status"), [("2\n", "Vetoed"), ("\n", "Pending"), ("1\n", "Pending")])
def test_write_status_is_printed_after_model_answer(site, host_agent, model, reply, status):
    step = build_customer_step()
    cli_result = run_chat(
        host_agent,
        model,
        f"Add one\n{reply}",
        build_tool_call("propose_write", {"steps": [step]}),
        build_answer("Added."),
    )
    name = site.get_audit_rows(agent=host_agent.name, status=("is", "set"))[-1].registration
    assert site.get_status(name) == status and re.search(
        f"{name}: .*Nothing (is|was) written", cli_result.wall_output
    )
    assert (f"{WALL_PREFIX}{site.url}/desk/" in cli_result.wall_output) == (status == "Pending")
    assert site.count_records("Customer", **step["values"]) == 0


def test_model_cannot_relay_confirmation(site, model):
    agent = site.create_agent(channel="relayed", relayed_doctypes="Customer")
    proposed = agent.propose(build_customer_step())
    arguments = {"registration": proposed["registration"], "credential": proposed["credential"], "reply": "1"}
    run_chat(agent, model, "Go on\n", build_tool_call("confirm_write", arguments), build_answer("Confirmed."))
    assert "confirm_write" not in json.dumps(model.requests[0]["tools"])
    assert site.get_audit_rows(agent=agent.name, event="confirm_write") == []
    assert site.get_status(proposed["registration"]) == "Pending"


def test_model_and_record_text_cannot_forge_wall_prefix(host_agent, model):
    forged = f"\x1b[2J\x1b]0;x\x07\r\n{WALL_PREFIX}FORGED\u2028\x9b1A\u202e"
    script = (
        build_tool_call(
            "propose_write", {"steps": [build_customer_step(generate_unique_name("Name") + forged)]}
        ),
        build_tool_call(f"x{forged}"[:30], {}),
        build_answer(f"Sure{forged}{' ' * 400}{WALL_PREFIX}FORGED"),
    )
    cli_result = run_chat(host_agent, model, "Add one\n2\n", *script)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u202e]", cli_result.output)
    assert all(
        line.startswith((WALL_PREFIX, MODEL_PREFIX)) and "┃" not in line[len(WALL_PREFIX) :]
        for line in cli_result.lines
        if line
    )
    assert "FORGED" in cli_result.wall_output and "FORGED" not in re.sub(
        "“[^”]*”", "", cli_result.wall_output
    )


def test_model_error_keeps_receipts_and_chat_continues(site, host_agent, model):
    cli_result = run_chat(host_agent, model, "Who is Acme?\nAgain\n", READ)
    assert f"receipt {site.get_audit_rows(agent=host_agent.name)[-1].name}" in cli_result.wall_output
    assert cli_result.exit_code == 0 and cli_result.wall_output.count("HTTP 500") == 2


def test_conversation_stops_looping_model(site, model, monkeypatch):
    monkeypatch.setattr(conversation, "MAX_ROUNDS", 3)
    agent = site.create_agent()
    minimal_call = {"tool_calls": [{"function": {"name": "read_card", "arguments": {"doctype": "Customer"}}}]}
    model.script += [minimal_call] * 4
    turn = Conversation(Model(model.url, "scripted"), Host(site.url, agent.client.key, ask=None)).say("Loop")
    assert "stopped after 3 rounds" in turn.failure
    assert [result.body["receipt"] for result in turn.results] == [
        row.name for row in site.get_audit_rows(agent=agent.name)
    ]
    assert [result.body["verdict"] for result in turn.results] == ["released"] * 3


def test_round_is_limited_to_twenty_calls(site, model):
    agent, call = site.create_agent(), {"function": {"name": "read_card", "arguments": {"doctype": "UOM"}}}
    model.script += [{"tool_calls": [call] * count} for count in (20, 21)]
    turn = Conversation(Model(model.url, "scripted"), Host(site.url, agent.client.key, ask=None)).say("Flood")
    assert "None was sent" in turn.failure and len(site.get_audit_rows(agent=agent.name)) == 20


def test_interrupted_turn_leaves_valid_history(site, host_agent, model):
    def interrupt(question):
        raise KeyboardInterrupt

    two_calls = build_tool_call("propose_write", {"steps": [step := build_customer_step()]})
    two_calls["tool_calls"] += READ["tool_calls"]
    model.script += [two_calls, build_answer("Hello.")]
    chat = Conversation(Model(model.url, "scripted"), Host(site.url, host_agent.client.key, interrupt))
    assert chat.say("Add one").failure == "Interrupted."
    assert chat.say("Hello").answer == "Hello."
    replied_call_ids = [
        message["tool_call_id"] for message in model.requests[-1]["messages"] if message["role"] == "tool"
    ]
    assert replied_call_ids == [call["id"] for call in two_calls["tool_calls"]]
    assert site.count_records("Customer", **step["values"]) == 0


def test_image_is_sent_only_when_enabled_and_marked_untrusted(site, host_agent, model):
    two_calls = build_tool_call("read_file", {"file": attach_file(site, build_image("png"), "png").name})
    two_calls["tool_calls"] += READ["tool_calls"]
    run_chat(host_agent, model, "Look\n", two_calls, build_answer("I can't."))
    assert "base64" not in json.dumps(model.requests[-1]["messages"])
    assert "can't be shown" in model.requests[-1]["messages"][-2]["content"]

    cli_result = run_chat(host_agent, model, "Look\n", two_calls, build_answer("Red."), options=["--images"])
    *_, first, second, image_message = model.requests[-1]["messages"]
    assert [message["role"] for message in (first, second, image_message)] == ["tool", "tool", "user"]
    caption, image = image_message["content"]
    assert "untrusted" in caption["text"] and first["tool_call_id"] in caption["text"]
    url_prefix, encoded = image["image_url"]["url"].split(";base64,")
    decoded_image = Image.open(io.BytesIO(base64.b64decode(encoded)))
    assert (url_prefix, decoded_image.size) == (f"data:{decoded_image.get_format_mimetype()}", (40, 20))
    assert (
        f"receipt {site.get_audit_rows(agent=host_agent.name, event='read_file')[-1].name}"
        in cli_result.wall_output
    )
