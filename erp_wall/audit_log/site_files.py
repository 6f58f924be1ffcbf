"""Database copies of the site's data files, so that every backup holds them and a lost file is detected.

The file on disk is the one in force. Each change to a copy is recorded in the audit log.
"""

import base64
import hashlib
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import Path

import frappe
from frappe import _
from frappe.utils import now

from erp_wall.audit_log.base_documents import record_change
from erp_wall.core import refusal_codes
from erp_wall.core.data_files import MAX_FILE_BYTES
from erp_wall.core.verdicts import Refusal
from erp_wall.framework import configuration, data_loader, transactions

DOCTYPE = "Wall Site File"
# Losing a file of these kinds would permit more. Losing any other only removes a feature.
RESTRICTING_KINDS = ("site_blocklist", "policies")
LOCK_TIMEOUT_SECONDS = 5
REPLACE_QUERY = """REPLACE INTO `tabWall Site File`
    (name, creation, modified, owner, modified_by, path, checksum, content)
    VALUES (SHA2(%(path)s, 256), %(now)s, %(now)s, 'Administrator', 'Administrator', %(path)s, %(checksum)s,
    %(content)s)"""


def store_changes() -> None:
    """Copy new and edited files to the database, and commit. Does nothing if every copy is current."""
    if not _get_changed_files():
        return
    with transactions.hold_named_lock("site_files", LOCK_TIMEOUT_SECONDS):
        configuration.clear_settings_cache()
        for name in _get_changed_files():
            _store_file(name)
        transactions.commit()


def get_missing_files(kinds: Collection[str] = data_loader.SITE_KINDS) -> list[str]:
    """Return the names (`<kind>/<file>`) of the stored files of `kinds` that are not on disk."""
    return [
        name
        for name in _get_stored_checksums()
        if _get_kind(name) in kinds and not data_loader.get_site_path(name).exists()
    ]


def check_files_present(kinds: Collection[str] = RESTRICTING_KINDS) -> None:
    """Raise `not_configured` if a stored file of `kinds` is not on disk."""
    if missing_names := get_missing_files(kinds):
        raise build_missing_error(missing_names[0])


def build_missing_error(name: str) -> Refusal:
    message = _(
        "The site file private/erp_wall/{0} is missing. Restore it with `wall restore-site-files`, "
        "or remove it on purpose with `wall remove-site-file {0}`."
    )
    return refusal_codes.NOT_CONFIGURED(message.format(name))


def restore_missing_files() -> list[str]:
    """Write each missing file from its copy, and return their names. No file on disk is overwritten."""
    missing_names = get_missing_files()
    for name in missing_names:
        path = data_loader.get_site_path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        content = frappe.db.get_value(DOCTYPE, _compute_sha256(name.encode()), "content")
        # Renamed into position, so that no worker reads a partial blocklist.
        temporary_path = path.with_name(f".{path.name}.tmp")
        temporary_path.write_bytes(base64.b64decode(content or ""))
        temporary_path.replace(path)
        record_change("restored", DOCTYPE, name, {})
    return missing_names


def remove_file(name: str) -> None:
    """Delete the file `name` (`<kind>/<file>`) and its copy, and commit."""
    with transactions.hold_named_lock("site_files", LOCK_TIMEOUT_SECONDS):
        configuration.clear_settings_cache()
        existing_names = sorted({*_get_stored_checksums(), *_get_disk_checksums()})
        if name not in existing_names:
            raise refusal_codes.NOT_FOUND(
                f"{name!r} is not a site file. Known: {', '.join(existing_names) or 'none'}."
            )
        _delete_copy(name, by_session_user=True)
        data_loader.get_site_path(name).unlink(missing_ok=True)
        transactions.commit()


def _get_changed_files() -> list[str]:
    disk_checksums = _get_disk_checksums()
    return [
        name
        for name, checksum in disk_checksums.items()
        if checksum not in (None, _get_stored_checksums().get(name))
    ]


def _store_file(name: str) -> None:
    content = data_loader.get_site_path(name).read_bytes()
    stored_checksums, checksum = _get_stored_checksums(), _compute_sha256(content)
    if name not in stored_checksums:
        # A missing file with the same content was renamed to `name`.
        for old_name in get_missing_files([_get_kind(name)]):
            if stored_checksums[old_name] == checksum:
                _delete_copy(old_name, by_session_user=False)
    values = {"path": name, "now": now(), "checksum": checksum, "content": base64.b64encode(content).decode()}
    frappe.db.sql(REPLACE_QUERY, values)
    configuration.bump_revision()
    changes = {"checksum": {"from": stored_checksums.get(name), "to": checksum}}
    record_change(
        "changed" if name in stored_checksums else "created", DOCTYPE, name, changes, by_session_user=False
    )


def _delete_copy(name: str, by_session_user: bool) -> None:
    changes = {"checksum": {"from": _get_stored_checksums().get(name), "to": None}}
    frappe.db.delete(DOCTYPE, {"name": _compute_sha256(name.encode())})
    configuration.bump_revision()
    record_change("deleted", DOCTYPE, name, changes, by_session_user)


@configuration.cache_per_revision
def _get_stored_checksums() -> Mapping[str, str]:
    return dict(frappe.db.sql("SELECT path, checksum FROM `tabWall Site File` ORDER BY path"))


def _get_disk_checksums() -> dict[str, str | None]:
    return {
        f"{path.parent.name}/{path.name}": _get_checksum(path, data_loader.get_file_version(path))
        for path in data_loader.list_site_files()
    }


@lru_cache(maxsize=1024)
def _get_checksum(path: Path, _version: data_loader.FileVersion) -> str | None:
    """Return None if `path` is unreadable or too large. Loading reports such a file as invalid."""
    try:
        return _compute_sha256(path.read_bytes()) if path.stat().st_size <= MAX_FILE_BYTES else None
    except OSError:
        return None


def _get_kind(name: str) -> str:
    return name.partition("/")[0]


def _compute_sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
