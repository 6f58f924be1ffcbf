"""Encodes and decodes pagination cursors.

A cursor grants no access, so it is not signed. Its checksum detects use with a different query.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from pydantic import TypeAdapter

from erp_wall.core import refusal_codes
from erp_wall.core.canonical import compute_digest, encode_canonical
from erp_wall.core.verdicts import Refusal

# The value of each sort term in one row, as text.
SortKey = list[str | None]
MAX_CURSOR_LENGTH = 20_000
KEY_PAYLOAD = TypeAdapter(tuple[str, SortKey])


def encode_cursor(query: Any, offset: int, anchor: str = "") -> str:
    return f"{offset}~{anchor}~{compute_digest([query, offset, anchor])[:8]}"


def decode_cursor(query: Any, cursor: str | None) -> tuple[int, str]:
    """Return the `offset` and `anchor` in `cursor`, or 0 and an empty string for the first page."""
    if not cursor:
        return 0, ""
    offset, _, anchor = cursor.rpartition("~")[0].partition("~")
    if not (offset.isdecimal() and len(offset) < 10) or cursor != encode_cursor(query, int(offset), anchor):
        raise build_cursor_refusal()
    return int(offset), anchor


def encode_key_cursor(query: Any, key: SortKey, as_of: str) -> str:
    """Return the cursor for the rows of `query` after `key`. `as_of` is the time of the first page."""
    payload = urlsafe_b64encode(encode_canonical([as_of, key]).encode()).decode().rstrip("=")
    return f"{payload}~{compute_digest([query, payload])[:8]}"


def decode_key_cursor(query: Any, cursor: str | None) -> tuple[SortKey, str]:
    """Return the `key` and `as_of` in `cursor`, both empty for the first page."""
    if not cursor:
        return [], ""
    try:
        as_of, key = KEY_PAYLOAD.validate_json(urlsafe_b64decode(cursor.partition("~")[0] + "=="))
    except ValueError:
        raise build_cursor_refusal() from None
    if cursor != encode_key_cursor(query, key, as_of):
        raise build_cursor_refusal()
    return key, as_of


def build_cursor_refusal() -> Refusal:
    return refusal_codes.BAD_ARGUMENTS(
        "The cursor does not belong to this query.", next="Repeat the arguments unchanged, with next_cursor."
    )
