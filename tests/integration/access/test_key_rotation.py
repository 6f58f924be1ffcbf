"""Each rotated key works for its own overlap."""

import frappe
import pytest
from frappe.utils import add_to_date, now_datetime

from erp_wall.access import agents, provisioning
from erp_wall.health import account_checks
from erp_wall.patches import move_previous_keys
from sandbox.clients import AgentClient


def get_valid_keys(site, find_agent, keys):
    with site.run_as_admin():
        return [key for key in keys if find_agent(key)]


@pytest.mark.parametrize(
    ("rotate", "find_agent"),
    [
        (provisioning.rotate_key, agents.get_agent_by_key),
        (provisioning.issue_host_key, agents.get_agent_by_host_key),
    ],
)
def test_each_key_keeps_its_overlap_until_revoked(site, monkeypatch, rotate, find_agent):
    agent = site.create_agent()
    with site.run_as_admin():
        first, second, third, current = [rotate(agent.name, hours) for hours in (0, 24, 1, 0)]
        keys = [first, second, third, current]
        assert sum(agent.name in finding.message for finding in list(account_checks.check_keys())) == 2
    assert get_valid_keys(site, find_agent, keys) == [first, second, current]
    for hours, expected in ((23, [first, current]), (25, [current])):
        with monkeypatch.context() as patch:
            patch.setattr(agents, "now", lambda hours=hours: add_to_date(now_datetime(), hours=hours))
            assert get_valid_keys(site, find_agent, keys) == expected
    with site.run_as_admin():
        provisioning.revoke_keys(agent.name)
    assert get_valid_keys(site, find_agent, keys) == []
    assert not site.get_audit_rows(arguments=("like", f"%{agents.hash_secret(first)}%"))


def test_original_key_survives_two_rotations_and_desk_edit(site, admin):
    agent = site.create_agent()
    for _ in range(2):
        admin.post("erp_wall.api.admin.rotate_key", agent=agent.name, overlap_hours=24).raise_for_status()
    edit = {"doctype": "Wall Agent", "name": agent.name, "fieldname": "most_pending", "value": 7}
    admin.post("frappe.client.set_value", **edit).raise_for_status()
    assert site.get_audit_row(agent.call("read_card", doctype="Customer")["receipt"]).verdict == "released"


def test_patch_keeps_previous_key_of_release_0_1_0(site):
    columns = {"previous_key_hash": "VARCHAR(140)", "previous_key_until": "DATETIME(6)"}
    harnesses, keys = (
        (site.create_agent(), site.create_agent()),
        [agents.generate_secret(agents.KEY_PREFIX) for _ in range(2)],
    )
    for column, column_type in columns.items():
        site.execute_write(f"ALTER TABLE `tabWall Agent` ADD COLUMN IF NOT EXISTS {column} {column_type}")
    frappe.clear_cache()
    for agent, key, hours in zip(harnesses, keys, (1, -1), strict=True):
        query = "UPDATE `tabWall Agent` SET previous_key_hash = %s, previous_key_until = %s WHERE name = %s"
        site.execute_write(
            query, agents.hash_secret(key), add_to_date(now_datetime(), hours=hours), agent.name
        )
    with site.run_as_admin():
        move_previous_keys.execute()
    assert get_valid_keys(site, agents.get_agent_by_key, keys) == keys[:1]
    receipt = AgentClient(site.url, keys[0]).call("read_card", doctype="Customer")["receipt"]
    assert site.get_audit_row(receipt).agent == harnesses[0].name
    with site.run_as_admin():
        provisioning.revoke_keys(harnesses[0].name)
        move_previous_keys.execute()
    assert get_valid_keys(site, agents.get_agent_by_key, keys) == []
