"""Serializes the gate's findings and evidence under one viewer's permissions."""

import frappe
from frappe import _

from erp_wall.access.context import AccessContext
from erp_wall.access.redaction import redact_names
from erp_wall.cards import registry, structure
from erp_wall.changeset.domain.effects import Effects
from erp_wall.changeset.domain.review import EvidenceSummary, Finding, Outcome, Review
from erp_wall.core.sanitize import sanitize_line
from erp_wall.core.verdicts import Json
from erp_wall.framework import data_loader
from erp_wall.preview.builder import to_document

MAX_VALUE_LENGTH = 300
# Single words are translated in this context, so that their translations elsewhere on the site are
# unaffected.
TRANSLATION_CONTEXT = "Write Registration"
# The keys of `Finding.values` that hold the gate's terms, not user data.
TRANSLATED_KEYS = ("doctype", "kind", "what")
# The key of `Finding.values` that holds ERPNext's error message.
ERPNEXT_MESSAGE_KEY = "why"


def serialize_findings(access: AccessContext, effects: Effects, findings: list[Finding]) -> list[Json]:
    return [
        {
            "check": finding.check,
            "outcome": finding.outcome.value,
            "message": format_finding([access], effects, finding),
        }
        for finding in findings
    ]


def format_finding(viewers: list[AccessContext], effects: Effects, finding: Finding) -> str:
    """Format `finding` in the current language, without its details unless all `viewers` may read them."""
    prefix = f"{_('Step {0}').format(finding.step)}: " if finding.step and len(effects.targets) > 1 else ""
    if all(_can_read_finding(access, effects, finding) for access in viewers):
        values = {
            name: sanitize_line(_translate_value(finding, name), MAX_VALUE_LENGTH) for name in finding.values
        }
        for access in viewers if ERPNEXT_MESSAGE_KEY in values else ():
            if access.surface:
                values[ERPNEXT_MESSAGE_KEY] = redact_names(access, values[ERPNEXT_MESSAGE_KEY])
        return prefix + str(_(finding.text).format(**values))
    redacted_templates = {
        Outcome.FLAG: _(
            "The {0} check found something unusual. Its details are left out, because of permissions."
        ),
        Outcome.HOLD: _("The {0} check needs an approver. Its details are left out, because of permissions."),
        Outcome.REJECT: _("The {0} check failed. Its details are left out, because of permissions."),
    }
    return prefix + str(
        redacted_templates[finding.outcome].format(_(finding.check, context=TRANSLATION_CONTEXT))
    )


def list_passed_checks(review: Review, findings: list[Finding]) -> list[Json]:
    """Return a `pass` result for each basic check of `review` that has no entry in `findings`."""
    messages = {
        "balance": _("Debits equal credits."),
        "accounts": _("The accounts are this company's, and can be posted to."),
        "period": _("The period is open."),
    }
    if any(summary.doctype for summary in review.evidence):
        messages["source"] = _("The entry agrees with its evidence.")
    failed_checks = {finding.check for finding in findings}
    return [
        {"check": check, "outcome": Outcome.PASS.value, "message": text}
        for check, text in messages.items()
        if review.entries
        and check not in failed_checks
        and not any(trial.refused for trial in review.trials.values())
    ]


def lacks_independent_evidence(review: Review) -> bool:
    """Return True if a step in `review` cites documents and none of them is independent of agents."""
    steps_with_documents = {summary.step for summary in review.evidence if summary.doctype}
    return bool(steps_with_documents - {summary.step for summary in review.evidence if summary.independent})


def list_acknowledgements(access: AccessContext, effects: Effects) -> list[Json]:
    """Return the key and text of each checkbox that confirming `effects` requires."""
    figures_template = _("I have compared the figures of step {0} with its file, and they are the file's.")
    return [
        {
            "key": key,
            "text": format_finding([access], effects, subject)
            if isinstance(subject, Finding)
            else figures_template.format(subject.step),
        }
        for key, subject in effects.review.acknowledgements.items()
    ]


