"""Loads an agent by name or key, with the state that a request needs."""

import hashlib
import secrets
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import frappe
from frappe import _
from frappe.utils import now

from erp_wall.access import surfaces
from erp_wall.access.context import AccessContext
from erp_wall.audit_log import sealing, site_files
from erp_wall.audit_log.rows import AuditContext
from erp_wall.cards import exclusions
from erp_wall.cards.domain.surface_schema import Surface
from erp_wall.core import refusal_codes
from erp_wall.framework import configuration
from erp_wall.framework.configuration import is_enabled
from erp_wall.framework.users import get_site_language, is_machine_user

KEY_PREFIX = "wall_"
HOST_KEY_PREFIX = "wallhost_"


@dataclass(frozen=True)
class Agent:
    name: str
    enabled: int
    principal: str
    surface: str
    channel: str
    assistant: str | None
    executor: str | None
    host_trusted: int
    relayed_doctypes: str | None
    list_sql: int
    calls_per_minute: int
    rows_per_hour: int
    most_pending: int
    landings_per_day: int
    refusals_to_trip: int
    tripped: int
    principal_enabled: int | None
    principal_language: str | None
    # None if the executor does not exist.
    executor_enabled: int | None
    anchor: str | None

    @cached_property
    def surface_config(self) -> Surface:
        return surfaces.get_surface(self.surface)

    @cached_property
    def access(self) -> AccessContext:
        return AccessContext(self.principal, self.surface_config)

    @property
    def language(self) -> str:
        return self.principal_language or get_site_language()

    def create_audit_context(
        self, event: str, arguments: str = "", person: str | None = None
    ) -> AuditContext:
        return AuditContext(event, arguments, self.name, self.principal, self.channel, person, self.anchor)

    def check_enabled(self) -> None:
        """Raise a refusal if a stop switch, a failed probe or invalid configuration disables this agent."""
        if failed_probes := configuration.get_settings().failed_probes:
            message = _("The wall is closed, because these probes of Frappe failed at the last migrate: {0}.")
            raise refusal_codes.NOT_CONFIGURED(message.format(failed_probes))
        if is_enabled("stop_agents"):
            raise refusal_codes.STOPPED(_("All agents are stopped in Wall Settings."))
        if not self.enabled:
            raise refusal_codes.STOPPED(_("The agent {0} is disabled.").format(self.name))
        if not self.principal_enabled or not can_be_principal(self.principal):
            raise refusal_codes.NOT_CONFIGURED(_("The agent's principal is not an enabled person."))
        # In this order, a blocklist file that is deleted during the call is either loaded or missed.
        exclusions.check_site_blocklist()
        site_files.check_files_present()

    def check_writes_enabled(self) -> None:
        self.check_enabled()
        if is_enabled("stop_writes"):
            raise refusal_codes.STOPPED(_("All writes are stopped in Wall Settings."))


@dataclass(frozen=True)
class ToolCallContext:
    """The agent and the audit context of one tool call."""

    agent: Agent
    audit: AuditContext


def can_be_principal(user: str) -> bool:
    return user.lower() not in ("administrator", "guest") and not is_machine_user(user)


def generate_secret(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(32)


def hash_secret(secret: str) -> str:
    """Return the SHA-256 of `secret`. A secret is 256 random bits, so a fast hash is sufficient."""
    return hashlib.sha256(secret.encode()).hexdigest()


def get_agent_by_key(key: str) -> Agent | None:
    return _find_by_key("key_hash", key)


def get_agent_by_host_key(key: str) -> Agent | None:
    return _find_by_key("host_key_hash", key)


def _find_by_key(fieldname: str, key: str) -> Agent | None:
    """Match the current hash in `fieldname`, or a retired one that has not expired.

    Both kinds of key share `retired_key_hashes`: the hash covers the prefix, which selects the endpoint.
    """
    key_hash = hash_secret(key)
    condition = f"a.{fieldname} = %s OR CAST(JSON_VALUE(a.retired_key_hashes, %s) AS DATETIME(6)) > %s"
    return find_agent(condition, key_hash, f'$."{key_hash}"', now())


def get_agent_by_name(name: str) -> Agent:
    if not (agent := find_agent("a.name = %s", name)):
        raise refusal_codes.NOT_CONFIGURED(_("The agent {0} does not exist.").format(name))
    return agent


_AGENT_COLUMNS = ", ".join(f"a.{field.name}" for field in fields(Agent)[:-4])
# Every call also needs the audit log's head and the settings. Subqueries save two round trips.
_SELECT = f"""SELECT {_AGENT_COLUMNS}, u.enabled, u.language, (SELECT enabled FROM tabUser WHERE name = a.executor),
    ({sealing.HEAD_QUERY}), ({configuration.SETTINGS_QUERY})
    FROM `tabWall Agent` a LEFT JOIN tabUser u ON u.name = a.principal"""


def find_agent(condition: str, *values: Any) -> Agent | None:
    """Return the only agent that matches the SQL `condition`, or None.

    In `condition`, `a` is the agent and `u` is its principal.
    """
    # Never cached, so that a revoked key stops working at once.
    rows = frappe.db.sql(f"{_SELECT} WHERE {condition}", values)
    if len(rows) != 1:
        return None
    configuration.cache_settings(rows[0][-1])
    return Agent(*rows[0][:-1])
