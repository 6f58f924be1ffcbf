"""Runs the probes at install and migrate, and closes the wall while any of them fails."""

from collections.abc import Iterator

import click
import frappe
from frappe import _

from erp_wall.audit_log.base_documents import record_change
from erp_wall.framework import configuration, transactions
from erp_wall.health import guard_checks
from erp_wall.health.findings import HealthFinding
from erp_wall.health.framework_probes import PROBES


def run_probes() -> dict[str, str]:
    """Return the cause of each failed probe, by the probe's name. A probe that raises has failed."""
    failures = {}
    for name, probe in PROBES.items():
        try:
            if not guard_checks.run_isolated(probe):
                failures[name] = "the behaviour differs"
        except Exception as error:  # noqa: BLE001 - the remaining probes must still run
            failures[name] = repr(error)
    return failures


def update_failed_probes() -> None:
    """Run the probes, and store the names of the failed ones in Wall Settings, where every call reads them."""
    # The probes' connections must see the migration, and not wait for its locks.
    transactions.commit()
    failures = run_probes()
    for name, cause in failures.items():
        click.secho(f"ERP Wall is closed. The probe `{name}` failed: {cause}", fg="red")
    configuration.clear_settings_cache()
    previous, current = configuration.get_settings().failed_probes or "", ", ".join(failures)
    if current != previous:
        frappe.db.set_single_value("Wall Settings", "failed_probes", current)
        configuration.clear_settings_cache()
        transactions.commit()
        changes = {"failed_probes": {"from": previous, "to": current}}
        record_change("changed", "Wall Settings", "Wall Settings", changes)
        transactions.commit()


def check_failed_probes() -> Iterator[HealthFinding]:
    """Report the failed probes that the last install or migrate stored."""
    if failed_probes := configuration.get_settings().failed_probes:
        message = _(
            "The wall is closed, because these probes failed on Frappe {0}: {1}. "
            "Update ERP Wall, or remove the app that changes this behaviour, and run `bench migrate`."
        )
        yield HealthFinding("failed", message.format(frappe.__version__, failed_probes))
    else:
        yield HealthFinding("ok", _("Frappe passed every probe at the last migrate."))
