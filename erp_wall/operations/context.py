"""Holds the state that operations share during one execution of a registration's steps."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import frappe
from frappe.utils import today

from erp_wall.access import link_validation
from erp_wall.access.context import AccessContext
from erp_wall.cards import structure
from erp_wall.changeset.domain.effects import Override
from erp_wall.core import refusal_codes
from erp_wall.core.canonical import canonicalize
from erp_wall.core.steps import RecordName, get_referenced_step
from erp_wall.core.value_parser import LINK_TYPES
from erp_wall.core.verdicts import Json
from erp_wall.framework.errors import strip_html
from erp_wall.operations.domain.restore_spec import PIN_KEY
from erp_wall.operations.step_values import is_derived_value

EXCHANGE_RATE_FIELDS = (
    "conversion_rate",
    "plc_conversion_rate",
    "source_exchange_rate",
    "target_exchange_rate",
)
ROW_RATE_FIELD = "exchange_rate"


class AssignedValue(NamedTuple):
    record: Any
    fieldname: str
    value: Any


@dataclass
class OperationContext:
    access: AccessContext
    # By step: the day, dates and exchange rates of the dry run. Empty during the dry run itself, except for
    # the reversal of an undo.
    pinned_values: list[Json]
    targets: list[tuple[str, str]] = field(default_factory=list)
    requested_fields: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    stated_costs: dict[tuple[str, str], dict[str, list[Any]]] = field(default_factory=dict)
    overridden: list[Override] = field(default_factory=list)
    new_pinned_values: list[Json] = field(default_factory=list)
    _assigned: list[AssignedValue] = field(default_factory=list)
    _extra_paths: list[str] = field(default_factory=list)

    @property
    def step_number(self) -> int:
        return len(self.targets) + 1

    def get_pinned_values(self) -> Json:
        """Return the entry of `pins` for the current step."""
        return self.pinned_values[self.step_number - 1] if self.pinned_values else {}

    def resolve_reference(self, value: Any) -> Any:
        """Return the name of the earlier step's document if `value` is a step reference, and otherwise `value`."""
        step = get_referenced_step(value) if isinstance(value, dict) else None
        return RecordName(self.targets[step - 1][1]) if step else value

    def load_document(self, doctype: str, name: Any) -> Any:
        record = link_validation.load_document(self.access, doctype, str(self.resolve_reference(name)))
        return frappe.get_doc(doctype, record.name)

    def require_permission(self, permission_type: str, document: Any) -> None:
        if not self.access.is_in_scope(document):
            raise refusal_codes.OFF_SURFACE(f"This agent works only for {', '.join(self.access.companies)}.")
        if not self.access.has_permission(permission_type, document.doctype, document):
            raise refusal_codes.NOT_PERMITTED(
                f"The principal has no `{permission_type}` permission on this {document.doctype}."
            )

    def assign_values(self, record: Any, values: Json) -> None:
        """Set `values` on `record`, a document or row, and record them for comparison with the stored values."""
        for fieldname, value in values.items():
            docfield = record.meta.get_field(fieldname)
            if not (docfield and is_derived_value(record.doctype, docfield)):
                record.set(fieldname, self.resolve_reference(value))
            self._assigned.append(AssignedValue(record, fieldname, self.resolve_reference(value)))

    def include_in_preview(self, path: str) -> None:
        """Add `path`, a table or field that the step changes without `assign_values`, to the preview."""
        self._extra_paths.append(path)

    def check_links(self) -> None:
        """Resolve each assigned link to its stored name. Refuse one that the principal could not select in the form."""
        indexes_by_target: dict[tuple[str, bool], list[int]] = defaultdict(list)
        for index, (record, fieldname, value) in enumerate(self._assigned):
            docfield = (
                record.meta.get_field(fieldname) or structure.get_address_fields(record.doctype)[fieldname]
            )
            if value and docfield.fieldtype in LINK_TYPES and not is_derived_value(record.doctype, docfield):
                indexes_by_target[
                    _get_link_target(record, docfield), bool(docfield.ignore_user_permissions)
                ].append(index)
        for (doctype, unrestricted), indexes in sorted(
            indexes_by_target.items(), key=lambda item: item[0][0] != "DocType"
        ):
            resolved_names = self.resolve_links(
                doctype, [self._assigned[index].value for index in indexes], unrestricted
            )
            for index in indexes:
                assigned = self._assigned[index] = self._assigned[index]._replace(
                    value=resolved_names[self._assigned[index].value]
                )
                assigned.record.set(assigned.fieldname, assigned.value)

    def resolve_links(self, doctype: str, raw_names: list[str], unrestricted: bool = False) -> dict[str, str]:
        """Return the stored name of each of `raw_names` of `doctype`.

        `unrestricted` ignores User Permissions, as the link field's setting does.
        """
        if doctype == "DocType":
            # Everyone may name a doctype, as in party_type, though few may read DocType itself.
            return {name: self.access.get_card(name).doctype for name in raw_names}
        if frappe.is_table(doctype):
            return {name: self._resolve_row_name(doctype, name) for name in raw_names}
        return link_validation.require_names(self.access, doctype, raw_names, unrestricted)

    def _resolve_row_name(self, doctype: str, raw_name: str) -> str:
        """Return the stored name of the child row `raw_name`, if the principal can read its parent."""
        row = frappe.db.get_value(doctype, raw_name.strip(), ["name", "parenttype", "parent"], as_dict=True)
        if not (
            row and self.access.can_read(row.parenttype, frappe.get_lazy_doc(row.parenttype, row.parent))
        ):
            raise link_validation.build_not_found_error(self.access, doctype, raw_name)
        return str(row.name)

    def apply_pinned_values(self, document: Any) -> None:
        """Set the exchange rates and dates of the dry run on the draft `document`."""
        if not self.pinned_values or not document.docstatus.is_draft():
            return
        pinned_values = self.pinned_values[self.step_number - 1]
        if document.is_new():
            document.update(pinned_values.get("rates", {}))
            for row, rate in zip(
                document.get("accounts") or (), pinned_values.get("row_rates", ()), strict=False
            ):
                row.set(ROW_RATE_FIELD, rate)
        if pinned_values.get("day", today()) != today():
            document.update(pinned_values["dates"] | {"set_posting_time": 1})

    def finish_step(self, document: Any) -> None:
        """Record the target, requested fields, overrides and pinned values of the step that saved `document`."""
        target = (document.doctype, str(document.name))
        paths = self.requested_fields.setdefault(target, [])
        for record, fieldname, value in self._assigned:
            table = record.get("parentfield")
            if record.meta.has_field(fieldname):
                paths.append(f"{table}.{fieldname}" if table else fieldname)
                if structure.is_listed_as("costs", record.doctype, fieldname):
                    self.stated_costs.setdefault(target, {}).setdefault(paths[-1], []).append(value)
                is_stored = not table or any(row.name == record.name for row in document.get(table))
                self._record_override(
                    record, table, fieldname, value, record.get(fieldname) if is_stored else None
                )
        paths[:] = dict.fromkeys([*paths, *self._extra_paths])
        self._extra_paths.clear()
        # A stale registration's successor shows the pinned dates too, so it must keep them.
        pinned = self.get_pinned_values()
        reversal = {PIN_KEY: pinned[PIN_KEY]} if PIN_KEY in pinned else {}
        self.new_pinned_values.append(_build_pinned_values(document, pinned.get("day") or today()) | reversal)
        self.targets.append(target)
        self._assigned.clear()

    def _record_override(
        self, record: Any, table: str | None, fieldname: str, requested: Any, actual: Any
    ) -> None:
        actual = canonicalize(actual)
        if (
            isinstance(requested, str)
            and isinstance(actual, str)
            and strip_html(requested, None) == strip_html(actual, None)
        ):
            return
        if (requested or None) != (actual or None):
            location: Json = {"step": self.step_number, "table": table, "row": record.idx if table else None}
            self.overridden.append(Override(**location, field=fieldname, asked=requested, stored=actual))


