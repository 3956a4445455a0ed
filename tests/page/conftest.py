import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from .phone import PHONE, open_phone
from .user import User

PATIENCE_MS = 60_000
SERVE = """
import flask, sudokulens.cli
flask.Flask.get_send_file_max_age = lambda app, name: 3600
sudokulens.cli.main()
"""
"""The real server, but its files may be cached. To ask about each of fifty at every load costs as much as a test."""
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def address():
    command = [sys.executable, "-c", SERVE, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.terminate()


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@contextmanager
def open_tab(playwright, address):
    """Yield a phone's tab, and a list of the scripts that fail and of whatever is fetched from elsewhere."""
    # The shell is Chromium without its window, which costs more than the page does. The site's tests keep the window.
    shell = shutil.which("chromium-headless-shell")
    with open_phone(playwright, shell, has_touch=True, permissions=["clipboard-read", "clipboard-write"]) as context:
        faults, own = [], (address, "data:", "blob:")
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        yield context.pages[0], faults


def visit(page, faults, address):
    faults.clear()
    page.goto(address)
    expect(page.locator("#home")).to_be_visible()
    yield User(page)
    assert faults == []


@pytest.fixture(scope="package")
def shared_tab(playwright, address):
    with open_tab(playwright, address) as tab:
        yield tab


def wipe(page, address):
    page.goto(f"{address}static/icon.svg")
    page.evaluate("new Promise(resolve => { indexedDB.deleteDatabase('sudokulens').onsuccess = resolve; })")


@pytest.fixture
def user(shared_tab, address):
    """A new user at the start screen. The tab is wiped and used again, since a new one costs as much as a test."""
    page, faults = shared_tab
    page.unroute_all()
    page.context.set_offline(False)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="light")
    wipe(page, address)
    yield from visit(page, faults, address)


@pytest.fixture
def user_of_new_tab(shared_tab, address):
    """The same in a tab of their own, for a test that spoils it, closes it or opens others."""
    page, faults = shared_tab
    page.context.set_offline(False)
    wipe(page, address)
    try:
        yield from visit(page.context.new_page(), faults, address)
    finally:
        for other in page.context.pages[1:]:
            other.close()


@pytest.fixture
def lone_user(playwright, address):
    """The same in a browser of their own, for a test that does to it what cannot be wiped."""
    with open_tab(playwright, address) as (page, faults):
        yield from visit(page, faults, address)
