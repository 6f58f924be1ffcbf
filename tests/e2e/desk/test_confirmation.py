"""Tests the confirmation page and the inbox in Chromium."""

import io

import frappe
import pytest
from frappe.utils import getdate, today
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from erp_wall.health.write_reconciliation import find_mismatches
from sandbox.accounts import OWNER_ROLES
from tests.support.browser import PHONE, at_both_sizes, open_desk
from tests.support.harness import (
    add_stated_basis,
    build_create_step,
    build_customer_step,
    build_sale_step,
    build_step,
    generate_unique_name,
)

MARKUP = "<b>bold</b>"


@pytest.fixture(scope="module")
def agent(site):
    """Return an agent with a new principal, whose inbox no other module fills."""
    return site.create_agent(site.create_user(*OWNER_ROLES))


@pytest.fixture(scope="module")
def desk(site, browser, agent):
    site.stack.start_frappe("realtime")
    with open_desk(site, browser, agent.login) as desk:
        yield desk
    site.stack.get_process("realtime").stop()


@pytest.fixture
def inbox(site, agent, desk):
    for (name,) in site.run_sql(
        "SELECT name FROM `tabWrite Registration` WHERE agent = %s AND status IN ('Pending', 'Held')",
        agent.name,
    ):
        agent.desk.call_api("veto", name)
    desk.navigate("wall-inbox").assert_text(".wall-entries", "Nothing is waiting")
    desk.page.wait_for_function("frappe.realtime.socket.connected")
    return desk


@pytest.fixture(scope="module")
def approver(site, browser, desk):
    with open_desk(site, browser, site.connection["users"]["controller"]) as approver:
        yield approver


def build_scanned_bill_step(site, agent):
    """Build a Purchase Invoice step whose evidence is an image with figures that only `agent` has read."""
    supplier, number = (
        site.insert_doc("Supplier", supplier_name=generate_unique_name("Quay Timber")).name,
        generate_unique_name("QT"),
    )
    image, stream = Image.new("RGB", (640, 400), "ivory"), io.BytesIO()
    bill_text = f"{supplier}\nInvoice {number}\n{today()}\n\nTotal  200.00"
    ImageDraw.Draw(image).text((40, 40), bill_text, "black", font_size=30, spacing=14)
    image.save(stream, "PNG")
    with site.run_as_admin():
        frappe.set_user(agent.principal)
        file = frappe.get_doc(
            doctype="File", file_name=f"{number}.png", content=stream.getvalue(), is_private=1
        ).insert()
    figures = {"party": supplier, "number": number, "date": today(), "total": 200}
    items = [{"item_code": site.create_item(is_stock_item=0), "qty": 2, "rate": 100}]
    step = build_create_step(
        "Purchase Invoice", True, supplier=supplier, bill_no=number, bill_date=today(), items=items, taxes=[]
    )
    return step | {"evidence": [{"file": file.name, "figures": figures}]}


def check_all_acknowledgements(desk):
    for checkbox in desk.find(".wall-acknowledgement input").all():
        checkbox.check()


@at_both_sizes
def test_scan_is_shown_with_figures_and_requires_acknowledgement(site, agent, desk, size):
    proposed = agent.propose(build_scanned_bill_step(site, agent))
    desk.open(proposed, size).assert_text(".wall-figures", "200.00")
    expect(desk.find(".wall-evidence img")).to_have_js_property("naturalWidth", 640)
    expect(desk.find(".wall-actions .btn-primary")).to_be_disabled()
    desk.page.keyboard.press("Control+Enter")
    desk.assert_layout("evidence")
    assert site.get_audit_rows(registration=proposed["registration"], event="confirm") == []
    check_all_acknowledgements(desk)
    desk.click("Confirm")
    desk.assert_text(".wall-outcome", "Done")
    assert site.get_status(proposed["registration"]) == "Landed"
    with site.run_as_admin():
        assert [
            mismatch
            for mismatch in find_mismatches(getdate(), getdate())
            if mismatch.executor == agent.executor
        ] == []


