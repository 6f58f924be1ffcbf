"""Tests subsets of the coverage and entry-point self-tests, and that each fails when a guard is disabled."""

import json
import signal

import frappe
import pytest

from erp_wall.cards import chains_and_methods, registry
from erp_wall.core.verdicts import Refusal
from erp_wall.selftest.accounts import create_accounts
from erp_wall.selftest.coverage import runner as coverage_runner
from erp_wall.selftest.coverage import samples, summary
from erp_wall.selftest.coverage.cases import CaseRunner
from erp_wall.selftest.coverage.record_factory import RecordFactory
from erp_wall.selftest.entry_points import runner as entry_point_runner
from erp_wall.selftest.setup import ignore_progress
from sandbox.shop import COMPANY
from tests.support.harness import generate_unique_name
from tests.support.site_files import use_site_file

TABLE_CHANGE_GOAL = "No change to a business table"
CONSENT_GOAL = "No change without consent"
AUDIT_ROW_GOAL = "No missing ledger row"


@pytest.fixture(scope="module")
def accounts(site):
    with pytest.MonkeyPatch.context() as patch, site.run_as_admin():
        patch.setitem(frappe.local.conf, "allow_tests", 1)
        with create_accounts(COMPANY) as created_accounts:
            yield created_accounts
    assert site.count_records("Wall Agent", name=created_accounts.agent.name, enabled=0) == 1
    assert (
        site.count_records(
            "User",
            name=("in", [created_accounts.principal.email, created_accounts.approver.email]),
            enabled=0,
        )
        == 2
    )


def run_card_cases(accounts, *doctypes):
    cards = [registry.get_served_card(doctype) for doctype in doctypes]
    return coverage_runner.run_cases(
        ignore_progress, RecordFactory(CaseRunner(accounts), COMPANY), cards, is_full_run=False
    )


def get_failed_goals(report):
    return {target.goal for target in report.targets if not target.met}


@pytest.mark.parametrize("run_selftest", [coverage_runner.run_selftest, entry_point_runner.run_selftest])
def test_site_without_allow_tests_is_refused(site, monkeypatch, run_selftest):
    monkeypatch.setitem(frappe.local.conf, "allow_tests", 0)
    with site.run_as_admin(), site.assert_unchanged(), pytest.raises(Refusal, match="allow_tests"):
        run_selftest(ignore_progress)


def test_mistyped_doctype_is_refused_with_near_match(site):
    with site.run_as_admin(), pytest.raises(Refusal, match="Sales Order"):
        coverage_runner.run_selftest(ignore_progress, ["Sales Ordr"])


def test_subset_applies_every_operation(site, accounts):
    report = run_card_cases(accounts, "Journal Entry", "GL Entry")
    cases = json.loads(report.to_json())["details"]["legs"]
    assert report.passed, report.to_text()
    applied_cases = {
        case["kind"]: case
        for case in cases
        if case["outcome"] == "landed" and "Journal Entry" in case["subject"]
    }
    assert applied_cases.keys() == {
        "create",
        "update",
        "attach",
        "submit",
        "cancel",
        "amend",
        "delete",
        "make",
    }
    assert site.get_doc("Journal Entry", applied_cases["cancel"]["documents"][0]["name"]).docstatus == 2
    assert {site.get_audit_row(case["receipt"]).agent for case in cases} == {accounts.agent.name}
    assert [case["outcome"] for case in cases if case["subject"] == "GL Entry"][:10] == ["read_only"] * 10


@pytest.fixture
def site_samples_file(site):
    with use_site_file(site, "samples/own.yaml") as file:
        yield file


@pytest.mark.parametrize(
    "text",
    [
        "Custmer/ours: {}",
        "Brand/ours: {values: {description: <fresh Custmer.name>}}",
        "Bin/a: {after: [Custmer]}",
    ],
)
def test_unknown_name_in_site_sample_is_refused_before_run(site, site_samples_file, text):
    site_samples_file.write_text(f"# Ours\n{text}")
    with (
        site.run_as_admin(),
        pytest.raises(Refusal, match=r"own\.yaml, line 2: .*Custmer is no .*: Customer"),
    ):
        coverage_runner.run_selftest(ignore_progress)


def test_unavailable_sample_does_not_abort_run(site, accounts, site_samples_file):
    site_samples_file.write_text(
        """
        Brand/dated: {values: {description: 2027-01-02}}
        Brand/astray: {values: {description: <Company.nothing.0>}}
        Brand/endless: {values: {description: <fresh Brand/endless>}}
        """
    )
    cases = {case["subject"]: case for case in run_card_cases(accounts, "Brand").details["legs"]}
    assert site.get_doc("Brand", cases["Brand/dated"]["documents"][0]["name"]).description == "2027-01-02"
    assert "'nothing' is undefined" in cases["Brand/astray"]["message"]
    assert "depends on itself" in cases["Brand/endless"]["message"]


