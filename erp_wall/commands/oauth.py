"""Commands that manage OAuth access and connections."""

import click
import frappe

from erp_wall.access import connections
from erp_wall.commands.group import on_site, wall
from erp_wall.commands.inputs import resolve_record_name
from erp_wall.framework.site import get_mcp_url
from erp_wall.oauth import grants


@wall.command("allow-oauth")
@click.argument("role")
@click.option("--surface", default="general", show_default=True)
@click.option(
    "--withdraw", is_flag=True, help="Revoke the role's access, and end the connections that depend on it."
)
@on_site
def allow_oauth(role: str, surface: str, withdraw: bool) -> None:
    """Let people with ROLE connect programs that take only a URL."""
    role, surface_doc = (
        resolve_record_name("Role", role),
        frappe.get_doc("Wall Surface", resolve_record_name("Wall Surface", surface)),
    )
    other_roles = [row.role for row in surface_doc.oauth_roles if row.role != role]
    surface_doc.set(
        "oauth_roles", [{"role": name} for name in (other_roles if withdraw else [*other_roles, role])]
    )
    surface_doc.save()
    if not withdraw:
        click.echo(f"People with the role {role} can now give their program this URL: {get_mcp_url()}")


@wall.command("connections")
@on_site
def list_connections() -> None:
    """List the programs that people have connected: id, person, agent, callback host and name."""
    for connection in connections.get_open_connections():
        click.echo(
            "\t".join(
                (
                    connection.name,
                    connection.person,
                    connection.agent,
                    connection.callback_host,
                    connection.client_name,
                )
            )
        )


@wall.command("disconnect")
@click.argument("connection")
@on_site
def disconnect_client(connection: str) -> None:
    """End one connection at once."""
    grants.disconnect_client(resolve_record_name(connections.DOCTYPE, connection))
