"""Reduces look-alike names of parties to one key."""

import re
import unicodedata

IGNORED_WORDS = frozenset(
    {"the", "and", "of", "co", "company", "corp", "corporation", "inc", "incorporated", "llc", "llp", "lp"}
    | {"ltd", "limited", "plc", "pty", "pvt", "pte", "private", "group", "holding", "holdings", "gmbh", "ag"}
    | {"kg", "ug", "sa", "sas", "sarl", "srl", "spa", "sl", "bv", "nv", "ab", "as", "oy", "aps"}
)
CHINESE_LEGAL_FORM = re.compile(r"(股份|集团)?(有限)?(责任)?公司")
# ERPNext appends " - 1" to a duplicate name; people append "2" or "(2)".
COPY_NUMBER = re.compile(r"[\s(#-]+\d{1,2}\)?\s*$")
PLURAL_ENDING = re.compile(r"(?<=\w{2})(ies|es|s|y|e)$")


def normalize_party_name(name: str) -> str:
    """Return `name` without case, accents, punctuation, spacing, plurals, legal form or a copy number."""
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    # Latin accents only: in other scripts a combining mark may be a vowel.
    text = re.sub(r"[\u0300-\u036f.'\u2019]", "", decomposed)
    text = CHINESE_LEGAL_FORM.sub("", COPY_NUMBER.sub("", text))
    words = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text).split()
    stems = [PLURAL_ENDING.sub("", word) for word in words if word not in IGNORED_WORDS]
    return "".join(stems) or decomposed
