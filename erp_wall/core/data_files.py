"""Reads and validates YAML data files. An entry file maps names to entries."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import normalize_name
from erp_wall.core.verdicts import Refusal

MAX_FILE_BYTES = 2_000_000
MAX_DEPTH = 16


class DataEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class LoadedEntries[T](NamedTuple):
    entries: Mapping[str, T]
    # The site file that defines each entry. Shipped entries are not listed.
    site_paths: Mapping[str, Path]
    # An invalid site file contributes no entry.
    errors: Mapping[Path, Refusal]


def read_entry_files[T](paths: Iterable[Path], entry_type: type[T]) -> dict[str, T]:
    return dict(load_files(paths, (), entry_type).entries)


def load_files[T](
    shipped_files: Iterable[Path], site_files: Sequence[Path], entry_type: type[T]
) -> LoadedEntries[T]:
    """Read `shipped_files`, then `site_files`. An invalid shipped file raises; a site file goes in `errors`."""
    entries: dict[str, T] = {}
    paths_by_name: dict[str, Path] = {}
    errors: dict[Path, Refusal] = {}
    for path in (*shipped_files, *site_files):
        try:
            file_entries = read_entry_file(path, entry_type)
            paths_by_name = _add_names(paths_by_name, file_entries, path)
            entries |= file_entries
        except Refusal as error:
            if path not in site_files:
                raise
            errors[path] = error
    site_paths = {
        name: paths_by_name[normalize_name(name)]
        for name in entries
        if paths_by_name[normalize_name(name)] in site_files
    }
    return LoadedEntries(entries, site_paths, errors)


def _add_names(paths: Mapping[str, Path], names: Iterable[str], path: Path) -> dict[str, Path]:
    """Return a copy of `paths` that maps each of `names`, normalized, to `path`. Raise on a duplicate."""
    merged = dict(paths)
    for name in names:
        if earlier_path := merged.get(normalize_name(name)):
            raise build_error_at(path, [name], f"the name is already taken in {earlier_path.name}")
        merged[normalize_name(name)] = path
    return merged


def read_entry_file[T](path: Path, entry_type: type[T]) -> dict[str, T]:
    return read_yaml_file(path, dict[str, entry_type])  # type: ignore[valid-type]


def read_yaml_file[T](path: Path, entry_type: type[T]) -> T:
    """Parse `path` as `entry_type`. Raise `bad_data_file` with the line and cause if it is invalid."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise _build_file_error(path, 1, f"the file is larger than {MAX_FILE_BYTES:,} bytes")
        content = path.read_bytes()
    except OSError as error:
        raise _build_file_error(path, 1, f"the file can't be read ({error.strerror})") from None
    try:
        _check_structure(path, content)
        document = yaml.load(content, yaml.CSafeLoader)
        return TypeAdapter(entry_type).validate_python({} if document is None else document)
    except yaml.MarkedYAMLError as error:
        raise _build_file_error(
            path, error.problem_mark.line + 1 if error.problem_mark else 1, error.problem
        ) from None
    except yaml.reader.ReaderError as error:
        line = content[: error.position].count(b"\n") + 1
        raise _build_file_error(path, line, f"{error.reason}; save the file as UTF-8") from None
    except ValidationError as validation_error:
        first_error = validation_error.errors()[0]
        raise build_error_at(
            path, first_error["loc"], first_error["msg"].removeprefix("Value error, ")
        ) from None
    except ValueError as error:
        raise _build_file_error(path, 1, str(error)) from None


def build_error_at(path: Path, location: Sequence[str | int], cause: str) -> Refusal:
    """Return a `bad_data_file` refusal for the line of the deepest key or index of `location` in `path`."""
    node, line = yaml.compose(path.read_bytes(), yaml.CSafeLoader), 0
    for part in location:
        if isinstance(node, yaml.MappingNode):
            key, node = next(((k, v) for k, v in node.value if k.value == str(part)), (node, None))
            line = line if node is None else key.start_mark.line
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
            node = node.value[part]
            line = node.start_mark.line
    return _build_file_error(path, line + 1, ": ".join([*map(str, location), cause]))


def _check_structure(path: Path, content: bytes) -> None:
    """Reject duplicate keys, aliases and deep nesting in `content`.

    YAML lets a repeated key replace the first, and aliases can expand without bound.
    """
    # For each open mapping, its keys and values so far; None for an open list.
    stack: list[list[Any] | None] = []
    for event in yaml.parse(content, yaml.CSafeLoader):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent):
            raise _build_file_error(path, line, "references (*name) are not supported; write the value out")
        if isinstance(event, yaml.NodeEvent) and stack and (items := stack[-1]) is not None:
            value = getattr(event, "value", None)
            if len(items) % 2 == 0 and value in items[::2]:
                raise _build_file_error(path, line, f"{value} is given twice")
            items.append(value)
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append([] if isinstance(event, yaml.MappingStartEvent) else None)
            if len(stack) > MAX_DEPTH:
                raise _build_file_error(path, line, f"nested more than {MAX_DEPTH} levels deep")
        elif isinstance(event, yaml.CollectionEndEvent):
            stack.pop()


def _build_file_error(path: Path, line: int, cause: str | None) -> Refusal:
    return refusal_codes.BAD_DATA_FILE(f"{path.parent.name}/{path.name}, line {line}: {cause}.")
