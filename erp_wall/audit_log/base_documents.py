"""Defines base classes that make the app's doctypes non-renamable, immutable or audited."""

from pathlib import Path
from typing import Any, NoReturn

import frappe
from frappe import _
from frappe.model.document import Document

from erp_wall.audit_log.rows import AuditContext
from erp_wall.core.canonical import encode_compact
from erp_wall.core.request_limits import MAX_LOGGED_LENGTH
from erp_wall.core.verdicts import Json, Verdict
from erp_wall.framework import configuration

APP_DOCTYPES = frozenset(path.stem for path in Path(__file__).parents[1].glob("erp_wall/doctype/*/*.json"))
UNAUDITED_FIELDS = frozenset({"revision", "shipped"})


class NonRenamableDocument(Document):
    """A document that can't be renamed or discarded, because the audit log refers to it by name.

    Frappe lets any reader call `rename` and ask it to skip `before_rename` and the permission check. After
    `discard` a record would still be in force, and could never be saved again.
    """

    def reject_rename(self, *_arguments: Any, **_options: Any) -> NoReturn:
        raise frappe.PermissionError(_("{0} can't be renamed or discarded.").format(_(self.doctype)))

    rename = before_rename = after_rename = discard = reject_rename


class ImmutableDocument(NonRenamableDocument):
    """A document that only the app writes, in SQL. Frappe's write methods raise, even for Administrator."""

    def reject_write(self, *_arguments: Any, **_options: Any) -> NoReturn:
        raise frappe.PermissionError(_("{0} can't be added, changed or deleted.").format(_(self.doctype)))

    insert = save = db_insert = db_update = db_set = on_trash = reject_write

    def load_from_db(self) -> Any:
        """Load the document without its restricted fields: some Frappe methods send a reader all of it."""
        super().load_from_db()
        self.update({field.fieldname: None for field in self.meta.fields if field.permlevel})
        return self


class ConfigurationDocument(NonRenamableDocument):
    """A document whose changes are recorded in the audit log and invalidate the configuration cache."""

    def on_update(self) -> None:
        before, after = _get_audited_values(self.get_doc_before_save()), _get_audited_values(self)
        changes = {
            name: _describe_change(name, before.get(name), new)
            for name, new in after.items()
            if new != before.get(name)
        }
        self._record_change("changed" if before else "created", changes)

    def on_trash(self) -> None:
        self._record_change("deleted", {})

    def _record_change(self, action: str, changes: Json) -> None:
        configuration.bump_revision()
        if changes or action != "changed":
            record_change(action, self.doctype, self.name, changes)


def record_change(action: str, doctype: str, name: str, changes: Json, by_session_user: bool = True) -> None:
    """Record in the audit log that `action` made `changes` to the document `name`."""
    arguments, detail = encode_compact(changes), {"action": action, "doctype": doctype, "name": name}
    # `arguments` is truncated when stored, so a long change is also stored in full in `detail`.
    overflow = {"changes": changes} if len(arguments) > MAX_LOGGED_LENGTH else {}
    person = frappe.session.user if by_session_user else None
    AuditContext("configure", arguments, person=person).record_verdict(Verdict.RELEASED, detail | overflow)


def reject_direct_child_write(row: Any, _event: str) -> None:
    """Reject a write to the child `row` of an app doctype that bypasses its parent.

    Frappe's REST API allows that, and the parent would record no change.
    """
    if not row.get("parenttype"):
        return
    for parenttype in {row.parenttype, (row.get_doc_before_save() or row).parenttype}:
        if frappe.scrub(parenttype or "") in APP_DOCTYPES:
            raise frappe.PermissionError(_("Change this row by saving its {0}.").format(_(parenttype)))


def _get_audited_values(record: Any) -> Json:
    if not record:
        return {}
    values = record.get_valid_dict(convert_dates_to_str=True)
    for table in record.meta.get_table_fields():
        values[table.fieldname] = [
            " ".join(map(str, _get_audited_values(row).values())) for row in record.get(table.fieldname)
        ]
    names = (field.fieldname for field in record.meta.fields)
    return {name: values[name] or None for name in names if name in values and name not in UNAUDITED_FIELDS}


def _describe_change(name: str, old: Any, new: Any) -> Json:
    if name.endswith(("_hash", "_hashes")):
        return {"to": "set" if new else None}
    if isinstance(old, list) or isinstance(new, list):
        old, new = set(old or ()), set(new or ())
        return {"added": sorted(new - old), "removed": sorted(old - new)}
    return {"from": old, "to": new}
