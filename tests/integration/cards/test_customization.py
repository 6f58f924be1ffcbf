"""Tests custom doctypes, fields and cards, with their drift findings and generated skills."""

import base64
import io
import json
import secrets
import zipfile

import frappe
import pytest
import yaml

from erp_wall import install
from erp_wall.cards import drift, import_export
from erp_wall.mcp_server import skills
from sandbox.shop import COMPANY, STORES
from tests.support.harness import build_create_step, generate_unique_name
from tests.support.site_files import use_site_file

TAG = secrets.token_hex(3)
LOAN, LENDER, SENIOR, OWNER_ONLY = f"Tool Loan {TAG}", f"Lender {TAG}", f"Senior {TAG}", f"Borrower {TAG}"
FIELDS = [
    {"fieldname": "tool", "fieldtype": "Data", "reqd": 1},
    {"fieldname": "warehouse", "fieldtype": "Link", "options": "Warehouse"},
    {"fieldname": "deposit", "fieldtype": "Currency", "permlevel": 1},
    {"fieldname": "phone", "fieldtype": "Data", "mask": 1},
    {"fieldname": "lock_code", "fieldtype": "Password"},
    {"fieldname": "iban", "fieldtype": "Data"},
]
CARD = f"""
version: 1
cards:
  {LOAN}:
    concept: A tool lent out.
    aliases: [borrowed gear]
    key_fields: [tool]
"""


def upload_cards(session, text):
    return session.post(
        "erp_wall.api.cards.import_cards", name="cards.yaml", content=base64.b64encode(text.encode()).decode()
    )


def get_findings(site):
    with site.run_as_admin():
        return {(finding.change, finding.name) for finding in drift.get_drift_findings()}


def accept_all_drift(site):
    with site.run_as_admin():
        drift.accept_drift(drift.compute_fingerprint(drift.get_drift_findings()))


@pytest.fixture(scope="module")
def surface(site, admin):
    for role in (LENDER, SENIOR, OWNER_ONLY):
        site.insert_doc("Role", role_name=role)
    permissions = [
        {"role": LENDER, "read": 1, "write": 1, "create": 1},
        {"role": SENIOR, "read": 1},
        {"role": SENIOR, "read": 1, "permlevel": 1},
        {"role": OWNER_ONLY, "read": 1, "if_owner": 1},
        {"role": OWNER_ONLY, "select": 1, "read": 0, "write": 0, "create": 0, "delete": 0},
    ]
    permissions = [
        dict.fromkeys(("write", "create", "delete", "report", "export", "share", "print", "email"), 0)
        | permission
        for permission in permissions
    ]
    fields = [field | {"label": field["fieldname"].title()} for field in FIELDS]
    site.insert_doc("DocType", name=LOAN, module="Stock", custom=1, fields=fields, permissions=permissions)
    upload_cards(admin, CARD).raise_for_status()
    yield site.create_surface(write=[LOAN], roles=[{"role": LENDER}], companies=COMPANY)
    accept_all_drift(site)


@pytest.fixture(scope="module")
def loan(site, surface):
    sensitive_values = {
        "deposit": 250,
        "phone": "555-0142",
        "lock_code": "open-sesame",
        "iban": "DE89370400440532013000",
    }
    return site.insert_doc(LOAN, tool="Ladder", warehouse=STORES, **sensitive_values).name


def test_custom_doctype_is_served_once_added_to_surface(site, clerk, surface):
    clerk.assert_refused("off_surface", "read_card", doctype=LOAN)
    agent = site.create_agent(site.create_user(LENDER), surface)
    assert agent.call("find_card", query="borowed gear")["cards"][0]["doctype"] == LOAN
    assert agent.call("read_card", doctype=LOAN)["card"]["fields"] == {"tool": "Data (required)"}
    (landed,) = agent.apply_steps(build_create_step(LOAN, tool="Jack"))
    assert [landed.name, "Jack"] in agent.call("list_documents", doctype=LOAN)["rows"]


def test_password_permlevel_masked_and_identifier_fields_are_hidden(site, surface, loan):
    lender, senior = (site.create_agent(site.create_user(role), surface) for role in (LENDER, SENIOR))
    visible_fields = [
        set(agent.call("get_document", doctype=LOAN, name=loan, fields="*")["document"])
        for agent in (lender, senior)
    ]
    assert [fieldnames & {field["fieldname"] for field in FIELDS} for fieldnames in visible_fields] == [
        {"tool", "warehouse"},
        {"tool", "warehouse", "deposit"},
    ]
    for field in ("deposit", "phone", "lock_code", "iban"):
        for arguments in ({"fields": [field]}, {"filters": {field: ["is", "set"]}}, {"order_by": field}):
            lender.assert_refused("unknown_field", "list_documents", doctype=LOAN, **arguments)


