"""Manages each agent's two database accounts: a reader of one schema of views, and the owner of those
views.

The site's database user gets no privilege on that schema. Frappe looks up a table's columns by table name
alone, so it would include the columns of any view that it can see.
"""

import hashlib
import json
import secrets
from contextlib import closing
from pathlib import Path
from typing import Any

import frappe
import MySQLdb
from frappe.database.mariadb.setup_db import get_root_connection
from frappe.installer import update_site_config

CONFIG_KEY = "erp_wall_sql"
VIEW_OWNER_SUFFIX = "keeper"
QUERY_TIMEOUT_SECONDS = 10
MAX_CONNECTIONS = 8


def get_passwords() -> dict[str, str]:
    # Read from the file, since Frappe's own copy of it can be a minute old in a web worker.
    return dict(
        json.loads(Path(frappe.local.site_path, "site_config.json").read_bytes()).get(CONFIG_KEY) or {}
    )


def get_account_name(agent_name: str) -> str:
    """Return the name of the reader account and its schema. It has no underscore, a wildcard in GRANT."""
    return "wallsql" + hashlib.sha256(f"{frappe.conf.db_name}:{agent_name}".encode()).hexdigest()[:20]


def create_accounts(agent_name: str) -> None:
    """Create the schema and both accounts for `agent_name`. Requires the database root account."""
    name, password, root = get_account_name(agent_name), secrets.token_hex(24), get_root_connection()
    reader, view_owner = _get_accounts(agent_name)
    limits = f"WITH MAX_STATEMENT_TIME {QUERY_TIMEOUT_SECONDS} MAX_USER_CONNECTIONS {MAX_CONNECTIONS}"
    root.sql_ddl(f"CREATE OR REPLACE DATABASE {name} CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci")
    # Not through sql(), which logs every CREATE statement, and so would log the password.
    root.execute_query(f"CREATE OR REPLACE USER %s@%s IDENTIFIED BY %s {limits}", (*reader, password))
    root.execute_query("CREATE OR REPLACE USER %s@%s IDENTIFIED BY %s", (*view_owner, password))
    root.sql(f"GRANT SELECT ON {name}.* TO %s@%s", reader)
    root.sql(f"GRANT SELECT, CREATE VIEW, DROP ON {name}.* TO %s@%s", view_owner)
    escaped_database = frappe.conf.db_name.replace("_", r"\_")
    root.sql(f"GRANT SELECT ON `{escaped_database}`.* TO %s@%s", view_owner)
    update_site_config(CONFIG_KEY, get_passwords() | {agent_name: password}, validate=False)


def drop_accounts(agent_name: str) -> None:
    root = get_root_connection()
    for account in _get_accounts(agent_name):
        root.sql("DROP USER IF EXISTS %s@%s", account)
    root.sql_ddl(f"DROP DATABASE IF EXISTS {get_account_name(agent_name)}")
    remaining_passwords = {name: password for name, password in get_passwords().items() if name != agent_name}
    # Frappe removes a setting whose value is the string "None".
    update_site_config(CONFIG_KEY, remaining_passwords or "None", validate=False)


def drop_all_accounts() -> None:
    for agent_name in get_passwords():
        drop_accounts(agent_name)


def connect_as_reader(agent_name: str, **options: Any) -> closing[Any]:
    return _connect_as(agent_name, get_account_name(agent_name), **options)


def connect_as_view_owner(agent_name: str) -> closing[Any]:
    return _connect_as(agent_name, get_account_name(agent_name) + VIEW_OWNER_SUFFIX)


def _connect_as(agent_name: str, user: str, **options: Any) -> closing[Any]:
    login = {"user": user, "password": get_passwords()[agent_name], "database": get_account_name(agent_name)}
    settings = frappe.db.get_connection_settings() | login | {"autocommit": True}
    settings.pop("conv", None)
    return closing(MySQLdb.connect(**settings | {"local_infile": False, "multi_statements": False} | options))


def _get_accounts(agent_name: str) -> tuple[tuple[str, str], tuple[str, str]]:
    """Return (user, host) of the reader and the view owner. The host is that of the site's database user."""
    host = frappe.db.sql("SELECT CURRENT_USER()")[0][0].rpartition("@")[2]
    return (get_account_name(agent_name), host), (get_account_name(agent_name) + VIEW_OWNER_SUFFIX, host)
