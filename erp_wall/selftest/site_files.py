"""Validators for the site files that only self-tests read. Each raises `bad_data_file` if `path` is invalid."""

from pathlib import Path

from erp_wall.core.data_files import read_entry_file
from erp_wall.framework import data_loader
from erp_wall.selftest.coverage import samples
from erp_wall.selftest.domain.scenarios import loader
from erp_wall.selftest.gate.cases import Scenario
from erp_wall.selftest.scenarios import library


def validate_gate_scenarios(path: Path) -> None:
    data_loader.check_files("gate_scenarios", Scenario, path)


def validate_samples(path: Path) -> None:
    samples.check_file(path)


def validate_scenarios(path: Path) -> None:
    records = (
        name
        for file in ("company", "props")
        for name in read_entry_file(library.FIXTURE_DIRECTORY / f"{file}.yaml", dict)
    )
    loader.load_scenarios([path], list(records), library.load_logins())


def validate_stage(path: Path) -> None:
    read_entry_file(path, dict)
