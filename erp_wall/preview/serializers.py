"""Serializes a preview to JSON: in full with field labels for Desk, and abridged for an agent.

The keys written here are public. An optional key is omitted when its value is empty.
"""

from dataclasses import asdict
from typing import Any

import frappe
from frappe import _

from erp_wall.changeset.domain.effects import Override
from erp_wall.core.verdicts import Json
from erp_wall.preview.model import DocumentPreview, Preview, RowPreview

MAX_AGENT_ROWS = 5
MAX_AGENT_LEDGER_ENTRIES = 12
MAX_AGENT_TEXT_LENGTH = 200
DESK_ONLY_COLUMNS = ("company", "voucher_no", "posting_date")


def serialize_for_desk(preview: Preview) -> Json:
    return _serialize_preview(
        preview,
        documents=[_serialize_document(document) for document in preview.documents],
        postings=preview.postings,
        stock_moves=preview.stock_moves,
        files=[asdict(file) for file in preview.files],
    )


def serialize_for_agent(preview: Preview) -> Json:
    """Serialize `preview` without files or unchanged rows, and with long lists and texts truncated."""
    documents = [_summarize_document(document) for document in preview.documents]
    body = _serialize_preview(
        preview,
        documents=documents,
        postings=_summarize_ledger_entries(preview.postings),
        stock_moves=_summarize_ledger_entries(preview.stock_moves),
        files=[],
    )
    # An agent gets this key even if it may read no document.
    return body | {"documents": documents}


def get_field_labels(preview: Preview) -> Json:
    """Return the label and format of each field in `preview`, by doctype and `field` or `table.field`."""
    labels_by_doctype: Json = {}
    for document in preview.documents:
        meta, labels = frappe.get_meta(document.doctype), labels_by_doctype.setdefault(document.doctype, {})
        labels |= {name: _get_field_label(meta, name) for name in document.values}
        for table, rows in document.tables.items():
            child_meta = frappe.get_meta(meta.get_field(table).options)
            labels[table] = _get_field_label(meta, table)
            labels |= {
                f"{table}.{name}": _get_field_label(child_meta, name) for row in rows for name in row.values
            }
    return labels_by_doctype


def _get_field_label(meta: Any, fieldname: str) -> Json:
    field = meta.get_field(fieldname) or frappe._dict(fieldtype="Data")
    return {
        "label": _(meta.get_label(fieldname) or fieldname),
        "fieldtype": field.fieldtype,
        "options": field.options if field.fieldtype == "Currency" else None,
    }


def _serialize_preview(
    preview: Preview, documents: list[Json], postings: list[Json], stock_moves: list[Json], files: list[Json]
) -> Json:
    """Serialize `preview`, given the parts that differ between Desk and an agent."""
    return _omit_empty(
        documents=documents,
        postings=postings,
        stock=stock_moves,
        overridden=[_serialize_override(override) for override in preview.overrides],
        warnings=preview.warnings,
        follows=[side_effect.model_dump() for side_effect in preview.side_effects],
        skipped_hooks=preview.skipped_hooks,
        not_rehearsed_from_step=preview.aborted_at_step,
        withheld=sorted(preview.withheld),
        files=files,
        repeats=preview.repeats,
        replaces=preview.replaces,
        undoes=preview.undoes,
        evidence_is_an_agents_own=preview.lacks_independent_evidence,
    )


def _serialize_override(override: Override) -> Json:
    return {key: value for key, value in override if value is not None or key in ("asked", "stored")}


def _serialize_document(document: DocumentPreview) -> Json:
    tables = {table: [_serialize_row(row) for row in rows] for table, rows in document.tables.items()}
    return _serialize_parent(document, document.values) | _omit_empty(tables=tables)


def _serialize_parent(document: DocumentPreview, values: Json) -> Json:
    """Serialize `document` with `values` and without its child tables."""
    return {
        "doctype": document.doctype,
        "action": document.action,
        **({} if document.name is None else {"name": document.name}),
        **_omit_empty(
            step=next(iter(document.steps), None), later_steps=document.steps[1:], state=document.state
        ),
        "values": values,
        **_omit_empty(before=document.before),
    }


def _serialize_row(row: RowPreview) -> Json:
    return {**_omit_empty(action=row.action), "values": row.values, **_omit_empty(before=row.before)}


def _summarize_document(document: DocumentPreview) -> Json:
    body = _serialize_parent(document, _truncate_texts(document.values))
    for table, rows in document.tables.items():
        changed_rows = [row for row in rows if row.before or row.action]
        if document.action == "created" or changed_rows:
            flat_rows = [
                _truncate_texts(row.values) | _omit_empty(action=row.action, before=row.before)
                for row in changed_rows or rows
            ]
            body[table] = _truncate_rows(flat_rows, MAX_AGENT_ROWS)
    return body


def _summarize_ledger_entries(entries: list[Json]) -> list[Json]:
    rows = [
        {column: value for column, value in entry.items() if column not in DESK_ONLY_COLUMNS}
        for entry in entries
    ]
    return _truncate_rows(rows, MAX_AGENT_LEDGER_ENTRIES)


def _truncate_texts(values: Json) -> Json:
    return {
        name: f"{value[:MAX_AGENT_TEXT_LENGTH]}…"
        if isinstance(value, str) and len(value) > MAX_AGENT_TEXT_LENGTH
        else value
        for name, value in values.items()
    }


def _truncate_rows(rows: list[Json], limit: int) -> list[Json]:
    return rows if len(rows) <= limit else [*rows[:limit], {"more_rows": len(rows) - limit}]


def _omit_empty(**values: Any) -> Json:
    return {key: value for key, value in values.items() if value}
