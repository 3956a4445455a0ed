import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.phone import open_phone
from website.hosting import Host

from .visiting import RECORD_BANNERS, SITE, visit

PATIENCE_MS = 120_000


@pytest.fixture(autouse=True)
def patience():
    """Starting Python takes longer than the served page's tests wait, and importing those sets their time."""
    expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture
def folder(tmp_path):
    """A copy of what `make site` has built."""
    return shutil.copytree(SITE, tmp_path / "site")


@pytest.fixture
def host(folder):
    host = Host(folder)
    yield host
    host.stop()


@contextmanager
def open_watched_phone(playwright, host):
    """No script may fail, and nothing may be sent to the host or fetched from elsewhere."""
    faults, own = [], (host.url.removesuffix("/"), "data:", "blob:")
    with open_phone(playwright) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        yield context
    assert faults == [] and host.refused_methods == []


@pytest.fixture
def phone(playwright, host):
    """A browser that has never seen the site."""
    with open_watched_phone(playwright, host) as context:
        context.add_init_script(RECORD_BANNERS)
        yield context


@pytest.fixture(scope="session")
def installed(playwright):
    """A browser that has stored the site, and the site's host, which has been stopped since."""
    host = Host(SITE)
    with open_watched_phone(playwright, host) as context:
        # The page's last act is to follow the redirect from the address without its last slash.
        with context.expect_event("requestfinished", lambda request: request.redirected_from is not None):
            user = visit(context, host)
        user.page.close()
        host.stop()
        yield context, host


@pytest.fixture
def user(installed):
    """A user with no puzzles, at the start screen of the stored site, offline."""
    context, host = installed
    user = visit(context, host)
    yield user
    user.page.goto(f"{host.url}manifest.webmanifest")
    user.page.evaluate("new Promise(resolve => { indexedDB.deleteDatabase('sudokulens').onsuccess = resolve; })")
    user.page.close()
