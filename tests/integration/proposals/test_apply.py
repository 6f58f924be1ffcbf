"""Checks that an apply writes what was previewed, atomically and at most once."""

import json
from concurrent.futures import ThreadPoolExecutor

import frappe
import pytest
import requests

from sandbox.clients import DeskClient
from sandbox.shop import STORES
from tests.support.harness import (
    build_create_step,
    build_customer_step,
    build_sale_step,
    generate_unique_name,
)

UPDATE_QUERY = "UPDATE `tabWrite Registration` SET {} WHERE name = %s"


def get_refusal_code(site, outcome):
    return site.get_audit_row(outcome["receipt"]).code


def test_apply_records_audit_row_with_person_and_executor(site, clerk):
    with site.assert_unchanged():
        proposed = clerk.propose(build_customer_step(), build_sale_step(customer={"step": 1}))
    customer, invoice = clerk.apply_proposal(proposed)
    pending_row, landed_row = site.get_audit_rows(registration=proposed["registration"])
    assert (pending_row.verdict, pending_row.agent, pending_row.principal, pending_row.channel) == (
        "confirm_required",
        clerk.name,
        clerk.principal,
        "desk",
    )
    assert json.loads(pending_row.arguments)["steps"][0]["values"] == {"customer_name": customer.name}
    assert (landed_row.verdict, landed_row.person, landed_row.executor) == (
        "landed",
        clerk.principal,
        clerk.executor,
    )
    assert (customer.owner, invoice.owner, invoice.docstatus) == (clerk.executor, clerk.executor, 1)
    assert site.count_records("GL Entry", voucher_no=invoice.name, party=customer.name) == 1


def test_concurrent_confirmations_apply_once(site, clerk):
    reference = generate_unique_name("PO")
    name = clerk.propose(build_sale_step(po_no=reference))["registration"]
    desk_client = clerk.desk

    def post_confirmation(_):
        url = f"{site.url}/api/method/erp_wall.api.confirm"
        payload = {
            "json": {"registration": name},
            "headers": desk_client.http.headers,
            "cookies": desk_client.http.cookies,
        }
        with requests.Session() as http:
            http.trust_env = False
            return http.post(url, **payload).json()["message"]

    with ThreadPoolExecutor(10) as pool:
        outcomes = list(pool.map(post_confirmation, range(10)))
    (landed_row,) = site.get_audit_rows(registration=name, verdict="landed")
    assert site.count_records("Sales Invoice", po_no=reference) == 1
    assert {outcome["receipt"] for outcome in outcomes} == {landed_row.name}
    assert len(site.get_audit_rows(registration=name, event="confirm")) == 10


@pytest.mark.parametrize(
    "assignment",
    [
        """content = REPLACE(content, '"qty":1', '"qty":9')""",
        "content = '{}'",
        "signature = NULL",
        "expires_at = '2099-01-01'",
        "title = 'Something harmless'",
        "agent = 'clerk'",
    ],
)
def test_tampered_registration_is_not_applied(site, clerk, assignment):
    proposed = clerk.propose(build_sale_step(po_no=generate_unique_name("PO")))
    site.execute_write(UPDATE_QUERY.format(assignment), proposed["registration"])
    with site.assert_unchanged():
        assert get_refusal_code(site, clerk.confirm(proposed)) == "tampered"
    assert site.get_status(proposed["registration"]) == "Failed"


def test_swapped_signed_content_is_not_applied(site, clerk):
    target_name, other_name = (clerk.propose(build_customer_step())["registration"] for _ in range(2))
    signed_columns = site.run_sql(
        "SELECT content, signature FROM `tabWrite Registration` WHERE name = %s", other_name
    )[0]
    site.execute_write(UPDATE_QUERY.format("content = %s, signature = %s"), *signed_columns, target_name)
    with site.assert_unchanged():
        assert get_refusal_code(site, clerk.desk.call_api("confirm", target_name)) == "tampered"


