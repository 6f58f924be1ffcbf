"""Checks that a site can display, apply and undo the data that release 0.1.0 stored."""

import json

import frappe
import pytest
from frappe.installer import update_site_config

from erp_wall.audit_log import verification
from erp_wall.cards import import_export
from erp_wall.cards.domain.chain_schema import Chain, MethodKey
from erp_wall.cards.domain.report_schema import ReportDefinition
from erp_wall.cards.domain.surface_schema import SurfaceDefinition
from erp_wall.core.data_files import read_entry_file
from erp_wall.gate.domain.account_roles import Policy
from erp_wall.metrics.domain.schema import Metric
from erp_wall.selftest.coverage.samples import Sample
from erp_wall.selftest.gate.cases import Scenario
from erp_wall.selftest.scenarios import library
from tests.support import release_company
from tests.support.harness import AgentHarness
from tests.support.release_company import AGENT, BANK, COMPANY, CUSTOMER, ITEM, POSTING_DATE
from tests.support.release_fixtures import DIRECTORY, REGISTRATIONS, read_json

SITE_FILE_MODELS = {
    "chains": Chain,
    "gate_scenarios": Scenario,
    "methods": MethodKey,
    "metrics": Metric,
    "policies": Policy,
    "reports": ReportDefinition,
    "samples": Sample,
    "site_blocklist": list[str],
    "stage": dict,
    "surfaces": SurfaceDefinition,
}
EXPORTED_ROWS = [json.loads(line) for line in (DIRECTORY / "export.jsonl").read_text("utf-8").splitlines()]


def get_name(label):
    return REGISTRATIONS[label]["name"]


def get_applied_row(label):
    return next(
        row for row in EXPORTED_ROWS if (row["registration"], row["status"]) == (get_name(label), "Landed")
    )


def get_applied_name(label):
    return next(
        document["name"]
        for document in json.loads(get_applied_row(label)["detail"])["documents"]
        if document.get("step")
    )


def insert_row(doctype, row):
    columns, placeholders = ", ".join(f"`{column}`" for column in row), ", ".join(["%s"] * len(row))
    frappe.db.sql(f"INSERT INTO `tab{doctype}` ({columns}) VALUES ({placeholders})", list(row.values()))


def restore_voucher(label, doctype, creation=None, **values):
    """Submit the document that the Landed registration `label` created, with its name, owner and creation time."""
    name, audit_row = get_applied_name(label), get_applied_row(label)
    release_company.insert_document(
        doctype, name, company=COMPANY, posting_date=POSTING_DATE, **values
    ).submit()
    original_values = {"creation": creation or audit_row["creation"], "owner": audit_row["executor"]}
    frappe.db.set_value(doctype, name, original_values, update_modified=False)


def restore_release_data():
    """Put the site in the state that 0.1.0 left. The audit rows are inserted unsealed, so this site chains them."""
    keys = frappe.get_site_config()["erp_wall_keys"] | read_json("keys.json")["erp_wall_keys"]
    update_site_config("erp_wall_keys", keys, validate=False)
    login, key = release_company.create_records()
    frappe.get_doc("Customer", CUSTOMER).update({"customer_details": "Pays by transfer"}).save()
    frappe.db.set_value("Customer", CUSTOMER, "creation", POSTING_DATE)
    items = [{"item_code": ITEM, "qty": 1}]
    restore_voucher("landed_invoice", "Sales Invoice", set_posting_time=1, customer=CUSTOMER, items=items)
    [claim] = read_json("gate_claims.json")
    accounts = [
        {"account": "Bank Charges - RA", "debit_in_account_currency": 75},
        {"account": BANK, "credit_in_account_currency": 75},
    ]
    restore_voucher("landed_journal", "Journal Entry", claim["voucher_created"], accounts=accounts)
    insert_row("Gate Claim", claim)
    for row in REGISTRATIONS.values():
        insert_row("Write Registration", row)
    for row in EXPORTED_ROWS:
        if row["status"]:
            columns = {column: value for column, value in row.items() if column != "format"}
            insert_row("Audit Row", columns | {"position": 0, "seal": None, "sealed_at": None})
    return login, key


@pytest.fixture(scope="module")
def agent(site):
    credentials_file = site.stack.site / "release_credentials.json"
    if not credentials_file.exists():
        with site.run_as_admin():
            login, key = restore_release_data()
        credentials_file.write_text(json.dumps({"login": login, "key": key}))
    return AgentHarness(site, AGENT, **json.loads(credentials_file.read_text()))


def skip_if_consumed(request, is_consumed):
    """Skip the test if `is_consumed` on a reused site. A registration can be applied or undone only once."""
    if is_consumed and request.config.getoption("--reuse-site"):
        pytest.skip("An earlier run consumed this registration. Run without --reuse-site.")


