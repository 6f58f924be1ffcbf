"""Restores a backup as another site. Archiving and key rotation are tested there, apart from other tests."""

import json
import shutil
import sys
from types import SimpleNamespace

import frappe
import MySQLdb
import pytest
from frappe.utils import add_days, today

from sandbox.stack import BENCH_COMMAND
from tests.support.harness import build_customer_step, generate_unique_name
from tests.support.site_files import use_site_file

SITE, DATABASE = "restored.localhost", "restored"
BLOCKLIST = "site_blocklist/site.yaml"


@pytest.fixture(scope="module")
def restored_site(site, clerk, tmp_path_factory):
    stack, directory = site.stack, tmp_path_factory.mktemp("backup")
    applied, pending = (
        clerk.propose(build_customer_step()),
        clerk.propose(build_customer_step(name := generate_unique_name("Restored"))),
    )
    clerk.apply_proposal(applied)
    clerk.call("read_card", doctype="Customer")
    config, dump = directory / "site_config.json", directory / "database.sql.gz"
    with use_site_file(site, BLOCKLIST, "confidential: [Supplier]\n"):
        stack.run_bench("backup", "--backup-path-db", str(dump), "--backup-path-conf", str(config))
    password = stack.site_config["root_password"]
    root = MySQLdb.connect(
        "127.0.0.1", "root", password, port=stack.ports["mariadb"], autocommit=True
    ).cursor()

    def run_bench(*arguments, check=True):
        return stack.run(*BENCH_COMMAND, "--site", SITE, *arguments, check=check)

    def run_sql(query, *values):
        root.execute(query.format(f"{DATABASE}.`tabAudit Row`"), values)
        return root.fetchall()

    try:
        (stack.sites / SITE / "logs").mkdir(parents=True)
        (stack.sites / SITE / "site_config.json").write_text(
            json.dumps({"db_name": DATABASE, "db_password": password})
        )
        run_bench("restore", str(dump), "--db-root-username", "root", "--db-root-password", password)
        without_keys = run_bench("wall", "verify", check=False)
        config_file = stack.sites / SITE / "site_config.json"
        keys = {"erp_wall_keys": json.loads(config.read_text())["erp_wall_keys"]}
        config_file.write_text(json.dumps(json.loads(config_file.read_text()) | keys))
        yield SimpleNamespace(**locals())
    finally:
        run_sql(f"DROP DATABASE IF EXISTS {DATABASE}")
        shutil.rmtree(stack.sites / SITE)


def apply_on_restored_site(registration):
    """Apply `registration` in this process, since no web server serves the restored site."""
    from erp_wall.proposals import apply, repository

    frappe.init(SITE)
    frappe.connect()
    with repository.lock_registration(registration) as state:
        apply.apply_registration(
            repository.create_audit_context(state.registration, "confirm", state.registration.principal),
            state,
        )


def verify_offline(restored_site, *files):
    command = [
        sys.executable,
        "-m",
        "erp_wall.terminal",
        "verify",
        *map(str, files),
        "--keys",
        str(restored_site.config_file),
    ]
    return restored_site.stack.run(*command, check=False)


def test_verify_fails_without_signing_keys(restored_site):
    assert restored_site.without_keys.returncode == 1
    assert "erp_wall_keys" in restored_site.without_keys.stderr


def test_site_files_are_restored_from_the_database_backup(restored_site):
    result = restored_site.run_bench("wall", "doctor", check=False)
    assert result.returncode == 1 and f"{BLOCKLIST} is missing" in result.stdout
    restored_site.run_bench("wall", "restore-site-files")
    path = restored_site.stack.sites / SITE / "private" / "erp_wall" / BLOCKLIST
    assert path.read_text() == "confidential: [Supplier]\n"


def test_restored_site_rotates_key_archives_applies_and_verifies(restored_site):
    archive, export = restored_site.directory / "archive.jsonl", restored_site.directory / "export.csv"
    restored_site.run_bench("wall", "rotate-signing-key")
    ((rows,),) = restored_site.run_sql("SELECT COUNT(*) FROM {}")
    restored_site.run_bench("wall", "archive", str(archive), "--before", add_days(today(), 1))
    assert len(archive.read_bytes().splitlines()) == rows - 1
    remaining_rows = restored_site.run_sql(
        "SELECT event, LEFT(signature, 4), position FROM {} WHERE status IS NULL ORDER BY name"
    )
    assert remaining_rows == (("configure", "1.2.", rows), ("archive", "1.2.", rows + 1))

    script = f"from {__name__} import apply_on_restored_site as apply; apply({restored_site.pending['registration']!r})"
    restored_site.stack.run(sys.executable, "-c", script)
    assert restored_site.run_sql(
        f"SELECT owner FROM {DATABASE}.tabCustomer WHERE name = %s", restored_site.name
    ) == ((restored_site.clerk.executor,),)

    assert "archived in archive.jsonl" in restored_site.run_bench("wall", "verify").stdout
    restored_site.run_bench("wall", "export", str(export))
    assert f"verifies: {rows + 2:,} rows" in verify_offline(restored_site, export, archive).stdout

    restored_site.run_sql("DELETE FROM {} WHERE outcome_of = %s", restored_site.applied["registration"])
    assert "not those that archiving left" in restored_site.run_bench("wall", "verify", check=False).stdout