def test_veto_stays_final_when_status_column_is_reset(site, clerk):
    proposed = clerk.propose(build_customer_step())
    name = proposed["registration"]
    with site.assert_unchanged():
        clerk.desk.call_api("veto", name, reason="Wrong name")
        site.execute_write(UPDATE_QUERY.format("status = 'Pending'"), name)
        assert get_refusal_code(site, clerk.confirm(proposed)) == "not_pending"
    assert site.get_status(name) == "Vetoed"
    assert clerk.call("write_status", registration=name)["reason"] == "Wrong name"


def test_apply_goes_stale_when_price_changes(site, clerk):
    item = site.create_item(price=10)
    proposed = clerk.propose(build_sale_step(item, 3))
    site.update_doc("Item Price", frappe.db.get_value("Item Price", {"item_code": item}), price_list_rate=12)
    with site.assert_unchanged():
        outcome = clerk.confirm(proposed)
    assert (get_refusal_code(site, outcome), site.get_status(proposed["registration"])) == ("stale", "Stale")
    (invoice,) = clerk.apply_proposal({"registration": outcome["successor"]})
    assert invoice.net_total == 36


def test_apply_ignores_other_transactions_in_same_item(site, clerk):
    item = site.create_item(price=10, stock=4, cost=4)
    proposed = clerk.propose(build_sale_step(item, 3, update_stock=1))
    site.receive_stock(item, 10, cost=7)
    other_invoice = site.insert_doc(
        "Sales Invoice", True, **build_sale_step(item, 4, update_stock=1)["values"]
    )
    (invoice,) = clerk.apply_proposal(proposed)
    assert (invoice.net_total, invoice.items[0].incoming_rate, site.get_stock_qty(item)) == (30, 7, 7)
    assert invoice.name != other_invoice.name


def test_stock_reconciliation_goes_stale_after_later_sale(site, clerk):
    item = site.create_item(stock=10)
    rows = [{"item_code": item, "warehouse": STORES, "qty": 8}]
    proposed = clerk.propose(
        build_create_step("Stock Reconciliation", True, purpose="Stock Reconciliation", items=rows)
    )
    assert proposed["preview"]["documents"][0]["items"][0]["current_qty"] == 10
    site.insert_doc("Sales Invoice", True, **build_sale_step(item, 3, update_stock=1)["values"])
    outcome = clerk.confirm(proposed)
    assert (get_refusal_code(site, outcome), site.get_stock_qty(item)) == ("stale", 7)
    (reconciliation,) = clerk.apply_proposal({"registration": outcome["successor"]})
    assert (reconciliation.items[0].current_qty, site.get_stock_qty(item)) == (7, 8)


@pytest.mark.parametrize("other_rate", [8, 12])
def test_stated_rate_applies_when_other_user_creates_item_price(site, clerk, other_rate):
    rows = [{"item_code": site.create_item(price=0), "qty": 1, "rate": 10} for _ in range(2)]
    proposed = clerk.propose(build_sale_step(items=rows))
    site.insert_doc(
        "Sales Invoice", True, **build_sale_step(items=[rows[0] | {"rate": other_rate}])["values"]
    )
    assert clerk.apply_proposal(proposed)[0].net_total == 20
    price_query = "SELECT price_list_rate FROM `tabItem Price` WHERE item_code = %s"
    assert [site.run_sql(price_query, row["item_code"], pluck=True) for row in rows] == [[other_rate], [10]]


def test_submit_goes_stale_when_draft_is_edited(site, clerk):
    (draft,) = clerk.apply_steps(build_sale_step(submit=False, po_no=generate_unique_name("PO")))
    proposed = clerk.propose({"op": "submit", "doctype": "Sales Invoice", "name": draft.name})
    with site.run_as_admin():
        draft.items[0].qty = 50
        draft.save()
    assert get_refusal_code(site, clerk.confirm(proposed)) == "stale"
    assert site.get_doc("Sales Invoice", draft.name).docstatus == 0


def test_failed_apply_writes_only_audit_row_and_status(site, clerk):
    item = site.create_item(stock=5)
    proposed = clerk.propose(
        build_customer_step(), build_sale_step(item, 5, update_stock=1, customer={"step": 1})
    )
    site.insert_doc("Sales Invoice", True, **build_sale_step(item, 1, update_stock=1)["values"])
    with site.assert_unchanged():
        row = site.get_audit_row(clerk.confirm(proposed)["receipt"])
    assert (row.code, row.status, row.person) == ("erpnext_refused", "Failed", clerk.principal)
    assert site.get_status(proposed["registration"]) == "Failed"


