"""Builds the weighted search indexes of cards and reports."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from erp_wall.cards.domain.report_schema import ReportDefinition
from erp_wall.cards.domain.schema import CardDefinition
from erp_wall.core.search import SearchIndex, WeightedText

WordLists = Mapping[str, Collection[str]]
# Weight of a doctype without everyday terms. Setup and log doctypes share words with common ones, but are
# seldom the intended result.
UNCOMMON_WEIGHT = 0.7


def build_card_index(
    definitions: Mapping[str, CardDefinition], everyday_terms: WordLists, synonyms: WordLists
) -> SearchIndex:
    return SearchIndex(
        {
            name: _get_card_texts(name, card, everyday_terms.get(name, ()))
            for name, card in definitions.items()
        },
        synonyms,
    )


def build_report_index(reports: Mapping[str, ReportDefinition]) -> SearchIndex:
    return _build_cached_report_index(
        tuple((name, report.aliases, report.about) for name, report in reports.items())
    )


@lru_cache(maxsize=16)
def _build_cached_report_index(reports: tuple[tuple[str, tuple[str, ...], str], ...]) -> SearchIndex:
    return SearchIndex(
        {name: [*_get_labels(name, aliases), WeightedText(about, 0.5)] for name, aliases, about in reports}
    )


def _get_labels(name: str, aliases: tuple[str, ...]) -> list[WeightedText]:
    return [
        WeightedText(name, 1.2, is_label=True),
        *(WeightedText(alias, 1, is_label=True) for alias in aliases),
    ]


def _get_card_texts(
    doctype: str, definition: CardDefinition, everyday_terms: Collection[str]
) -> list[WeightedText]:
    texts = [
        *_get_labels(doctype, definition.aliases),
        WeightedText(" ".join(everyday_terms), 0.9),
        WeightedText(f"{definition.concept} {definition.concept_zh}", 0.5),
        WeightedText(" ".join([definition.domain, *definition.key_fields]), 0.2),
    ]
    return (
        texts if everyday_terms else [text._replace(weight=text.weight * UNCOMMON_WEIGHT) for text in texts]
    )
