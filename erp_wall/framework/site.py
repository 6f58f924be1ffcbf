"""Provides the site's URLs, its value parser and a database connection outside a request."""

from collections.abc import Iterator
from contextlib import contextmanager

import frappe
from frappe.utils import get_url, getdate

from erp_wall.core.urls import MCP_PATH
from erp_wall.core.value_parser import ValueParser


def get_value_parser() -> ValueParser:
    number_format = frappe.get_system_settings("number_format") or "#,###.##"
    return ValueParser(getdate(), comma_groups_thousands=number_format.startswith("#,"))


def get_public_url(path: str) -> str:
    """Return the absolute URL of `path`, based on `host_name` in site_config.json."""
    return str(get_url(path))


def get_registration_url(name: str) -> str:
    return get_public_url(f"/desk/write-registration/{name}")


def get_mcp_url() -> str:
    return get_public_url(MCP_PATH)


@contextmanager
def connect_to_site(site: str, sites_path: str = ".") -> Iterator[None]:
    """Connect to `site` from a thread or command that has no request. Uncommitted changes are lost."""
    frappe.init(site, sites_path)
    try:
        frappe.connect()
        yield
    finally:
        frappe.destroy()
