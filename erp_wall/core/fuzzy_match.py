"""Matches names regardless of case and separators, and suggests similar names."""

import re
from collections.abc import Collection, Iterable

SEPARATORS = re.compile(r"[\s_-]+")


def normalize_name(name: str) -> str:
    return SEPARATORS.sub(" ", name).strip().casefold()


def match_name(raw_name: str, names: Collection[str]) -> str | None:
    """Return the entry of `names` that equals `raw_name` apart from case, spacing and separators.

    Return None if there is none, or if several match and none is exact.
    """
    if raw_name in names:
        return raw_name
    normalized_name = normalize_name(raw_name)
    matches = [name for name in names if normalize_name(name) == normalized_name]
    return matches[0] if len(matches) == 1 else None


def suggest_names(raw_name: str, names: Iterable[str], limit: int = 3) -> list[str]:
    """Return up to `limit` of `names` that resemble `raw_name`, best first."""
    # Imported here because every request loads this module, and few are refused.
    from rapidfuzz import fuzz, process

    matches = process.extract(
        raw_name[:200],
        list(names),
        scorer=fuzz.WRatio,
        processor=normalize_name,
        limit=limit,
        score_cutoff=65,
    )
    return [name for name, _, _ in matches]
