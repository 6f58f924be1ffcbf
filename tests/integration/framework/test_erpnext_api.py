"""An ERPNext name that moved disables only the feature that needs it, and is reported as drift."""

import re
import signal
import time
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path

import pytest
from erpnext.accounts.doctype.sales_invoice.sales_invoice import create_dunning
from frappe.utils import add_days, today

import erp_wall
from erp_wall.cards import drift
from erp_wall.framework import erpnext_api
from sandbox.processes import is_listening
from sandbox.shop import COMPANY
from tests.support.harness import build_make_step, build_sale_step, build_step, generate_unique_name

MAKE_SHIPMENT = "erpnext.stock.doctype.delivery_note.delivery_note.make_shipment"
DUNNING_MODULE = "erpnext.accounts.doctype.dunning.dunning"


def restart_web(site):
    site.stack.get_process("web").stop(signal.SIGKILL)
    # The workers can hold the port for a moment after their master has exited.
    while is_listening(site.stack.ports["web"]):
        time.sleep(0.05)
    site.stack.start_frappe("web")


@contextmanager
def use_changed_erpnext(site, **probe_options):
    """Run new web workers, in which ERPNext changes before the endpoint's modules are imported."""
    try:
        with site.configure_probe(**probe_options):
            restart_web(site)
            yield
    finally:
        restart_web(site)


def get_broken_names(site):
    with site.run_as_admin():
        return {
            finding.name: finding.detail
            for finding in drift.get_drift_findings()
            if (finding.change, finding.kind) == ("broken", "ERPNext name")
        }


def create_dunning_step(site):
    """Return a step that gives a new draft Dunning its type, and the letter text that it must get."""
    texts = [{"language": "en", "is_default_language": 1, "body_text": "Please pay, {{ customer }}."}]
    dunning_type = site.insert_doc(
        "Dunning Type",
        dunning_type=generate_unique_name("Reminder"),
        company=COMPANY,
        dunning_letter_text=texts,
    )
    invoice = site.insert_doc(
        "Sales Invoice",
        True,
        company=COMPANY,
        customer="Acme Trading",
        set_posting_time=1,
        posting_date=add_days(today(), -3),
        items=[{"item_code": site.create_item(is_stock_item=0), "qty": 1}],
    )
    with site.run_as_admin():
        draft = create_dunning(invoice.name).insert()
    return build_step(
        draft, "update", values={"dunning_type": dunning_type.name}
    ), "Please pay, Acme Trading."


def test_only_erpnext_api_references_erpnext_code():
    reference = re.compile(r"""^\s*(from|import) erpnext\b|(= |get_attr\(\s*)"erpnext\.\w""", re.MULTILINE)
    modules = Path(erp_wall.__file__).parent.rglob("*.py")
    assert [str(path) for path in modules if reference.search(path.read_text("utf-8"))] == []


def test_installed_release_has_every_declared_name(site):
    assert get_broken_names(site) == {}


def test_removed_function_disables_only_its_feature(site):
    item = site.create_item(stock=5)
    with use_changed_erpnext(site, removed_names=[MAKE_SHIPMENT]):
        agent = site.create_agent()
        [delivery] = agent.apply_steps(build_sale_step(item, doctype="Delivery Note"))
        with site.assert_unchanged():
            refusal = agent.assert_proposal_refused("not_configured", build_make_step("Shipment", delivery))
        assert MAKE_SHIPMENT in refusal["message"]
        [invoice] = agent.apply_steps(build_make_step("Sales Invoice", delivery))
    assert (invoice.docstatus, site.get_stock_qty(item)) == (1, 4)


def test_removed_function_is_reported_as_drift(site, monkeypatch):
    monkeypatch.delattr(MAKE_SHIPMENT)
    assert get_broken_names(site) == {
        MAKE_SHIPMENT: "not served: it does not exist, and is needed for making a Shipment"
    }


def test_name_in_removed_module_is_missing():
    assert erpnext_api.ErpnextName("erpnext.no_such_package.module.function", "tests").find_target() is None


@pytest.mark.parametrize("is_method", [False, True], ids=["function", "method"])
def test_dunning_gets_its_letter_text(site, is_method):
    step, expected = create_dunning_step(site)
    with use_changed_erpnext(site, dunning_text_is_method=True) if is_method else nullcontext():
        [dunning] = site.create_agent().apply_steps(step)
    assert dunning.body_text == expected


def test_dunning_function_is_drift_only_without_method(site, monkeypatch):
    module = import_module(DUNNING_MODULE)
    monkeypatch.delattr(module, "get_dunning_letter_text")
    assert list(get_broken_names(site)) == [f"{DUNNING_MODULE}.get_dunning_letter_text"]
    monkeypatch.setattr(module.Dunning, "get_dunning_letter_text", lambda _self: None, raising=False)
    assert get_broken_names(site) == {}