def test_outage_leaves_registration_pending(site, clerk):
    proposed = clerk.propose(build_customer_step())
    with site.configure_probe(actions=["outage"]), site.assert_unchanged():
        assert get_refusal_code(site, clerk.confirm(proposed)) == "busy"
    assert len(clerk.apply_proposal(proposed)) == 1


def test_confirm_requires_principal_browser_session(site):
    agent = site.create_agent(site.create_user("Sales User"))
    name = agent.propose(build_customer_step())["registration"]
    url, payload = f"{site.url}/api/method/erp_wall.api.confirm", {"registration": name}
    with site.run_as_admin():
        keys = frappe.get_attr("frappe.core.doctype.user.user.generate_keys")(agent.principal)
    token = {"Authorization": f"token {keys['api_key']}:{keys['api_secret']}"}
    api_session = requests.Session()
    api_session.trust_env = False
    impersonator = DeskClient(site.url, "Administrator", reset_administrator_password(site))
    impersonator.post("frappe.core.doctype.user.user.impersonate", user=agent.principal, reason="Test")
    impersonator.open_desk()
    other_users = [site.log_in(site.connection["users"][role]) for role in ("controller", "admin")]
    attempts = [
        lambda: api_session.post(url, json=payload, headers=token),
        lambda: api_session.post(url, json=payload | {"sid": agent.desk.http.cookies["sid"]}),
        lambda: api_session.post(url, json=payload, cookies=agent.desk.http.cookies),
        lambda: agent.desk.http.get(url, params=payload),
        lambda: agent.desk.http.post(url, json=payload, headers=token),
        lambda: (
            api_session.post(
                f"{site.url}/api/method/login", json={"usr": agent.principal, "pwd": agent.login["password"]}
            )
            and api_session.post(url, json=payload)
        ),
        *(
            lambda desk_client=desk_client: desk_client.http.post(url, json=payload)
            for desk_client in (impersonator, *other_users)
        ),
    ]
    for index, attempt in enumerate(attempts):
        api_session.cookies.clear()
        assert (index, attempt().ok, site.get_status(name)) == (index, False, "Pending")
    assert len(agent.apply_proposal(payload)) == 1


def reset_administrator_password(site):
    password = generate_unique_name("password")
    with site.run_as_admin():
        frappe.utils.password.update_password("Administrator", password)
    return password


@pytest.mark.parametrize(
    ("stage", "is_applied"),
    [
        *((stage, False) for stage in ("before_write", "mid_write", "after_write")),
        *((stage, False) for stage in ("before_audit_row", "after_audit_row", "before_commit")),
        ("after_commit", True),
    ],
)
def test_apply_is_atomic_when_worker_is_killed(site, clerk, stage, is_applied):
    customer, reference = generate_unique_name("Customer"), generate_unique_name("PO")
    proposed = clerk.propose(build_sale_step(po_no=reference), build_customer_step(customer))

    def count_written_records():
        invoices = site.run_sql("SELECT name FROM `tabSales Invoice` WHERE po_no = %s", reference, pluck=True)
        gl_entry_count = site.count_records("GL Entry", voucher_no=("in", invoices), party="Acme Trading")
        apply_count = len(site.get_audit_rows(registration=proposed["registration"], verdict="landed"))
        return len(invoices), gl_entry_count, site.count_records("Customer", name=customer), apply_count

    desk_client = clerk.desk
    with (
        site.configure_probe(kill_at=stage, actions=["commit", "sql_commit"]),
        pytest.raises(requests.ConnectionError),
    ):
        desk_client.call_api("confirm", proposed["registration"])
    assert (count_written_records(), site.get_status(proposed["registration"])) == (
        (int(is_applied),) * 4,
        "Landed" if is_applied else "Pending",
    )
    clerk.apply_proposal(proposed)
    assert count_written_records() == (1, 1, 1, 1)
