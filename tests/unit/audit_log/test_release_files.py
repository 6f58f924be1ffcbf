"""The signed files of release 0.1.0 still open and verify."""

import json

import pytest
from click.testing import CliRunner

from erp_wall.core.signing import Keyring
from erp_wall.core.statuses import Status
from erp_wall.proposals.domain import registrations
from erp_wall.terminal.cli import cli
from tests.support.release_fixtures import DIRECTORY, REGISTRATIONS

KEYRING = Keyring.from_config((DIRECTORY / "keys.json").read_bytes())


def load_registration(label):
    row = REGISTRATIONS[label]
    return registrations.verify_registration(KEYRING, row["content"], row["signature"])


def run_verify(*paths):
    options = ["--keys", DIRECTORY / "keys.json", "--checkpoint", DIRECTORY / "checkpoint.txt"]
    return CliRunner().invoke(cli, ["verify", *map(str, [*options, *paths])])


def assert_contains(actual, expected):
    """Assert that every value in `expected` is in `actual`, whose mappings may have more keys."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_contains(actual[key], value)
    elif isinstance(expected, list):
        for actual_item, expected_item in zip(actual, expected, strict=True):
            assert_contains(actual_item, expected_item)
    else:
        assert actual == expected


def test_fixtures_cover_all_eight_statuses():
    statuses = {Status(row["status"]) for row in REGISTRATIONS.values()}
    assert len(statuses) == 8


@pytest.mark.parametrize("label", REGISTRATIONS)
def test_registration_verifies_and_loses_no_value(label):
    stored = json.loads(REGISTRATIONS[label]["content"])
    assert_contains(load_registration(label).model_dump(mode="json"), stored)


def test_finding_keys_are_unchanged():
    findings = load_registration("held").effects.review.findings
    assert [finding.key for finding in findings] == ["evidence-e80bdedb3d72", "history-1a75318e9cd5"]


@pytest.mark.parametrize("export_name", ["export.jsonl", "export.csv"])
def test_export_verifies_with_and_without_its_archive(export_name):
    checkpoint = (DIRECTORY / "checkpoint.txt").read_text().strip()
    complete = run_verify(DIRECTORY / export_name, DIRECTORY / "archive.jsonl")
    assert complete.exit_code == 0, complete.output
    assert checkpoint in complete.output
    assert "archive.jsonl" not in complete.output

    partial = run_verify(DIRECTORY / export_name)
    assert partial.exit_code == 0, partial.output
    assert "archive.jsonl" in partial.output


def test_edited_archive_does_not_verify(tmp_path):
    edited = tmp_path / "archive.jsonl"
    edited.write_text((DIRECTORY / "archive.jsonl").read_text("utf-8").replace("list_documents", "read_card"))
    result = run_verify(DIRECTORY / "export.jsonl", edited)
    assert result.exit_code == 1
    assert "edited" in result.output
