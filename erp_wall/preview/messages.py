"""Formats the confirmation prompts and outcome messages that a person reads.

The model writes none of this text, and every value is quoted so that it cannot imitate it.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import frappe
from frappe import _
from frappe.utils import fmt_money

from erp_wall.changeset.domain.effects import Override, SideEffect
from erp_wall.core.sanitize import quote_text, sanitize_line
from erp_wall.core.statuses import Status
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Json
from erp_wall.preview.model import DocumentPreview, FilePreview, Preview, RecordPreview

TOTAL_FIELDS = ("rounded_total", "grand_total", "paid_amount", "total_debit", "total_cost")
# Field types whose values do not identify a document.
NON_IDENTIFYING_TYPES = ("Date", "Datetime", "Select", "Check", "Currency")
MAX_LINES = 40
MAX_VALUE_LENGTH = 1000
MAX_TITLE_STEPS = 3


def format_title(steps: list[Step]) -> str:
    """Format a title for `steps` without field values, since its readers may lack permission for them."""
    actions = "; ".join(dict.fromkeys(format_action(step) for step in steps[:MAX_TITLE_STEPS]))
    return _append_remaining_count(actions[:110], steps)


def format_action(step: Step) -> str:
    templates = {
        "create": _("Create and submit {0}") if step.submit else _("Create {0}"),
        "update": _("Change and submit {0}") if step.submit else _("Change {0}"),
        "submit": _("Submit {0}"),
        "cancel": _("Cancel {0}"),
        "amend": _("Cancel, amend and submit {0}") if step.submit else _("Cancel and amend {0}"),
        "delete": _("Delete {0}"),
        "call": _("Change {0}"),
        "workflow": _("Take the action {1} on {0}"),
        "attach": _("Attach the file {1} to {0}"),
    }
    subject = quote_text(step.action or step.file_name or step.file or "", 40)
    return str(templates["create" if step.op == "make" else step.op].format(_(step.doctype), subject))


def format_summaries(steps: list[Step], preview: Preview) -> list[str]:
    """Return one sentence for each of `steps`, with its action, party and total from `preview`."""
    documents = preview.get_documents_by_step()
    return [_format_summary(step, documents.get(number)) for number, step in enumerate(steps, 1)]


def format_desk_notice(agent: str, steps: list[Step], preview: Preview) -> str:
    """Format the short message of the Desk channel, whose link opens the full `preview`."""
    summaries = _append_remaining_count("; ".join(format_summaries(steps, preview)[:MAX_TITLE_STEPS]), steps)
    return str(
        _("{0} proposes: {1}. Nothing is written until you confirm it in ERPNext.").format(agent, summaries)
    )


def format_chat_prompt(agent: str, steps: list[Step], preview: Preview, finding_messages: list[str]) -> str:
    """Format all of `preview` and `finding_messages` for a chat channel, where the person may read nothing else."""
    return "\n".join(
        [
            _("{0} proposes:").format(agent),
            *_format_lines(steps, preview, finding_messages),
            _("1 confirm / 2 cancel"),
        ]
    )


def fits_in_chat(steps: list[Step], preview: Preview) -> bool:
    """Return True if the prompt for `steps` is within `MAX_LINES` and truncates none of the agent's text."""
    if any(step.content_base64 for step in steps):
        return False
    max_text_length = max(map(len, _iter_strings([step.to_json() for step in steps])))
    return max_text_length <= MAX_VALUE_LENGTH and len(_format_lines(steps, preview)) <= MAX_LINES


def _append_remaining_count(first_steps: str, steps: list[Step]) -> str:
    remaining_count = len(steps) - MAX_TITLE_STEPS
    return (
        _("{0} and {1} more steps").format(first_steps, remaining_count)
        if remaining_count > 0
        else first_steps
    )


def _iter_strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _iter_strings(part)


def _format_lines(steps: list[Step], preview: Preview, finding_messages: Sequence[str] = ()) -> list[str]:
    lines = [f"! {caution}" for caution in iter_cautions(preview, finding_messages)]
    for number, summary in enumerate(format_summaries(steps, preview), 1):
        lines.append(f"• {summary}")
        for document in preview.documents:
            if document.steps and document.steps[0] == number:
                lines += _format_details(document)
    for document in preview.documents:
        if not document.steps:
            lines += [f"• {_format_indirect_change(document)}", *_format_details(document)]
    return lines


def iter_cautions(preview: Preview, finding_messages: Sequence[str] = ()) -> Iterator[str]:
    """Yield the warnings to read before confirming `preview`, including `finding_messages`."""
    if preview.repeats:
        yield _("The same write was applied recently, as {0}. This would do it again.").format(
            preview.repeats
        )
    if preview.replaces:
        yield _("Something changed since you last saw this. Check it again.")
    yield from finding_messages
    if preview.lacks_independent_evidence:
        yield _("The only evidence is what an agent made or changed. Nothing independent bears it out.")
    if preview.aborted_at_step:
        yield _(
            "This preview is incomplete from step {0}. Confirming writes nothing, and prepares a full preview."
        ).format(preview.aborted_at_step)
    for hook in preview.skipped_hooks:
        yield _(
            "{0} was skipped in the dry run, as it reaches outside the database. It will run when you confirm."
        ).format(hook)
    yield from map(_format_override, preview.overrides)
    for warning in preview.warnings:
        yield _("ERPNext says: {0}").format(quote_text(warning, 300))
    yield from _format_side_effects(preview.side_effects)
    yield from map(_format_file, preview.files)
    if preview.withheld:
        yield _("Some details are left out, because of permissions.")