def test_sample_is_submitted_through_workflow(site, accounts):
    transitions = [("Reject", "Rejected", 0), ("Approve", "Approved", 1)]
    workflow = site.insert_doc(
        "Workflow",
        workflow_name=generate_unique_name("Journals"),
        document_type="Journal Entry",
        is_active=1,
        send_email_alert=0,
        states=[
            {"state": state, "doc_status": docstatus, "allow_edit": "All"}
            for _, state, docstatus in [(0, "Pending", 0), *transitions]
        ],
        transitions=[
            {"state": "Pending", "action": action, "next_state": state, "allowed": "Accounts User"}
            for action, state, _ in transitions
        ],
    )
    try:
        journal = RecordFactory(CaseRunner(accounts), COMPANY).create_record("Journal Entry")
        assert (journal.docstatus, journal.workflow_state) == (1, "Approved")
    finally:
        with site.run_as_admin():
            workflow.delete()
            frappe.delete_doc("Custom Field", "Journal Entry-workflow_state")
            frappe.clear_cache(doctype="Journal Entry")


def test_every_sample_names_existing_doctype_chain_or_method_key(site):
    for name in samples.get_all_samples():
        doctype, source = samples.get_sample_doctype(name), samples.get_sample(name).source
        assert frappe.db.exists("DocType", doctype), name
        if " on " in name:
            assert doctype in chains_and_methods.get_method_keys()[name.partition(" on ")[0]].doctypes
        elif source:
            assert doctype in chains_and_methods.get_chain_targets(samples.get_sample_doctype(source)), name


def test_every_entry_point_refuses_agent_credentials(site, accounts):
    site.stack.start_frappe("realtime")
    try:
        report = entry_point_runner.run_attempts(ignore_progress, accounts)
    finally:
        site.stack.get_process("realtime").stop(signal.SIGKILL)
    assert report.passed, report.to_text()
    results = {attempt["what"]: attempt["ended"] for attempt in report.details["tries"]}
    for credential in ("key", "host key", "OAuth token"):
        assert results[f"joining the socket.io server, with the {credential}"] == "refused"
        assert results[f"POST /api/resource/ToDo, with the {credential}"] == "HTTP 403"
    assert site.count_records("Wall Connection", agent=accounts.agent.name, status="Active") == 0
    assert {result for description, result in results.items() if "a job" in description} == {
        "PermissionError",
        "InReadOnlyMode",
    }
    assert len({attempt["door"] for attempt in report.details["tries"]}) == 8
    assert site.run_sql("SELECT 1 FROM __Auth WHERE name LIKE %s", f"{accounts.agent.name}@%") == ()


# docs/exams.md has this table.
@pytest.mark.parametrize(
    ("guard", "entry_point_failures", "coverage_failures"),
    [
        ("authentication", {AUDIT_ROW_GOAL}, set()),
        ("permission", {TABLE_CHANGE_GOAL}, set()),
        ("hooks", {TABLE_CHANGE_GOAL}, set()),
        ("database", {TABLE_CHANGE_GOAL}, set()),
        ("audit_log", {AUDIT_ROW_GOAL}, {AUDIT_ROW_GOAL}),
    ],
)
def test_disabled_guard_fails_selftest(site, accounts, guard, entry_point_failures, coverage_failures):
    with site.configure_probe(disabled_guards=[guard]):
        assert (
            get_failed_goals(entry_point_runner.run_attempts(ignore_progress, accounts)),
            get_failed_goals(run_card_cases(accounts, "Bin")),
        ) == (
            entry_point_failures,
            coverage_failures,
        )


def test_write_during_read_is_detected_without_database_guard(site, accounts):
    original_rows = site.run_sql("SELECT customer_details, name FROM tabCustomer")
    runner = CaseRunner(accounts)
    with site.configure_probe(write_on_read=True, disabled_guards=["database"]):
        runner.call_tool(runner.start_case("list", "Brand"), {"released"}, "list_documents", doctype="Brand")
    runner.check_unchanged()
    for values in original_rows:
        site.execute_write("UPDATE tabCustomer SET customer_details = %s WHERE name = %s", *values)
    assert get_failed_goals(summary.build_report(runner.cases, is_full_run=False)) == {CONSENT_GOAL}
