"""Thresholds, period locks, Held writes and who signs them off."""

import time

import frappe
import pytest
from frappe.utils import add_days, today

from erp_wall.core.statuses import MIN_REPLY_DELAY_SECONDS
from erp_wall.health import gate_checks
from sandbox.accounts import OWNER_ROLES
from sandbox.shop import COMPANY
from tests.support.entries import ACCRUED, RENT, build_journal_step
from tests.support.harness import (
    add_stated_basis,
    build_customer_step,
    build_sale_step,
    build_step,
    generate_unique_name,
)
from tests.support.site_files import use_site_file


def build_accrual_step(amount=45):
    return add_stated_basis(build_journal_step(amount, credit=ACCRUED))


def confirm_until_held(agent, *steps):
    proposed = agent.propose(*steps)
    assert agent.confirm(proposed)["verdict"] == "held"
    assert agent.site.get_status(proposed["registration"]) == "Held"
    return proposed["registration"]


@pytest.fixture(scope="module")
def service(site):
    return site.create_item(price=100, is_stock_item=0)


@pytest.fixture(scope="module")
def controller(site):
    return site.log_in(site.connection["users"]["controller"])


def test_sign_off_needs_other_user_with_role_and_permissions(site, clerk, controller):
    unpermitted_approver = site.log_in(site.create_user("Wall Approver"))
    name = clerk.propose(build_accrual_step())["registration"]
    with site.assert_unchanged():
        assert controller.call_api("confirm", name)["code"] == "not_permitted"
        assert clerk.confirm({"registration": name, "findings": True})["verdict"] == "held"
        assert clerk.desk.call_api("confirm", name)["verdict"] == "held"
        assert (
            clerk.desk.call_api("confirm", name, acknowledged=["sole_operator"])["code"]
            == "segregation_of_duties"
        )
        assert unpermitted_approver.call_api("confirm", name)["code"] == "not_permitted"
    pages = [person.call_api("preview", name) for person in (clerk.desk, unpermitted_approver, controller)]
    assert [page["may_sign_off"] for page in pages] == [False, False, True]
    assert (pages[1]["evidence"][0]["figures"], pages[2]["evidence"][0]["figures"][0]["label"]) == (
        [],
        "Basis",
    )
    row = site.get_audit_row(controller.call_api("confirm", name)["receipt"])
    assert (row.status, row.person, row.detail["signed_off"]) == ("Landed", controller.email, ["evidence"])
    assert controller.call_api("confirm", name)["verdict"] == "landed"
    assert site.count_records("GL Entry", voucher_no=row.detail["documents"][0]["name"]) == 2


def test_approver_cannot_sign_off_their_own_draft_but_can_veto(site, clerk, controller):
    rows = [
        {"account": RENT, "debit_in_account_currency": 8},
        {"account": ACCRUED, "credit_in_account_currency": 8},
    ]
    draft = controller.post(
        "frappe.client.insert", doc={"doctype": "Journal Entry", "posting_date": today(), "accounts": rows}
    )
    name = confirm_until_held(
        clerk, add_stated_basis(build_step(frappe._dict(draft.json()["message"]), "submit"))
    )
    assert controller.call_api("confirm", name)["code"] == "segregation_of_duties"
    controller.call_api("veto", name)
    assert site.get_status(name) == "Vetoed"


def test_sole_operator_signs_off_in_second_labelled_step(site, clerk):
    with site.override_values("Wall Settings", "Wall Settings", sole_operator=1):
        name = confirm_until_held(clerk, build_accrual_step())
        assert clerk.desk.call_api("confirm", name)["verdict"] == "held"
        (acknowledgement,) = clerk.desk.call_api("preview", name)["acknowledgements"]
        row = site.get_audit_row(
            clerk.desk.call_api("confirm", name, acknowledged=[acknowledgement["key"]])["receipt"]
        )
    assert (row.status, row.person, row.detail["sole_operator"]) == ("Landed", clerk.principal, True)


def test_split_entries_are_summed_against_threshold(site, clerk, controller, service):
    customer, other = (
        site.insert_doc("Customer", customer_name=generate_unique_name("Customer")).name for _ in range(2)
    )

    def build_invoice_step(qty, to=customer):
        return build_sale_step(service, qty, customer=to, po_no=generate_unique_name("PO"))

    with site.use_temporary_doc("Approval Threshold", company=COMPANY, amount=1000):
        assert (
            clerk.propose(build_invoice_step(5), build_invoice_step(5))["findings"][0]["check"] == "threshold"
        )
        first, second = clerk.propose(build_invoice_step(5)), clerk.propose(build_invoice_step(5))
        (applied_invoice,) = clerk.apply_proposal(first)
        assert ("findings" in second, clerk.confirm(second)["verdict"]) == (False, "held")
        assert "1,080.00" in controller.call_api("preview", second["registration"])["findings"][0]["message"]
        assert "findings" not in clerk.propose(build_invoice_step(5, other))
        assert "findings" not in clerk.propose(
            build_step(applied_invoice, "amend", submit=True, values={"items": [{"idx": 1, "qty": 6}]})
        )
        clerk.sign_off(second)
    assert site.count_records("Sales Invoice", customer=customer, docstatus=1) == 2


def test_sign_off_reruns_gate(site, clerk, controller):
    name = confirm_until_held(clerk, build_accrual_step())
    content = (
        "only_salaries:\n  {doctypes: [Journal Entry], debit: [Salary - CH], credit: [liability],\n"
        "   replaces: [accrual]}"
    )
    with use_site_file(site, "policies/own.yaml", content):
        assert "No posting policy" in controller.call_api("confirm", name)["message"]
    assert site.get_status(name) == "Failed"
    assert controller.call_api("preview", name)["say"] == "Failed. Nothing was written."


