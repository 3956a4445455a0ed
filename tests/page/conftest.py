import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.pictures import QUIET_CHROMIUM

from ..support import COMMAND, program
from .user import User

PHONE = {"width": 390, "height": 720}
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def address():
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.terminate()


@pytest.fixture(scope="package")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[*QUIET_CHROMIUM, "--disable-gpu"])
        yield browser
        browser.close()


@contextmanager
def open_tab(browser, address):
    """Yield a phone's tab, and a list of the scripts that fail and of whatever is fetched from elsewhere."""
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(
        viewport=PHONE, has_touch=True, reduced_motion="reduce", permissions=permissions
    ) as context:
        faults, own = [], (address, "data:", "blob:")
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        yield context.new_page(), faults


def visit(page, faults, address):
    faults.clear()
    page.goto(address)
    expect(page.locator("#home")).to_be_visible()
    yield User(page)
    assert faults == []


@pytest.fixture(scope="package")
def shared_tab(browser, address):
    with open_tab(browser, address) as tab:
        yield tab


@pytest.fixture
def user(shared_tab, address):
    """A new user at the start screen. The tab is wiped and used again, since a new one costs as much as a test."""
    page, faults = shared_tab
    page.unroute_all()
    page.context.set_offline(False)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="light")
    page.goto(f"{address}static/icon.svg")
    page.evaluate("new Promise(resolve => { indexedDB.deleteDatabase('sudokulens').onsuccess = resolve; })")
    yield from visit(page, faults, address)


@pytest.fixture
def lone_user(browser, address):
    """The same in a browser of their own, for a test that does to it what cannot be wiped."""
    with open_tab(browser, address) as (page, faults):
        yield from visit(page, faults, address)