def test_if_owner_applies_despite_select_permission(site, surface, loan):
    agent = site.create_agent(site.create_user(OWNER_ONLY), surface)
    owned_loan = site.insert_doc(LOAN, tool="Own saw").name
    site.execute_write(f"UPDATE `tab{LOAN}` SET owner = %s WHERE name = %s", agent.principal, owned_loan)
    assert agent.call("list_documents", doctype=LOAN)["rows"] == [[owned_loan, "Own saw"]]
    assert agent.call("list_documents", doctype=LOAN, fields="count")["count"] == 1
    assert loan not in agent.assert_refused("not_found", "get_document", doctype=LOAN, name=loan).get(
        "near", ()
    )


def test_custom_doctype_is_scoped_by_company_of_linked_record(site, surface, loan):
    agent, other_company_loan = (
        site.create_agent(site.create_user(LENDER), surface),
        site.insert_doc(LOAN, tool="Far", warehouse="Stores - HT").name,
    )
    assert {row[0] for row in agent.call("list_documents", doctype=LOAN)["rows"]} & {
        loan,
        other_company_loan,
    } == {loan}
    agent.assert_refused("not_found", "get_document", doctype=LOAN, name=other_company_loan)


def test_drift_is_accepted_in_desk_and_broken_card_is_not_served(site, admin, surface, open_page):
    accept_all_drift(site)
    agent = site.create_agent(site.create_user(LENDER), surface)
    custom_field = site.insert_doc(
        "Custom Field", dt=LOAN, fieldname="custom_tax_id", label="Tax ID", fieldtype="Data"
    )
    assert "custom_tax_id" not in agent.call("read_card", doctype=LOAN, full=True)["card"]["fields"]
    result = site.run_command("check")
    assert result.returncode == 1 and f"appeared  field {LOAN}.custom_tax_id" in result.stdout
    assert agent.desk.post("erp_wall.api.cards.accept_drift", fingerprint="x").status_code == 403
    assert "has changed since" in admin.post("erp_wall.api.cards.accept_drift", fingerprint="x").text

    page = open_page(site.connection["users"]["admin"], f"{site.url}/desk/drift-review")
    page.get_by_text(f"{LOAN}.custom_tax_id").wait_for()
    page.get_by_role("button", name="Accept Changes").click()
    page.get_by_text("The site is as it was last reviewed.").wait_for()
    assert get_findings(site) == set()
    assert site.get_audit_rows(event="configure", person=admin.email)[-1].detail["action"] == "accepted"

    site.update_doc("Semantic Card", LOAN, hidden="iban\ncustom_tax_id")
    with site.run_as_admin():
        frappe.delete_doc("Custom Field", custom_field.name)
    assert (
        "hides custom_tax_id"
        in agent.assert_refused("off_surface", "list_documents", doctype=LOAN)["message"]
    )
    accept_all_drift(site)
    assert get_findings(site) == {("broken", LOAN)}
    site.update_doc("Semantic Card", LOAN, hidden="iban")
    assert agent.call("list_documents", doctype=LOAN)["verdict"] == "released"


def test_broken_method_key_is_not_served(site):
    key = {"description": "Holds.", "doctypes": ["Purchase Invoice"], "right": "submit"}
    missing_key, changed_key = (
        key | {"function": "no_such"},
        key | {"function": "unblock_invoice", "args": {"why": {"type": "Text"}}},
    )
    with use_site_file(
        site, "methods/own.yaml", json.dumps({"missing": missing_key, "changed": changed_key})
    ):
        agent = site.create_agent(
            surface=site.create_surface(write=["Purchase Invoice"], method_keys="missing\nchanged\nhold_bill")
        )
        assert list(agent.call("read_card", doctype="Purchase Invoice")["card"]["method_keys"]) == [
            "hold_bill"
        ]
        agent.assert_proposal_refused(
            "not_configured",
            {"op": "call", "doctype": "Purchase Invoice", "name": "any", "method": "missing"},
        )
        assert get_findings(site) >= {("broken", "missing"), ("broken", "changed"), ("appeared", "missing")}


