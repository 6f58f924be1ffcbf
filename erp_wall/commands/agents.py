"""Commands that create an agent and manage its keys."""

import click
import frappe

from erp_wall.access import budgets, provisioning
from erp_wall.commands.group import on_site, wall
from erp_wall.commands.inputs import resolve_record_name
from erp_wall.commands.thresholds import set_missing_thresholds
from erp_wall.core.statuses import Channel
from erp_wall.framework.site import get_mcp_url
from erp_wall.mcp_server.domain.client_configs import build_client_configs

overlap_option = click.option(
    "--overlap-hours",
    type=click.FloatRange(0, provisioning.MAX_OVERLAP_HOURS),
    default=provisioning.DEFAULT_OVERLAP_HOURS,
    show_default=True,
    help="How long the replaced key still works. Earlier keys keep their own overlap.",
)


@wall.command("add-agent")
@click.argument("name")
@click.option("--principal", prompt="Email of the person that the agent acts for")
@click.option("--surface", default="general", show_default=True)
@click.option(
    "--channel", type=click.Choice([channel.value for channel in Channel]), default="desk", show_default=True
)
@click.option(
    "--trust-host", is_flag=True, help="On the host channel: the chat program always asks the person."
)
@click.option(
    "--relay", multiple=True, help="On the relayed channel: a doctype that a relayed yes may create."
)
@click.option(
    "--threshold", help="For each company that has none yet: above this, an approver must sign off."
)
@on_site
def add_agent(
    name: str,
    principal: str,
    surface: str,
    channel: str,
    trust_host: bool,
    relay: tuple[str, ...],
    threshold: str | None,
) -> None:
    """Create an agent with its two accounts, and print its key and a config for each client."""
    key = provisioning.add_agent(
        name,
        resolve_record_name("User", principal),
        resolve_record_name("Wall Surface", surface),
        channel=channel,
        host_trusted=trust_host,
        relayed_doctypes="\n".join(resolve_record_name("Semantic Card", doctype) for doctype in relay),
    )
    set_missing_thresholds(threshold)
    _print_key(key)


@wall.command("rotate-key")
@click.argument("name")
@overlap_option
@on_site
def rotate_key(name: str, overlap_hours: float) -> None:
    """Give an agent a new key. The old one works for the overlap."""
    _print_key(provisioning.rotate_key(resolve_record_name("Wall Agent", name), overlap_hours))


@wall.command("host-key")
@click.argument("name")
@overlap_option
@on_site
def issue_host_key(name: str, overlap_hours: float) -> None:
    """Issue the key with which a chat program reports its person's replies. Keep it from the model."""
    click.echo(provisioning.issue_host_key(resolve_record_name("Wall Agent", name), overlap_hours))


@wall.command("revoke-keys")
@click.argument("name")
@on_site
def revoke_keys(name: str) -> None:
    """Revoke all of an agent's keys and OAuth connections immediately."""
    provisioning.revoke_keys(resolve_record_name("Wall Agent", name))


@wall.command("reset-breaker")
@click.argument("name")
@on_site
def reset_breaker(name: str) -> None:
    """Let an agent work again after its breaker tripped."""
    budgets.reset_breaker(resolve_record_name("Wall Agent", name))


def _print_key(key: str) -> None:
    click.echo(f"Key (shown only now): {key}")
    for config in build_client_configs(get_mcp_url(), key):
        click.secho(f"\n{config.client}, in {config.file or 'a terminal'}:", bold=True)
        click.echo(config.text.rstrip())
    if not frappe.conf.host_name:
        click.echo(
            "\nIf that is not the site's public address, set it: bench --site SITE set-config host_name URL"
        )
