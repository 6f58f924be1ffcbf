"""An agent's write makes no person's save fail, and a dry run blocks no save of other items."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import frappe
import pytest
from frappe.database.mariadb.setup_db import get_root_connection

from erp_wall.framework import contention, slots
from sandbox.clients import DeskClient
from sandbox.shop import COMPANY, STORES
from tests.support.concurrency import (
    count_running_statements,
    create_client,
    forbid_lock_waits,
    get_status_counter,
    pause_writes,
    wait_until,
)
from tests.support.harness import (
    build_create_step,
    build_customer_step,
    build_make_step,
    build_order_step,
    build_sale_step,
    generate_unique_name,
)


@pytest.fixture(scope="module")
def items(site):
    """Three stocked items that are adjacent in every index on the item code."""
    prefix = generate_unique_name("ITEM").replace(" ", "-").upper()
    codes = [f"{prefix}-{index}" for index in range(3)]
    defaults = [{"company": COMPANY, "default_warehouse": STORES}]
    for code in codes:
        site.insert_doc(
            "Item", item_code=code, item_group="Hand Tools", stock_uom="Nos", item_defaults=defaults
        )
        site.insert_doc("Item Price", item_code=code, price_list="Standard Selling", price_list_rate=10)
        site.receive_stock(code, 1000, 4)
    return codes


@pytest.fixture
def serial_and_batch_numbers(site):
    site.update_doc("Stock Settings", "Stock Settings", enable_serial_and_batch_no_for_item=1)


def build_sales(item):
    return [
        build_sale_step(item),
        build_sale_step(item, update_stock=1),
        build_sale_step(item, doctype="Delivery Note"),
        build_order_step(item),
    ]


def submit_as_person(client, step):
    document = {"doctype": step["doctype"], **step["values"]}
    return client.post("frappe.desk.form.save.savedocs", doc=frappe.as_json(document), action="Submit")


def test_dry_run_does_not_block_sale_of_other_items(site, clerk, items):
    payment = build_make_step(
        "Payment Entry", {"doctype": "Sales Invoice", "name": {"step": 1}}, reference_no="TT-1"
    )
    steps = [*build_sales(items[1]), payment, build_customer_step()]
    with pause_writes(site, partial(clerk.client.propose, *steps)) as (proposal,), forbid_lock_waits():
        documents = [
            site.insert_doc(step["doctype"], True, **step["values"]) for step in build_sales(items[0])
        ]
        site.pay_invoice(documents[0])
    assert [site.get_doc(document.doctype, document.name).docstatus for document in documents] == [1] * 4
    assert len(clerk.apply_proposal(proposal.result(), sign_off=True)) == len(steps)


@pytest.mark.parametrize("item_index", [1, 2], ids=["same item", "next item in the stock ledger's index"])
def test_dry_run_rolls_back_for_waiting_transaction(site, clerk, items, item_index):
    """The dry run can't finish inside the block, so the person's save can only if the dry run yields."""
    reference, person = generate_unique_name("PO"), DeskClient(site.url, **clerk.login)
    steps = [build_sale_step(items[1], doctype="Delivery Note"), build_customer_step()]
    with pause_writes(site, partial(clerk.client.propose, *steps)) as (proposal,):
        submit_as_person(person, build_sale_step(items[item_index], doctype="Delivery Note", po_no=reference))
        assert site.count_records("Delivery Note", po_no=reference, docstatus=1) == 1
        assert not proposal.done()
    assert site.get_status(proposal.result()["registration"]) == "Pending"


@pytest.mark.usefixtures("serial_and_batch_numbers")
def test_dry_run_locks_neither_new_series_nor_naming_rule(site, clerk, items):
    series, prefix = (generate_unique_name("N").replace(" ", "") + "-" for _ in range(2))
    rule = site.insert_doc(
        "Document Naming Rule", document_type="Delivery Note", prefix=prefix, prefix_digits=5, priority=1
    )
    batched_item = site.create_item(has_batch_no=1, create_new_batch=1, batch_number_series=f"{series}.#####")
    other_item = site.create_item(has_batch_no=1, create_new_batch=1, batch_number_series=f"{series}.#####")
    rows = [{"item_code": batched_item, "qty": 1, "basic_rate": 4, "t_warehouse": STORES}]
    receipt = build_create_step("Stock Entry", True, stock_entry_type="Material Receipt", items=rows)
    delivery = build_sale_step(items[1], doctype="Delivery Note", submit=False)
    try:
        call = partial(clerk.client.propose, delivery, delivery, receipt, build_customer_step())
        with pause_writes(site, call) as (proposal,), forbid_lock_waits():
            manual_delivery = site.insert_doc("Delivery Note", **build_sale_step(items[0])["values"])
            site.insert_doc("Batch", item=other_item)
        first, second, *_ = clerk.apply_proposal(proposal.result(), sign_off=True)
    finally:
        site.update_doc(rule.doctype, rule.name, disabled=1)
    assert [manual_delivery.name, first.name, second.name] == [
        f"{prefix}0000{number}" for number in (1, 2, 3)
    ]
    batches = [frappe.db.get_value("Batch", {"item": item}) for item in (other_item, batched_item)]
    assert batches == [f"{series}00001", f"{series}00002"]
    assert series not in frappe.as_json(proposal.result())


@pytest.mark.usefixtures("serial_and_batch_numbers")
def test_provisional_serial_numbers_do_not_repeat_or_reach_apply(site, clerk):
    prefix = generate_unique_name("S").replace(" ", "").upper() + "-"
    item = site.create_item(has_serial_no=1, serial_no_series=f"{prefix}.#####")
    rows = [{"item_code": item, "qty": 2, "basic_rate": 4, "t_warehouse": STORES}]
    receipt = build_create_step("Stock Entry", True, stock_entry_type="Material Receipt", items=rows)
    clerk.apply_steps(receipt, receipt, sign_off=True)
    serial_numbers = site.run_sql("SELECT name FROM `tabSerial No` WHERE item_code = %s", item, pluck=True)
    assert sorted(serial_numbers) == [f"{prefix}0000{number}" for number in (1, 2, 3, 4)]


@pytest.mark.parametrize("phase", ["dry run", "apply"])
def test_write_rolls_back_instead_of_waiting_for_row_lock(site, clerk, items, phase):
    """The write locks the first item's Bin and then needs the second's. The person does the reverse."""
    reference = generate_unique_name("PO")
    steps = [
        build_sale_step(items[0], update_stock=1, po_no=reference),
        build_sale_step(items[1], update_stock=1),
    ]
    if phase == "apply":
        call = partial(clerk.desk.call_api, "confirm", clerk.propose(*steps)["registration"])
    else:
        call = partial(clerk.client.propose, *steps)
    lock_bin = "SELECT name FROM tabBin WHERE item_code = %s AND warehouse = %s FOR UPDATE"
    wait_count = get_status_counter(site, "Innodb_row_lock_waits")
    frappe.db.sql(lock_bin, (items[1], STORES))
    with ThreadPoolExecutor(1) as pool:
        outcome = pool.submit(call).result()
    with forbid_lock_waits():
        frappe.db.sql(lock_bin, (items[0], STORES))
    assert site.get_audit_row(outcome["receipt"]).code == "busy"
    assert get_status_counter(site, "Innodb_row_lock_waits") == wait_count
    assert site.count_records("Sales Invoice", po_no=reference) == 0
    assert len(clerk.apply_steps(*steps)) == 2


def test_apply_is_retried_after_lock_holder_commits(site, clerk, items):
    proposed = clerk.propose(build_sale_step(items[0], update_stock=1))
    person = clerk.desk
    rollback_count = get_status_counter(site, "Handler_rollback")
    frappe.db.sql("SELECT name FROM tabBin WHERE item_code = %s FOR UPDATE", items[0])
    with ThreadPoolExecutor(1) as pool:
        pool.submit(person.call_api, "confirm", proposed["registration"])
        status_query = "SHOW GLOBAL STATUS LIKE 'Handler_rollback'"
        wait_until(lambda: int(frappe.db.sql(status_query)[0][1]) > rollback_count + 4)
        frappe.db.commit()
    assert site.get_status(proposed["registration"]) == "Landed"


def test_saves_blocked_by_apply_survive_its_commit(site, clerk, items):
    """Each has a snapshot from before the commit, so MariaDB aborts it at the naming series."""
    proposed = clerk.propose(build_sale_step(items[0], update_stock=1), build_customer_step())
    clients = [DeskClient(site.url, **clerk.login) for _ in range(2)]
    references = [generate_unique_name("PO") for _ in clients]
    confirm = partial(clerk.desk.call_api, "confirm", proposed["registration"])
    with ThreadPoolExecutor(2) as pool, pause_writes(site, confirm):
        saves = [
            pool.submit(submit_as_person, client, build_sale_step(item, update_stock=1, po_no=reference))
            for client, item, reference in zip(clients, items, references, strict=False)
        ]
        wait_until(lambda: count_running_statements(site, "%tabSeries%FOR UPDATE%") == 2)
    assert [save.result().status_code for save in saves] == [200, 200]
    assert [len(save.result().json()["docs"]) for save in saves] == [1, 1]
    assert [
        site.count_records("Sales Invoice", po_no=reference, docstatus=1) for reference in references
    ] == [1, 1]
    assert site.get_status(proposed["registration"]) == "Landed"


def test_save_survives_apply_longer_than_lock_wait_timeout(site, clerk, items):
    proposed = clerk.propose(build_sale_step(items[0], update_stock=1), build_customer_step())
    frappe.flags.root_login = "root"
    client, reference, root = (
        DeskClient(site.url, **clerk.login),
        generate_unique_name("PO"),
        get_root_connection(),
    )
    confirm = partial(clerk.desk.call_api, "confirm", proposed["registration"])
    root.sql("SET GLOBAL innodb_lock_wait_timeout = 1")
    try:
        with ThreadPoolExecutor(1) as pool, pause_writes(site, confirm):
            wait_count = get_status_counter(site, "Innodb_row_lock_waits")
            save = pool.submit(
                submit_as_person, client, build_sale_step(items[1], update_stock=1, po_no=reference)
            )
            wait_until(lambda: get_status_counter(site, "Innodb_row_lock_waits") >= wait_count + 2)
    finally:
        root.sql("SET GLOBAL innodb_lock_wait_timeout = DEFAULT")
    assert save.result().status_code == 200
    assert site.count_records("Sales Invoice", po_no=reference, docstatus=1) == 1


def test_request_is_not_replayed_after_commit(site, clerk):
    clerk.propose(build_customer_step())
    assert contention.has_recent_write_activity()
    description = generate_unique_name("Task")
    response = clerk.desk.post("wall_probe.side_effects.commit_and_conflict", description=description)
    assert (response.json()["exc_type"], site.count_records("ToDo", description=description)) == (
        "QueryDeadlockError",
        1,
    )


def test_request_is_not_replayed_after_user_switch(site, clerk):
    clerk.propose(build_customer_step())
    description, person = generate_unique_name("Task"), DeskClient(site.url, **clerk.login)
    response = person.post("wall_probe.side_effects.switch_user_and_conflict", description=description)
    assert site.count_records("ToDo", description=description) == 0
    assert response.json()["exc_type"] == "QueryDeadlockError"


def test_concurrent_duplicate_proposal_is_busy_and_registers_once(site):
    agent, step = site.create_agent(), build_customer_step()
    with pause_writes(site, partial(create_client(agent).propose, step)) as (proposal,):
        agent.assert_proposal_refused("busy", step)
    assert agent.propose(step)["registration"] == proposal.result()["registration"]
    assert site.count_records("Write Registration", agent=agent.name) == 1


def test_exhausted_slots_refuse_long_calls_but_not_fast_reads(site, clerk):
    calls = [
        partial(site.create_agent().client.propose, build_customer_step())
        for _ in range(slots.DEFAULT_SLOT_COUNT)
    ]
    with pause_writes(site, *calls) as proposals:
        clerk.assert_proposal_refused("busy", build_customer_step())
        clerk.assert_refused("busy", "run_report", report="Stock Balance")
        assert (
            site.get_audit_row(clerk.call("list_documents", doctype="Customer")["receipt"]).verdict
            == "released"
        )
    assert [site.get_status(proposal.result()["registration"]) for proposal in proposals] == ["Pending"] * 2
    clerk.propose(build_customer_step())


def test_slow_read_requires_slot(site, clerk):
    with site.configure_probe(slow_read=True):
        for name in slots.get_lock_names(slots.Pool.WORK):
            site.run_sql("DO GET_LOCK(%s, 0)", name)
        try:
            clerk.assert_refused("busy", "list_documents", doctype="Brand")
            receipt = clerk.call("run_metric", metric="cash_position")["receipt"]
            assert site.get_audit_row(receipt).verdict == "released"
        finally:
            site.run_sql("DO RELEASE_ALL_LOCKS()")
        assert (
            site.get_audit_row(clerk.call("list_documents", doctype="Brand")["receipt"]).verdict == "released"
        )


def test_running_apply_blocks_neither_preview_nor_status_call(site, clerk):
    name = clerk.propose(build_customer_step())["registration"]
    second_tab = DeskClient(site.url, **clerk.login)
    with pause_writes(site, partial(clerk.desk.call_api, "confirm", name)):
        clerk.assert_refused("busy", "write_status", registration=name)
        assert second_tab.call_api("preview", name)["status"] == "Pending"
    assert site.get_status(name) == "Landed"
