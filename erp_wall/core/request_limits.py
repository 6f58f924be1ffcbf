"""Limits the size and depth of a request, and redacts its copy for the audit log."""

import re
from typing import Any

import orjson

from erp_wall.core import refusal_codes

MAX_REQUEST_BYTES = 2_000_000
MAX_DEPTH = 16
MAX_VALUES = 100_000
MAX_LOGGED_LENGTH = 8_000
MASK = "***"
SECRET_NAME = r"[^\"\\]{0,40}(?:credential|password|passwd|pwd|secret|token|api_?key|authorization|ticket)"
# The second branch finds a secret inside JSON that was itself sent as a string.
SECRET_VALUE = re.compile(
    rf'("{SECRET_NAME}"\s*:\s*")(?:[^"\\]|\\.)*|(\\+"{SECRET_NAME}\\+"\s*:\s*\\+")[^"\\]*', re.IGNORECASE
)
WALL_SECRET = re.compile(r"wall(?:host|once|oauth|refresh|code|client)?_[\w-]{32,}(?:\.[\w-]{32,})?")


def check_size(byte_count: int) -> None:
    if byte_count > MAX_REQUEST_BYTES:
        raise refusal_codes.TOO_LARGE(
            f"The request has {byte_count:,} bytes; the limit is {MAX_REQUEST_BYTES:,}."
        )


def check_nesting(value: Any) -> None:
    """Raise `too_large` if `value` exceeds MAX_DEPTH levels or MAX_VALUES values."""
    level, value_count = [value], 0
    for _ in range(MAX_DEPTH + 1):
        level = [
            item
            for parent in level
            if isinstance(parent, dict | list)
            for item in (parent.values() if isinstance(parent, dict) else parent)
        ]
        value_count += len(level)
        if value_count > MAX_VALUES:
            raise refusal_codes.TOO_LARGE(f"The request holds more than {MAX_VALUES:,} values.")
        if not level:
            return
    raise refusal_codes.TOO_LARGE(f"The request is nested more than {MAX_DEPTH} levels deep.")


def decode_json_string(value: Any) -> Any:
    """Decode `value` if it is a JSON object or array in a string, as small models send them."""
    if not (isinstance(value, str) and value.lstrip().startswith(("{", "["))):
        return value
    try:
        decoded = orjson.loads(value)
    except orjson.JSONDecodeError as error:
        raise refusal_codes.BAD_ARGUMENTS(f"{quote_value(value)} is not valid JSON: {error}.") from None
    check_nesting(decoded)
    return decoded


def redact_for_audit_log(payload: str) -> str:
    """Return `payload` with secrets masked, truncated to MAX_LOGGED_LENGTH characters."""
    redacted = WALL_SECRET.sub(MASK, payload[: MAX_LOGGED_LENGTH + 100])[:MAX_LOGGED_LENGTH]
    redacted = SECRET_VALUE.sub(lambda match: (match[1] or match[2]) + MASK, redacted)
    return (
        redacted if len(payload) <= MAX_LOGGED_LENGTH else f"{redacted}… ({len(payload):,} characters in all)"
    )


def quote_value(value: Any) -> str:
    """Return the repr of `value`, truncated to 80 characters, for use in an error message."""
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:77]}…"
