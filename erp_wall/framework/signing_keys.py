"""Loads and adds signing keys. They are in site_config.json, so database access alone can't read them."""

import secrets
from functools import lru_cache
from pathlib import Path

import frappe
from frappe.installer import update_site_config

from erp_wall.core import refusal_codes
from erp_wall.core.signing import CONFIG_KEY, KEY_BYTES, Keyring


def get_keyring() -> Keyring:
    # Read from the file, since Frappe's own copy of it can be a minute old in a web worker.
    config_path = Path(frappe.local.site_path, "site_config.json")
    return _load_keyring(config_path, config_path.stat().st_mtime_ns)


def get_stored_keys() -> dict[str, str]:
    return dict(frappe.get_site_config().get(CONFIG_KEY) or {})


def add_signing_key() -> str:
    """Add a key for new signatures, and return its ID. Earlier keys stay for verification."""
    keys = get_stored_keys()
    key_id = str(max(map(int, keys), default=0) + 1)
    update_site_config(CONFIG_KEY, keys | {key_id: secrets.token_hex(KEY_BYTES)}, validate=False)
    return key_id


@lru_cache(maxsize=256)
def _load_keyring(config_path: Path, _mtime_ns: int) -> Keyring:
    try:
        return Keyring.from_config(config_path.read_bytes())
    except ValueError:
        raise refusal_codes.NOT_CONFIGURED(
            f"site_config.json has no valid `{CONFIG_KEY}`. Restore it from a backup."
        ) from None