def test_migrate_preserves_card_edit_and_notifies_of_drift(site, admin, surface):
    accept_all_drift(site)
    site.insert_doc("Custom Field", dt=LOAN, fieldname="custom_colour", label="Colour", fieldtype="Data")
    notification_count = site.count_records(
        "Notification Log", for_user=admin.email, document_type=drift.REVIEW_DOCTYPE
    )
    with site.override_values("Semantic Card", "Brand", concept="Ours."):
        # Simulate a previous release that shipped different aliases.
        shipped = site.get_doc("Semantic Card", "Brand").aliases
        site.execute_write(
            "UPDATE `tabSemantic Card` SET aliases = 'old',"
            " shipped = JSON_SET(shipped, '$.aliases', 'old') WHERE name = 'Brand'"
        )
        with site.run_as_admin():
            install.sync_site()
        card = site.get_doc("Semantic Card", "Brand")
        assert (card.concept, card.aliases) == ("Ours.", shipped)
    assert (
        site.count_records("Notification Log", for_user=admin.email, document_type=drift.REVIEW_DOCTYPE)
        == notification_count + 1
    )


def test_card_export_and_import_round_trip(site, admin, tmp_path):
    file, concept = tmp_path / "cards.yaml", generate_unique_name("no: 是 #1")
    with site.override_values("Semantic Card", "Brand", concept=concept):
        assert site.run_command("export-cards", str(file), "--changed").returncode == 0
        downloaded = admin.http.get(f"{site.url}/api/method/erp_wall.api.cards.export_cards?changed=1")
        assert downloaded.content == file.read_bytes() and b"\n  Bin:" not in downloaded.content
    with site.override_values("Semantic Card", "Brand", concept="Other."):
        assert site.run_command("import-cards", str(file)).stdout.strip() == "Added or changed: Brand"
        assert site.get_doc("Semantic Card", "Brand").concept == concept


def test_desk_button_imports_file(site, open_page, tmp_path):
    (tmp_path / "own cards.yml").write_text(
        "version: 1\ncards:\n  Brand:\n    concept: 品牌。\n", "utf-8-sig"
    )
    page = open_page(site.connection["users"]["admin"], f"{site.url}/desk/semantic-card")
    with site.override_values("Semantic Card", "Brand", concept="Before."):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Import Cards").click()
        chooser.value.set_files(tmp_path / "own cards.yml")
        page.get_by_text("Cards added or changed: 1").wait_for()
        assert site.get_doc("Semantic Card", "Brand").concept == "品牌。"


def test_invalid_import_changes_nothing_and_reports_line(site, admin, clerk):
    valid_yaml = "version: 1\ncards:\n  Brand:\n    concept: Changed.\n"
    assert (
        "cards.yaml, line 7"
        in upload_cards(admin, valid_yaml + "  Item:\n    concept: x\n    hidden: [item_nmae]\n").text
    )
    assert "grants rights" in upload_cards(admin, valid_yaml + "  user:\n    concept: x\n").text
    assert upload_cards(clerk.desk, valid_yaml).status_code == 403
    assert site.get_doc("Semantic Card", "Brand").concept != "Changed."


def test_import_without_hidden_preserves_hidden_fields(site, tmp_path):
    (tmp_path / "a.yaml").write_text("version: 1\ncards:\n  customer:\n    concept: Changed.\n")
    with site.override_values("Semantic Card", "Customer", concept="Before."):
        with site.run_as_admin():
            assert import_export.import_cards(tmp_path / "a.yaml") == ["Customer"]
        assert "tax_id" in site.get_doc("Semantic Card", "Customer").hidden


def test_skill_files_reflect_current_cards(site, admin, clerk, tmp_path):
    name = site.create_surface(read=["Customer"], write=["Sales Order"], reports="Sales Order Analysis")
    skill_directory = tmp_path / skills.get_skill_name(name)
    assert site.run_command("skills", str(tmp_path), "--surface", name).returncode == 0
    skill_text, cards = (
        (skill_directory / "SKILL.md").read_text(),
        (skill_directory / "references" / "selling.md").read_text(),
    )
    assert yaml.safe_load(skill_text.split("---")[1])["name"] == skill_directory.name
    assert "Never invent a name" in skill_text and "delivery_date" in cards and "tax_id" not in cards
    with site.run_as_admin():
        assert skills.find_outdated_files(tmp_path, skills.build_skill_files(name)) == []
        assert "`evidence_needed`" in (skill_directory / "references/refusals.md").read_text("utf-8")
    response = admin.http.get(f"{site.url}/api/method/erp_wall.api.cards.skill", params={"surface": name})
    assert (
        zipfile.ZipFile(io.BytesIO(response.content)).read(f"{skill_directory.name}/SKILL.md").decode()
        == skill_text
    )
    with site.override_values("Semantic Card", "Customer", concept="Whoever pays."):
        result = site.run_command("skills", str(tmp_path), "--surface", name, "--check")
    assert result.returncode == 1 and "references/selling.md" in result.stderr
