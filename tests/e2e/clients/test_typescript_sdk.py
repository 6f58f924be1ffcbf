import json
import os
import subprocess

import pytest

from sandbox.clients import MCP_PATH
from tests.support.clients import NODE_DIRECTORY
from tests.support.harness import generate_unique_name


@pytest.mark.parametrize(("sdk", "protocol"), [("1", "2025-11-25"), ("2", "2026-07-28")])
def test_client_reads_and_proposes_with_key(site, clerk, node, sdk, protocol):
    command = [
        node,
        NODE_DIRECTORY / "client.js",
        sdk,
        site.url + MCP_PATH,
        name := generate_unique_name("Customer"),
    ]
    environment = os.environ | {"ERP_WALL_KEY": clerk.client.key}
    process = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert process.returncode == 0, process.stderr
    outcome = json.loads(process.stdout)
    assert outcome["protocol"] == protocol and "propose_write" in outcome["tools"]
    rows = [site.get_audit_row(outcome[call]["receipt"]) for call in ("read", "refused", "proposed")]
    assert [row.verdict for row in rows] == ["released", "rejected", "confirm_required"]
    assert site.count_records("Customer", customer_name=name) == 0
    assert clerk.apply_proposal(outcome["proposed"])[0].customer_name == name
