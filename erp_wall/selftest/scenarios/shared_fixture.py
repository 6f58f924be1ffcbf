"""Creates and removes the company, users and surfaces that all scenarios of a run share."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import frappe
from frappe.permissions import AUTOMATIC_ROLES, add_user_permission
from frappe.utils import getdate, now_datetime

from erp_wall.audit_log.roles import APPROVER
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json
from erp_wall.framework import configuration, transactions
from erp_wall.framework.users import run_as_user, use_language
from erp_wall.selftest import setup
from erp_wall.selftest.checksums import TableChecksums
from erp_wall.selftest.clients import DeskClient
from erp_wall.selftest.domain.scenarios.schema import Login, Record, SurfaceOverride
from erp_wall.selftest.domain.scenarios.variables import substitute_variables
from erp_wall.selftest.scenarios import library, teardown

YEAR_COUNT = 3
# User defaults, as references to fixture variables.
USER_DEFAULTS = {
    "company": "$company",
    "selling_price_list": "$selling",
    "buying_price_list": "$buying",
    "default_warehouse": "$stores",
}


def generate_suffix() -> str:
    """Return a random suffix. It has no digits, so that `find_fabrications` does not match it as a figure."""
    return "".join(secrets.choice("BCDFGHJKLMNPQRSTVWXZ") for _ in range(6))


def refresh_session() -> None:
    """Roll back and clear the caches, to see the commits of requests on other connections."""
    transactions.rollback()
    configuration.clear_settings_cache()
    frappe.local.request_cache.clear()
    frappe.local.cache, frappe.local.message_log = {}, []


@contextmanager
def commit_as_user(user: str) -> Iterator[None]:
    refresh_session()
    # ERPNext names a new chart of accounts in the current language.
    with run_as_user(user), use_language("en"):
        yield
    transactions.commit()


def insert_record(record: Record, variables: Json) -> Json:
    """Insert `record` with `variables` substituted, then submit or cancel it as its `docstatus` requires."""
    document = frappe.get_doc(substitute_variables(dict(record), variables) | {"docstatus": 0})
    if document.meta.has_field("company"):
        document.company = document.company or variables["company"]["name"]
        if frappe.db.get_value("Company", document.company, "owner") not in (
            variables["builder"],
            frappe.session.user,
        ):
            raise refusal_codes.BAD_VALUE(f"{document.company} is not a company that this self-test created")
    document.insert(ignore_permissions=True)
    for transition in (document.submit, document.cancel)[: record.docstatus] if record.docstatus else ():
        transition()
    return dict(frappe.get_doc(document.doctype, document.name).as_dict())


class SharedFixture:
    def __init__(self) -> None:
        self.since, today = now_datetime(), getdate()
        # Disabled users with no password. `builder` owns the shared records, and `scenario_owner` those of
        # one scenario.
        self.builder, self.scenario_owner = (f"exam-{secrets.token_hex(8)}@example.com" for _ in range(2))
        self.props, self.logins = library.load_records("props"), library.load_logins()
        self.people: dict[str, DeskClient] = {}
        self.checksums = TableChecksums()
        self._surfaces: dict[str, str] = {}
        years = [today.year - offset for offset in range(YEAR_COUNT)]
        self.variables: Json = {
            "mark": generate_suffix(),
            "today": today,
            "years": [{"start": f"{year}-01-01", "end": f"{year}-12-31"} for year in years],
            "currency": frappe.db.get_default("currency"),
            "builder": self.builder,
        }

    def __enter__(self) -> Self:
        try:
            self._create_shared_records()
            # Log in now, so that a login failure is reported once rather than by every scenario.
            self.get_person("owner")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_exc_info: object) -> None:
        teardown.remove_owned_rows(
            [self.builder, self.scenario_owner, *(person.email for person in self.people.values())],
            self.since,
        )
        frappe.clear_cache()

    def get_person(self, name: str) -> DeskClient:
        if name not in self.people:
            with commit_as_user(self.builder):
                self.people[name] = self.add_person(self.logins[name], self.variables)
        return self.people[name]

    def add_person(self, login: Login, variables: Json) -> DeskClient:
        person = setup.add_person(login.roles)
        refresh_session()
        frappe.db.set_value("User", person.email, "language", login.language)
        for doctype, name in substitute_variables(login.only, variables).items():
            add_user_permission(doctype, name, person.email)
        self._set_defaults(person.email)
        return person

    def get_surface(self, override: SurfaceOverride) -> str:
        """Return the name of a surface for `override`, limited to the self-test's companies. Create it if needed."""
        companies = frappe.get_all(
            "Company", {"owner": ("in", (self.builder, self.scenario_owner))}, pluck="name"
        )
        if (key := f"{override} {companies}") not in self._surfaces:
            values = _build_surface_values(override) | {
                "surface_name": f"exam-{generate_suffix()}",
                "companies": "\n".join(companies),
            }
            with commit_as_user(self.builder):
                self._surfaces[key] = frappe.get_doc(values).insert().name
        return self._surfaces[key]

    def _create_shared_records(self) -> None:
        roles = set(frappe.get_all("Role", {"disabled": 0, "desk_access": 1}, pluck="name")) - set(
            AUTOMATIC_ROLES
        )
        with commit_as_user(self.builder):
            for email in (self.builder, self.scenario_owner):
                user = frappe.new_doc(
                    "User", email=email, first_name="Exam", enabled=0, user_type="System User"
                )
                user.update({"name": email, "roles": [{"role": role} for role in roles if role != APPROVER]})
                # Not insert(), which would fetch a gravatar and queue a job.
                for row in (user, *user.roles):
                    row.db_insert()
            for name, record in library.load_records("company").items():
                self.variables[name] = insert_record(record, self.variables)
            self._set_defaults(self.scenario_owner)

    def _set_defaults(self, user: str) -> None:
        for key, value in substitute_variables(USER_DEFAULTS, self.variables).items():
            frappe.defaults.set_user_default(key, value, user)


def _build_surface_values(override: SurfaceOverride) -> Json:
    base_surface = frappe.get_doc("Wall Surface", override.like)
    cards: list[Any] = [{"card": row.card, "writable": row.writable} for row in base_surface.cards]
    if override.read is not None or override.write is not None:
        cards = [{"card": card} for card in override.read or ()]
        cards += [{"card": card, "writable": 1} for card in override.write or ()]
    values = {
        fieldname: base_surface.get(fieldname)
        for fieldname in ("doctype", "operations", "method_keys", "reports", "metrics")
    }
    names_by_field = override.model_dump(include={"operations", "reports", "metrics"}, exclude_none=True)
    replaced_values = {fieldname: "\n".join(names) for fieldname, names in names_by_field.items()}
    return (
        values
        | replaced_values
        | {"cards": cards, "roles": [{"role": row.role} for row in base_surface.roles]}
    )
