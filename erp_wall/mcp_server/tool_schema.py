"""Defines `Tool`, and builds its compact input schema."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from erp_wall.access.agents import Agent, ToolCallContext
from erp_wall.core.arguments import Arguments
from erp_wall.core.verdicts import Json, ToolResult

# pydantic enforces these keywords. Listing them would only consume the model's context.
OMITTED_KEYWORDS = frozenset(
    {"title", "default", "additionalProperties", "minLength", "maxLength", "minItems", "$defs"}
)


class SlotPolicy(Enum):
    """When a read acquires a slot."""

    # The read is usually quick. It restarts in a slot if a statement exceeds the quick read timeout.
    AFTER_TIMEOUT = auto()
    # The read is often slow. It starts in a slot if one is free, and otherwise as AFTER_TIMEOUT.
    IF_FREE = auto()
    # The read can be slow outside the site connection's statements, where no statement timeout applies.
    ALWAYS = auto()


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    handler: Callable[[ToolCallContext, Any], ToolResult]
    # A read runs as the principal, in a read-only database session.
    is_read_only: bool = True
    slot_policy: SlotPolicy = SlotPolicy.AFTER_TIMEOUT
    is_available: Callable[[Agent], bool] = lambda agent: True

    @cached_property
    def schema(self) -> Json:
        full_schema = self.arguments.model_json_schema()
        return _simplify_schema(full_schema | {"description": None}, full_schema.get("$defs", {}))


def _simplify_schema(schema: Json, definitions: Json) -> Json:
    if reference := schema.get("$ref"):
        schema = definitions[reference.rpartition("/")[2]] | {"description": None} | schema
    variants = [variant for variant in schema.get("anyOf", ()) if variant.get("type") != "null"]
    simplified = {
        key: value
        for key, value in schema.items()
        if key not in OMITTED_KEYWORDS | {"$ref", "anyOf"} and value
    }
    if len(variants) == 1:
        return _simplify_schema(variants[0], definitions) | simplified
    if variants:
        simplified["anyOf"] = [_simplify_schema(variant, definitions) for variant in variants]
    if simplified.get("type") == "array":
        simplified["items"] = _simplify_schema(simplified.get("items", {}), definitions)
    if "properties" in simplified:
        simplified["properties"] = {
            name: _simplify_schema(subschema, definitions)
            for name, subschema in simplified["properties"].items()
        }
    return simplified
