"""The version check at install. It imports nothing else of the app, so that it also runs on v15."""

from importlib import import_module

import click

MIN_MAJOR_VERSION = 16


def check_app_versions() -> None:
    """Raise ClickException if Frappe or ERPNext is older than `MIN_MAJOR_VERSION`."""
    for app in ("frappe", "erpnext"):
        version = import_module(app).__version__
        if int(version.partition(".")[0]) < MIN_MAJOR_VERSION:
            raise click.ClickException(
                f"ERP Wall needs Frappe and ERPNext {MIN_MAJOR_VERSION}. This bench has {app} {version}."
            )
