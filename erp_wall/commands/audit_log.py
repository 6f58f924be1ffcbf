"""Commands that verify and export the audit log."""

from pathlib import Path

import click

from erp_wall.audit_log import sealing, verification
from erp_wall.audit_log.domain.hash_chain import Checkpoint
from erp_wall.commands.group import on_site, wall
from erp_wall.commands.inputs import FILE, report_file_errors
from erp_wall.terminal.verification import checkpoint_option, print_verification_report


@wall.command("verify")
@checkpoint_option
@on_site
def verify_audit_log(checkpoint: Checkpoint) -> None:
    """Verify every audit row's signature and seal. Exits 1 on a violation."""
    print_verification_report(verification.verify_audit_log(checkpoint), verification.get_last_archive())


@wall.command("checkpoint")
@on_site
def print_checkpoint() -> None:
    """Print the audit log's newest seal. Keep it where this server can't change it."""
    click.echo(sealing.seal_rows())


@wall.command("export")
@click.argument("file", type=FILE)
@on_site
def export_audit_log(file: Path) -> None:
    """Write the whole audit log to a new file, as JSON lines or, if its name ends in .csv, as CSV."""
    with report_file_errors(file):
        click.echo(f"Exported {verification.export_audit_log(file):,} rows to {file}")
