import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.pictures import QUIET_CHROMIUM
from tests.support import ROOT, program
from website.hosting import Host

PATIENCE_MS = 90_000


@pytest.fixture(autouse=True)
def patience():
    """Starting Python takes longer than the served page's tests wait, and importing those sets their time."""
    expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET_CHROMIUM, "--disable-gpu"])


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
def phone(browser, host):
    """A browser that has never seen the site. No script may fail, and nothing may be sent or fetched elsewhere."""
    context = browser.new_context(viewport={"width": 390, "height": 720}, reduced_motion="reduce")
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
