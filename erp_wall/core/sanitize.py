"""Sanitizes untrusted text, so that it can't be mistaken for markup or for the app's own output."""

import unicodedata

# Controls, direction marks and other invisible characters, and line and paragraph breaks.
INVISIBLE_CATEGORIES = frozenset({"Cc", "Cf", "Zl", "Zp", "Cs", "Co"})
# Look-alikes of what a chat program would read as markup, or a person as the end of a quotation.
MARKUP_REPLACEMENTS = str.maketrans('"“”<>[]`*~|\\', "'''‹›()'∗∼¦⧵")


def sanitize_line(text: str, max_length: int) -> str:
    """Return `text` as one line of at most `max_length` characters, without invisible characters or markup."""
    visible = "".join(
        " " if unicodedata.category(char) in INVISIBLE_CATEGORIES else char for char in text[: max_length * 4]
    )
    line = " ".join(visible.split()).translate(MARKUP_REPLACEMENTS).replace("://", ":⁄⁄")
    return line if len(line) <= max_length and len(text) <= max_length * 4 else f"{line[: max_length - 1]}…"


def quote_text(text: str, max_length: int = 80) -> str:
    return f"“{sanitize_line(text, max_length)}”"
