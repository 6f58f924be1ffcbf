"""Loads a site's surfaces, and seeds the shipped ones."""

from pathlib import Path

import frappe

from erp_wall.audit_log.roles import ROLES
from erp_wall.cards import registry
from erp_wall.cards.domain.surface_schema import Surface, SurfaceDefinition
from erp_wall.core import refusal_codes
from erp_wall.core.data_files import build_error_at, read_entry_file
from erp_wall.core.value_parser import split_lines
from erp_wall.core.verdicts import Refusal
from erp_wall.framework import data_loader
from erp_wall.framework.configuration import cache_per_revision

LIST_FIELDS = ("operations", "method_keys", "reports", "metrics")
# No executor holds these, whatever a surface says.
PRIVILEGED_ROLES = frozenset(
    {"Administrator", "System Manager", "Script Manager", "Workspace Manager", "Report Manager"}
    | {"Website Manager", "Flow User", "Studio User", *ROLES}
)


@cache_per_revision
def get_surface(name: str) -> Surface:
    if not frappe.db.exists("Wall Surface", name):
        raise refusal_codes.NOT_CONFIGURED(f"The Wall Surface {name!r} does not exist.")
    record = frappe.get_doc("Wall Surface", name)
    return Surface(
        name=record.name,
        description=record.description or "",
        readable=frozenset(row.card for row in record.cards),
        writable=frozenset(row.card for row in record.cards if row.writable),
        roles=frozenset(row.role for row in record.roles) - PRIVILEGED_ROLES,
        companies=split_lines(record.companies),
        **{fieldname: split_lines(record.get(fieldname)) for fieldname in LIST_FIELDS},
    )


def seed_surfaces() -> None:
    """Create the surfaces that data files define. An existing one is unchanged, so an upgrade never widens it."""
    loaded, errors = data_loader.load_entries_with_errors("surfaces", SurfaceDefinition), get_file_errors()
    for name, definition in loaded.entries.items():
        if loaded.site_paths.get(name) in errors or frappe.db.exists("Wall Surface", name):
            continue
        record = frappe.new_doc("Wall Surface", surface_name=name, description=definition.description)
        record.update({fieldname: "\n".join(getattr(definition, fieldname)) for fieldname in LIST_FIELDS})
        record.extend(
            "roles", [{"role": role} for role in definition.roles if frappe.db.exists("Role", role)]
        )
        for doctype, card in registry.get_all_cards().items():
            writable = doctype in definition.write or card.definition.domain in definition.write_domains
            if writable or doctype in definition.read or card.definition.domain in definition.read_domains:
                record.append("cards", {"card": doctype, "writable": writable and not card.read_only})
        record.flags.shipped = True
        record.insert(ignore_permissions=True)


def get_file_errors() -> dict[Path, Refusal]:
    """Return the error of each invalid surface file of the site, by path."""
    errors = dict(data_loader.load_entries_with_errors("surfaces", SurfaceDefinition).errors)
    for path in data_loader.get_site_files("surfaces"):
        try:
            validate_surface_file(path)
        except Refusal as error:
            errors.setdefault(path, error)
    return errors


def validate_surface_file(path: Path) -> None:
    """Raise `bad_data_file` if `path` lists an unknown or disallowed name, which seeding would omit."""
    cards = registry.get_all_cards()
    allowed_values = {
        "read": set(cards),
        "write": {doctype for doctype, card in cards.items() if not card.definition.read_only},
        "method_keys": set(data_loader.get_entry_names("methods")),
        "reports": set(data_loader.get_entry_names("reports")),
        "metrics": set(data_loader.get_entry_names("metrics")),
        "roles": set(frappe.get_all("Role", pluck="name")) - PRIVILEGED_ROLES,
    }
    for name, definition in read_entry_file(path, SurfaceDefinition).items():
        for fieldname, choices in allowed_values.items():
            for index, entry in enumerate(getattr(definition, fieldname)):
                if entry not in choices:
                    raise build_error_at(
                        path, [name, fieldname, index], f"{entry} is unknown, or not allowed in `{fieldname}`"
                    )
