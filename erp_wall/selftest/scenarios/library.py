"""Loads the shipped and site scenarios, and the fixture data in data/stage."""

from collections.abc import Sequence
from pathlib import Path

from erp_wall.core import refusal_codes
from erp_wall.core.data_files import read_entry_file, read_entry_files
from erp_wall.core.fuzzy_match import suggest_names
from erp_wall.framework import data_loader
from erp_wall.selftest.domain.scenarios import loader
from erp_wall.selftest.domain.scenarios.loader import LoadedScenario
from erp_wall.selftest.domain.scenarios.schema import Login, Record

FIXTURE_DIRECTORY = data_loader.SHIPPED_DIRECTORY / "stage"


def load_logins() -> dict[str, Login]:
    return read_entry_file(FIXTURE_DIRECTORY / "people.yaml", Login)


def load_records(file_stem: str) -> dict[str, Record]:
    """Load the fixture records in `file_stem`.yaml, with the field values that the site's files add."""
    site_values = read_entry_files(data_loader.get_site_files("stage"), dict)
    shipped = read_entry_file(FIXTURE_DIRECTORY / f"{file_stem}.yaml", Record)
    return {name: record.model_copy(update=site_values.get(name)) for name, record in shipped.items()}


def select_scenarios(
    only: Sequence[str], paths: Sequence[Path], for_model: bool = False
) -> list[LoadedScenario]:
    """Return the scenarios in `paths` (by default, all) that match `only`. Each pattern must match one."""
    paths = paths or [*data_loader.get_shipped_files("scenarios"), *data_loader.get_site_files("scenarios")]
    scenarios = loader.load_scenarios(
        paths, [*load_records("company"), *load_records("props")], load_logins()
    )
    scenarios = [loaded for loaded in scenarios if loaded.scenario.is_playable_by_model or not for_model]
    description = "scenario that starts with `say`" if for_model else "scenario"
    for pattern in only:
        if not any(loaded.matches_any([pattern]) for loaded in scenarios):
            suggestions = suggest_names(
                pattern, {name for loaded in scenarios for name in (loaded.name, loaded.topic)}
            )
            raise refusal_codes.NOT_FOUND(
                f"No {description} matches {pattern!r}. Near matches: {'; '.join(suggestions) or 'none'}."
            )
    if not scenarios:
        raise refusal_codes.NOT_FOUND(f"The files contain no {description}.")
    return [loaded for loaded in scenarios if not only or loaded.matches_any(only)]
