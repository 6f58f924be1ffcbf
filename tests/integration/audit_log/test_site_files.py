"""Site data files: their database copies, and what a missing or invalid file disables."""

import json

import pytest

from erp_wall import install
from erp_wall.framework import data_loader
from erp_wall.health.site_file_checks import check_site_files
from tests.support.entries import build_journal_step, create_bank_line
from tests.support.harness import build_customer_step, build_sale_step, generate_unique_name
from tests.support.site_files import use_site_file

BLOCKLIST = "site_blocklist/site.yaml"
LEGAL = "Legal Expenses - CH"
HOLD = {"doctypes": ["Journal Entry"], "debit": [LEGAL], "credit": ["money"], "then": "hold"}


def get_messages(site, outcome="failed"):
    with site.run_as_admin():
        return [finding.message for finding in check_site_files() if finding.outcome == outcome]


def get_actions(site, name):
    rows = site.get_audit_rows(event="configure", detail=("like", f"%{name}%"))
    return [row.detail["action"] for row in rows]


def use_policy(site, **changes):
    return use_site_file(site, "policies/site.yaml", json.dumps({"legal_fees": HOLD | changes}))


def build_legal_fee(site):
    return build_journal_step(420, create_bank_line(site, withdrawal=420), debit=LEGAL)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"debit": ["legal expenses - CH"], "replaces": ["money_paid_out", "transfer"]},
        {"doctypes": ["journal entry"], "credit": ["Money"], "when": {"Voucher Type": "journal entry"}},
    ],
)
def test_site_hold_overrides_shipped_pass(site, clerk, changes):
    with use_policy(site, **changes):
        proposed = clerk.propose(build_legal_fee(site))
        clerk.confirm(proposed)
        assert site.get_status(proposed["registration"]) == "Held"
        assert "legal fees" in str(proposed["findings"])
        assert get_messages(site) == []


@pytest.mark.parametrize(
    ("changes", "value"),
    [
        ({"debit": ["Legal Fees - CH"]}, "Legal Fees - CH"),
        ({"debit": ["Indirect Expenses - CH"]}, "Indirect Expenses - CH"),
        ({"credit": ["monee"]}, "monee"),
        ({"needs": ["monee"]}, "monee"),
        ({"doctypes": ["Journal Entri"]}, "Journal Entri"),
        ({"when": {"vouchr_type": "Bank Entry"}}, "vouchr_type"),
        ({"when": {"voucher_type": "Bank Entri"}}, "Bank Entri"),
        ({"company": "Corner Software"}, "Corner Software"),
        ({"replaces": ["acrual"]}, "acrual"),
    ],
)
def test_unknown_name_in_policy_fails_doctor_and_refuses_postings(site, clerk, changes, value):
    with use_policy(site, **changes):
        (message,) = get_messages(site)
        assert "policies/site.yaml" in message and value in message
        assert clerk.assert_proposal_refused("bad_data_file", build_legal_fee(site))["message"] == message


def test_invalid_policy_leaves_other_doctypes_and_pending_writes(site, clerk):
    proposed = clerk.propose(build_legal_fee(site))
    with use_policy(site, credit=["monee"]):
        assert clerk.confirm(proposed)["code"] == "bad_data_file"
        assert site.get_status(proposed["registration"]) == "Pending"
        row = {"item_code": "HAMMER", "qty": 1, "income_account": "Service - CH"}
        clerk.propose(build_sale_step(items=[row]))
    clerk.apply_proposal(proposed)


@pytest.mark.parametrize("content", ["open_orders: {description: Open orders., doctype: [}", "x: 7"])
@pytest.mark.parametrize("kind", data_loader.SITE_KINDS)
def test_invalid_file_of_any_kind_fails_doctor(site, clerk, kind, content):
    with use_site_file(site, f"{kind}/site.yaml", content):
        (message,) = get_messages(site)
        assert message.startswith(f"{kind}/site.yaml, line 1")
        row = site.get_audit_row(clerk.call("read_card", doctype="Sales Order")["receipt"])
        assert row.code == ("bad_data_file" if kind == "site_blocklist" else None)


