"""Every verdict is in the audit log, and tampering with it is detected."""

import time
from contextlib import contextmanager

import frappe
import pytest

from erp_wall.audit_log import sealing, verification
from tests.support.harness import build_customer_step, build_sale_step, generate_unique_name


@pytest.fixture
def receipts(site, clerk):
    """Four sealed rows at the end of the audit log. The table is restored afterwards."""
    names = [clerk.call("get_document", doctype="Item", name="SAW")["receipt"] for _ in range(4)]
    with site.run_as_admin():
        sealing.seal_rows()
    site.execute_write(
        "CREATE OR REPLACE TEMPORARY TABLE saved_rows AS SELECT * FROM `tabAudit Row` WHERE name >= %s",
        names[0],
    )
    yield names
    site.run_sql("DELETE FROM `tabAudit Row` WHERE name >= %s", names[0])
    frappe.db.sql("INSERT INTO `tabAudit Row` SELECT * FROM saved_rows")
    frappe.db.commit()
    assert find_violations(site) == []


def find_violations(site):
    with site.run_as_admin():
        return [(violation.kind, violation.row) for violation in verification.verify_audit_log().violations]


@contextmanager
def block_audit_log_inserts(site):
    signal = "SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'disk full'"
    site.execute_write(f"CREATE TRIGGER full_disk BEFORE INSERT ON `tabAudit Row` FOR EACH ROW {signal}")
    try:
        yield
    finally:
        site.execute_write("DROP TRIGGER full_disk")


def test_read_is_recorded_and_sealed_without_scheduler(site, clerk):
    receipt = clerk.call("get_document", doctype="item", name="SAW")["receipt"]
    row = site.get_audit_row(receipt)
    assert (row.event, row.verdict, row.agent, row.principal, row.channel) == (
        "get_document",
        "released",
        clerk.name,
        clerk.principal,
        "desk",
    )
    assert row.arguments == '{"doctype":"item","name":"SAW"}'
    deadline = time.monotonic() + 60
    while not site.get_audit_row(receipt).position and time.monotonic() < deadline:
        time.sleep(0.5)
    assert site.get_audit_row(receipt).seal


def test_append_does_not_wait_for_sealing_or_other_append(site, clerk):
    with site.run_as_admin(), sealing.transactions.hold_named_lock("seal", 60):
        frappe.db.sql("INSERT INTO `tabAudit Row` (name, position) VALUES ('uncommitted', 0)")
        receipt = clerk.call("get_document", doctype="Item", name="SAW")["receipt"]
        frappe.db.rollback()
    assert site.get_audit_row(receipt).verdict == "released"


def test_unwritable_audit_log_refuses_reads_and_writes(site, clerk):
    proposed = clerk.propose(build_customer_step())
    with block_audit_log_inserts(site), site.assert_unchanged():
        registration_count = site.count_records("Write Registration")
        replies = [
            clerk.call("get_document", doctype="Item", name="SAW"),
            clerk.client.propose(build_customer_step()),
            clerk.confirm(proposed),
        ]
    assert [(reply["code"], reply["receipt"]) for reply in replies] == [("ledger_unavailable", None)] * 3
    assert "Hand saw" not in str(replies) and site.count_records("Write Registration") == registration_count
    assert len(clerk.apply_proposal(proposed)) == 1


@pytest.mark.parametrize("doctype", ["Audit Row", "Write Registration"])
def test_no_role_changes_record_through_frappe(site, clerk, doctype):
    proposed = clerk.propose(build_customer_step())
    name = proposed["receipt" if doctype == "Audit Row" else "registration"]
    admin, url = site.log_in(site.connection["users"]["admin"]), f"{site.url}/api/resource/{doctype}"
    attempts = (
        lambda: frappe.get_doc(doctype, name).update({"agent": "other"}).save(ignore_permissions=True),
        lambda: frappe.get_doc(doctype, name).db_set("agent", "other"),
        lambda: frappe.delete_doc(doctype, name, force=True),
        lambda: frappe.rename_doc(doctype, name, "other", force=True),
        lambda: frappe.get_doc(doctype=doctype, agent="other").insert(ignore_permissions=True),
    )
    for attempt in attempts:
        with pytest.raises(frappe.PermissionError), site.run_as_admin():
            attempt()
    responses = (admin.http.put(f"{url}/{name}", json={"agent": "other"}), admin.http.delete(f"{url}/{name}"))
    assert [response.status_code for response in responses] == [403, 403]
    assert (site.get_doc(doctype, name).agent, site.count_records(doctype, agent="other")) == (clerk.name, 0)


def test_verify_finds_edited_row(site, receipts):
    site.execute_write(
        "UPDATE `tabAudit Row` SET principal = 'other@example.com' WHERE name = %s", receipts[1]
    )
    result = site.run_command("verify")
    assert result.returncode == 1 and f"edited     {receipts[1]}" in result.stdout


def test_verify_finds_removed_row(site, receipts):
    site.execute_write("DELETE FROM `tabAudit Row` WHERE name = %s", receipts[1])
    assert find_violations(site) == [("removed", receipts[2])]


def test_verify_finds_inserted_row(site, receipts):
    insert_query = """INSERT INTO `tabAudit Row` (name, creation, verdict, signature, position)
        SELECT %s, creation, verdict, signature, 0 FROM saved_rows LIMIT 1"""
    site.execute_write(insert_query, f"{receipts[3]}0")
    assert find_violations(site) == [("edited", f"{receipts[3]}0")]


def test_verify_finds_reordered_rows(site, receipts):
    position_sum = sum(site.get_audit_row(name).position for name in receipts[1:3])
    site.execute_write(
        "UPDATE `tabAudit Row` SET position = %s - position WHERE name IN %s", position_sum, receipts[1:3]
    )
    assert find_violations(site)[:2] == [("reordered", receipts[2]), ("reordered", receipts[1])]


def test_verify_finds_truncation_with_checkpoint(site, receipts, tmp_path):
    checkpoint = tmp_path / "checkpoint.txt"
    checkpoint.write_text(site.run_command("checkpoint").stdout.replace("\n", "\r\n"), "utf-8-sig")
    site.execute_write("DELETE FROM `tabAudit Row` WHERE name >= %s", receipts[2])
    result = site.run_command("verify", "--checkpoint", str(checkpoint))
    assert result.returncode == 1 and result.stdout.startswith("cut")


def test_audit_log_verifies_after_renames_and_deletes(site):
    agent = site.create_agent(site.create_user("Sales User", "Accounts User"))
    proposed = agent.propose(build_customer_step(), build_sale_step(customer={"step": 1}, submit=False))
    customer, draft = agent.apply_proposal(proposed)
    rows = site.get_audit_rows(agent=agent.name)
    renamed = f"renamed-{agent.principal}"
    with site.run_as_admin():
        frappe.rename_doc("Customer", customer.name, generate_unique_name("Renamed"))
        frappe.delete_doc("Sales Invoice", draft.name)
        frappe.rename_doc("User", agent.principal, renamed)
    assert [(row.name, row.principal, row.detail) for row in site.get_audit_rows(agent=agent.name)] == [
        (row.name, row.principal, row.detail) for row in rows
    ]
    assert agent.call("write_status", registration=proposed["registration"])["status"] == "Landed"
    assert (
        site.get_audit_row(agent.call("get_document", doctype="Item", name="SAW")["receipt"]).principal
        == renamed
    )
    result = site.run_command("verify")
    assert result.returncode == 0, result.stdout
