"""Install, migrate and uninstall hooks. Each is idempotent."""

from pathlib import Path

import click
import frappe
from frappe.utils.password import get_encryption_key

from erp_wall.access import machine_users, surfaces
from erp_wall.audit_log import site_files, verification
from erp_wall.audit_log.roles import ROLES
from erp_wall.cards import drift, sync
from erp_wall.core import signing
from erp_wall.core.verdicts import Refusal
from erp_wall.framework import signing_keys, transactions
from erp_wall.health import compatibility
from erp_wall.health.site_file_checks import get_errors as get_site_file_errors
from erp_wall.metrics import indexes, sql_accounts
from erp_wall.notify import desk_notifications

MAX_PRINTED_FINDINGS = 20


def before_install() -> None:
    if frappe.db.db_type != "mariadb":
        raise click.ClickException("ERP Wall needs MariaDB.")
    # Only here: a key that goes missing later must be restored, not silently replaced.
    if not signing_keys.get_stored_keys():
        signing_keys.add_signing_key()
    # Frappe writes this to site_config.json on first use, which a dry run may not do.
    get_encryption_key()


def sync_site() -> None:
    sync.sync_cards()
    surfaces.seed_surfaces()
    indexes.create_indexes()
    drift.take_first_snapshot()
    _report_drift()
    compatibility.update_failed_probes()
    _store_site_files()


def _store_site_files() -> None:
    """Print each error instead of raising it: a site file must not abort the migration of other apps."""
    transactions.commit()
    try:
        site_files.store_changes()
    except Refusal as error:
        click.secho(error.message, fg="red")
    for file_error in get_site_file_errors():
        click.secho(file_error.message, fg="red")


def _report_drift() -> None:
    if not (findings := drift.get_drift_findings()):
        return
    for finding in findings[:MAX_PRINTED_FINDINGS]:
        click.secho(str(finding), fg="red" if finding.change == "broken" else None)
    subject = frappe._("ERP Wall found {0} changes to the site since its last review.").format(len(findings))
    click.secho(f"{subject} `wall check` lists them all.", fg="yellow")
    desk_notifications.notify_users(
        desk_notifications.get_managers(), subject, drift.REVIEW_DOCTYPE, drift.REVIEW_DOCTYPE
    )


def before_uninstall() -> None:
    # Not in private/backups, which Frappe empties after a day.
    export_path = Path(frappe.get_site_path("private", verification.get_export_file_name("jsonl")))
    transactions.commit()
    row_count = verification.export_audit_log(export_path)
    click.echo(f"Exported {row_count:,} audit rows to {export_path.resolve()}")
    click.echo(f"`{signing.CONFIG_KEY}` stays in site_config.json: it is needed to verify them.")


def after_uninstall() -> None:
    """Remove the app's roles and leftover records. Frappe also calls this in `uninstall-app --dry-run`.

    It is separate from `before_uninstall`, because only here can a real uninstall be detected.
    """
    if frappe.db.exists("Module Def", "ERP Wall"):
        return
    machine_users.retire_all_executors()
    frappe.db.delete("Has Role", {"role": ("in", ROLES)})
    frappe.db.delete("Has Role", {"parenttype": "Wall Surface"})
    frappe.db.delete("Role", {"name": ("in", ROLES)})
    frappe.db.delete("Desktop Icon", {"app": "erp_wall"})
    frappe.db.delete("Workspace Sidebar Item", {"parent": "ERP Wall"})
    frappe.db.delete("Workspace Sidebar", {"app": "erp_wall"})
    frappe.db.delete("Singles", {"doctype": "Wall Settings"})
    frappe.db.delete("Scheduled Job Type", {"method": ("like", "erp\\_wall.%")})
    transactions.commit()
    indexes.drop_indexes()
    sql_accounts.drop_all_accounts()
