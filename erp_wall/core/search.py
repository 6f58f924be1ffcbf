"""Ranks named entries against an English or Chinese query, tolerating typos.

A term scores its inverse document frequency (IDF) times the weight of the text that contains it. A label,
such as a name or an alias, adds a score for the share of it that the query contains.
"""

import heapq
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA
from snowballstemmer.english_stemmer import EnglishStemmer

MAX_QUERY_LENGTH = 300
CHINESE = r"\u3400-\u9fff"
TOKEN = re.compile(rf"([{CHINESE}]+)|([^\W_{CHINESE}]+)")
PLURAL_INITIALS = re.compile(r"\b([A-Z]{2,})s\b")
_STOP_WORDS = """
    a about all an and any are as at be been by can could did do does for from get give had has have he her his
    how i if in into is it its just let like me much my need of on or our please s she should show so some t that
    the their them there these they this those to us want was we were what when where which who will with would
    you your 的 了 吗 呢 吧 啊 我 你 他 们 是 在 有 和 个 一 这 那 把 给 请 要 帮 下 么 什 哪 些
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
# A single Chinese character carries less meaning than a bigram, which is usually a word.
CHARACTER_WEIGHT = 0.3
TYPO_WEIGHT = 0.8
# Multiplies a term's score once a higher-ranked hit has matched it.
MATCHED_TERM_WEIGHT = 0.6
MIN_TYPO_LENGTH, MIN_DOUBLE_TYPO_LENGTH = 4, 8


class WeightedText(NamedTuple):
    content: str
    weight: float = 1
    # A name or an alias, as opposed to prose.
    is_label: bool = False


class SearchHit(NamedTuple):
    name: str
    score: float
    # The IDF-weighted share of the query's terms that the entry contains, from 0 to 1.
    coverage: float


class SearchIndex:
    def __init__(
        self,
        entries: Mapping[str, Iterable[WeightedText]],
        synonyms: Mapping[str, Iterable[str]] | None = None,
    ) -> None:
        self._synonyms = {
            stem_word(word): stem_word(canonical_word)
            for canonical_word, words in (synonyms or {}).items()
            for word in words
        }
        self._weights: dict[str, dict[str, float]] = defaultdict(dict)
        self._labels: dict[str, list[tuple[frozenset[str], float]]] = defaultdict(list)
        # Words by first letter, which is seldom mistyped.
        self._spellings: dict[str, set[str]] = defaultdict(set)
        for name, texts in entries.items():
            for text in texts:
                self._add_text(name, text)
        self._name_terms = {name: set(map(self._get_term, tokenize_text(name))) for name in entries}
        self._entry_count = len(entries)
        self._idf = {term: self._compute_idf(term) for term in self._weights}

    def search(self, query: str, limit: int = 5, candidates: Container[str] | None = None) -> list[SearchHit]:
        """Return the best `limit` hits for `query` among `candidates`. Each shares a term with `query`."""
        return list(islice(self.iter_hits(query, candidates), limit))

    def iter_hits(self, query: str, candidates: Container[str] | None = None) -> Iterator[SearchHit]:
        """Yield the hits for `query`, best first. `candidates` restricts the entry names."""
        confidences = self._parse_query(query[:MAX_QUERY_LENGTH])
        total_idf, terms = sum(map(self._compute_idf, confidences)), set(confidences)
        term_scores = {
            term: self._idf[term] * confidence
            for term, confidence in confidences.items()
            if term in self._weights
        }
        matching_names = {
            name
            for term in term_scores
            for name in self._weights[term]
            if candidates is None or name in candidates
        }
        # An exact match of an entry's name ranks first, whatever the scores.
        heap = sorted(
            (self._name_terms[name] != terms, -self._score_entry(name, term_scores), name)
            for name in matching_names
        )
        while heap:
            is_inexact, heap_key, name = heapq.heappop(heap)
            # Scores only decrease, so only the top of the heap needs rescoring.
            if (score := self._score_entry(name, term_scores)) != -heap_key:
                heapq.heappush(heap, (is_inexact, -score, name))
                continue
            matched_terms = [term for term in term_scores if name in self._weights[term]]
            yield SearchHit(name, score, sum(map(self._compute_idf, matched_terms)) / total_idf)
            # Diversifies the results: one term, such as "supplier", would otherwise supply every hit.
            term_scores |= {
                term: term_scores[term] * MATCHED_TERM_WEIGHT
                for term in matched_terms
                if self._weights[term][name] >= 1
            }

    def _score_entry(self, name: str, term_scores: Mapping[str, float]) -> float:
        word_score = sum(score * self._weights[term].get(name, 0) for term, score in term_scores.items())
        return word_score + self._score_labels(name, term_scores)

    def _get_term(self, word: str) -> str:
        return self._synonyms.get(stem_word(word), stem_word(word))

    def _add_text(self, name: str, text: WeightedText) -> None:
        words = tokenize_text(text.content)
        for word in filter(str.isascii, words):
            self._spellings[word[0]].add(word)
        terms = frozenset(map(self._get_term, words))
        for term in terms:
            current_weight = self._weights[term].get(name, 0)
            # A repeat adds only a tenth, so that many aliases can't outweigh one exact name.
            lower, higher = sorted((current_weight, text.weight))
            self._weights[term][name] = higher + 0.1 * lower
        if text.is_label and terms:
            self._labels[name].append((terms, text.weight))

    def _compute_idf(self, term: str) -> float:
        entry_count = len(self._weights.get(term, ())) or 1
        weight = CHARACTER_WEIGHT if len(term) == 1 else 1
        return weight * math.log(1 + self._entry_count / entry_count)

    def _parse_query(self, query: str) -> dict[str, float]:
        """Return each term of `query` with its confidence: 1, or TYPO_WEIGHT for a corrected spelling."""
        confidences: dict[str, float] = {}
        for word in tokenize_text(query):
            if self._get_term(word) not in self._weights and (corrections := self._correct_spelling(word)):
                confidences = dict.fromkeys(map(self._get_term, corrections), TYPO_WEIGHT) | confidences
            else:
                confidences[self._get_term(word)] = 1
        return confidences

    def _correct_spelling(self, word: str) -> list[str]:
        if len(word) < MIN_TYPO_LENGTH or not word.isalpha() or not word.isascii():
            return []
        max_distance = 1 if len(word) < MIN_DOUBLE_TYPO_LENGTH else 2
        candidates = self._spellings.get(word[0], ())
        matches = process.extract(
            word, candidates, scorer=OSA.distance, score_cutoff=max_distance, limit=None
        )
        if matches:
            return sorted(spelling for spelling, distance, _ in matches if distance == matches[0][1])
        # Try two words with the space omitted.
        splits = ([word[:index], word[index:]] for index in range(3, len(word) - 2))
        return next((pair for pair in splits if all(map(self._is_known_word, pair))), [])

    def _is_known_word(self, word: str) -> bool:
        return word in self._spellings.get(word[0], ())

    def _score_labels(self, name: str, term_scores: Mapping[str, float]) -> float:
        best_score, get_idf = 0.0, self._idf.__getitem__
        for terms, weight in self._labels.get(name, ()):
            if shared_terms := terms.intersection(term_scores):
                share = sum(map(get_idf, shared_terms)) / sum(map(get_idf, terms))
                best_score = max(
                    best_score, weight * sum(map(term_scores.__getitem__, shared_terms)) * share**2
                )
        return best_score


def tokenize_text(text: str) -> list[str]:
    """Split `text` into words, without stop words. Chinese has no spaces, so it gives unigrams and bigrams."""
    words = []
    normalized = PLURAL_INITIALS.sub(r"\1", unicodedata.normalize("NFKC", text))
    for chinese, non_chinese in TOKEN.findall(normalized.casefold()):
        words += [non_chinese] if non_chinese else [*chinese, *map("".join, pairwise(chinese))]
    return [word for word in words if word not in STOP_WORDS]


@lru_cache(maxsize=20_000)
def stem_word(word: str) -> str:
    # A stemmer is stateful, so threads can't share one.
    return str(EnglishStemmer().stemWord(word)) if word.isascii() else word
