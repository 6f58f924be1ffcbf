"""Commands for the site's data files in private/erp_wall/."""

import click

from erp_wall.audit_log import site_files
from erp_wall.commands.group import on_site, wall


@wall.command("restore-site-files")
@on_site
def restore_site_files() -> None:
    """Write each missing site file from its copy in the database."""
    click.echo(f"Restored: {', '.join(site_files.restore_missing_files()) or 'none'}")


@wall.command("remove-site-file")
@click.argument("name")
@on_site
def remove_site_file(name: str) -> None:
    """Delete a site file, such as policies/ours.yaml, and its copy in the database."""
    site_files.remove_file(name.strip().rpartition("private/erp_wall/")[2])
    click.echo(f"Removed {name}")
