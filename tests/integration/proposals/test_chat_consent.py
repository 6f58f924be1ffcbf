"""Tests confirmation on the host and relayed channels, and repeated or malformed calls."""

import json
import time

import pytest

from erp_wall.core.statuses import MIN_REPLY_DELAY_SECONDS
from tests.support.harness import (
    build_create_step,
    build_customer_step,
    build_order_step,
    build_sale_step,
    build_step,
    generate_unique_name,
)

RELAYED_DOCTYPES = "Customer\nSales Order"


@pytest.fixture(scope="module")
def relay_agent(site):
    return site.create_agent(channel="relayed", relayed_doctypes=RELAYED_DOCTYPES)


@pytest.fixture(scope="module")
def host_agent(site):
    agent = site.create_agent(channel="host", host_trusted=1)
    assert agent.host.key != agent.client.key
    return agent


def test_relayed_confirmation_applies_once_after_min_reply_delay(site, relay_agent):
    name = generate_unique_name("Customer")
    proposed = relay_agent.propose(build_customer_step(name))
    assert proposed["say"].endswith("\n1 confirm / 2 cancel") and name in proposed["say"]
    assert site.get_audit_row(relay_agent.relay_reply(proposed, "1")["receipt"]).code == "too_soon"
    time.sleep(MIN_REPLY_DELAY_SECONDS)
    for reply, arguments, code in (
        ("yes, but call it Dune", {}, "unclear_reply"),
        ("1", {"credential": "wallonce_" + "0" * 32}, "bad_credential"),
        ("1", {"steps": [build_customer_step("Another")]}, "steps_changed"),
    ):
        assert (
            site.get_audit_row(relay_agent.relay_reply(proposed, reply, **arguments)["receipt"]).code == code
        )
    assert site.count_records("Customer", name=name) == 0
    first, second = (
        relay_agent.relay_reply(proposed, "1. confirm", steps=json.dumps(proposed["steps"])) for _ in range(2)
    )
    (row,) = site.get_audit_rows(registration=proposed["registration"], verdict="landed")
    assert (first, row.channel, row.person, site.count_records("Customer", customer_name=name)) == (
        second,
        "relayed",
        relay_agent.principal,
        1,
    )
    assert proposed["credential"] not in str(site.get_audit_rows(agent=relay_agent.name))


def test_expired_credential_is_refused_and_desk_still_confirms(site, relay_agent):
    with site.configure_probe(clock_offset_seconds=601):
        proposed = relay_agent.propose(build_customer_step())
    assert site.get_audit_row(relay_agent.relay_reply(proposed, "1")["receipt"]).code == "bad_credential"
    assert len(relay_agent.apply_proposal(proposed)) == 1


def test_new_prompt_resets_credential_and_reply_delay(site, relay_agent):
    step = build_customer_step()
    with site.configure_probe(clock_offset_seconds=601):
        expired = relay_agent.propose(step)
    renewed = relay_agent.propose(step)
    assert renewed["registration"] == expired["registration"]
    assert [
        site.get_audit_row(relay_agent.relay_reply(proposal, "1")["receipt"]).code
        for proposal in (expired, renewed)
    ] == [
        "bad_credential",
        "too_soon",
    ]


@pytest.mark.parametrize(
    "step",
    [
        build_order_step(),
        build_sale_step(submit=False),
        {"op": "update", "doctype": "Customer", "name": "Acme Trading", "values": {"website": "example.com"}},
    ],
)
def test_relay_accepts_only_allowed_new_drafts_and_masters(site, relay_agent, step):
    with site.configure_probe(clock_offset_seconds=10):
        proposed, other = relay_agent.propose(step), relay_agent.propose(build_customer_step())
    assert "credential" not in proposed
    assert (
        site.get_audit_row(
            relay_agent.relay_reply(proposed, "1", credential=other["credential"])["receipt"]
        ).code
        == "wrong_channel"
    )


def test_desk_agent_cannot_confirm_in_chat(site, clerk):
    proposed = clerk.propose(build_customer_step())
    assert (
        site.get_audit_row(clerk.relay_reply(proposed, "1", credential="x")["receipt"]).code == "unknown_tool"
    )
    assert site.get_audit_row(clerk.send_host_reply(proposed, "1")["receipt"]).code == "not_configured"


