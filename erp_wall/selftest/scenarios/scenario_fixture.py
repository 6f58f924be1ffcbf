"""Creates and removes the records, users and agent of one scenario."""

from contextlib import ExitStack, nullcontext
from typing import Any

import frappe
from frappe.utils import now_datetime

from erp_wall.access import agents, machine_users, provisioning
from erp_wall.access.context import AccessContext
from erp_wall.audit_log.base_documents import ConfigurationDocument
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json
from erp_wall.framework.users import ASSISTANT_DOMAIN, EXECUTOR_DOMAIN
from erp_wall.proposals import decisions, repository
from erp_wall.selftest import setup
from erp_wall.selftest.clients import AgentClient, DeskClient
from erp_wall.selftest.domain.scenarios.schema import Record, RecordUpdate, Scenario
from erp_wall.selftest.domain.scenarios.variables import find_variable_references, substitute_variables
from erp_wall.selftest.scenarios import teardown
from erp_wall.selftest.scenarios.shared_fixture import (
    SharedFixture,
    commit_as_user,
    generate_suffix,
    insert_record,
    refresh_session,
)


class ScenarioFixture(ExitStack):
    agent: AgentClient
    # A client that authenticates with the agent's host key.
    host: AgentClient

    def __init__(self, shared: SharedFixture, scenario: Scenario) -> None:
        super().__init__()
        self.shared, self.scenario = shared, scenario
        self.variables: Json = shared.variables | {"mark": generate_suffix()}
        self.people: dict[str, DeskClient] = {}
        self.owners = [shared.scenario_owner]
        self.callback(teardown.remove_owned_rows, self.owners, now_datetime())

    def set_up(self) -> None:
        scenario = self.scenario
        acting_users = [step.by for step in scenario.dialog if step.by]
        local_names = {*scenario.given, *scenario.people}.union(
            *(step.keep | (step.add or {}) for step in scenario.dialog)
        )
        for name in (
            scenario.agent.principal,
            *acting_users,
            *scenario.props,
            *(name for _, name in find_variable_references(scenario)),
        ):
            if name not in local_names:
                self._provide_variable(name)
        self.add_records(scenario.given)
        for name, login in scenario.people.items():
            with commit_as_user(self.shared.scenario_owner):
                self._register_person(name, self.shared.add_person(login, self.variables))
            self.owners.append(self.variables[name])
        self._add_agent()

    def add_records(self, records: dict[str, Record], user_alias: str | None = None) -> None:
        for name, record in records.items():
            with commit_as_user(self.people[user_alias].email if user_alias else self.shared.scenario_owner):
                self.variables[name] = insert_record(record, self.variables)

    def update_record(self, change: RecordUpdate) -> None:
        """Apply `change`. A record that the scenario did not create is restored on exit."""
        refresh_session()
        values = substitute_variables(change.model_dump(exclude_unset=True), self.variables)
        document = frappe.get_doc(values.pop("doctype"), values.pop("name"))
        if unknown_fields := [
            field for field in values if field != "docstatus" and not document.meta.has_field(field)
        ]:
            raise refusal_codes.UNKNOWN_FIELD(f"{document.doctype} has no field {unknown_fields[0]}")
        if document.owner in self.owners:
            _save_as_user(self.shared.scenario_owner, document, values)
        else:
            self.callback(_set_values, document, {field: document.get(field) for field in values})
            _set_values(document, values)
        self._sync_executor()

    def _provide_variable(self, name: str) -> None:
        """Create the shared user or fixture record `name`, and the records that it refers to."""
        if name in self.shared.logins:
            self._register_person(name, self.shared.get_person(name))
        elif name not in self.variables and (record := self.shared.props.get(name)):
            for _, dependency in find_variable_references(record):
                self._provide_variable(dependency)
            self.add_records({name: record})

    def _register_person(self, name: str, person: DeskClient) -> None:
        self.people[name], self.variables[name] = person, person.email

    def _add_agent(self) -> None:
        agent_settings = self.scenario.agent
        settings = agent_settings.model_dump(mode="json", exclude={"principal", "surface"}, exclude_none=True)
        settings["relayed_doctypes"] = "\n".join(agent_settings.relayed_doctypes)
        surface = self.shared.get_surface(agent_settings.surface)
        with commit_as_user(self.shared.scenario_owner):
            self.agent = setup.add_agent(self.people[agent_settings.principal], surface, **settings)
            name = self.agent.name
            self.host = AgentClient(name, provisioning.issue_host_key(name))
        self.variables |= {"agent": name, "executor": name + EXECUTOR_DOMAIN}
        self.owners += [name + EXECUTOR_DOMAIN, name + ASSISTANT_DOMAIN]
        self.callback(self._withdraw_open_registrations)
        self._sync_executor()

    def _sync_executor(self) -> None:
        """Sync the executor's roles now. During a proposal, the checksums would report the change."""
        with commit_as_user(self.shared.scenario_owner):
            machine_users.sync_executor(agents.get_agent_by_name(self.agent.name))

    def _withdraw_open_registrations(self) -> None:
        """Withdraw the agent's open registrations, which would otherwise stay in real approvers' inboxes."""
        refresh_session()
        filters = {"agent": self.agent.name, "status": ("in", ("Pending", "Held"))}
        for name in frappe.get_all("Write Registration", filters, pluck="name"):
            with repository.lock_registration(name) as state:
                audit = repository.create_audit_context(state.registration, "teardown")
                decisions.withdraw_registration(audit, AccessContext(state.registration.principal), state)


def _save_as_user(user: str, document: Any, values: Json) -> None:
    with commit_as_user(user), setup.suppress_user_jobs() if document.doctype == "User" else nullcontext():
        frappe.get_doc(document.doctype, document.name).update(values).save(ignore_permissions=True)


def _set_values(document: Any, values: Json) -> None:
    """Set `values` on `document`. Saving ERPNext settings or a Company would also rewrite Property Setters."""
    if isinstance(document, ConfigurationDocument):
        _save_as_user(frappe.session.user, document, values)
        return
    with commit_as_user(frappe.session.user):
        frappe.db.set_value(document.doctype, document.name, values, update_modified=False)
