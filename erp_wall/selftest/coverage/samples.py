"""Loads the sample documents in data/samples and fills their placeholders. docs/exams.md has the format."""

import re
import secrets
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import frappe
from frappe.utils import add_days, now_datetime, today

from erp_wall.cards import chains_and_methods, structure
from erp_wall.cards.structure import Field
from erp_wall.core.canonical import canonicalize
from erp_wall.core.data_files import DataEntry, build_error_at, read_entry_file
from erp_wall.core.fuzzy_match import suggest_names
from erp_wall.core.value_parser import NUMBER_TYPES
from erp_wall.core.verdicts import Json
from erp_wall.framework import data_loader
from erp_wall.selftest.domain.placeholders import UnresolvedPathError, resolve_path, substitute_placeholders

PLACEHOLDER = re.compile(r'<([^<>"]+)>')
TODAY_PATTERN = re.compile(r"today([+-]\d+)?")
DEFAULTS_BY_TYPE = {"Date": "<today>", "Datetime": "<now>", "Time": "09:00:00"}


class Sample(DataEntry):
    """Named `Doctype`, `Doctype/variant`, `Source > Doctype` or `method_key on Doctype`."""

    # Filters, tried in order. If an existing record matches, none is created.
    find: tuple[Json, ...] = ()
    values: Json = {}  # noqa: RUF012 - pydantic copies it
    evidence: tuple[Json, ...] = ()
    # The sample whose new record is the source of `make`, or the document of `call`. It is `<it>`.
    source: str | None = None
    # Samples that must be applied first, although no value refers to them.
    after: tuple[str, ...] = ()
    # If True, the record is never submitted.
    draft: bool = False
    change: Json = {}  # noqa: RUF012
    args: Json = {}  # noqa: RUF012


class RecordUnavailableError(Exception):
    """A record that a sample needs does not exist on this site, and could not be created."""


def get_all_samples() -> Mapping[str, Sample]:
    return data_loader.load_entries("samples", Sample)


def validate_site_samples() -> None:
    """Validate the site's sample files, so that an error is reported before any case runs."""
    for path in data_loader.get_site_files("samples"):
        check_file(path)


def check_file(path: Path) -> None:
    """Raise `bad_data_file` if the site file `path` is invalid or uses an unknown name."""
    data_loader.check_files("samples", Sample, path)
    doctypes = set(frappe.get_all("DocType", {"istable": 0}, pluck="name"))
    valid_names = {
        *doctypes,
        *get_all_samples(),
        *chains_and_methods.get_chains(),
        "it",
        "new",
        "now",
        "today",
    }
    for name, sample in read_entry_file(path, Sample).items():
        related_names = [get_sample_doctype(name), *filter(None, [get_sample(name).source]), *sample.after]
        for reference in (*related_names, *_get_references(sample)):
            if reference not in valid_names and not TODAY_PATTERN.fullmatch(reference):
                suggestions = ", ".join(suggest_names(reference, valid_names)) or "none"
                raise build_error_at(
                    path, [name], f"{reference} is no doctype or sample; near matches: {suggestions}"
                )


def _get_references(sample: Sample) -> list[str]:
    sample_json = sample.model_dump_json(include={"find", "values", "evidence", "change", "args"})
    return [
        placeholder.removeprefix("fresh ").partition(".")[0]
        for placeholder in PLACEHOLDER.findall(sample_json)
    ]


def get_sample(name: str) -> Sample:
    """Return the sample `name`. A chain without one uses its doctype's, if that has the same source."""
    source = name.rpartition(" > ")[0] or name.partition(" on ")[2].partition("/")[0]
    doctype_sample = get_all_samples().get(get_sample_doctype(name), Sample())
    sample = get_all_samples().get(name) or (
        doctype_sample if get_sample_doctype(doctype_sample.source or "") == source != "" else Sample()
    )
    return sample.model_copy(update={"source": sample.source or source or None})


def get_sample_doctype(name: str) -> str:
    return name.rpartition(" > ")[2].rpartition(" on ")[2].partition("/")[0]


def fill_placeholders(template: Any, get_record: Callable[[str], Any]) -> Any:
    """Replace each `<placeholder>` in `template`. `get_record` returns the document for a sample name."""
    return substitute_placeholders(
        template, PLACEHOLDER, lambda match: _resolve_placeholder(match[1], get_record), canonicalize
    )


def add_required_values(doctype: str, values: Json) -> Json:
    """Return `values` with a default for each missing required field of `doctype`. None omits a field."""
    meta = frappe.get_meta(doctype)
    values = {field.fieldname: _get_default_value(field) for field in _get_required_fields(doctype)} | values
    values = {name: value for name, value in values.items() if value is not None}
    return values | {
        table.fieldname: [add_required_values(table.options, row) for row in values[table.fieldname]]
        for table in meta.get_table_fields()
        if table.fieldname in values
    }


def select_required_values(doctype: str, values: Json) -> Json:
    """Return the required fields of `values`, and the doctype field of each required Dynamic Link."""
    doctype_fields = {
        field.options for field in _get_required_fields(doctype) if field.fieldtype == "Dynamic Link"
    }
    return {name: values[name] for name in doctype_fields & values.keys()} | {
        field.fieldname: [select_required_values(field.options, row) for row in value]
        if structure.is_table(field)
        else value
        for field in _get_required_fields(doctype)
        if (value := values.get(field.fieldname))
    }


def _get_required_fields(doctype: str) -> list[Field]:
    return [field for field in frappe.get_meta(doctype).fields if structure.is_required(doctype, field)]


def _get_default_value(field: Field) -> Any:
    if structure.is_table(field):
        return [{}]
    if field.fieldtype == "Link":
        return f"<{field.options}>"
    if options := structure.get_select_options(field):
        return options[0]
    if field.options == "Email":
        return "<new>@example.com"
    return 1 if field.fieldtype in NUMBER_TYPES else DEFAULTS_BY_TYPE.get(field.fieldtype, "<new>")


def _resolve_placeholder(placeholder: str, get_record: Callable[[str], Any]) -> Any:
    if placeholder == "new":
        return f"Exam-{secrets.token_hex(4)}"
    if placeholder == "now":
        return f"{now_datetime():%Y-%m-%d %H:%M:%S}"
    if match := TODAY_PATTERN.fullmatch(placeholder):
        return add_days(today(), int(match[1] or 0))
    name, *path = placeholder.split(".")
    record = get_record(name)
    try:
        return resolve_path(record, path or ["name"], getattr)
    except UnresolvedPathError as error:
        raise RecordUnavailableError(
            f"<{placeholder}> has no value: {error.segment!r} is undefined."
        ) from None