@at_both_sizes
def test_approver_is_notified_and_signs_off_held_write(site, agent, desk, approver, size):
    amount = 4100 + size[0]
    lines = [
        {"account": "Office Rent - CH", "debit": amount},
        {"account": "Accrued Expenses - CH", "credit": amount},
    ]
    proposed = agent.propose(add_stated_basis(build_create_step("Journal Entry", True, accounts=lines)))
    approver.navigate("wall-inbox", size=size)
    check_all_acknowledgements(desk.open(proposed, size))
    desk.assert_text(".wall-actions", "An approver signs off after you")
    desk.click("Confirm")
    desk.assert_text(".wall-outcome", "waiting for an approver")
    assert desk.find(".wall-actions button").all_inner_texts() == ["Veto"]
    assert site.get_status(proposed["registration"]) == "Held"

    approver.find(f".wall-entry a[href$='{proposed['registration']}']").click()
    approver.assert_text(".wall-sentences", f"“Office Rent - CH”, USD {amount:,}.00")
    approver.assert_layout("sign-off")
    assert site.count_records(
        "Notification Log", for_user="controller@example.com", document_name=proposed["registration"]
    )
    approver.click("Sign Off")
    approver.assert_text(".wall-outcome", "Done")
    outcome_row = site.get_audit_rows(outcome_of=proposed["registration"])[0]
    assert (outcome_row.status, outcome_row.person) == ("Landed", "controller@example.com")

    desk.assert_text(".wall-history", "Signed off by Controller")
    desk.find(".wall-links a").first.click()
    desk.assert_text(".timeline-item", f"Controller signed this off, as the agent {agent.name} proposed")


def test_bulk_confirm_skips_write_that_needs_acknowledgement(site, agent, inbox):
    existing = site.insert_doc("Customer", customer_name=generate_unique_name("Customer"))
    change = build_step(existing, "update", values={"website": "NEW-7"})
    bill, customer = agent.propose(build_scanned_bill_step(site, agent)), agent.propose(change)
    expect(inbox.find(".wall-entry")).to_have_count(2)
    inbox.find(".wall-entries > label input").check()
    inbox.page.keyboard.press("Shift+C")
    inbox.assert_text(".wall-batch", "Left waiting")
    inbox.assert_text(".wall-batch ins", "NEW-7")
    inbox.assert_layout("bulk-changes")
    inbox.click("Confirm 1", ".modal.show")
    inbox.assert_text(".wall-results", "Done")
    assert [site.get_status(proposal["registration"]) for proposal in (bill, customer)] == [
        "Pending",
        "Landed",
    ]


@at_both_sizes
def test_invoice_is_previewed_confirmed_and_undone(site, agent, desk, size):
    item = site.create_item(price=12.5, stock=10)
    proposed = agent.propose(build_sale_step(item, 3, update_stock=1))
    desk.open(proposed, size)
    assert desk.find(".wall-totals dd").all_inner_texts() == ["$ 3.00", "$ 40.50"]
    assert desk.find(".wall-sentences").inner_text().endswith("USD 40.50")
    desk.assert_text("section:has(h4:text('Postings'))", "Debtors")
    desk.assert_text("section:has(h4:text('Stock Moves'))", "-3 Nos")
    expect(desk.find(".wall-actions .btn-primary")).to_be_in_viewport()
    desk.assert_layout("confirm")

    desk.click("Confirm")
    desk.assert_text(".wall-outcome", "Done")
    assert (site.get_status(proposed["registration"]), site.get_stock_qty(item)) == ("Landed", 7)
    desk.assert_layout("landed")

    desk.click("Undo")
    desk.assert_text(".wall-sentences", "Cancel Sales Invoice")
    assert site.get_stock_qty(item) == 7
    desk.assert_layout("undo")
    desk.click("Confirm")
    desk.assert_text(".wall-outcome", "Done")
    assert site.get_stock_qty(item) == 10

    desk.find(".wall-links a:has-text('Sales Invoice')").click()
    desk.assert_text(
        ".timeline-item", f"confirmed this, as the agent {agent.name} proposed in {proposed['registration']}"
    )


@at_both_sizes
def test_update_shows_diff_and_veto_reason_reaches_agent(site, agent, desk, size):
    customer = site.insert_doc(
        "Customer", customer_name=generate_unique_name("Harbour Cafe"), website="old.example.com"
    )
    step = {
        "op": "update",
        "doctype": "Customer",
        "name": customer.name,
        "values": {"website": "new.example.com"},
    }
    proposed = agent.propose(step)
    desk.open(proposed, size)
    assert desk.find(".wall-changes del").inner_text() == "old.example.com"
    assert desk.find(".wall-changes ins").inner_text() == "new.example.com"
    desk.assert_layout("change")
    desk.click("Veto")
    desk.find(".modal.show textarea").fill("They have not moved")
    desk.assert_layout("veto")
    desk.click("Veto", ".modal.show")
    desk.assert_text(".wall-outcome", "Vetoed")
    assert site.get_status(proposed["registration"]) == "Vetoed"
    assert site.get_doc("Customer", customer.name).website == "old.example.com"
    assert (
        agent.call("write_status", registration=proposed["registration"])["reason"] == "They have not moved"
    )


