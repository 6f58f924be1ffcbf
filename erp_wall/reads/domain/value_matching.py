"""Matches text against a set of values, ignoring case, whitespace and punctuation."""

import re
from collections import defaultdict
from collections.abc import Iterable

SEPARATORS = re.compile(r"[\W_]+")
# A shorter value occurs in other text by chance, so it must match the entire text.
MIN_SUBSTRING_LENGTH = 5


class ValueMatcher:
    def __init__(self, values: Iterable[object]) -> None:
        self._values = set(map(_normalize_value, values)) - {""}
        self._lengths_by_prefix: dict[str, set[int]] = defaultdict(set)
        for value in self._values:
            if len(value) >= MIN_SUBSTRING_LENGTH:
                self._lengths_by_prefix[value[:MIN_SUBSTRING_LENGTH]].add(len(value))

    def __bool__(self) -> bool:
        return bool(self._values)

    def matches_exactly(self, text: object) -> bool:
        return _normalize_value(text) in self._values

    def matches_substring(self, text: object) -> bool:
        normalized = _normalize_value(text)
        return normalized in self._values or any(
            normalized[start : start + length] in self._values
            for start in range(len(normalized))
            for length in self._lengths_by_prefix.get(normalized[start : start + MIN_SUBSTRING_LENGTH], ())
        )


def _normalize_value(value: object) -> str:
    return SEPARATORS.sub("", str(value)).casefold()
