"""Checks that each site data file is present, valid, and in a directory that is read."""

from collections.abc import Iterator
from typing import Any

import frappe
from frappe import _

from erp_wall.access import surfaces
from erp_wall.audit_log import site_files
from erp_wall.cards import exclusions
from erp_wall.cards.domain.chain_schema import Chain, MethodKey
from erp_wall.cards.domain.report_schema import ReportDefinition
from erp_wall.core.verdicts import Refusal
from erp_wall.framework import data_loader
from erp_wall.gate import site_policies
from erp_wall.health.findings import HealthFinding
from erp_wall.metrics.domain.schema import Metric

MODELS: dict[str, Any] = {
    "site_blocklist": list[str],
    "metrics": Metric,
    "reports": ReportDefinition,
    "chains": Chain,
    "methods": MethodKey,
}


def check_site_files() -> Iterator[HealthFinding]:
    site_files.store_changes()
    messages = [*(error.message for error in get_errors()), *_describe_unread_files()]
    yield from (HealthFinding("failed", message) for message in messages)
    # A warning only: the doctype may belong to an app that is not installed yet.
    for doctype in exclusions.get_unknown_blocked_doctypes():
        yield HealthFinding(
            "warning", _("The site's blocklist names {0}, which is not a doctype.").format(doctype)
        )
    if not messages:
        message = _("Site files that are valid and copied to the database: {0}.")
        yield HealthFinding("ok", message.format(len(data_loader.list_site_files())))


def get_errors() -> Iterator[Refusal]:
    """Yield an error for each missing or invalid site file."""
    yield from map(site_files.build_missing_error, site_files.get_missing_files())
    for kind, model in MODELS.items():
        yield from data_loader.load_entries_with_errors(kind, model).errors.values()
    yield from site_policies.get_errors()
    yield from surfaces.get_file_errors().values()
    # Through a hook, because the self-tests are in a higher layer.
    for kind, validators in frappe.get_hooks("erp_wall_site_file_validators", {}).items():
        for path in data_loader.get_site_files(kind):
            try:
                frappe.get_attr(validators[0])(path)
            except Refusal as error:
                yield error


def _describe_unread_files() -> Iterator[str]:
    root, read_paths = data_loader.get_site_path(""), set(data_loader.list_site_files())
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root)
        is_hidden = any(part.startswith(".") for part in name.parts)
        if path.suffix.lower() in data_loader.SUFFIXES and path not in read_paths and not is_hidden:
            message = _("private/erp_wall/{0} is not read. Put it directly in one of these directories: {1}.")
            yield message.format(name, ", ".join(data_loader.SITE_KINDS))
