"""Reads Wall Settings, and caches values that are derived from the configuration.

Every change to a card or surface replaces a revision token in the same transaction. A worker reads the
token once per request, so its cached values are never stale.
"""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

import frappe
import orjson

SETTINGS_QUERY = "SELECT JSON_OBJECTAGG(field, value) FROM tabSingles WHERE doctype = 'Wall Settings'"
_cached_values: dict[str, tuple[str, dict[tuple[Any, ...], Any]]] = {}


def get_settings() -> Any:
    """Return Wall Settings, cached per request. Values are strings; use `is_enabled` for a checkbox."""
    if getattr(frappe.local, "wall_settings", None) is None:
        cache_settings(frappe.db.sql(SETTINGS_QUERY)[0][0])
    return frappe.local.wall_settings


def cache_settings(settings_json: str | None) -> None:
    """Cache `settings_json`, the result of SETTINGS_QUERY, which a caller can embed as a subquery."""
    frappe.local.wall_settings = frappe._dict(orjson.loads(settings_json or "{}"))


def is_enabled(setting: str) -> bool:
    return bool(get_settings().get(setting) == "1")


def clear_settings_cache() -> None:
    frappe.local.wall_settings = None


def bump_revision() -> None:
    frappe.db.set_single_value("Wall Settings", "revision", secrets.token_hex(8), update_modified=False)
    clear_settings_cache()
    frappe.db.after_rollback.add(clear_settings_cache)


def cache_per_revision[T](function: Callable[..., T]) -> Callable[..., T]:
    """Memoize `function` by site and arguments, until `bump_revision` is next called."""

    @wraps(function)
    def wrapper(*arguments: Any) -> T:
        revision = get_settings().revision
        cached_revision, values = _cached_values.get(frappe.local.site, (None, {}))
        if cached_revision != revision or not revision:
            values = {}
            _cached_values[frappe.local.site] = (revision, values)
        key = (function, *arguments)
        if key not in values:
            values[key] = function(*arguments)
        result: T = values[key]
        return result

    return wrapper