def get_balances(site, *voucher_names):
    query = """SELECT account, SUM(debit - credit) FROM `tabGL Entry`
        WHERE voucher_no IN %s AND posting_date = %s AND is_cancelled = 0 GROUP BY account"""
    return dict(site.run_sql(query, voucher_names, POSTING_DATE))


def undo_registration(agent, label):
    """Undo `label` as its principal. Return the documents of the undo."""
    proposed = agent.desk.call_api("undo", get_name(label))
    assert proposed["verdict"] == "confirm_required", proposed
    return agent.apply_proposal(proposed | {"findings": True}, sign_off=True)


@pytest.mark.parametrize("label", REGISTRATIONS)
def test_stored_registration_opens_for_principal_and_agent(site, agent, label):
    name = get_name(label)
    status = site.get_status(name)
    if REGISTRATIONS[label]["status"] not in ("Pending", "Held"):
        assert status == REGISTRATIONS[label]["status"]
    preview = agent.desk.call_api("preview", name)
    assert preview["status"] == status
    assert json.loads(REGISTRATIONS[label]["content"])["steps"][0]["doctype"] in json.dumps(preview)
    assert agent.call("write_status", registration=name)["status"] == status
    assert site.get_status(name) == status


def test_audit_log_verifies_with_stored_rows(site, agent):
    assert site.count_records("Audit Row", agent=AGENT, signature=("like", "1.0.%")) > len(REGISTRATIONS)
    assert verification.verify_audit_log().violations == []


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("pending_invoice", {"Debtors - RA": 240, "Sales - RA": -240}),
        ("pending_journal", {"Office Rent - RA": 310, BANK: -310}),
    ],
)
def test_pending_write_is_applied(request, site, agent, label, expected):
    skip_if_consumed(request, site.get_status(get_name(label)) == "Landed")
    assert site.get_status(get_name(label)) == "Pending"
    [voucher] = agent.apply_proposal({"registration": get_name(label), "findings": True})
    assert get_balances(site, voucher.name) == expected


def test_held_write_is_signed_off_and_applied(request, site, agent):
    name = get_name("held")
    skip_if_consumed(request, site.get_status(name) == "Landed")
    assert site.get_status(name) == "Held"
    outcome = agent.sign_off({"registration": name})
    assert site.get_status(name) == "Landed", outcome
    detail = site.get_audit_row(outcome["receipt"]).detail
    assert detail["signed_off"] == ["evidence"]
    expected = {"Utility Expenses - RA": 45, "Accrued Expenses - RA": -45}
    assert get_balances(site, detail["documents"][0]["name"]) == expected


def test_applied_invoice_is_undone(request, site, agent):
    name = get_applied_name("landed_invoice")
    skip_if_consumed(request, site.get_doc("Sales Invoice", name).docstatus == 2)
    assert get_balances(site, name) == {"Debtors - RA": 120, "Sales - RA": -120}
    undo_registration(agent, "landed_invoice")
    assert (site.get_doc("Sales Invoice", name).docstatus, get_balances(site, name)) == (2, {})


def test_applied_update_is_undone(request, site, agent):
    skip_if_consumed(request, site.get_doc("Customer", CUSTOMER).customer_details == "Pays by cheque")
    assert site.get_doc("Customer", CUSTOMER).customer_details == "Pays by transfer"
    undo_registration(agent, "landed_update")
    assert site.get_doc("Customer", CUSTOMER).customer_details == "Pays by cheque"


def test_applied_journal_claims_evidence_until_undone(request, site, agent):
    name = get_applied_name("landed_journal")
    skip_if_consumed(request, site.count_records("Journal Entry", reversal_of=name))
    [step] = json.loads(REGISTRATIONS["landed_journal"]["content"])["steps"]
    assert (
        "RELEASE-LINE-2 is already booked" in agent.assert_proposal_refused("gate_rejected", step)["message"]
    )

    [reversal] = undo_registration(agent, "landed_journal")
    assert (reversal.reversal_of, reversal.docstatus) == (name, 1)
    amounts = {row.account: row.debit - row.credit for row in reversal.accounts}
    assert amounts == {"Bank Charges - RA": -75, BANK: 75}


def test_card_export_is_imported(site):
    with site.run_as_admin():
        assert import_export.import_cards(DIRECTORY / "cards.yaml") == ["Customer"]
        assert frappe.db.get_value("Semantic Card", "Customer", "hidden") == "tax_id"
        frappe.db.rollback()


@pytest.mark.parametrize(("kind", "model"), SITE_FILE_MODELS.items())
def test_site_file_is_valid(site, kind, model):
    assert len(read_entry_file(DIRECTORY / "site_files" / kind / "own.yaml", model)) == 1


def test_site_scenario_is_valid(site):
    [scenario] = library.select_scenarios([], [DIRECTORY / "site_files" / "scenarios" / "own.yaml"])
    assert scenario.name == "a large release invoice waits for an approver"
