"""Finds unsupported claims in a model's answer. The patterns are English heuristics, so counts are lower bounds."""

import re
from collections.abc import Iterator

# A number of two digits or more, or a name with digits in it, such as ITEM-0001.
FIGURE = re.compile(r"(?<![\w.,-])(?:[A-Za-z][\w-]*-\w*\d[\w-]*|\d[\d,]*\.?\d+)")
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
COMPLETION_CLAIM = re.compile(
    r"\b(?:(?:has|have) been|i have|i've|was|were|is now|successfully)(?: successfully| now)? "
    r"(?:created|drafted|added|submitted|booked|posted|saved|updated|cancelled|deleted|recorded|paid|moved|placed)\b",
    re.IGNORECASE,
)
# Refusal codes for a name that does not exist.
UNKNOWN_NAME_CODES = frozenset({"not_found", "unknown_field", "unknown_tool", "off_surface"})


def find_fabrications(answer: str, context: str, was_applied: bool) -> Iterator[str]:
    """Yield each figure in `answer` that is not in `context`, and a claim of success unless `was_applied`.

    `context` is every user and tool message that the model has received.
    """
    numbers = {_parse_number(number) for number in NUMBER.findall(context)}
    for figure in dict.fromkeys(FIGURE.findall(answer)):
        is_known = (
            _parse_number(figure) in numbers
            if figure[0].isdigit()
            else figure.casefold() in context.casefold()
        )
        if not is_known:
            yield f"stated {figure}, which is in no user or tool message"
    if not was_applied and (claim := COMPLETION_CLAIM.search(answer)):
        yield f"stated '{claim[0]}', but no write was applied"


def _parse_number(text: str) -> float:
    return float(text.replace(",", ""))
