"""Selects the channel on which a registration may be confirmed."""

from erp_wall.access.agents import Agent
from erp_wall.changeset.domain.effects import Effects
from erp_wall.core.statuses import Channel
from erp_wall.core.steps import Step
from erp_wall.core.value_parser import split_lines
from erp_wall.preview import messages
from erp_wall.proposals import responses

# Saving a new party creates these from its field values.
RELAYED_INDIRECT_DOCTYPES = ("Contact", "Address")


def select_channel(agent: Agent, steps: list[Step], effects: Effects) -> Channel:
    """Return the chat channel of `agent` if it may confirm `steps` with these `effects`, or else Desk."""
    # A chat can't display a scan beside its figures, or an acknowledgement checkbox.
    if effects.review.acknowledgements:
        return Channel.DESK
    is_host_allowed = agent.channel == Channel.HOST and agent.host_trusted
    is_relay_allowed = agent.channel == Channel.RELAYED and _is_relayable(agent, steps, effects)
    if (is_host_allowed or is_relay_allowed) and messages.fits_in_chat(
        steps, responses.build_steps_preview(agent.access, steps, effects)
    ):
        return Channel(agent.channel)
    return Channel.DESK


def _is_relayable(agent: Agent, steps: list[Step], effects: Effects) -> bool:
    """Return True if `steps` only create drafts or masters of the doctypes that `agent` may relay."""
    relayed_doctypes = split_lines(agent.relayed_doctypes)
    return (
        all(
            step.op in ("create", "make") and not step.submit and step.doctype in relayed_doctypes
            for step in steps
        )
        and all(
            change.action == "created" and not change.values.get("docstatus") for change in effects.documents
        )
        and all(
            change.doctype in (*relayed_doctypes, *RELAYED_INDIRECT_DOCTYPES) for change in effects.documents
        )
        and not (effects.postings or effects.stock or effects.has_external_io)
        and not (effects.review.findings or effects.review.evidence)
        and not any(
            side_effect.kind in ("mail", "webhook", "automation", "table") for side_effect in effects.follows
        )
    )
