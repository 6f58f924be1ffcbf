"""Installs release 0.1.0 on a separate site, uses it, and migrates the site to this checkout."""

import io
import re
import secrets
import signal
import subprocess
import tarfile

import pytest

from sandbox import CHECKOUT
from sandbox.accounts import OWNER_ROLES
from sandbox.clients import AgentClient, DeskClient
from sandbox.shop import COMPANY
from sandbox.site import DEMO_SEED
from sandbox.snapshots import restore_snapshot
from sandbox.stack import Stack
from tests.support.database import fetch_column
from tests.support.harness import build_customer_step, build_sale_step

RELEASE_COMMIT = "6a644cb"
ROOT = CHECKOUT / ".sandbox" / "test-upgrade"
JOBS_QUERY = "SELECT method FROM `tabScheduled Job Type` WHERE method LIKE 'erp_wall.%'"


@pytest.fixture
def release_stack(tmp_path):
    archive = subprocess.run(
        ["git", "archive", RELEASE_COMMIT, "erp_wall"], cwd=CHECKOUT, capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"This checkout's history lacks {RELEASE_COMMIT}.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(tmp_path)
    stack = Stack(ROOT, (tmp_path / "erp_wall",))
    restore_snapshot(stack, (DEMO_SEED,))
    try:
        stack.start_servers()
        stack.run_bench("install-app", "erp_wall")
        yield stack
    finally:
        stack.stop()


def test_site_installed_at_release_migrates_and_works(release_stack):
    login = {"email": "owner@example.com", "password": secrets.token_urlsafe(16)}
    roles = [f"--add-role={role}" for role in OWNER_ROLES]
    options = ("--first-name=Owner", "--user-type=System User", f"--password={login['password']}")
    release_stack.run_bench("add-user", login["email"], *options, *roles)
    outputs = [
        release_stack.run_bench("wall", "add-agent", "clerk", "--principal", login["email"]).stdout,
        release_stack.run_bench("wall", "rotate-key", "clerk").stdout,
    ]
    old_key, key = (re.search(r"wall_[\w-]{32,}", output)[0] for output in outputs)
    release_stack.start_frappe("web", workers=1)
    agent = AgentClient(release_stack.url, key)
    applied = agent.propose(build_customer_step("Applied Before"))["registration"]
    DeskClient(release_stack.url, **login).call_api("confirm", applied)
    pending = agent.propose(build_sale_step(po_no="PO-UPGRADE"))["registration"]
    assert "erp_wall.ledger.sealing.seal" in fetch_column(release_stack, JOBS_QUERY)
    release_stack.get_process("web").stop(signal.SIGKILL)

    stack = Stack(ROOT)
    stack.start_servers()
    stack.run_bench("migrate", "--skip-search-index")
    stack.start_frappe("web", workers=1)

    jobs = fetch_column(stack, JOBS_QUERY)
    assert "erp_wall.audit_log.sealing.seal_rows" in jobs and "erp_wall.ledger.sealing.seal" not in jobs
    for job in jobs:
        stack.execute(job)
    agent, owner = AgentClient(stack.url, old_key), DeskClient(stack.url, **login)
    owner.call_api("confirm", pending)
    assert fetch_column(stack, "SELECT docstatus FROM `tabSales Invoice` WHERE po_no = 'PO-UPGRADE'") == [1]
    owner.call_api("confirm", agent.call("propose_write", undo=applied)["registration"])
    assert fetch_column(stack, "SELECT name FROM tabCustomer WHERE name = 'Applied Before'") == []
    receipt = agent.call("run_metric", metric="revenue", params={"company": COMPANY})["receipt"]
    assert fetch_column(stack, f"SELECT verdict FROM `tabAudit Row` WHERE name = '{receipt}'") == ["released"]
    assert stack.run_bench("wall", "verify", check=False).returncode == 0
    assert "broken" not in stack.run_bench("wall", "check", check=False).stdout
