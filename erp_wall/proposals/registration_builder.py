"""Builds the registration for the result of a dry run."""

import time
from typing import Any

from erp_wall.access.agents import Agent
from erp_wall.changeset.domain.effects import Effects
from erp_wall.core import statuses
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Json
from erp_wall.framework.users import use_language
from erp_wall.preview import messages
from erp_wall.proposals import channels, repository
from erp_wall.proposals.domain.registrations import Registration


def build_registration(
    agent: Agent, steps: list[Step], effects: Effects, pinned_values: list[Json], **extra_fields: Any
) -> Registration:
    """Return an unsaved registration for `steps`. `extra_fields` are further fields of Registration."""
    timestamp = round(time.time(), 3)
    with use_language(agent.language):
        title = messages.format_title(steps)
    return Registration(
        name=repository.generate_name(),
        title=title,
        agent=agent.name,
        principal=agent.principal,
        channel=channels.select_channel(agent, steps, effects),
        created_at=timestamp,
        expires_at=timestamp + statuses.PENDING_TTL_SECONDS,
        steps=[step.to_json() for step in steps],
        pins=pinned_values,
        effects=effects,
        **extra_fields,
    )