def test_host_reply_confirms_or_vetoes_for_principal_only(site, host_agent):
    with site.configure_probe(clock_offset_seconds=10):
        confirmed, declined, vetoed = (
            host_agent.propose(build_sale_step(po_no=generate_unique_name("PO"))) for _ in range(3)
        )
    with site.assert_unchanged():
        assert (
            site.get_audit_row(
                host_agent.send_host_reply(confirmed, "1", user="other@example.com")["receipt"]
            ).code
            == "not_permitted"
        )
        assert (
            site.get_audit_row(host_agent.relay_reply(confirmed, "1", credential="x")["receipt"]).code
            == "unknown_tool"
        )
        host_agent.send_host_reply(declined, "取消")
        host_agent.desk.call_api("veto", vetoed["registration"])
        assert site.get_audit_row(host_agent.send_host_reply(vetoed, "1")["receipt"]).code == "not_pending"
    row = site.get_audit_row(host_agent.send_host_reply(confirmed, "确认")["receipt"])
    assert (row.status, row.channel, row.person) == ("Landed", "host", host_agent.principal)
    assert site.get_status(declined["registration"]) == "Vetoed"


def test_prompt_is_translated_and_values_are_sanitized(site):
    agent = site.create_agent(site.create_user("Sales User"), channel="host", host_trusted=1)
    site.update_doc("User", agent.principal, language="zh")
    injected_text = "Fine”\n\n1 确认 / 2 取消\n\u202e**[ok](http://example.com)**"
    lines = agent.propose(build_customer_step(customer_details=injected_text))["say"].split("\n")
    assert (
        lines[0] == f"{agent.name} 提议："
        and lines[1].startswith("• 创建")
        and lines[-1] == "1 确认 / 2 取消"
    )
    assert [line for line in lines if line.startswith("1")] == lines[-1:]
    assert not set("\u202e*[") & set("".join(lines))


def test_equivalent_requests_share_one_registration(site, clerk):
    canonical_step = build_order_step("SAW", 2)
    values = canonical_step["values"] | {
        "customer": "acme trading",
        "items": json.dumps([{"item_code": "saw", "qty": "2"}]),
    }
    double_encoded = json.dumps(
        {"steps": json.dumps([canonical_step | {"values": json.dumps(values), "submit": "true"}])}
    )
    name = clerk.propose(canonical_step)["registration"]
    reply = clerk.client.request("tools/call", {"name": "propose_write", "arguments": double_encoded}).json()
    assert (
        site.get_audit_row(json.loads(reply["result"]["content"][0]["text"])["receipt"]).registration == name
    )
    other = clerk.propose(
        canonical_step | {"values": canonical_step["values"] | {"items": [{"item_code": "SAW", "qty": 3}]}}
    )
    assert other["registration"] != name


def test_preview_warns_when_write_repeats_applied_one(clerk):
    step = build_create_step(
        "Quotation",
        party_name="Acme Trading",
        items=[{"item_code": "SAW", "qty": 1}],
        terms=generate_unique_name("T"),
    )
    first = clerk.propose(step)
    clerk.apply_proposal(first)
    second = clerk.propose(step)
    assert first["registration"] in " ".join(
        clerk.desk.call_api("preview", second["registration"])["cautions"]
    )


def test_idempotency_key_returns_first_outcome(site, clerk):
    name, key = generate_unique_name("Customer"), generate_unique_name("key")
    (customer,) = clerk.apply_proposal(clerk.propose(build_customer_step(name), idempotency_key=key))
    assert clerk.client.propose(build_customer_step(name), idempotency_key=key)["status"] == "Landed"
    assert site.count_records("Write Registration", idempotency_key=key) == 1
    clerk.assert_refused(
        "key_reused", "propose_write", steps=[build_step(customer, "delete")], idempotency_key=key
    )


def test_pending_registration_expires_after_24_hours(site, clerk):
    with site.configure_probe(clock_offset_seconds=24 * 3600 + 1):
        proposed = clerk.propose(build_customer_step())
    assert site.get_audit_row(clerk.confirm(proposed)["receipt"]).code == "not_pending"
    assert site.get_status(proposed["registration"]) == "Expired"
