"""Tests what auditors rely on: unmatched writes, recorded configuration changes, and charts."""

import json
from datetime import datetime

import frappe
import pytest
from frappe.utils import getdate, now_datetime

from erp_wall.audit_log import archiving, verification
from erp_wall.core.verdicts import Refusal
from erp_wall.health import write_reconciliation
from tests.support.harness import build_customer_step, build_sale_step, generate_unique_name


def get_mismatches(site, agent):
    with site.run_as_admin():
        mismatches = write_reconciliation.find_mismatches(getdate(), getdate())
    return {
        (mismatch.problem, mismatch.name, mismatch.note)
        for mismatch in mismatches
        if mismatch.executor == agent.executor
    }


def test_applied_and_undone_writes_have_no_mismatch(site):
    agent = site.create_agent()
    agent.apply_steps(build_customer_step(mobile_no="+1 503 555 0142"))
    for step in (build_customer_step(), build_sale_step(site.create_item(stock=5), update_stock=1)):
        proposed = agent.propose(step)
        agent.apply_proposal(proposed)
        agent.apply_proposal(agent.desk.call_api("undo", proposed["registration"]))
    assert get_mismatches(site, agent) == set()


def test_each_kind_of_mismatch_is_listed(site):
    agent = site.create_agent()
    missing, deleted, renamed, edited = (
        document.name for document in agent.apply_steps(*(build_customer_step() for _ in range(4)))
    )
    forged, new_name = (
        site.insert_doc("Customer", customer_name=generate_unique_name("Planted")).name,
        generate_unique_name("Renamed"),
    )
    with site.run_as_admin():
        frappe.delete_doc("Customer", deleted)
        frappe.rename_doc("Customer", renamed, new_name, rebuild_search=False)
    site.execute_write("DELETE FROM tabCustomer WHERE name = %s", missing)
    site.execute_write("UPDATE tabCustomer SET owner = %s WHERE name = %s", agent.executor, forged)
    site.execute_write("UPDATE tabCustomer SET modified = %s WHERE name = %s", now_datetime(), edited)
    rename_note = f"Renamed from {renamed} to {new_name} by Administrator"
    assert get_mismatches(site, agent) == {
        ("Applied, but gone", missing, None),
        ("Applied, but gone", deleted, "Deleted by Administrator"),
        ("Applied, but gone", renamed, rename_note),
        ("Created with no apply", new_name, rename_note),
        ("Created with no apply", forged, None),
        ("Changed with no apply", edited, None),
    }


def get_last_change(site):
    row = site.get_audit_rows(event="configure")[-1]
    return row.person, row.detail["name"], row.detail.get("changes") or json.loads(row.arguments)


def test_configuration_change_is_recorded_regardless_of_length(site, admin):
    agent, surface = site.create_agent(), site.create_surface(read=["Customer"])
    admin.post(
        "frappe.client.set_value", doctype="Wall Agent", name=agent.name, fieldname="most_pending", value=3
    )
    assert get_last_change(site) == (admin.email, agent.name, {"most_pending": {"from": 10**6, "to": 3}})
    site.update_doc("Wall Surface", surface, description="x" * 9000, companies="Corner Hardware")
    assert get_last_change(site)[2]["companies"] == {"from": None, "to": "Corner Hardware"}


def test_wall_role_changes_are_recorded(site, admin):
    email = site.create_user("Sales User")["email"]
    with site.run_as_admin():
        frappe.get_doc("User", email).add_roles("Wall Approver", "Stock User")
    assert get_last_change(site) == (
        "Administrator",
        email,
        {"roles": {"added": ["Wall Approver"], "removed": []}},
    )
    row = frappe.db.get_value("Has Role", {"parent": email, "role": "Wall Approver"})
    admin.http.put(
        f"{site.url}/api/resource/Has Role/{row}", json={"role": "Wall Auditor"}
    ).raise_for_status()
    assert get_last_change(site) == (
        admin.email,
        email,
        {"roles": {"added": ["Wall Auditor"], "removed": []}},
    )


