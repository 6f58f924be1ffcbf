"""Queries a site that this process is not connected to."""

import MySQLdb


def fetch_column(stack, query, as_root=False):
    """Return the first column of `query`, run on the database of `stack` over a new connection."""
    config = stack.site_config
    login = {"user": config["db_user"], "password": config["db_password"], "database": config["db_name"]}
    login |= {"user": "root", "password": config["root_password"]} if as_root else {}
    with MySQLdb.connect("127.0.0.1", port=stack.ports["mariadb"], **login) as database:
        cursor = database.cursor()
        cursor.execute(query)
        return [row[0] for row in cursor]
