"""Defines a surface: the doctypes, operations, reports and metrics available to an agent."""

from dataclasses import dataclass

from erp_wall.cards.domain.schema import Domain
from erp_wall.core.data_files import DataEntry
from erp_wall.core.steps import OPERATIONS, Operation


class SurfaceDefinition(DataEntry):
    """A surface in a data file. Its domains are expanded into cards once, when the surface is seeded."""

    description: str
    write_domains: tuple[Domain, ...] = ()
    read_domains: tuple[Domain, ...] = ()
    write: tuple[str, ...] = ()
    read: tuple[str, ...] = ()
    operations: tuple[Operation, ...] = OPERATIONS
    method_keys: tuple[str, ...] = ()
    reports: tuple[str, ...] = ()
    metrics: tuple[str, ...] = ()
    roles: tuple[str, ...]


@dataclass(frozen=True)
class Surface:
    name: str
    description: str
    readable: frozenset[str]
    writable: frozenset[str]
    operations: tuple[str, ...]
    method_keys: tuple[str, ...]
    reports: tuple[str, ...]
    metrics: tuple[str, ...]
    # Empty means every company that the principal may see.
    companies: tuple[str, ...]
    roles: frozenset[str]
