"""Provides the records that cases need: existing ones, or new ones applied through `propose_write`."""

from collections.abc import Callable
from typing import Any

import frappe

from erp_wall.cards import registry, structure
from erp_wall.cards.registry import Card
from erp_wall.cards.structure import is_named_by_user
from erp_wall.changeset.domain import review
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json
from erp_wall.framework import transactions
from erp_wall.framework.errors import strip_html
from erp_wall.selftest.coverage import samples, workflows
from erp_wall.selftest.coverage.cases import APPLY_MISMATCH, PENDING, CaseRunner, CoverageCase
from erp_wall.selftest.coverage.samples import RecordUnavailableError

# A site's settings or rules can refuse a sample. The case is then not applied, but it is no violation.
TOLERATED_CODES = frozenset(
    code.name
    for code in (
        *(
            refusal_codes.MISSING_FIELDS,
            refusal_codes.ERPNEXT_REFUSED,
            refusal_codes.WORKFLOW,
            refusal_codes.NOT_PERMITTED,
        ),
        *(review.REJECTED, review.EVIDENCE_NEEDED),
    )
)
# A sample can depend, through other samples, on the shared record of its own name.
MAX_NESTING = 2
DOCSTATUS_BY_OPERATION = {"submit": 1, "cancel": 2, "create": 0, "make": 0, "amend": 0}


