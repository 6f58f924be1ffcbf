import pytest

from erp_wall.cards.domain.report_schema import ReportDefinition
from erp_wall.cards.domain.schema import CardDefinition, CardFile, merge_card_upgrade
from erp_wall.cards.domain.surface_schema import SurfaceDefinition
from erp_wall.core.data_files import read_entry_file, read_entry_files, read_yaml_file
from erp_wall.core.verdicts import Refusal

VALID_YAML = "Item:\n  concept: A thing, 物料.\n  aliases: [product]\n"


def write_file(directory, content, name="site.yaml"):
    (directory / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return directory / name


@pytest.mark.parametrize(
    "content",
    [
        VALID_YAML.replace("\n", "\r\n"),
        VALID_YAML.encode("utf-8-sig"),
        VALID_YAML.encode("utf-16"),
        f"---\n\n{VALID_YAML}\n",
    ],
)
def test_encoding_and_line_endings_do_not_change_entries(tmp_path, content):
    assert read_entry_file(write_file(tmp_path, content), CardDefinition) == {
        "Item": CardDefinition(concept="A thing, 物料.", aliases=["product"])
    }


@pytest.mark.parametrize(
    ("entry_type", "content", "line", "cause"),
    [
        (CardDefinition, VALID_YAML + "  alias: [x]\n", 4, "alias: Extra inputs"),
        (CardDefinition, VALID_YAML + "  domain: sales\n", 4, "'selling'"),
        (CardDefinition, VALID_YAML + "  hidden:\n    - iban\n    - 7\n", 6, "valid string"),
        (CardDefinition, VALID_YAML + "Bin:\n  domain: stock\n", 4, "concept: Field required"),
        (CardDefinition, VALID_YAML + "  concept: Again.\n", 4, "concept is given twice"),
        (CardDefinition, VALID_YAML + "\tdomain: stock\n", 4, ""),
        (CardDefinition, VALID_YAML.encode("gbk"), 2, "UTF-8"),
        (CardDefinition, "a: &a {concept: x}\nb: *a\n", 2, "references"),
        (CardDefinition, "a: " + "[" * 5000, 1, "nest"),
        (CardDefinition, "a: !!python/name:os.getcwd ''\n", 1, "constructor"),
        (CardDefinition, "[]", 1, "dictionary"),
        (CardDefinition, "#" * 2_000_001, 1, "larger"),
        (SurfaceDefinition, "own:\n  description: x\n  roles: []\n  operations: [erase]\n", 4, "'create'"),
        (
            ReportDefinition,
            "R:\n  about: x\n  reads: [Item]\n  filters:\n    to: {type: Date, default: soon}\n",
            5,
            "today",
        ),
        (
            ReportDefinition,
            "R:\n  about: x\n  reads: [Item]\n  filters:\n    item: {type: Link}\n",
            5,
            "`of`",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_invalid_file_is_refused_with_path_line_and_cause(tmp_path, entry_type, content, line, cause):
    with pytest.raises(Refusal) as raised:
        read_entry_file(write_file(tmp_path, content), entry_type)
    assert f"site.yaml, line {line}: " in raised.value.message and cause in raised.value.message


def test_duplicate_name_is_refused_across_and_within_files(tmp_path):
    duplicate = "ITEM:\n  concept: Another.\n"
    with pytest.raises(Refusal, match=r"b\.yaml, line 1: ITEM: the name is already taken in a\.yaml"):
        read_entry_files(
            [write_file(tmp_path, VALID_YAML, "a.yaml"), write_file(tmp_path, duplicate, "b.yaml")],
            CardDefinition,
        )
    with pytest.raises(Refusal, match="line 4: ITEM"):
        read_entry_files([write_file(tmp_path, VALID_YAML + duplicate)], CardDefinition)


def test_card_file_with_unknown_version_is_refused(tmp_path):
    with pytest.raises(Refusal, match="line 1: version"):
        read_yaml_file(write_file(tmp_path, "version: 2\ncards: {}\n"), CardFile)


def test_card_upgrade_keeps_site_edits_and_adds_hidden_fields():
    before = {
        "concept": "Old.",
        "concept_zh": "",
        "domain": "stock",
        "hidden": "iban\ntax_id\ngone",
        "read_only": 0,
    }
    shipped = {
        "concept": "New.",
        "concept_zh": "新",
        "domain": "buying",
        "hidden": "iban\ntax_id\npan",
        "read_only": 1,
    }
    stored = before | {"concept": "Ours.", "concept_zh": None, "hidden": "iban\ngone\nsalary"}
    assert stored | merge_card_upgrade(before, shipped, stored) == shipped | {
        "concept": "Ours.",
        "hidden": "iban\nsalary\npan",
    }
