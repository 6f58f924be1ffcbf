"""Resolves the record names and file paths in command arguments."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import frappe

from erp_wall.core.fuzzy_match import match_name, suggest_names

# bench changes into the sites directory, so a relative path starts there.
FILE = click.Path(dir_okay=False, path_type=Path, resolve_path=True)


def resolve_record_name(doctype: str, raw_name: str) -> str:
    return resolve_names([raw_name], get_record_names(doctype), doctype)[0]


def get_record_names(doctype: str) -> list[str]:
    return list(frappe.get_all(doctype, pluck="name", order_by="name"))


def resolve_names(raw_names: Collection[str], valid_names: Collection[str], kind: str) -> list[str]:
    """Match each of `raw_names` to one of `valid_names`. Return all valid names if `raw_names` is empty."""
    for name in raw_names:
        if not match_name(name, valid_names):
            suggestions = ", ".join(suggest_names(name, valid_names)) or "none"
            raise click.ClickException(f"There is no {kind} {name!r}. Near matches: {suggestions}.")
    return [str(match_name(name, valid_names)) for name in raw_names or valid_names]


@contextmanager
def report_file_errors(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.FileError(str(file), error.strerror) from None
