import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.phone import open_phone
from tests.support import ROOT
from website.hosting import Host

PATIENCE_MS = 90_000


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
    return shutil.copytree(ROOT / "build" / "site", tmp_path / "site")


@pytest.fixture
def host(folder):
    host = Host(folder)
    yield host
    host.stop()


@pytest.fixture
def phone(playwright, host):
    """A browser that has never seen the site. No script may fail, and nothing may be sent or fetched elsewhere."""
    context = open_phone(playwright)
    faults = []

    def watch(request):
        if request.method != "GET" or not request.url.startswith((host.url, "data:", "blob:")):
            faults.append(request)

    context.set_default_timeout(PATIENCE_MS)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", watch)
    yield context
    context.close()
    assert faults == []