def format_outcome(status: Status, detail: Json, documents: list[Json]) -> str:
    names = ", ".join(
        f"{_(document['doctype'])} {sanitize_line(document['name'], 140)}" for document in documents[:10]
    )
    reason = f" {_('Reason: {0}').format(quote_text(detail['reason'], 500))}" if detail.get("reason") else ""
    cause = detail.get("message") and quote_text(detail["message"], 600)
    messages: dict[Status, str] = {
        Status.PENDING: _("Waiting for confirmation. Nothing is written yet."),
        Status.HELD: _("Confirmed, and waiting for an approver. Nothing is written yet."),
        Status.LANDED: _("Done: {0}.").format(names) if names else _("Done."),
        Status.VETOED: _("Vetoed. Nothing was written.") + reason,
        Status.WITHDRAWN: _("Withdrawn. Nothing was written."),
        Status.EXPIRED: _("Expired. Nothing was written."),
        Status.STALE: _(
            "Something changed after the preview, so nothing was written. A new preview is waiting."
        ),
        Status.FAILED: _("Failed. Nothing was written: {0}").format(cause)
        if cause
        else _("Failed. Nothing was written."),
    }
    return messages[status]


def _format_override(override: Override) -> str:
    location = f"{override.table} {override.row}, {override.field}" if override.table else override.field
    template = _("ERPNext sets {0} to {1}, not {2}.")
    return str(template.format(location, _format_value(override.stored), _format_value(override.asked)))


def _format_side_effects(side_effects: list[SideEffect]) -> Iterator[str]:
    def get_details(kind: str) -> list[str]:
        return [side_effect.what for side_effect in side_effects if side_effect.kind == kind]

    for recipients in get_details("mail"):
        yield (
            _("An email will be sent to {0}.").format(quote_text(recipients, 200))
            if recipients
            else _("An email will be sent.")
        )
    for webhook in get_details("webhook"):
        yield _("The webhook {0} will tell another system.").format(quote_text(webhook))
    for automation in get_details("automation"):
        yield _("The automation {0} will run afterwards. Its effects are not shown.").format(
            quote_text(automation)
        )


def _format_file(file: FilePreview) -> str:
    name = quote_text(file.name, 140)
    if file.copy_of:
        return str(_("The file {0} is a copy of {1}.").format(name, quote_text(file.copy_of, 140)))
    if file.text:
        return str(_("The file {0} reads: {1}").format(name, quote_text(file.text, MAX_VALUE_LENGTH)))
    return str(_("The agent supplied the file {0}. Check its content under Attachments.").format(name))


def _format_summary(step: Step, document: DocumentPreview | None) -> str:
    if not document:
        return format_action(step)
    values, meta = document.values, frappe.get_meta(document.doctype)
    identifiers = [document.name] if document.name else []
    identifying_values = [
        value for name, value in values.items() if _get_field_type(meta, name) not in NON_IDENTIFYING_TYPES
    ][:1]
    identifiers += [
        value for value in identifying_values if isinstance(value, str) and value not in identifiers
    ]
    parts = [quote_text(name, 60) for name in identifiers]
    if total_field := next((name for name in TOTAL_FIELDS if values.get(name) and meta.is_submittable), None):
        amount = fmt_money(values[total_field], frappe.get_precision(meta.name, total_field))
        parts.append(f"{_get_currency(meta.get_field(total_field), values)} {amount}".strip())
    return f"{format_action(step)} {', '.join(parts)}".strip()


def _get_field_type(meta: Any, fieldname: str) -> str | None:
    field = meta.get_field(fieldname)
    return field.fieldtype if field else None


def _get_currency(field: Any, values: Json) -> str:
    if (field.options or "").startswith("Company:") and values.get("company"):
        return str(frappe.get_cached_value("Company", values["company"], "default_currency"))
    return str(values.get(field.options) or "")


def _format_indirect_change(document: DocumentPreview) -> str:
    templates = {
        "created": _("Also creates {0}"),
        "deleted": _("Also deletes {0}"),
        "cancelled": _("Also cancels {0}"),
    }
    name = f" {quote_text(document.name, 60)}" if document.name else ""
    return str(templates.get(document.action, _("Also changes {0}")).format(_(document.doctype)) + name)


def _format_details(document: DocumentPreview) -> Iterator[str]:
    meta = frappe.get_meta(document.doctype)
    if line := _format_values(meta, document):
        yield f"    {line}"
    markers: dict[str | None, str] = {"created": "+", "deleted": "−"}
    for table, rows in document.tables.items():
        child_meta = frappe.get_meta(meta.get_field(table).options)
        yield from (f"    {markers.get(row.action, '·')} {_format_values(child_meta, row)}" for row in rows)


def _format_values(meta: Any, record: RecordPreview) -> str:
    before = record.before
    return ", ".join(
        f"{_(meta.get_label(name) or name)} "
        f"{f'{_format_value(before[name])} → ' if name in before else ''}{_format_value(value)}"
        for name, value in record.values.items()
    )


def _format_value(value: Any) -> str:
    if isinstance(value, int | float):
        return f"{value:,}"
    return quote_text("" if value is None else str(value), MAX_VALUE_LENGTH)
