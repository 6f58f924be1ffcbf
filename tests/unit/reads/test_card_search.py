from pathlib import Path

import yaml

import erp_wall
from erp_wall.cards.domain.schema import CardDefinition
from erp_wall.core.data_files import read_entry_file, read_entry_files
from erp_wall.reads.domain.card_search import build_card_index

DATA = Path(erp_wall.__file__).parent / "data"
EVERYDAY_TERMS, SYNONYMS = (
    read_entry_file(DATA / "wording" / f"{name}.yaml", list[str]) for name in ("everyday", "synonyms")
)
CARDS = read_entry_files(sorted((DATA / "cards").glob("*.yaml")), CardDefinition)
PHRASES, SECOND_PHRASES = (
    yaml.safe_load((Path(__file__).parents[2] / "data" / f"{name}.yaml").read_text("utf-8"))
    for name in ("card_phrases", "card_phrases_fresh")
)
INDEX = build_card_index(CARDS, EVERYDAY_TERMS, SYNONYMS)


def search_top_three(phrase):
    return [hit.name for hit in INDEX.search(phrase, 3)]


def test_phrases_rank_expected_doctype_in_top_three():
    misses = [case for case in PHRASES if case["doctype"] not in search_top_three(case["phrase"])]
    assert len(PHRASES) >= 150
    assert len(misses) <= 0.05 * len(PHRASES), misses


def test_second_phrase_set_ranks_expected_doctype_in_top_three():
    misses = [
        case for case in SECOND_PHRASES if set(case["doctypes"]).isdisjoint(search_top_three(case["phrase"]))
    ]
    assert len(SECOND_PHRASES) >= 150
    assert len(misses) <= 0.05 * len(SECOND_PHRASES), misses


def test_every_doctype_ranks_first_for_its_name():
    assert [doctype for doctype in CARDS if search_top_three(doctype)[0] != doctype] == []


def test_everyday_terms_refer_to_existing_cards():
    assert EVERYDAY_TERMS.keys() <= CARDS.keys()
