"""Creates agents, and issues, rotates and revokes their keys."""

import json
from typing import Any

import frappe
from frappe.utils import add_to_date, get_datetime, now_datetime

from erp_wall.access import connections
from erp_wall.access.agents import HOST_KEY_PREFIX, KEY_PREFIX, generate_secret, hash_secret

DEFAULT_OVERLAP_HOURS = 24
MAX_OVERLAP_HOURS = 720


def add_agent(name: str, principal: str, surface: str, **settings: Any) -> str:
    """Create the agent `name` and return its key, which is stored only as a hash."""
    values = {"agent_name": name, "principal": principal, "surface": surface, **settings}
    return rotate_key(frappe.new_doc("Wall Agent", **values).insert().name, overlap_hours=0)


def rotate_key(name: str, overlap_hours: float) -> str:
    return _replace_key(name, "key_hash", KEY_PREFIX, overlap_hours)


def issue_host_key(name: str, overlap_hours: float = DEFAULT_OVERLAP_HOURS) -> str:
    return _replace_key(name, "host_key_hash", HOST_KEY_PREFIX, overlap_hours)


def revoke_keys(name: str) -> None:
    _save_keys(frappe.get_doc("Wall Agent", name), key_hash=None, retired_key_hashes=None, host_key_hash=None)
    connections.end_agent_connections(name)


def get_retired_keys(agent: Any) -> dict[str, str]:
    """Return the expiry time of each retired key of `agent` that still works, by hash."""
    expiries = json.loads(agent.retired_key_hashes or "{}")
    return {
        key_hash: expiry for key_hash, expiry in expiries.items() if get_datetime(expiry) > now_datetime()
    }


def _replace_key(name: str, fieldname: str, prefix: str, overlap_hours: float) -> str:
    """Return a new key. The one in `fieldname` works for `overlap_hours`; earlier ones keep their expiry."""
    key, agent = generate_secret(prefix), frappe.get_doc("Wall Agent", name)
    retired = get_retired_keys(agent)
    if agent.get(fieldname) and overlap_hours > 0:
        retired[agent.get(fieldname)] = str(add_to_date(now_datetime(), hours=overlap_hours))
    _save_keys(
        agent, retired_key_hashes=json.dumps(retired) if retired else None, **{fieldname: hash_secret(key)}
    )
    return key


def _save_keys(agent: Any, **values: Any) -> None:
    # No role has the permission level of the hash fields, so only this module sets them.
    agent.check_permission("write")
    agent.update(values).save(ignore_permissions=True)
