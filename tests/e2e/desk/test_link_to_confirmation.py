"""Tests the path from a confirmation link, through login, to the written document in Chromium."""

from tests.support.harness import build_customer_step, build_sale_step, generate_unique_name


def click_button(page, label, scope=".wall-preview"):
    page.locator(scope).get_by_role("button", name=label, exact=True).click()


def test_link_confirms_customer_in_one_click(site, clerk, open_page):
    name = generate_unique_name("Dune Roofing")
    with site.assert_unchanged():
        proposed = clerk.propose(build_customer_step(name))
        page = open_page(clerk.login, proposed["url"])
        assert name in page.inner_text(".wall-sentences")
    click_button(page, "Confirm")
    page.wait_for_selector(".wall-links a")
    assert site.get_status(proposed["registration"]) == "Landed"
    assert site.get_doc("Customer", name).owner == clerk.executor


def test_link_confirms_invoice_and_veto_writes_nothing(site, clerk, open_page):
    item = site.create_item(price=25)
    with site.assert_unchanged():
        to_veto, to_confirm = (
            clerk.propose(build_sale_step(item, 400)),
            clerk.propose(build_sale_step(item, 4)),
        )
        page = open_page(clerk.login, to_veto["url"])
        click_button(page, "Veto")
        page.fill(".modal.show textarea", "Four, not four hundred")
        click_button(page, "Veto", ".modal.show")
        page.wait_for_selector(".wall-outcome:has-text('Vetoed')")
        assert site.get_status(to_veto["registration"]) == "Vetoed"
        page.goto(to_confirm["url"])
        assert "108.00" in page.inner_text(".wall-sentences")
    click_button(page, "Confirm")
    page.wait_for_selector(".wall-links a")
    assert site.get_status(to_confirm["registration"]) == "Landed"
    ((name,),) = site.run_sql("SELECT parent FROM `tabSales Invoice Item` WHERE item_code = %s", item)
    invoice = site.get_doc("Sales Invoice", name)
    assert (invoice.docstatus, invoice.grand_total, invoice.owner) == (1, 108, clerk.executor)
