"""Installs, migrates and uninstalls the app on a separate site, with the admin's commands."""

import json
import re

import pytest

from erp_wall.audit_log.domain import hash_chain
from erp_wall.core.signing import Keyring
from sandbox import CHECKOUT
from sandbox.clients import AgentClient, DeskClient
from sandbox.oauth_client import METHOD_PATH_PREFIX, OAuthClient, send_request
from sandbox.site import build_site
from sandbox.stack import Stack
from tests.support.database import fetch_column
from tests.support.fixtures import SEEDS
from tests.support.harness import build_customer_step


@pytest.fixture
def stack():
    stack = Stack(CHECKOUT / ".sandbox" / "test-lifecycle")
    yield stack
    stack.stop()


def test_install_connect_migrate_and_uninstall(stack):
    owner = build_site(stack, SEEDS)["users"]["owner"]
    stack.start_frappe("web", workers=1)
    output = stack.run_bench("wall", "add-agent", "Front Desk", "--principal", owner["email"].upper()).stdout
    (server,) = json.loads(re.search(r"^\{.*?^\}", output, re.DOTALL | re.MULTILINE)[0])[
        "mcpServers"
    ].values()
    key = server["headers"]["Authorization"].removeprefix("Bearer ")
    assert server["url"] == f"{stack.url}/api/method/erp_wall.api.mcp"
    assert fetch_column(stack, "SELECT enabled FROM tabUser WHERE name LIKE 'front-desk@%'") == [0, 0]
    assert key not in str(fetch_column(stack, "SELECT CONCAT_WS(' ', arguments, detail) FROM `tabAudit Row`"))
    agent = AgentClient(stack.url, key)
    registration = agent.propose(build_customer_step("Survivor"))["registration"]

    stack.run_bench("migrate", "--skip-search-index")
    DeskClient(stack.url, **owner).call_api("confirm", registration)
    owner_query = "SELECT owner FROM tabCustomer WHERE name = 'Survivor'"
    assert fetch_column(stack, owner_query) == ["front-desk@executor.erp-wall.invalid"]

    stack.run_bench("wall", "allow-oauth", "Sales User")
    client = OAuthClient(stack.url).connect(DeskClient(stack.url, **owner), "general")
    assert client.is_authenticated()

    stack.run_bench("wall", "enable-sql", "front-desk")
    object_queries = (
        "SELECT User FROM mysql.user WHERE User LIKE 'wallsql%'",
        "SELECT Db FROM mysql.db WHERE Db LIKE 'wallsql%'",
        "SHOW DATABASES LIKE 'wallsql%'",
        "SHOW INDEX FROM `tabGL Entry` WHERE Key_name = 'erp_wall_metrics'",
    )
    assert all(fetch_column(stack, query, as_root=True) for query in object_queries)

    receipts = fetch_column(stack, "SELECT name FROM `tabAudit Row`")
    stack.run_bench("uninstall-app", "erp_wall", "--yes", "--no-backup")
    (export,) = (stack.site / "private").glob("erp-wall-ledger-*.jsonl")
    rows = [row for row in map(json.loads, export.read_text().splitlines()) if "signature" in row]
    report = hash_chain.verify_chain(
        Keyring(stack.site_config["erp_wall_keys"]),
        ([row[name] for name in hash_chain.COLUMNS] for row in rows),
    )
    assert report.violations == [] and set(receipts) <= {row["name"] for row in rows}
    assert fetch_column(stack, owner_query) == ["front-desk@executor.erp-wall.invalid"]
    assert not any(fetch_column(stack, query, as_root=True) for query in object_queries)
    assert "erp_wall_sql" not in stack.site_config
    for query in (
        "SHOW TABLES WHERE Tables_in_shop RLIKE '^tab(Wall |Audit Row|Write Registration|Semantic Card)'",
        "SELECT name FROM tabRole WHERE name LIKE 'Wall %'",
        "SELECT role FROM `tabHas Role` WHERE parent LIKE '%erp-wall.invalid'",
        "SELECT name FROM `tabScheduled Job Type` WHERE method LIKE 'erp_wall.%'",
        *(
            f"SELECT name FROM `tab{kind}` WHERE name LIKE '%Wall%'"
            for kind in ("Workspace", "Workspace Sidebar", "Desktop Icon", "Report", "Page")
        ),
    ):
        assert fetch_column(stack, query) == [], query
    assert agent.http.get(f"{stack.url}/api/resource/Customer").status_code == 401
    assert client.get_agent_client().http.get(f"{stack.url}/api/resource/Customer").status_code == 401
    assert not client.is_authenticated()
    refresh = {"grant_type": "refresh_token", "client_id": client.registered["client_id"]} | client.tokens
    for endpoint in (f"{METHOD_PATH_PREFIX}token", "/api/method/frappe.integrations.oauth2.get_token"):
        assert "access_token" not in send_request("POST", stack.url + endpoint, data=refresh).json()
    assert (
        DeskClient(stack.url, **owner)
        .http.post(f"{stack.url}/api/resource/Customer", json={"customer_name": "After"})
        .ok
    )
