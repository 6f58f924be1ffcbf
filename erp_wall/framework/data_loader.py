"""Finds data files: those that ship with the app, and a site's own in private/erp_wall/<kind>/."""

import os
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import frappe

from erp_wall.core.data_files import LoadedEntries, load_files, read_entry_file

SHIPPED_DIRECTORY = Path(__file__).parent.parent / "data"
SUFFIXES = (".yaml", ".yml")
SITE_KINDS = (
    *("site_blocklist", "policies", "surfaces", "metrics", "reports", "chains", "methods"),
    *("samples", "scenarios", "gate_scenarios", "stage"),
)
type FileVersion = tuple[int, ...]


def get_site_path(name: str) -> Path:
    return Path(frappe.local.site_path, "private", "erp_wall", name)


def get_shipped_files(kind: str) -> list[Path]:
    return sorted((SHIPPED_DIRECTORY / kind).glob("*.yaml"))


def get_site_files(kind: str) -> list[Path]:
    directory = get_site_path(kind)
    names = sorted(os.listdir(directory)) if directory.is_dir() else []
    return [directory / name for name in names if name.lower().endswith(SUFFIXES) and name[0] != "."]


def list_site_files() -> list[Path]:
    """Return the site's files of every kind."""
    root = get_site_path("")
    directories = os.listdir(root) if root.is_dir() else []
    return [path for kind in SITE_KINDS if kind in directories for path in get_site_files(kind)]


def get_file_version(path: Path) -> FileVersion:
    """Return a cache key that changes whenever `path` does."""
    try:
        stat = path.stat()
    except OSError:
        return ()
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size


def load_entries_with_errors[T](kind: str, model: type[T]) -> LoadedEntries[T]:
    """Return the shipped and site entries of `kind`. A site's edit counts at once, in every worker."""
    versions = tuple((path, get_file_version(path)) for path in get_site_files(kind))
    loaded: LoadedEntries[T] = _read_entries(kind, model, versions)  # type: ignore[arg-type]
    # Copied, because a refusal that is raised gets the receipt of its call.
    errors = {path: error.code(error.message) for path, error in loaded.errors.items()}
    return loaded._replace(errors=errors) if errors else loaded


def load_entries[T](kind: str, model: type[T]) -> Mapping[str, T]:
    """Return the entries of `kind`, omitting those of invalid site files.

    If omitting an entry would permit more, call `check_files` first.
    """
    return load_entries_with_errors(kind, model).entries


def check_files(kind: str, model: Any, path: Path | None = None) -> None:
    """Raise `bad_data_file` if the site file `path`, or by default any site file of `kind`, is invalid."""
    for invalid_path, error in load_entries_with_errors(kind, model).errors.items():
        if path in (None, invalid_path):
            raise error


def get_entry_names(kind: str) -> list[str]:
    return list(load_entries(kind, dict))


@cache
def load_shipped_lists(kind: str, file: str) -> Mapping[str, frozenset[str]]:
    """Return the named lists in the shipped file `<kind>/<file>.yaml`, which a site can't override."""
    return read_entry_file(SHIPPED_DIRECTORY / kind / f"{file}.yaml", frozenset[str])


@lru_cache(maxsize=128)
def _read_entries(
    kind: str, model: Any, versions: tuple[tuple[Path, FileVersion], ...]
) -> LoadedEntries[Any]:
    return load_files(get_shipped_files(kind), [path for path, _ in versions], model)
