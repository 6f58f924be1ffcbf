"""Desk in Chromium. It loads slowly, so a module logs each user in once and then navigates inside it."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from sandbox import CHECKOUT

DESKTOP, PHONE = (1280, 860), (390, 844)
at_both_sizes = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
SCREENSHOTS = CHECKOUT / ".sandbox" / "screenshots"
TIMEOUT_MS = 60_000
expect.set_options(timeout=TIMEOUT_MS)


class DeskPage:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def navigate(self, *route, size=DESKTOP):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        # As after a fresh load at this size.
        self.page.evaluate(
            "cur_dialog?.hide(); $('.desk-alert').remove(); localStorage.removeItem('sidebar-expanded')"
        )
        self.page.evaluate("frappe.app.sidebar.set_sidebar_state()")
        self.page.evaluate("route => frappe.set_route(...route)", route)
        return self

    def open(self, proposed, size=DESKTOP):
        self.navigate("Form", "Write Registration", proposed["registration"], size=size)
        self.page.wait_for_function(
            "name => cur_frm?.confirmation?.page?.registration === name", arg=proposed["registration"]
        )
        return self

    def find(self, selector):
        return self.page.locator(selector).locator("visible=true")

    def click(self, label, within=".wall-actions"):
        self.find(within).get_by_role("button", name=label, exact=True).click()

    def assert_text(self, selector, text):
        expect(self.find(selector).filter(has_text=text).first).to_be_visible()

    def assert_layout(self, name):
        """Assert that no script threw and nothing overflows, and save a screenshot as `name`."""
        width = self.page.viewport_size["width"]
        self.page.wait_for_function(
            "document.getAnimations().every(each => !(each instanceof CSSTransition))"
        )
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        self.page.screenshot(path=SCREENSHOTS / f"{name}-{width}.png", animations="disabled")
        assert not self.errors, self.errors
        overflowing = """[document.documentElement, ...document.querySelectorAll('.wall, .wall-table')]
            .filter(node => node.scrollWidth > node.clientWidth + 1).map(node => node.className)"""
        assert not (class_names := self.page.evaluate(overflowing)), class_names


@contextmanager
def open_desk(site, browser, login):
    with browser.new_context() as context:
        context.set_default_timeout(TIMEOUT_MS)
        context.route(lambda address: "//127.0.0.1:" not in address, lambda route: route.abort())
        context.request.post(
            f"{site.url}/api/method/login", data={"usr": login["email"], "pwd": login["password"]}
        )
        desk = DeskPage(context.new_page())
        desk.page.goto(f"{site.url}/desk/todo")
        desk.page.wait_for_function("window.cur_list")
        yield desk
