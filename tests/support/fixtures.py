import importlib
import json
import os
import sys
import threading
from pathlib import Path

import frappe
import pytest
from playwright.sync_api import sync_playwright

from sandbox import CHECKOUT
from sandbox.programs import find_program
from sandbox.site import DEMO_SEED, build_site
from sandbox.stack import SITE, Stack

# Importing ERPNext opens log files relative to the working directory, unless Frappe is told to stream its logs.
with pytest.MonkeyPatch.context() as importing:
    importing.setenv("FRAPPE_STREAM_LOGGING", "1")
    importlib.import_module("frappe.utils.logger")

PROBE = Path(__file__).parent / "apps" / "wall_probe"
SEEDS = (DEMO_SEED, "tests.support.seed")
CHROMIUM_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
)


def wait_for_sealing():
    """Join the sealing timers that a self-test's requests started in this process."""
    for timer in threading.enumerate():
        if isinstance(timer, threading.Timer):
            timer.join()


def stop_listening_to_redis():
    """Frappe's cache has a thread that would print a traceback when Redis stops."""
    listener = frappe.client_cache.invalidator_thread
    listener.stop()
    listener.exception_handler = lambda *_error: None


@pytest.fixture(scope="session")
def site(request):
    """Build and start a site. Each pytest-xdist worker has its own."""
    directory = CHECKOUT / ".sandbox" / f"test-{os.environ.get('PYTEST_XDIST_WORKER', 'gw0')}"
    stack = Stack(directory, (CHECKOUT / "erp_wall", PROBE))
    connection_file = directory / "connection.json"
    request.addfinalizer(stack.stop)
    if request.config.getoption("--reuse-site") and connection_file.exists():
        stack.start_servers()
    else:
        connection_file.write_text(json.dumps(build_site(stack, SEEDS)))
    (stack.site / "probe.json").unlink(missing_ok=True)
    stack.start_frappe("web")

    # Frappe finds its sites relative to the working directory.
    patch = pytest.MonkeyPatch()
    request.addfinalizer(patch.undo)
    patch.chdir(stack.sites)
    patch.setenv("FRAPPE_BENCH_ROOT", str(directory))
    sys.path.append(str(PROBE.parent))
    from tests.support.harness import SiteHarness

    frappe.init(SITE, str(stack.sites))
    frappe.connect()
    request.addfinalizer(stop_listening_to_redis)
    request.addfinalizer(frappe.destroy)
    request.addfinalizer(wait_for_sealing)
    return SiteHarness(stack, json.loads(connection_file.read_text()))


@pytest.fixture(scope="session")
def clerk(site):
    """The owner's agent on the general surface. Make a `site.create_agent()` for a test that changes the agent."""
    return site.create_agent()


@pytest.fixture(scope="module")
def admin(site):
    return site.log_in(site.connection["users"]["admin"])


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=find_program("chromium"), args=list(CHROMIUM_OFFLINE)
        )
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(site, browser):
    """Return a function that follows a link in a new browser context, and logs in."""
    contexts = []

    def open_as(login, url, size=(1280, 900)):
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}))
        contexts[-1].set_default_timeout(60_000)
        contexts[-1].route(lambda address: not address.startswith(site.url), lambda route: route.abort())
        page = contexts[-1].new_page()
        page.goto(url)
        page.fill("#login_email", login["email"])
        page.fill("#login_password", login["password"])
        page.click(".for-login .btn-login")
        page.wait_for_url("**/desk/**")
        return page

    yield open_as
    for context in contexts:
        context.close()
