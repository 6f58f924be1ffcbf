"""Parses a SQL write statement far enough to select the rows that it will change."""

import re
from typing import NamedTuple

TABLE = r"(?:`(?P<quoted>[^`]+)`|(?P<bare>\w+))"
HEAD = re.compile(
    rf"\s*(?P<verb>insert|replace|update|delete)\s+(?:(?:low_priority|ignore|into|from)\s+)*{TABLE}",
    re.IGNORECASE,
)
ALIAS = re.compile(
    r"\s+(?:as\s+)?(?!(?:set|where|join|left|right|inner|order|limit)\b)(`[^`]+`|\w+)", re.IGNORECASE
)
TOKEN = re.compile(
    r"""'(?:[^'\\]+|\\.)*+'|"(?:[^"\\]+|\\.)*+"|`[^`]*`|/\*.*?\*/|(?:--\s|\#)[^\n]*"""
    r"|(?P<open>\()|(?P<close>\))|\b(?P<word>set|where|limit|order|from|using)\b",
    re.IGNORECASE | re.DOTALL,
)
LEADING_COMMENTS = re.compile(r"(?:\s+|/\*.*?\*/|(?:--\s|\#)[^\n]*)*+", re.DOTALL)


class WriteStatement(NamedTuple):
    verb: str
    table: str
    # The index in the statement at which the table name ends.
    end: int


def strip_leading_comments(statement: str) -> str:
    match = LEADING_COMMENTS.match(statement)
    return statement[match.end() :] if match else statement


def parse_write(statement: str) -> WriteStatement | None:
    """Return the verb and table of `statement`, or None if it is not a write."""
    match = HEAD.match(statement)
    return (
        WriteStatement(match["verb"].lower(), match["quoted"] or match["bare"], match.end())
        if match
        else None
    )


def build_affected_rows_query(statement: str) -> str | None:
    """Return a locking SELECT of the rows that the UPDATE or DELETE `statement` affects.

    Return None for any other statement, and for a multi-table DELETE.
    """
    write = parse_write(statement)
    if not write:
        return None
    keywords = _find_top_level_keywords(statement, write.end)
    if "from" in keywords or "using" in keywords or (write.verb == "update") != ("set" in keywords):
        return None
    tail = min(
        (keywords[word] for word in ("where", "order", "limit") if word in keywords), default=len(statement)
    )
    sources = statement[write.end : keywords.get("set", tail)]
    alias = ALIAS.match(sources)
    target = alias[1] if alias else f"`{write.table}`"
    return (
        f"SELECT {target}.* FROM `{write.table}`{sources} {statement[tail:].rstrip().rstrip(';')}\nFOR UPDATE"
    )


def _find_top_level_keywords(statement: str, start: int) -> dict[str, int]:
    depth, keywords = 0, dict[str, int]()
    for token in TOKEN.finditer(statement, start):
        if token.lastgroup == "word" and not depth:
            keywords.setdefault(token["word"].lower(), token.start())
        elif token.lastgroup in ("open", "close"):
            depth += 1 if token.lastgroup == "open" else -1
    return keywords
