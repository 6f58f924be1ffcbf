import fcntl
import os
import subprocess
from dataclasses import dataclass

import frappe
import pytest

from sandbox.oauth_client import OAuthClient
from sandbox.programs import SEARCH_PATH, find_program
from tests.support.clients import NODE_DIRECTORY, clear_registration_count
from tests.support.harness import generate_unique_name


@pytest.fixture(scope="session")
def node():
    """Install the pinned packages once, and return the path of node."""
    marker_file = NODE_DIRECTORY / "node_modules" / ".package.json"
    with (NODE_DIRECTORY / "package.json").open() as manifest_file:
        # Another worker may be installing too.
        fcntl.flock(manifest_file, fcntl.LOCK_EX)
        manifest = manifest_file.read()
        if not marker_file.exists() or marker_file.read_text() != manifest:
            command = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--silent"]
            subprocess.run(command, cwd=NODE_DIRECTORY, env=os.environ | {"PATH": SEARCH_PATH}, check=True)
            marker_file.write_text(manifest)
    return find_program("node")


@pytest.fixture(scope="session")
def host_agent(site):
    """The owner's agent on the host channel, with a trusted host."""
    return site.create_agent(channel="host", host_trusted=1)


@dataclass
class OAuthUser:
    """A person whose role an admin has allowed on a surface."""

    site: object
    login: dict
    role: str
    surface: str

    @property
    def desk(self):
        return self.site.log_in(self.login)

    def connect(self, **metadata):
        return OAuthClient(self.site.url, **metadata).connect(self.desk, self.surface)

    def get_connection(self, oauth_client):
        frappe.db.rollback()
        return frappe.db.get_value(
            "Wall Connection", {"client": oauth_client.registered["client_id"]}, "*", order_by="creation desc"
        )

    def backdate_connection(self, oauth_client, column, seconds):
        query = f"UPDATE `tabWall Connection` SET {column} = {column} - INTERVAL %s SECOND WHERE name = %s"
        self.site.execute_write(query, seconds, self.get_connection(oauth_client).name)


@pytest.fixture(scope="module")
def oauth_user(site):
    role = site.insert_doc("Role", role_name=generate_unique_name("Chat User")).name
    surface = site.create_surface(write=["Customer"], description="Customers", oauth_roles=[{"role": role}])
    clear_registration_count()
    yield OAuthUser(site, site.create_user("Sales User", role), role, surface)
    site.update_doc("Wall Surface", surface, oauth_roles=[])
