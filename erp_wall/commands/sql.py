"""Commands that enable and disable the SQL fallback."""

from collections.abc import Callable

import click
import frappe

from erp_wall.access.agents import get_agent_by_name
from erp_wall.audit_log.rows import AuditContext
from erp_wall.commands.group import on_site, wall
from erp_wall.commands.inputs import get_record_names, resolve_names
from erp_wall.core.verdicts import Verdict
from erp_wall.framework import transactions


def _add_root_options(command: Callable[..., None]) -> Callable[..., None]:
    username_option = click.option(
        "--db-root-username", help="Default: as in site_config.json, or asked for."
    )
    return username_option(click.option("--db-root-password", help="Likewise.")(command))


@wall.command("enable-sql")
@click.argument("agents", nargs=-1)
@_add_root_options
@on_site
def enable_sql(agents: tuple[str, ...], db_root_username: str | None, db_root_password: str | None) -> None:
    """Create the database users and views behind run_sql, for these agents or for all."""
    from erp_wall.metrics import sql_accounts, sql_views

    for name in resolve_names(agents, get_record_names("Wall Agent"), "agent"):
        _run_as_root("create", sql_accounts.create_accounts, name, db_root_username, db_root_password)
        if sql_views.is_sql_available(agent := get_agent_by_name(name)):
            click.echo(f"{name}: {len(sql_views.sync_views(agent))} views")
        else:
            click.echo(
                f"{name}: no run_sql while {agent.principal} has User Permissions other than on Company"
            )


@wall.command("disable-sql")
@click.argument("agents", nargs=-1)
@_add_root_options
@on_site
def disable_sql(agents: tuple[str, ...], db_root_username: str | None, db_root_password: str | None) -> None:
    """Drop the database users and views behind run_sql, for these agents or for all."""
    from erp_wall.metrics import sql_accounts

    for name in resolve_names(agents, sql_accounts.get_passwords(), "agent with SQL"):
        _run_as_root("drop", sql_accounts.drop_accounts, name, db_root_username, db_root_password)
        click.echo(f"{name}: dropped")


def _run_as_root(
    action: str, operation: Callable[[str], None], agent: str, username: str | None, password: str | None
) -> None:
    # Frappe caches prompted credentials in these flags, so several agents need only one prompt.
    frappe.flags.root_login = username or frappe.flags.root_login
    frappe.flags.root_password = password or frappe.flags.root_password
    try:
        operation(agent)
    except frappe.db.OperationalError as error:
        raise click.ClickException(f"The database's administrator was refused: {error.args[-1]}") from None
    detail = {"action": f"{action} SQL user", "doctype": "Wall Agent", "name": agent}
    AuditContext("configure", person=frappe.session.user).record_verdict(Verdict.RELEASED, detail)
    transactions.commit()