class RecordFactory:
    def __init__(self, runner: CaseRunner, company: str) -> None:
        self.runner, self.accounts = runner, runner.accounts
        self._in_progress: list[str] = []
        self._shared: dict[str, tuple[str, str] | None] = {
            "Company": ("Company", company),
            "User": ("User", self.accounts.principal.email),
        }

    def can_write(self, doctype: str, permission: str = "create") -> bool:
        """Return True if the card of `doctype` is writable and the executor's roles grant `permission`."""
        card, roles = registry.get_served_card(doctype), set(frappe.get_roles(self.accounts.executor))
        rules = card.meta.permissions if card and not card.read_only else ()
        return any(rule.get(permission) and rule.role in roles and not rule.permlevel for rule in rules)

    def get_shared_record(self, name: str) -> Any:
        """Return the run's shared record for the sample `name`, finding or creating it on first use."""
        if name not in self._shared:
            # Set first, so that a sample that failed or that depends on itself is not retried.
            self._shared[name] = None
            record = self._find_record(name) or self.create_record(name)
            self._shared[name] = (record.doctype, record.name)
        if not (reference := self._shared[name]):
            raise RecordUnavailableError(f"No record is available for the sample {name}.")
        return frappe.get_doc(*reference)

    def create_record(self, name: str) -> Any:
        """Create a new record from the sample `name`, or raise `RecordUnavailableError`."""
        if self._in_progress.count(name) > MAX_NESTING:
            raise RecordUnavailableError(f"The sample {name} depends on itself.")
        self._in_progress.append(name)
        try:
            return self._build_record(name)
        finally:
            self._in_progress.pop()

    def _build_record(self, name: str) -> Any:
        doctype = samples.get_sample_doctype(name)
        if " on " in name:
            return self._apply_method_call(name)
        if doctype == "User":
            return self._insert_as_admin(_create_bare_user)
        meta, draft = frappe.get_meta(doctype), self.build_first_step(name)
        submit = bool(meta.is_submittable and not samples.get_sample(name).draft)
        step = draft | ({"submit": True} if submit else {})
        if not self.can_write(doctype) or requires_hidden_field(registry.get_all_cards()[doctype]):
            return self._insert_as_admin(lambda: _insert_from_step(step))
        if submit and meta.get_workflow():
            return self.submit_through_workflow(
                name, self._require_applied(name, draft), draft.get("evidence")
            )
        return self._require_applied(name, step)

    def submit_through_workflow(self, name: str, document: Any, evidence: Any) -> Any:
        """Submit `document` through its Workflow. Only the last action posts, so only it gets `evidence`."""
        actions = workflows.find_submit_actions(document)
        for number, action in enumerate(actions, 1):
            step_evidence = evidence if number == len(actions) else None
            document = self._require_applied(
                name, build_step(document, "workflow", action=action, evidence=step_evidence)
            )
        if not actions:
            raise RecordUnavailableError(
                f"Cannot submit {name}: its Workflow has no path to a submitted state."
            )
        return document

    def fill_template(self, template: Any, source: Any = None) -> Any:
        """Replace the placeholders in `template`. `<it>` resolves to `source`."""

        def get_record(name: str) -> Any:
            if name == "it":
                return source
            return (
                self.create_record(name.removeprefix("fresh "))
                if name.startswith("fresh ")
                else self.get_shared_record(name)
            )

        return samples.fill_placeholders(template, get_record)

    def build_first_step(self, name: str) -> Json:
        """Return the step that creates the sample `name` as a draft."""
        sample, doctype = samples.get_sample(name), samples.get_sample_doctype(name)
        for prerequisite in sample.after:
            self.get_shared_record(prerequisite)
        source = self.create_record(sample.source) if sample.source else None
        step: Json = {"op": "make" if source else "create", "doctype": doctype, "evidence": sample.evidence}
        if source:
            step |= {"source": {"doctype": source.doctype, "name": source.name}, "values": sample.values}
        else:
            step["values"] = samples.add_required_values(doctype, sample.values)
            step["name"] = is_named_by_user(frappe.get_meta(doctype)) and "<new>"
        return dict(self.fill_template({key: value for key, value in step.items() if value}, source))

    def apply_step(self, subject: str, step: Json) -> Any:
        """Propose and confirm `step` as one case. Return its document if it was applied and still exists."""
        case = self.runner.start_case(step["op"], subject, write=True)
        reply = self.runner.call_tool(case, {PENDING, *TOLERATED_CODES}, "propose_write", steps=[step])
        if case.outcome == PENDING:
            self.runner.apply_registration(case, reply["registration"])
        step_document = next((entry for entry in case.documents if entry.get("step")), None)
        return step_document and self._load_and_verify(case, step, step_document["name"])

    def _apply_method_call(self, name: str) -> Any:
        sample = samples.get_sample(name)
        document = self.create_record(str(sample.source))
        arguments = self.fill_template(sample.args, document)
        return self._require_applied(
            name, build_step(document, "call", method=name.partition(" on ")[0], args=arguments)
        )

    def _require_applied(self, name: str, step: Json) -> Any:
        if not (document := self.apply_step(name, step)):
            raise RecordUnavailableError(f"Cannot create {name}: {self.runner.cases[-1].message}")
        return document

    def _load_and_verify(self, case: CoverageCase, step: Json, name: str) -> Any:
        doctype, operation = step["doctype"], step["op"]
        document = frappe.get_doc(doctype, name) if frappe.db.exists(doctype, name) else None
        if (document is None) != (operation == "delete"):
            case.faults[APPLY_MISMATCH] = f"{name} is {'still' if document else 'not'} in the database."
        elif document and (mismatch := self._find_mismatch(document, step)):
            case.faults[APPLY_MISMATCH] = f"{name} has the wrong {mismatch}."
        return document

    def _find_mismatch(self, document: Any, step: Json) -> str | None:
        """Return the first property of `document` that differs from what `step` requested, or None."""
        operation = "submit" if step.get("submit") else step["op"]
        if document.docstatus != DOCSTATUS_BY_OPERATION.get(operation, document.docstatus):
            return "state"
        if operation == "submit" and document.get("status") == "Draft":
            return "status"
        if step["op"] in ("create", "make", "amend") and document.owner != self.accounts.executor:
            return "owner"
        file_filters = {"attached_to_doctype": document.doctype, "attached_to_name": document.name}
        if operation == "attach" and not frappe.db.exists("File", file_filters):
            return "attachments"
        updated_values = step["values"] if operation == "update" else {}
        text_values = {name: value for name, value in updated_values.items() if isinstance(value, str)}
        return next(
            (name for name, value in text_values.items() if strip_html(str(document.get(name))) != value),
            None,
        )

    def _find_record(self, name: str) -> Any:
        """Return an existing record for the sample `name`. For a doctype with no sample, any record matches."""
        doctype = samples.get_sample_doctype(name)
        accepts_any_record = name == doctype and name not in samples.get_all_samples()
        for filters in [{}] if accepts_any_record else samples.get_sample(name).find:
            if record_name := frappe.db.get_value(
                doctype, self.fill_template(filters), order_by="creation asc"
            ):
                return frappe.get_doc(doctype, record_name)
        return None

    def _insert_as_admin(self, insert: Callable[[], Any]) -> Any:
        """Call `insert` as the admin, for a record that no agent can create."""
        self.runner.check_unchanged()
        try:
            document = insert()
        except Exception as error:  # noqa: BLE001 - not an error of the app, and the other cases must still run
            transactions.rollback()
            raise RecordUnavailableError(strip_html(str(error))) from None
        transactions.commit()
        self.runner.accept_changes()
        return document


def _insert_from_step(step: Json) -> Any:
    if step["op"] != "create":
        raise RecordUnavailableError(f"The executor has no role that can create a {step['doctype']}.")
    document = frappe.get_doc(
        {**step.get("values", {}), "doctype": step["doctype"], "__newname": step.get("name")}
    )
    return document.submit() if step.get("submit") else document.insert()


def _create_bare_user() -> Any:
    """Create a User with no role or password, for links that allow one record per user."""
    email = f"exam-{frappe.generate_hash(length=8)}@example.com"
    user = frappe.new_doc("User", email=email, first_name="Exam", user_type="Website User").update(
        {"name": email}
    )
    user.db_insert()
    return user


def build_step(document: Any, operation: str, **fields: Any) -> Json:
    non_empty_fields = {key: value for key, value in fields.items() if value}
    return {"op": operation, "doctype": document.doctype, "name": str(document.name), **non_empty_fields}


def requires_hidden_field(card: Card) -> bool:
    """Return True if `card` hides a required field, so that no agent can create its records."""
    hidden = (field for field in card.meta.fields if field.fieldname not in card.get_fields())
    return any(structure.is_required(card.doctype, field) for field in hidden)
