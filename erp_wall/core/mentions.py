"""Finds the phrases of a message that could be record names, and replaces those that are withheld."""

import re
from collections.abc import Mapping

WITHHELD = "(withheld)"
MAX_NAME_LENGTH, MAX_NAME_WORDS = 140, 12
# Chinese and Japanese put no spaces around a name, so a change of script also ends a word.
CJK = r"\u3040-\u30ff\u3400-\u9fff"
LETTER = rf"[^\W{CJK}]"
WORD = re.compile(rf"{LETTER}+|[{CJK}]+")
# ERPNext prints an amount or a quantity with a decimal or group separator, and a row number without.
AMOUNT = r"\d+(?:[.,'’]\d+)+"


def find_candidate_names(message: str) -> set[str]:
    """Return each run of words in `message`, with and without closing punctuation."""
    words, candidates = list(WORD.finditer(message)), set()
    for index, first in enumerate(words):
        for last in words[index : index + MAX_NAME_WORDS]:
            phrase = message[first.start() : last.end()]
            candidates.add(phrase)
            if (closing := message[last.end() : last.end() + 1]) in (".", ")"):
                candidates.add(phrase + closing)
    return {phrase for phrase in candidates if len(phrase) <= MAX_NAME_LENGTH}


def replace_names(message: str, visibility: Mapping[str, bool]) -> str:
    """Replace each name that `visibility` maps to False. Of two that start together, the longer decides.

    Amounts are replaced with such a name, since they may be those of its record.
    """
    if all(visibility.values()):
        return message
    alternatives = "|".join(map(_build_pattern, sorted(visibility, key=len, reverse=True)))
    if all(visibility[name] for name in re.findall(alternatives, message)):
        return message
    pattern = f"{alternatives}|{AMOUNT}"
    return re.sub(pattern, lambda match: match[0] if visibility.get(match[0]) else WITHHELD, message)


def _build_pattern(name: str) -> str:
    start = f"(?<!{LETTER})" if re.match(LETTER, name[0]) else ""
    end = f"(?!{LETTER})" if re.match(LETTER, name[-1]) else ""
    if name.isdecimal():
        start, end = rf"{start}(?<!\d[.,])", rf"{end}(?![.,]\d)"
    return f"{start}{re.escape(name)}{end}"
