"""The authentication guard: each credential is valid on one path, and machine users can't log in."""

from collections.abc import Callable
from typing import Any, NoReturn

import frappe

from erp_wall.access import agents, connections
from erp_wall.access.agents import Agent
from erp_wall.core import refusal_codes
from erp_wall.core.urls import MCP_PATH
from erp_wall.core.verdicts import Refusal
from erp_wall.framework.users import ASSISTANT_DOMAIN, is_machine_user

REPLY_PATH = "/api/method/erp_wall.api.reply"
MISSING_KEY_MESSAGE = "This endpoint accepts only an ERP Wall key as `Authorization: Bearer <key>`."
MIXED_CREDENTIALS_MESSAGE = "The request carries a person's login as well as the key."
# By credential prefix: the function that finds its agent, and the only path on which it is valid.
CREDENTIALS: dict[str, tuple[Callable[[str], Agent | None], str]] = {
    agents.KEY_PREFIX: (agents.get_agent_by_key, MCP_PATH),
    agents.HOST_KEY_PREFIX: (agents.get_agent_by_host_key, REPLY_PATH),
    connections.TOKEN_PREFIX: (connections.get_agent_by_token, MCP_PATH),
}


class RequestRejectedError(frappe.PermissionError):
    """Ends the request. The after_request hook records the refusal and builds the response."""


def authenticate_request() -> None:
    """Log a request with an agent's credential in as its assistant. Runs after Frappe's authentication."""
    agent, path = parse_credential()
    if is_machine_user(frappe.session.user):
        reject_request(refusal_codes.WRONG_DOOR("An agent's accounts can't be logged in to."))
    if not path:
        return
    if not agent:
        reject_request(refusal_codes.UNAUTHENTICATED("The key is unknown, revoked or expired."))
    _restrict_to_path(path)
    form = frappe.local.form_dict
    frappe.set_user(agent.name + ASSISTANT_DOMAIN)
    frappe.local.form_dict = form
    frappe.local.wall_agent = agent
    # There is no login to keep alive. Frappe would store one after every call, locking the assistant's row.
    frappe.local.session_obj = None


def get_authenticated_agent() -> Agent:
    agent: Agent | None = getattr(frappe.local, "wall_agent", None)
    if not agent:
        raise refusal_codes.UNAUTHENTICATED(MISSING_KEY_MESSAGE)
    return agent


def parse_credential() -> tuple[Agent | None, str | None]:
    """Return the agent of the request's bearer token, and the path on which that kind of token is valid."""
    parts = frappe.request.headers.get("Authorization", "").split()
    for prefix, (find_agent, path) in CREDENTIALS.items():
        if len(parts) == 2 and parts[0].lower() == "bearer" and parts[1].startswith(prefix):
            return find_agent(parts[1]), path
    return None, None


def reject_request(refusal: Refusal) -> NoReturn:
    frappe.local.wall_refusal = refusal
    raise RequestRejectedError


def reject_machine_login(login_manager: Any) -> None:
    if is_machine_user(login_manager.user):
        raise frappe.AuthenticationError


def _restrict_to_path(path: str) -> None:
    # Frappe dispatches a `cmd` argument before it looks at the path.
    if frappe.request.path.removesuffix("/") != path or frappe.form_dict.cmd:
        reject_request(refusal_codes.WRONG_DOOR(f"This key works only on {path}, with no `cmd`."))
    if frappe.session.user != "Guest":
        reject_request(refusal_codes.WRONG_DOOR(MIXED_CREDENTIALS_MESSAGE))
