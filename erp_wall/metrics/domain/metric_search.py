"""Matches a natural-language question to zero or more metrics.

A ranking by shared words always has a top result, so it cannot report that nothing matches. Here every part
of one of a metric's aliases must be in the question, and the question must name no subject that the metric
does not model.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import OSA

from erp_wall.core.search import CHINESE, stem_word

WORD = re.compile(rf"[{CHINESE}]|[^\W_{CHINESE}]+")
ARTICLES = frozenset({"the", "an"})
MIN_TYPO_LENGTH = 6
# A runner-up is offered when it scores this share of the best.
RUNNER_UP_RATIO = 0.6
MAX_RESULTS = 3
MAX_NGRAM_LENGTH = 8

# A sequence of adjacent words. Chinese has no spaces, so each character counts as a word.
NGram = tuple[str, ...]
# Parts that must all be present, each as one of its alternative n-grams.
Phrase = tuple[frozenset[NGram], ...]


class MetricMatcher:
    """In an alias, a space joins parts, `|` gives other wordings of a part, and `_` joins an n-gram.

    `$name` stands for the wordings listed under that name in `vocabulary`, whose `unmodelled` list names
    subjects that rule a metric out, unless one of its own aliases that matches covers them.
    """

    def __init__(self, aliases: Mapping[str, Iterable[str]], vocabulary: Mapping[str, Iterable[str]]) -> None:
        self._vocabulary = vocabulary
        self._spellings: set[str] = set()
        self._aliases = {
            name: [self._parse_alias(alias) for alias in metric_aliases]
            for name, metric_aliases in aliases.items()
        }
        self._unmodelled = [self._parse_alias(subject) for subject in vocabulary.get("unmodelled", ())]
        self._metric_counts = Counter(
            ngram
            for metric_aliases in self._aliases.values()
            for ngram in set(chain.from_iterable(chain(*metric_aliases)))
        )
        self._stems = set(map(_stem_word, self._spellings))

    def find_metrics(self, question: str) -> list[str]:
        """Return the names of up to MAX_RESULTS metrics that match `question`, best first."""
        ngrams = _get_ngrams([_stem_word(self._correct_spelling(word)) for word in _tokenize(question)])
        unmodelled_matches = [
            match for subject in self._unmodelled if (match := _match_phrase(subject, ngrams))
        ]
        scores = {}
        for name, aliases in self._aliases.items():
            matches = [match for alias in aliases if (match := _match_phrase(alias, ngrams))]
            covered = set(chain(*matches))
            covered_indexes = {index for ngram in covered for index in ngrams[ngram]}
            if matches and all(
                covered_indexes.issuperset(ngrams[ngram]) for ngram in chain(*unmodelled_matches)
            ):
                # The highest-scoring alias dominates the score; the others break ties.
                scores[name] = max(map(self._score_ngrams, matches)) + self._score_ngrams(covered) / 4
        best_score = max(scores.values(), default=0)
        ranked = sorted(scores, key=lambda name: -scores[name])
        return [name for name in ranked if scores[name] >= best_score * RUNNER_UP_RATIO][:MAX_RESULTS]

    def _score_ngrams(self, ngrams: Iterable[NGram]) -> float:
        """Return the summed score of `ngrams`. Longer n-grams, and those that fewer metrics use, score higher."""
        return sum((3 + len(ngram)) / math.sqrt(self._metric_counts[ngram]) for ngram in ngrams)

    def _parse_alias(self, alias: str) -> Phrase:
        parts = [
            [_tokenize(wording) for wording in self._expand_alternatives(part)] for part in alias.split()
        ]
        self._spellings.update(chain.from_iterable(chain(*parts)))
        ngrams = (frozenset(tuple(map(_stem_word, words)) for words in part if words) for part in parts)
        return tuple(filter(None, ngrams))

    def _expand_alternatives(self, part: str) -> Iterable[str]:
        for wording in part.split("|"):
            if wording.startswith("$") and wording[1:] in self._vocabulary:
                yield from self._expand_alternatives("|".join(self._vocabulary[wording[1:]]))
            else:
                yield wording

    def _correct_spelling(self, word: str) -> str:
        if _stem_word(word) in self._stems or len(word) < MIN_TYPO_LENGTH:
            return word
        closest = process.extractOne(word, sorted(self._spellings), scorer=OSA.distance, score_cutoff=1)
        spelling = closest[0] if closest else ""
        return spelling if len(spelling) >= MIN_TYPO_LENGTH and spelling[0] == word[0] else word


def _stem_word(word: str) -> str:
    """Return the stem of `word`. Nouns such as "takings" stay unstemmed, so that "take" does not match them."""
    return word if word.endswith("ings") else stem_word(word)


@lru_cache(maxsize=4096)
def _tokenize(text: str) -> NGram:
    normalized = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("n't", " not")
    return tuple(word for word in WORD.findall(normalized) if word not in ARTICLES)


def _get_ngrams(words: list[str]) -> dict[NGram, range]:
    """Map each n-gram of up to MAX_NGRAM_LENGTH `words` to the index range of its first occurrence."""
    ngrams: dict[NGram, range] = {}
    for start in range(len(words)):
        for end in range(start + 1, min(start + MAX_NGRAM_LENGTH, len(words)) + 1):
            ngrams.setdefault(tuple(words[start:end]), range(start, end))
    return ngrams


def _match_phrase(phrase: Phrase, ngrams: Mapping[NGram, range]) -> list[NGram]:
    """Return one of `ngrams` for each part of `phrase`, or an empty list unless all match without overlap."""
    matches: list[NGram] = []
    for part in phrase:
        used_indexes = {index for ngram in matches for index in ngrams[ngram]}
        candidates = [ngram for ngram in part & ngrams.keys() if used_indexes.isdisjoint(ngrams[ngram])]
        if not candidates:
            return []
        matches.append(max(candidates, key=lambda ngram: (len(ngram), -ngrams[ngram].start)))
    return matches
