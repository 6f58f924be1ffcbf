"""Encodes values canonically, so that equal values have the same JSON and the same digest."""

import hashlib
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

import orjson

# MariaDB keeps nine decimal places; beyond them a float holds only arithmetic noise.
DECIMAL_PLACES = 9
# Fast path: a recursive call for each such value would dominate the cost of a long list.
PRIMITIVE_TYPES = frozenset({str, int, type(None)})


def canonicalize(value: Any) -> Any:
    """Convert `value` to JSON types: 5.0 becomes 5, and a date becomes an ISO string."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float | Decimal):
        number = round(float(value), DECIMAL_PLACES)
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
    if isinstance(value, dict):
        return {
            key: item if type(item) in PRIMITIVE_TYPES else canonicalize(item) for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [item if type(item) in PRIMITIVE_TYPES else canonicalize(item) for item in value]
    if isinstance(value, timedelta):
        return str((datetime.min + value).time())
    if isinstance(value, date | time):
        return str(value)
    raise TypeError(f"{type(value).__name__} has no canonical form")


def encode_canonical(value: Any) -> str:
    return orjson.dumps(canonicalize(value), option=orjson.OPT_SORT_KEYS).decode()


def compute_digest(value: Any) -> str:
    return hashlib.sha256(encode_canonical(value).encode()).hexdigest()


def encode_compact(value: Any) -> str:
    """Encode `value` as JSON with canonical values. Unlike `encode_canonical`, keep the key order."""
    return orjson.dumps(canonicalize(value)).decode()
