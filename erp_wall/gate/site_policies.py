"""Resolves the names in a site's posting policies against its doctypes, companies and accounts."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import frappe

from erp_wall.core.data_files import build_error_at
from erp_wall.core.fuzzy_match import match_name
from erp_wall.core.verdicts import Refusal
from erp_wall.framework import data_loader
from erp_wall.gate.domain.account_roles import ROLES, Policy, SitePolicy


class PolicyError(NamedTuple):
    refusal: Refusal
    # What the invalid policy could restrict. Empty means all, since its own scope is unknown.
    company: str = ""
    doctypes: tuple[str, ...] = ()

    def applies_to(self, company: str, doctype: str) -> bool:
        return self.company in ("", company) and doctype in (self.doctypes or (doctype,))


def load_policies() -> tuple[dict[str, Policy], list[PolicyError]]:
    """Return the valid policies by name, and an error for each invalid file or policy."""
    loaded = data_loader.load_entries_with_errors("policies", Policy)
    policies, errors = dict(loaded.entries), [PolicyError(error) for error in loaded.errors.values()]
    for name, path in loaded.site_paths.items():
        resolver = _Resolver(path, name)
        scope: dict[str, Any] = {}
        try:
            scope = resolver.resolve_scope(policies[name], loaded.entries)
            policies[name] = resolver.resolve_policy(policies[name].model_copy(update=scope))
        except Refusal as refusal:
            replaced = [loaded.entries[other].doctypes for other in scope.get("replaces", ())]
            doctypes = sum(replaced, scope.get("doctypes", ()))
            errors.append(PolicyError(refusal, scope.get("company", ""), doctypes))
            # Permits nothing, but keeps its name for another policy's `replaces`.
            policies[name] = Policy(doctypes=(), debit=frozenset(), credit=frozenset())
    return policies, errors


def get_errors() -> Iterator[Refusal]:
    return (error.refusal for error in load_policies()[1])


class _Resolver(NamedTuple):
    """Replaces each name in the policy `name` of the file `path` with its stored spelling, or raises."""

    path: Path
    name: str

    def resolve_scope(self, policy: Policy, policies: Mapping[str, Policy]) -> dict[str, Any]:
        return {
            "doctypes": tuple(self.resolve_record("doctypes", name, "DocType") for name in policy.doctypes),
            "company": policy.company and self.resolve_record("company", policy.company, "Company"),
            "replaces": tuple(
                self.resolve_name("replaces", name, policies, "policy") for name in policy.replaces
            ),
        }

    def resolve_policy(self, policy: Policy) -> SitePolicy:
        resolved: dict[str, Any] = {
            "debit": frozenset(self.resolve_account("debit", name, policy) for name in policy.debit),
            "credit": frozenset(self.resolve_account("credit", name, policy) for name in policy.credit),
            "needs": frozenset(self.resolve_name("needs", name, ROLES, "role") for name in policy.needs),
            "when": dict(self.resolve_condition(name, value, policy) for name, value in policy.when.items()),
        }
        # Not validated again: that would collapse the spaces in a stored account name.
        return SitePolicy.model_construct(**dict(policy) | resolved)

    def resolve_account(self, key: str, raw_name: str, policy: Policy) -> str:
        if role := match_name(raw_name, ("any", *ROLES)):
            return role
        filters = {"is_group": 0} | ({"company": policy.company} if policy.company else {})
        if name := frappe.db.get_value("Account", filters | {"name": raw_name}):
            return str(name)
        choices = [*ROLES, *frappe.get_all("Account", filters, pluck="name")]
        return self.resolve_name(key, raw_name, choices, "role or non-group account")

    def resolve_condition(self, raw_name: str, value: str | int, policy: Policy) -> tuple[str, str | int]:
        fields = {
            field.fieldname: field for doctype in policy.doctypes for field in frappe.get_meta(doctype).fields
        }
        name = self.resolve_name("when", raw_name, fields, f"field of {' or '.join(policy.doctypes)}")
        field = fields[name]
        if field.fieldtype == "Link":
            return name, self.resolve_record("when", str(value), field.options)
        if field.fieldtype == "Check":
            return name, int(self.resolve_name("when", str(value), ("0", "1"), f"value of {name}"))
        if field.fieldtype == "Select":
            metas = (frappe.get_meta(doctype) for doctype in policy.doctypes)
            options = {
                option
                for meta in metas
                if meta.has_field(name)
                for option in (meta.get_options(name) or "").split("\n")
            }
            return name, self.resolve_name("when", str(value), options, f"value of {name}")
        return name, value

    def resolve_record(self, key: str, raw_name: str, doctype: str) -> str:
        if name := frappe.db.get_value(doctype, {"name": raw_name}):
            return str(name)
        return self.resolve_name(key, raw_name, frappe.get_all(doctype, pluck="name"), doctype)

    def resolve_name(self, key: str, raw_name: str, choices: Collection[str], description: str) -> str:
        if (name := match_name(raw_name, choices)) is not None:
            return name
        # No near matches: an agent reads this error, and `choices` may be off its surface.
        raise build_error_at(self.path, [self.name, key], f"{raw_name!r} is not a known {description}")
