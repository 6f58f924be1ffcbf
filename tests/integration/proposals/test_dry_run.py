"""Checks that a dry run has no side effects, whatever another app attempts, and that the apply has each once."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

import frappe
import pytest
from frappe.utils.background_jobs import get_queues

from tests.support.harness import (
    build_customer_step,
    build_order_step,
    build_supplier_step,
)
from tests.support.servers import serve_http

CONTAINED_ACTIONS = [
    "commit",
    "sql_commit",
    "driver_commit",
    "enqueue",
    "enqueue_after_commit",
    "mail",
    "attachment",
]
CONTAINED_ACTIONS += ["cache", "client_cache", "realtime", "error_log"]
EXTERNAL_IO_ACTIONS = ["file", "server", "program", "lock"]


@pytest.fixture
def server():
    state = SimpleNamespace(requests=0)

    class CountingHandler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.requests += 1
            self.send_response(204)
            self.end_headers()

    with serve_http(CountingHandler) as state.url:
        yield state


def get_probe_jobs():
    return [job for queue in get_queues() for job in queue.jobs if "wall_probe" in str(job.kwargs["method"])]


@contextmanager
def assert_no_side_effects(site, server):
    def read_external_state():
        files = {path for path in site.stack.site.rglob("*") if path.is_file() and "logs" not in path.parts}
        return files, len(get_probe_jobs()), server.requests, frappe.cache.get(frappe.cache.make_key("probe"))

    before = read_external_state()
    with frappe.cache.pubsub(ignore_subscribe_messages=True) as events, site.assert_unchanged():
        events.subscribe("events")
        yield
        while message := events.get_message(timeout=0.1) or events.get_message(timeout=0.1):
            assert b'"probe"' not in message["data"] and b'"doctype": "Supplier"' not in message["data"]
    assert read_external_state() == before


# A Customer step triggers the probe in a hook, and a Supplier step triggers it in a controller.
@pytest.mark.parametrize("step", [build_customer_step, build_supplier_step])
def test_side_effects_are_deferred_until_apply(site, clerk, server, step):
    with site.configure_probe(actions=[*CONTAINED_ACTIONS, "server_ignoring_errors"], server=server.url):
        with assert_no_side_effects(site, server):
            proposed = clerk.propose(step())
        assert {"job", "mail", "request"} <= {
            side_effect["kind"] for side_effect in proposed["preview"]["follows"]
        }
        (party,) = clerk.apply_proposal(proposed)
    assert (server.requests, frappe.cache.get_value("probe", use_local_cache=False)) == (1, party.name)
    assert site.count_records("Email Queue", message=("like", f"%{party.name}%")) == 1
    assert len([job for job in get_probe_jobs() if job.kwargs["kwargs"]["text"] == party.name]) == 2


def test_only_job_enqueued_by_apply_can_write_as_executor(site, clerk):
    for queue in get_queues():
        queue.empty()
    with site.configure_probe(actions=["enqueue"]):
        (customer,) = clerk.apply_steps(build_customer_step())
    frappe.set_user(clerk.executor)
    frappe.enqueue("wall_probe.side_effects.insert_todo", text="without a write grant")
    frappe.set_user("Administrator")
    site.run_jobs()
    todo_rows = site.run_sql(
        "SELECT description FROM tabToDo WHERE owner = %s AND description LIKE 'probe%%'", clerk.executor
    )
    assert todo_rows == ((f"probe job {customer.name}",),)


@pytest.mark.parametrize("action", EXTERNAL_IO_ACTIONS)
def test_hook_with_external_io_is_skipped_and_reported(site, clerk, server, action):
    with site.configure_probe(actions=[action], server=server.url):
        with assert_no_side_effects(site, server):
            proposed = clerk.propose(build_customer_step())
        assert "skipped_hooks" in proposed["preview"]
        assert "was skipped in the dry run" in " ".join(
            clerk.desk.call_api("preview", proposed["registration"])["cautions"]
        )
        assert len(clerk.apply_proposal(proposed)) == 1
    assert server.requests == (action == "server")
    (site.stack.site / "private" / "probe.txt").unlink(missing_ok=action in ("server", "lock"))


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("file", "wall_probe.side_effects.<lambda> writes to disk"),
        ("server", "wall_probe.side_effects._call_server calls another server"),
        ("program", "wall_probe.side_effects.<lambda> runs a program"),
        ("lock", "writes to disk"),
    ],
)
def test_external_io_in_controller_is_refused_with_cause(site, clerk, server, action, cause):
    with site.configure_probe(actions=[action], server=server.url), assert_no_side_effects(site, server):
        assert cause in clerk.assert_proposal_refused("unsafe_write", build_supplier_step())["message"]


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("rollback", "unsafe_write"),
        ("ddl", "unsafe_write"),
        ("sleep", "too_slow"),
        ("crash", "internal_error"),
        ("template", "internal_error"),
        ("throw", "erpnext_refused"),
    ],
)
def test_transaction_error_is_refused_in_dry_run_and_apply(site, clerk, server, action, code):
    proposed = clerk.propose(build_supplier_step())
    with site.configure_probe(actions=["commit", action]), assert_no_side_effects(site, server):
        assert "Traceback" not in clerk.assert_proposal_refused(code, build_supplier_step())["message"]
        if action != "sleep":
            assert site.get_audit_row(clerk.confirm(proposed)["receipt"]).status == "Failed"
    assert site.run_sql("SHOW TABLES LIKE 'probe'") == ()


@pytest.fixture
def custom_field(site):
    field = site.insert_doc(
        "Custom Field", dt="Customer", fieldname="custom_token", label="Token", fieldtype="Data"
    )
    yield field.fieldname
    with site.run_as_admin():
        frappe.delete_doc("Custom Field", field.name)


@pytest.mark.parametrize(
    ("fieldname", "value"), [("tax_id", "DE1"), ("default_price_list", "Standard Selling")]
)
def test_apply_goes_stale_when_skipped_hook_sets_standard_field(site, clerk, server, fieldname, value):
    with site.configure_probe(actions=["register"], server=server.url, fieldname=fieldname, value=value):
        proposed = clerk.propose(build_customer_step())
        with site.assert_unchanged():
            stale = clerk.confirm(proposed)
        assert site.get_status(proposed["registration"]) == "Stale"
        (customer,) = clerk.apply_proposal({"registration": stale["successor"]})
    assert customer.get(fieldname) == value


def test_hook_stores_response_and_is_not_run_for_stale_write(site, clerk, server, custom_field):
    item = site.create_item(price=10)
    with site.configure_probe(actions=["register"], server=server.url, fieldname=custom_field):
        proposed = clerk.propose(build_customer_step(), build_order_step(item, customer={"step": 1}))
        site.update_doc(
            "Item Price", site.get_doc("Item Price", {"item_code": item}).name, price_list_rate=11
        )
        stale = clerk.confirm(proposed)
        assert (site.get_status(proposed["registration"]), server.requests) == ("Stale", 0)
        customer, order = clerk.apply_proposal({"registration": stale["successor"]})
    assert (bool(customer.get(custom_field)), order.total, server.requests) == (True, 11, 1)


def test_failed_apply_has_no_side_effects(site, clerk, server):
    with site.configure_probe(actions=["enqueue", "mail", "realtime"]):
        proposed = clerk.propose(build_supplier_step())
    with (
        site.configure_probe(actions=["enqueue", "mail", "realtime", "attachment", "crash"]),
        assert_no_side_effects(site, server),
    ):
        clerk.confirm(proposed)
    assert site.get_status(proposed["registration"]) == "Failed"