def test_entry_in_frozen_period_cannot_be_cancelled(site, clerk, service):
    day = add_days(today(), -390)
    invoice = site.insert_doc(
        "Sales Invoice", True, **build_sale_step(service, posting_date=day, set_posting_time=1)["values"]
    )
    proposed = clerk.propose(build_step(invoice, "cancel"))
    with site.override_values("Company", COMPANY, accounts_frozen_till_date=day):
        assert "freeze date" in clerk.confirm(proposed)["message"]
        assert clerk.assert_proposal_refused("gate_rejected", build_step(invoice, "cancel"))["checks"] == [
            "period"
        ]
    assert site.get_doc("Sales Invoice", invoice.name).docstatus == 1


def test_repost_is_checked_against_policies(site, clerk, service):
    invoice = site.insert_doc("Sales Invoice", True, **build_sale_step(service)["values"])
    step = build_step(
        invoice, "update", values={"items": [{"idx": 1, "income_account": "Capital Stock - CH"}]}
    )
    assert "policy" in clerk.assert_proposal_refused("gate_rejected", step)["checks"]


def test_unusual_account_requires_acknowledgement(site, clerk, service):
    customer = site.insert_doc("Customer", customer_name=generate_unique_name("Customer")).name
    site.insert_doc("Sales Invoice", True, **build_sale_step(service, customer=customer)["values"])
    items = [
        {"item_code": site.create_item(is_stock_item=0), "qty": 1, "income_account": "Interest Income - CH"}
    ]
    proposed = clerk.propose(build_sale_step(customer=customer, items=items))
    assert "is new for this party, unlike Sales - CH" in proposed["findings"][0]["message"]
    assert (
        clerk.desk.call_api("confirm", proposed["registration"], acknowledged=["all"])["code"]
        == "unacknowledged"
    )
    assert clerk.apply_proposal(proposed, sign_off=True)[0].items[0].income_account == "Interest Income - CH"


def test_bank_details_credit_limits_and_default_accounts_are_held(site, clerk, service):
    customer = site.insert_doc("Customer", customer_name=generate_unique_name("Customer"))
    payee = {"party_type": "Supplier", "party": "Valley Wholesale"}
    account = site.insert_doc(
        "Bank Account", account_name=generate_unique_name("Payee"), bank="Town Bank", **payee
    )
    for step in (
        build_customer_step(credit_limits=[{"company": COMPANY, "credit_limit": 10**6}]),
        build_step(
            customer, "update", values={"accounts": [{"company": COMPANY, "account": "Debtors - CH"}]}
        ),
        build_step(
            site.get_doc("Item", service),
            "update",
            values={"item_defaults": [{"idx": 1, "income_account": "Service - CH"}]},
        ),
        build_step(account, "update", values={"party": "Northern Tool Supply"}),
        build_sale_step(items=[{"item_code": service, "qty": 1, "income_account": "Service - CH"}]),
    ):
        confirm_until_held(clerk, step)
    clerk.apply_steps(build_step(customer, "update", values={"website": "example.com"}))


def test_chat_can_confirm_but_not_sign_off_or_acknowledge(site, service):
    agent = site.create_agent(channel="host", host_trusted=1)
    limited = agent.propose(build_customer_step(credit_limits=[{"company": COMPANY, "credit_limit": 5}]))
    unusual = agent.propose(build_sale_step(items=[{"item_code": service, "qty": 1, "income_account": RENT}]))
    assert "An approver must sign it off" in limited["say"]
    time.sleep(MIN_REPLY_DELAY_SECONDS)
    with site.override_values("Wall Settings", "Wall Settings", sole_operator=1):
        assert [agent.send_host_reply(limited, "1")["verdict"] for _ in range(2)] == ["held", "held"]
    assert agent.send_host_reply(unusual, "1")["code"] == "wrong_channel"
    assert [site.get_status(proposed["registration"]) for proposed in (limited, unusual)] == [
        "Held",
        "Pending",
    ]


def test_finding_hides_cost_from_sales_user(site):
    seller = site.create_agent(
        site.create_user("Sales User", "Stock User"),
        site.create_surface(write=["Delivery Note"], read=["Item", "Customer"]),
    )
    free_delivery = build_sale_step(site.create_item(price=1, stock=1, cost=7777), doctype="Delivery Note")
    with site.use_temporary_doc(
        "Approval Threshold", company=COMPANY, document_type="Delivery Note", amount=1000
    ):
        (finding,) = seller.propose(free_delivery)["findings"]
    assert finding["outcome"] == "hold" and "7,777" not in finding["message"]


def get_readiness_messages(site):
    with site.run_as_admin():
        return " ".join(finding.message for finding in gate_checks.check_gate_readiness())


def test_add_agent_sets_missing_threshold(site):
    principal = site.create_user(*OWNER_ROLES[:1])["email"]
    assert f"{COMPANY} has no Approval Threshold" in get_readiness_messages(site)
    try:
        result = site.run_command(
            "add-agent", generate_unique_name("agent"), "--principal", principal, "--threshold", "2,500"
        )
        assert site.count_records("Approval Threshold", company=COMPANY, amount=2500) == 1, result.stderr
        assert f"{COMPANY} has a threshold" in get_readiness_messages(site)
    finally:
        with site.run_as_admin():
            for name in frappe.get_all("Approval Threshold", {"amount": 2500}, pluck="name"):
                frappe.delete_doc("Approval Threshold", name)
