"""Compares the reviewed snapshot of a site with the current one."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

# By kind and then by name, a description that changes whenever the definition does.
Snapshot = Mapping[str, Mapping[str, str]]
DOCTYPE, FIELD = "doctype", "field"


class DriftFinding(NamedTuple):
    # A "broken" definition is not served and can't be accepted. It must be repaired.
    change: Literal["appeared", "vanished", "changed", "broken"]
    kind: str
    name: str
    detail: str

    def __str__(self) -> str:
        return f"{self.change:9} {self.kind} {self.name}: {self.detail}"


def diff_snapshots(reviewed: Snapshot, current: Snapshot) -> list[DriftFinding]:
    findings = [
        finding
        for kind in dict.fromkeys([*current, *reviewed])
        for finding in _diff_section(kind, reviewed.get(kind, {}), current.get(kind, {}))
    ]
    # The finding for an added or removed doctype replaces those for its fields.
    added_or_removed = reviewed.get(DOCTYPE, {}).keys() ^ current.get(DOCTYPE, {}).keys()
    return [
        finding
        for finding in findings
        if not (finding.kind == FIELD and finding.name.rpartition(".")[0] in added_or_removed)
    ]


def _diff_section(
    kind: str, reviewed: Mapping[str, str], current: Mapping[str, str]
) -> Iterator[DriftFinding]:
    for name in sorted(reviewed.keys() | current.keys()):
        if name not in reviewed:
            yield DriftFinding("appeared", kind, name, current[name])
        elif name not in current:
            yield DriftFinding("vanished", kind, name, f"was {reviewed[name]}")
        elif reviewed[name] != current[name]:
            yield DriftFinding("changed", kind, name, f"was {reviewed[name]}; is {current[name]}")