def test_surface_child_row_cannot_be_changed_directly(site, admin):
    surface = site.get_doc("Wall Surface", site.create_surface(read=["Customer"]))
    url = f"{site.url}/api/resource/Wall Surface Card/{surface.cards[0].name}"
    assert admin.http.put(url, json={"writable": 1}).status_code == 403
    assert admin.http.delete(url).status_code == 403
    assert [(row.card, row.writable) for row in site.get_doc("Wall Surface", surface.name).cards] == [
        ("Customer", 0)
    ]


def test_charts_match_audit_log(site, admin):
    def get_chart(name):
        data = admin.post("erp_wall.api.admin.chart", chart_name=name).json()["message"]
        return {
            dataset["name"]: dict(zip(data["labels"], dataset["values"], strict=True))
            for dataset in data["datasets"]
        }

    agent = site.create_agent(most_pending=1, landings_per_day=4)
    agent.apply_steps(build_customer_step())
    agent.propose(build_customer_step())
    agent.assert_proposal_refused("over_budget", build_customer_step())
    # A test that moves the site's time zone leaves a row dated tomorrow.
    landed_count = site.count_records(
        "Audit Row", verdict="landed", creation=("<", frappe.utils.add_days(None, 1).date())
    )
    assert sum(get_chart("Wall Verdicts")["Landed"].values()) == landed_count
    codes = get_chart("Wall Refusal Codes")["Refusals"]
    assert codes and codes == {code: site.count_records("Audit Row", code=code) for code in codes}
    budgets = get_chart("Wall Budgets")
    assert (budgets["Waiting"][agent.name], budgets["Landed"][agent.name]) == (100, 25)


def run_method(person, doctype, name, method, /, **arguments):
    return person.post("run_doc_method", dt=doctype, dn=name, method=method, args=json.dumps(arguments))


def test_wall_records_cannot_be_renamed(site, admin):
    """Frappe's own `rename` method skips its hook and its permission check when a caller asks it to."""
    agent = site.create_agent()
    proposed = agent.propose(build_customer_step())
    records = (
        (agent.desk, "Write Registration", proposed["registration"]),
        (admin, "Audit Row", proposed["receipt"]),
        (admin, "Wall Agent", agent.name),
        (admin, "Wall Surface", site.create_surface(read=["Customer"])),
    )
    for person, doctype, name in records:
        for validate_rename in (True, False):
            run_method(
                person,
                doctype,
                name,
                "rename",
                name=generate_unique_name("x"),
                force=True,
                validate_rename=validate_rename,
            )
    assert [doctype for _, doctype, name in records if not site.count_records(doctype, name=name)] == []
    assert len(agent.apply_proposal(proposed)) == 1


def test_doc_method_does_not_return_unfiltered_effects(site, clerk):
    proposed = clerk.propose(build_customer_step(name := generate_unique_name("Unfiltered")))
    reply = run_method(clerk.desk, "Write Registration", proposed["registration"], "add_comment", text="Hm")
    assert reply.json()["docs"][0]["name"] == proposed["registration"]
    assert name not in reply.text


def test_discarding_agent_does_not_block_key_revocation(site, admin):
    agent = site.create_agent()
    run_method(admin, "Wall Agent", agent.name, "discard")
    admin.post("erp_wall.api.admin.revoke_keys", agent=agent.name)
    assert not site.get_doc("Wall Agent", agent.name).key_hash


def test_export_and_archive_reject_public_and_backup_paths(site):
    public_path, backup_path = (
        site.stack.site / directory / "old.jsonl" for directory in ("public/files", "private/backups")
    )
    cutoff = datetime(2000, 1, 1)
    for attempt, expected_message in (
        (lambda: verification.export_audit_log(public_path), "gives anyone"),
        (lambda: archiving.archive_rows(public_path, cutoff), "gives anyone"),
        (lambda: archiving.archive_rows(backup_path, cutoff), "deletes old files"),
    ):
        with pytest.raises(Refusal, match=expected_message):
            attempt()
    assert not public_path.exists() and not backup_path.exists()
