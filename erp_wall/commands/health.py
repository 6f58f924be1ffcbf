"""Commands that run the health checks, stop agents, archive the audit log and rotate the signing key."""

from datetime import datetime
from pathlib import Path

import click
import frappe

from erp_wall.audit_log import archiving
from erp_wall.audit_log.base_documents import record_change
from erp_wall.commands.group import on_site, wall
from erp_wall.commands.inputs import FILE, report_file_errors
from erp_wall.framework import signing_keys
from erp_wall.health import account_checks
from erp_wall.health.doctor import run_health_checks

OUTCOME_COLORS = {"ok": "green", "warning": "yellow", "failed": "red"}


@wall.command("doctor")
@click.option("--repair", is_flag=True, help="First synchronize each executor's roles with its principal's.")
@on_site
def run_doctor(repair: bool) -> None:
    """Probe each guard, and check executors, keys, scheduler, cards and audit log. Exits 1 on a failure."""
    if repair:
        account_checks.repair_executors()
    findings = run_health_checks()
    for finding in findings:
        outcome = click.style(f"{finding['outcome']:8}", OUTCOME_COLORS[finding["outcome"]])
        click.echo(f"{outcome} {finding['check']:17} {finding['message']}")
    if failure_count := sum(finding["outcome"] == "failed" for finding in findings):
        raise click.ClickException(f"Failures: {failure_count}.")


@wall.command("stop")
@click.option("--writes", is_flag=True, help="Stop only writes. Agents can still read.")
@on_site
def stop_agents(writes: bool) -> None:
    """Refuse every agent's calls, and apply no write, until `wall resume`."""
    frappe.get_doc("Wall Settings").update({"stop_writes" if writes else "stop_agents": 1}).save()


@wall.command("resume")
@on_site
def resume_agents() -> None:
    """Undo `wall stop`."""
    frappe.get_doc("Wall Settings").update({"stop_agents": 0, "stop_writes": 0}).save()


@wall.command("archive")
@click.argument("file", type=FILE)
@click.option("--before", type=click.DateTime(), required=True, help="In the site's time zone.")
@on_site
def archive_audit_log(file: Path, before: datetime) -> None:
    """Move the audit log's older rows to a new file. The chain stays verifiable."""
    with report_file_errors(file):
        row_count = archiving.archive_rows(file, before)
    click.echo(f"Moved {row_count:,} rows to {file}. It is their only copy: back it up.")


@wall.command("rotate-signing-key")
@on_site
def rotate_signing_key() -> None:
    """Sign with a new key from now on. The old ones stay, to verify what they signed."""
    # Refuses if the keys are missing: they must be restored, not replaced.
    old_key_id = signing_keys.get_keyring().current_key_id
    new_key_id = signing_keys.add_signing_key()
    record_change(
        "changed", "Wall Settings", "Wall Settings", {"signing_key": {"from": old_key_id, "to": new_key_id}}
    )
    click.echo(
        f"Signing with key {new_key_id}. Back up site_config.json, and copy it to any other server of this site."
    )
