"""Defines the `wall` command group, and the decorator that connects a command to a site."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click
import frappe

from erp_wall.core.verdicts import Refusal
from erp_wall.framework import transactions
from erp_wall.framework.errors import strip_html
from erp_wall.framework.site import connect_to_site


@click.group("wall")
def wall() -> None:
    """Administer ERP Wall."""


def on_site(command: Callable[..., None]) -> Callable[..., None]:
    """Decorate `command` to run on the selected site as Administrator, and commit unless it raises."""

    @click.pass_context
    @wraps(command)
    def run_command(context: click.Context, /, **options: Any) -> None:
        if len(context.obj.sites) != 1:
            raise click.UsageError("Name one site: bench --site SITE wall ...")
        with connect_to_site(context.obj.sites[0]):
            if "erp_wall" not in frappe.get_installed_apps():
                raise click.ClickException("ERP Wall is not installed on this site.")
            try:
                command(**options)
                transactions.commit()
            except (Refusal, frappe.ValidationError, frappe.NameError) as error:
                raise click.ClickException(strip_html(str(error), max_length=None)) from None

    return run_command
