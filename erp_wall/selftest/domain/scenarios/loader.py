"""Loads scenario files, and refuses a file that refers to an undefined name."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from erp_wall.core.data_files import build_error_at, read_entry_file
from erp_wall.core.fuzzy_match import normalize_name, suggest_names
from erp_wall.selftest.domain.scenarios.schema import Scenario
from erp_wall.selftest.domain.scenarios.variables import Location, find_variable_references

GLOBAL_VARIABLES = frozenset({"mark", "today", "years", "currency"})
DIALOG_VARIABLES = frozenset({"agent", "executor", "last", "write", "made"})


@dataclass(frozen=True)
class LoadedScenario:
    name: str
    path: Path
    scenario: Scenario

    @property
    def topic(self) -> str:
        return self.path.stem

    def format_error_at(self, location: Location, cause: str) -> str:
        return build_error_at(self.path, (self.name, *location), cause).message

    def matches_any(self, patterns: Iterable[str]) -> bool:
        """Return True if one of `patterns` equals the file's stem, or is a substring of the scenario's name."""
        return any(
            normalize_name(pattern) == normalize_name(self.topic)
            or normalize_name(pattern) in normalize_name(self.name)
            for pattern in patterns
        )


def load_scenarios(
    paths: Iterable[Path], records: Collection[str], people: Collection[str]
) -> list[LoadedScenario]:
    """Load the scenarios in `paths`. `records` and `people` are the names that the shared fixture defines."""
    scenarios = [
        LoadedScenario(name, path, scenario)
        for path in paths
        for name, scenario in read_entry_file(path, Scenario).items()
    ]
    for loaded in scenarios:
        for location, name, defined_names in _iter_variable_uses(
            loaded.scenario, set(records), {*people, *loaded.scenario.people}
        ):
            if name not in defined_names:
                suggestions = ", ".join(suggest_names(name, defined_names)) or "none"
                cause = f"{name} is not defined before this; near matches: {suggestions}"
                raise build_error_at(loaded.path, (loaded.name, *location), cause)
    return scenarios


def _iter_variable_uses(
    scenario: Scenario, records: set[str], people: set[str]
) -> Iterator[tuple[Location, str, set[str]]]:
    """Yield the location and name of each reference in `scenario`, and the names defined at that point."""
    yield ("agent", "principal"), scenario.agent.principal, people
    yield from ((("props",), name, records) for name in scenario.props)
    defined_names = records | GLOBAL_VARIABLES | (people - scenario.people.keys())
    for alias, record in scenario.given.items():
        yield from (
            (location, name, defined_names)
            for location, name in find_variable_references(record, ("given", alias))
        )
        defined_names = defined_names | {alias}
    yield from (
        (location, name, defined_names)
        for location, name in find_variable_references(scenario.people, ("people",))
    )
    defined_names = defined_names | people | DIALOG_VARIABLES
    for index, step in enumerate(scenario.dialog):
        defined_names = defined_names | (step.add or {}).keys()
        yield from (
            (location, name, defined_names)
            for location, name in find_variable_references(step, ("dialog", index))
        )
        # Teardown deletes by owner and shared users outlive a scenario, so only its own users can `add`.
        allowed_users = set(scenario.people) if step.add and step.by else people
        yield ("dialog", index, "by"), step.by or scenario.agent.principal, allowed_users
        defined_names = defined_names | step.keep.keys()