def test_invalid_metric_file_leaves_valid_metrics(site, clerk):
    with use_site_file(site, "metrics/site.yaml", "open_orders: {description: Open orders.}"):
        for reply in (
            clerk.call("run_metric", metric="revenue"),
            clerk.call("find_metric", question="revenue"),
        ):
            assert site.get_audit_row(reply["receipt"]).verdict == "released"
        agent = site.create_agent(surface=site.create_surface(metrics="open_orders"))
        assert (
            "metrics/site.yaml"
            in agent.assert_refused("bad_data_file", "run_metric", metric="open_orders")["message"]
        )
        result = site.run_command("doctor")
        assert result.returncode == 1 and "metrics/site.yaml" in result.stdout


def test_missing_blocklist_refuses_calls_until_restored_or_removed(site):
    agent, name = (
        site.create_agent(refusals_to_trip=2),
        f"site_blocklist/{generate_unique_name('site').replace(' ', '-')}.yaml",
    )
    proposed = agent.propose(build_customer_step())
    with use_site_file(site, name, "confidential: [supplier]  # 供应商\n", store=False) as path:
        content = path.read_bytes()
        agent.assert_refused("off_surface", "list_documents", doctype="Supplier")
        path.unlink()
        for doctype in ("Supplier", "Customer"):
            message = agent.assert_refused("not_configured", "list_documents", doctype=doctype)["message"]
        assert "wall restore-site-files" in message and f"wall remove-site-file {name}" in message
        assert get_messages(site) == [message]
        assert agent.confirm(proposed)["code"] == "not_configured"

        assert name in site.run_command("restore-site-files").stdout
        assert path.read_bytes() == content
        assert agent.call("list_documents", doctype="Customer")["rows"]
        agent.assert_refused("off_surface", "list_documents", doctype="Supplier")

        assert site.run_command("remove-site-file", name).returncode == 0
        assert not path.exists()
        assert agent.call("list_documents", doctype="Supplier")["rows"]
    assert get_actions(site, name) == ["created", "restored", "deleted"]
    agent.apply_proposal(proposed)


def test_missing_policy_refuses_calls_but_missing_report_file_does_not(site, clerk):
    with use_site_file(site, "reports/site.yaml") as path:
        path.unlink()
        assert "reports/site.yaml is missing" in get_messages(site)[0]
        assert clerk.call("list_documents", doctype="Customer")["rows"]
    with use_policy(site) as path:
        path.unlink()
        clerk.assert_proposal_refused("not_configured", build_legal_fee(site))


def test_renamed_file_is_not_missing(site, clerk):
    with use_site_file(site, "site_blocklist/new.yaml", store=False) as new_path:
        new_path.unlink()
        with use_site_file(site, BLOCKLIST, "confidential: [Supplier]") as path:
            path.rename(new_path)
            clerk.assert_refused("off_surface", "list_documents", doctype="Supplier")
            assert site.run_sql("SELECT path FROM `tabWall Site File`", pluck=True) == [
                "site_blocklist/new.yaml"
            ]


def test_doctor_reports_unread_file_and_unknown_blocked_doctype(site):
    with use_site_file(site, BLOCKLIST, "confidential: [Suplier]") as path:
        assert "Suplier" in get_messages(site, "warning")[0]
        misplaced_path = path.parent.parent / "blocklist.yaml"
        misplaced_path.write_text("confidential: [Supplier]")
        try:
            assert "private/erp_wall/blocklist.yaml is not read" in get_messages(site)[0]
        finally:
            misplaced_path.unlink()


def test_migrate_stores_files_and_skips_only_invalid_surfaces(site, capsys):
    valid, invalid = generate_unique_name("valid"), generate_unique_name("invalid")
    surface = {"description": "Reads.", "roles": ["Sales User"], "read": ["Customer"]}
    with (
        use_site_file(site, "surfaces/a.yaml", json.dumps({invalid: surface | {"read": ["Custmer"]}}), False),
        use_site_file(site, "surfaces/b.yaml", json.dumps({valid: surface}), False),
    ):
        with site.run_as_admin():
            install.sync_site()
        stored = site.run_sql("SELECT path FROM `tabWall Site File` ORDER BY path", pluck=True)
    assert stored == ["surfaces/a.yaml", "surfaces/b.yaml"]
    assert [site.count_records("Wall Surface", name=name) for name in (valid, invalid)] == [1, 0]
    assert "surfaces/a.yaml, line 1" in capsys.readouterr().out
