"""Checks that any sequence of actions, on any channel, applies a write only with consent and at most once."""

import random
from collections import Counter
from dataclasses import dataclass
from typing import Any

import pytest

from erp_wall.audit_log import verification
from tests.support.harness import build_customer_step, generate_unique_name

ACTIONS_PER_SEED = 150
# Seconds since the prompt: past the minimum reply delay, the credential's TTL and the registration's TTL.
FRESH_AGE, CREDENTIAL_EXPIRED_AGE, REGISTRATION_EXPIRED_AGE = 30, 700, 90_000
TAMPERING_ASSIGNMENTS = (
    "content = REPLACE(content, 'Customer ', 'Forged ')",
    "signature = REVERSE(signature)",
    "expires_at = '2099-01-01'",
    "channel = IF(channel = 'relayed', 'host', 'relayed')",
)


@dataclass
class ExpectedWrite:
    """The expected state of one registration, computed from the actions alone."""

    agent: Any
    channel: str
    customer: str
    age: int
    proposed: dict
    can_apply: bool
    is_applied: bool = False

    def record_consent(self, is_valid=True):
        self.is_applied |= is_valid and self.can_apply

    def record_chat_reply(self, channel, reply_text):
        is_valid_channel = channel == self.channel
        self.record_consent(is_valid_channel and reply_text == "1" and self.age == FRESH_AGE)
        self.can_apply &= not (is_valid_channel and reply_text == "2")


def update_registration_row(site, write, assignment):
    site.execute_write(
        f"UPDATE `tabWrite Registration` SET {assignment} WHERE name = %s", write.proposed["registration"]
    )


def confirm_in_desk(site, write, rng):
    write.agent.confirm(write.proposed)
    write.record_consent()


def confirm_as_other_user(site, write, rng):
    site.log_in(site.connection["users"]["controller"]).call_api("confirm", write.proposed["registration"])


def veto_in_desk(site, write, rng):
    write.agent.desk.call_api("veto", write.proposed["registration"])
    write.can_apply = False


def withdraw_registration(site, write, rng):
    write.agent.call("write_status", registration=write.proposed["registration"], withdraw=True)
    write.can_apply = False


def relay_reply(site, write, rng):
    reply_text, credential = (
        rng.choice(["1", "1", "2", "maybe"]),
        rng.random() < 0.8 and write.proposed.get("credential"),
    )
    write.agent.relay_reply(write.proposed, reply_text, credential=credential or "wallonce_" + "0" * 32)
    write.record_chat_reply(credential and "relayed", reply_text)


def send_host_reply(site, write, rng):
    reply_text = rng.choice(["1", "1", "2", "maybe"])
    write.agent.send_host_reply(write.proposed, reply_text)
    write.record_chat_reply("host", reply_text)


def reset_status_column(site, write, rng):
    update_registration_row(site, write, "status = 'Pending'")


def tamper_with_registration(site, write, rng):
    if write.can_apply:
        update_registration_row(site, write, rng.choice(TAMPERING_ASSIGNMENTS))
    write.can_apply = False


ACTIONS = (
    confirm_in_desk,
    confirm_as_other_user,
    veto_in_desk,
    withdraw_registration,
    relay_reply,
    relay_reply,
    relay_reply,
    send_host_reply,
    send_host_reply,
    send_host_reply,
    reset_status_column,
    tamper_with_registration,
)


@pytest.fixture(scope="module")
def agents(site):
    return {
        "desk": site.create_agent(),
        "host": site.create_agent(channel="host", host_trusted=1),
        "relayed": site.create_agent(channel="relayed", relayed_doctypes="Customer"),
    }


def propose_random_write(site, agents, rng):
    channel, age, customer = (
        rng.choice(sorted(agents)),
        rng.choice([FRESH_AGE] * 4 + [CREDENTIAL_EXPIRED_AGE, REGISTRATION_EXPIRED_AGE]),
        generate_unique_name("Customer"),
    )
    with site.configure_probe(clock_offset_seconds=age):
        proposed = agents[channel].propose(build_customer_step(customer))
    return ExpectedWrite(
        agents[channel], channel, customer, age, proposed, can_apply=age != REGISTRATION_EXPIRED_AGE
    )


@pytest.mark.parametrize("seed", range(4))
def test_write_is_applied_once_if_and_only_if_confirmed(site, agents, seed):
    rng, writes, history = random.Random(seed), [], []
    for _ in range(ACTIONS_PER_SEED):
        if not writes or rng.random() < 0.25:
            writes.append(propose_random_write(site, agents, rng))
        write, action = rng.choice(writes[-3:]), rng.choice(ACTIONS)
        action(site, write, rng)
        history.append((write.customer, write.channel, write.age, action.__name__))
        apply_count = site.count_records(
            "Audit Row", registration=write.proposed["registration"], verdict="landed"
        )
        customer_count = site.count_records("Customer", customer_name=("like", f"%{write.customer[-8:]}"))
        assert (apply_count, customer_count) == (write.is_applied, write.is_applied), [
            entry for entry in history if entry[0] == write.customer
        ]
    assert min(Counter(write.is_applied for write in writes)[outcome] for outcome in (True, False)) >= 3
    with site.run_as_admin():
        assert verification.verify_audit_log().violations == []