def serialize_evidence(access: AccessContext, effects: Effects, confirmed: bool) -> list[Json]:
    """Serialize the evidence in `effects` for `access`.

    If `confirmed`, no figures await a check, because confirming requires acknowledging them.
    """
    return [
        _serialize_summary(access, effects, summary) | {"awaits_check": summary.unchecked and not confirmed}
        for summary in effects.review.evidence
    ]


def _translate_value(finding: Finding, name: str) -> str:
    value = finding.values[name]
    if finding.quotes and value == " ".join(finding.quotes):
        return f"{_(finding.quotes[0])} {finding.quotes[1]}"
    return _(value, context=TRANSLATION_CONTEXT) if name in TRANSLATED_KEYS else value


def _serialize_summary(access: AccessContext, effects: Effects, summary: EvidenceSummary) -> Json:
    label = _(summary.doctype) if summary.doctype else _("Stated basis")
    header: Json = {
        "label": f"{_('Step {0}').format(summary.step)}: {label}" if len(effects.targets) > 1 else label,
        "independent": summary.independent,
    }
    source = ("File", summary.file) if summary.unchecked else (summary.doctype, summary.name)
    if not _can_read_change(access, effects, *effects.targets[summary.step - 1]) or (
        source[0] and not _can_read_document(access, *source)
    ):
        empty_reference = dict.fromkeys(("doctype", "name", "file_url"))
        return (
            header
            | empty_reference
            | {"figures": [], "note": _("Some details are left out, because of permissions.")}
        )
    return header | {
        "doctype": summary.doctype or None,
        "name": summary.name or None,
        "file_url": frappe.db.get_value("File", summary.file, "file_url") if summary.file else None,
        "figures": [
            {"label": _(label, context=TRANSLATION_CONTEXT), "value": value}
            for label, value in summary.figures
        ],
        "note": " ".join(_get_evidence_notes(summary, effects)),
    }


def _get_evidence_notes(summary: EvidenceSummary, effects: Effects) -> list[str]:
    if not summary.doctype:
        return [_("These are the agent's words. No document bears them out.")]
    notes = [] if summary.independent else [_("An agent made or changed this, so it is not independent.")]
    if summary.unchecked:
        notes.append(
            _("The agent read these figures. They count once the person it acts for has checked them.")
        )
    if summary.in_text:
        notes.append(_("The amounts and the number stand in the file's own text."))
    if summary.doctype == "Bank Transaction":
        notes.append(
            _(
                "It shows that the money moved, but not what for. Applying the write matches it with the entry."
            )
        )
    if summary.name and any(change.values.get("reversal_of") == summary.name for change in effects.documents):
        notes.append(_("Reversing it frees any scan or bank line that an agent booked it from."))
    return notes


def _can_read_finding(access: AccessContext, effects: Effects, finding: Finding) -> bool:
    can_read_entry = _can_read_change(access, effects, finding.doctype, finding.name)
    return can_read_entry and (not finding.quotes or _can_read_document(access, *finding.quotes))


def _can_read_change(access: AccessContext, effects: Effects, doctype: str, name: str) -> bool:
    change = next(
        (change for change in effects.documents if (change.doctype, change.name) == (doctype, name)), None
    )
    if not change:
        return _can_read_document(access, doctype, name)
    return access.can_read(doctype, to_document(change)) and _can_read_amounts(access, doctype)


def _can_read_document(access: AccessContext, doctype: str, name: str) -> bool:
    """Return True if `access` may read the document `name`, or `doctype` if the write has yet to create it."""
    stored = frappe.get_lazy_doc(doctype, name) if name and frappe.db.exists(doctype, name) else None
    return access.can_read(doctype, stored) and _can_read_amounts(access, doctype)


def _can_read_amounts(access: AccessContext, doctype: str) -> bool:
    """Return True if `access` may read every field of `doctype` that a finding can quote."""
    card, quoted_fields = (
        registry.get_card_or_default(doctype),
        data_loader.load_shipped_lists("gate", "fields")["quoted"],
    )
    tables = [table for table in ("items", "accounts") if table in access.get_fields(card)]
    return all(
        quoted_fields & structure.get_stored_fields(card.get_table_meta(table)).keys()
        <= access.get_fields(card, table).keys()
        for table in (None, *tables)
    )