def test_rounded_total_is_shown_when_it_differs(site, agent, desk):
    with site.override_values("Currency", "USD", smallest_currency_fraction_value=0.05):
        proposed = agent.propose(build_sale_step(site.create_item(price=12.35), 3, disable_rounded_total=0))
    desk.open(proposed)
    assert desk.find(".wall-totals dd").all_inner_texts() == ["$ 2.96", "$ 40.01", "$ 40.00"]
    assert desk.find(".wall-sentences").inner_text().endswith("USD 40.00")


def test_stale_write_opens_successor_with_changes_marked(site, agent, desk):
    item = site.create_item(price=10)
    proposed = agent.propose(build_sale_step(item, 5))
    desk.open(proposed)
    site.update_doc("Item Price", {"item_code": item}, price_list_rate=10.25)
    desk.click("Confirm")
    desk.assert_text(".wall-warning", "Something changed")
    desk.assert_text("td:has-text('10.25') .wall-previous", "$ 10.00")
    assert site.get_status(proposed["registration"]) == "Stale"
    assert site.count_records("Sales Invoice Item", item_code=item) == 0


def test_markup_and_invisible_characters_are_escaped(site, agent, desk):
    line = {"item_code": "HAMMER", "qty": 1, "description": MARKUP}
    proposed = agent.propose(build_sale_step(items=[line], po_no="PO \u202e001 & co", submit=False))
    desk.open(proposed)
    desk.assert_text(".wall-value", "<b>bold</b>")
    desk.assert_text(".wall-value", "PO ⟨U+202E⟩001 & co")
    assert desk.find(".wall-preview").locator("img, b").count() == 0


def test_stop_writes_shows_notice_and_blocks_apply(site, agent, desk):
    proposed = agent.propose(build_customer_step())
    with site.override_values("Wall Settings", "Wall Settings", stop_writes=1):
        desk.open(proposed).assert_text(".wall-failed", "All writes are stopped")
        with desk.page.expect_response("**/erp_wall.api.confirm"):
            desk.click("Confirm")
    assert site.get_status(proposed["registration"]) == "Pending"


def test_inbox_updates_in_realtime_and_supports_shortcuts(site, agent, inbox):
    confirmed_name, vetoed_name = generate_unique_name("Kept"), generate_unique_name("Dropped")
    second, first = (
        agent.propose(build_customer_step(vetoed_name)),
        agent.propose(build_customer_step(confirmed_name)),
    )
    expect(inbox.find(".wall-entry")).to_have_count(2)
    inbox.find(".wall-entry a").first.click()
    inbox.assert_text(".wall-sentences", confirmed_name)
    inbox.page.keyboard.press("j")
    inbox.assert_text(".wall-sentences", vetoed_name)
    inbox.page.keyboard.press("v")
    inbox.find(".modal.show textarea").fill("No")
    inbox.click("Veto", ".modal.show")
    expect(inbox.find(".wall-entry")).to_have_count(1)
    inbox.page.wait_for_function("!cur_dialog")
    inbox.page.keyboard.press("j")
    inbox.assert_text(".wall-sentences", confirmed_name)
    inbox.page.keyboard.press("Control+Enter")
    inbox.assert_text(".wall-outcome", "Done")
    assert [site.get_status(proposal["registration"]) for proposal in (first, second)] == ["Landed", "Vetoed"]


def test_inbox_confirms_and_vetoes_in_bulk(site, agent, inbox):
    order = build_create_step(
        "Sales Order",
        customer="Acme Trading",
        delivery_date="2099-01-01",
        items=[{"item_code": "HAMMER", "qty": 6}],
    )
    proposals = [
        agent.propose(step)
        for step in (
            build_customer_step(),
            build_customer_step(),
            order,
            build_sale_step(site.create_item(), 2),
        )
    ]
    expect(inbox.find(".wall-entry")).to_have_count(4)
    inbox.find(".wall-entry a").first.click()
    inbox.assert_text(".wall-sentences", "Sales Invoice")
    for row in (0, 1):
        inbox.find(".wall-entry input").nth(row).check()
    inbox.assert_layout("inbox")
    inbox.click("Confirm 2", ".page-actions")
    inbox.assert_text(".wall-batch", "Sales Order")
    inbox.assert_layout("bulk-confirm")
    inbox.click("Confirm 2", ".modal.show")
    expect(inbox.find(".wall-results .wall-landed")).to_have_count(2)

    inbox.navigate("wall-inbox", size=PHONE)
    expect(inbox.find(".wall-entry")).to_have_count(2)
    inbox.find(".wall-entries > label input").check()
    inbox.assert_layout("inbox")
    inbox.find(".page-actions .btn-secondary").click()
    inbox.click("Veto", ".modal.show")
    expect(inbox.find(".wall-results .wall-vetoed")).to_have_count(2)
    assert [site.get_status(proposal["registration"]) for proposal in proposals] == [
        "Vetoed",
        "Vetoed",
        "Landed",
        "Landed",
    ]