def _get_link_target(record: Any, link: Any) -> str:
    if link.fieldtype == "Link":
        return str(link.options)
    doctype_field = record.meta.get_field(link.options)
    raw_doctype = record.get(link.options) or doctype_field.default
    if not raw_doctype and doctype_field.fieldtype == "Select":
        # Frappe defaults to the first option, which may be blank.
        raw_doctype = (doctype_field.options or "").partition("\n")[0]
    if not (doctype := raw_doctype and frappe.db.get_value("DocType", " ".join(raw_doctype.split()))):
        raise refusal_codes.MISSING_FIELDS(
            f"{link.fieldname} needs a doctype in {link.options}.", missing=[link.options]
        )
    return str(doctype)


def _build_pinned_values(document: Any, day: str) -> Json:
    date_fieldnames = [
        docfield.fieldname for docfield in document.meta.fields if docfield.fieldtype == "Date"
    ]
    return {
        "day": day,
        "dates": {
            name: canonicalize(document.get(name))
            for name in (*date_fieldnames, "posting_time")
            if document.get(name)
        },
        "rates": {name: document.get(name) for name in EXCHANGE_RATE_FIELDS if document.get(name)},
        "row_rates": [
            row.get(ROW_RATE_FIELD) for row in document.get("accounts") or () if row.get(ROW_RATE_FIELD)
        ],
    }
