"""Releases that come at awkward moments. Each test holds one thing back, so that another is sure to come first.

These sites have no Python, so they are stored in a moment.
"""

import threading

import pytest
from playwright.sync_api import expect

from website.release import write_site

from .conftest import PATIENCE_MS
from .visiting import SITE, expect_banner, get_version, list_loaded_versions, read_release, visit

HOLD_REGISTRATION = """
const allowed = new Promise(resolve => { window.allowRegistration = resolve; });
const register = navigator.serviceWorker?.register.bind(navigator.serviceWorker);
if (register) navigator.serviceWorker.register = address => allowed.then(() => register(address));
"""
HOLD_PYTHON = """
window.Worker = class extends EventTarget {
  constructor() {
    super();
    window.finishStarting = () => this.dispatchEvent(new MessageEvent("message", {data: {id: 0}}));
  }
};
"""
RECORD_MESSAGES = """() => {
  const {postMessage} = ServiceWorker.prototype;
  window.messages = [];
  ServiceWorker.prototype.postMessage = function (message) {
    messages.push(message);
    postMessage.call(this, message);
  };
}"""
# A browser fetches icons just after the page has loaded, which would put off an update as Python's files do. The real
# Python is still starting by then, but these sites would not be.
WITHOUT_ICONS = """
addEventListener("DOMContentLoaded", () => {
  for (const link of document.querySelectorAll("link[rel$=icon]")) link.href = "data:,";
});
"""


@pytest.fixture(scope="module")
def scripts():
    files = {name: content for name, content in read_release(SITE).items() if "/" not in name}
    return files | {"worker.js": b"postMessage({id: 0})"}


@pytest.fixture
def folder(tmp_path, scripts):
    write_site(scripts, tmp_path / "site")
    return tmp_path / "site"


def install(phone, host):
    phone.add_init_script(WITHOUT_ICONS)
    user = visit(phone, host)
    expect_banner(user, "works offline")
    # The page looks for an update at once. A later look would be given the answer of one that is still under way.
    user.page.evaluate("navigator.serviceWorker.ready.then(it => it.update()).then(() => {})")
    return user


def publish(user, files, folder):
    """Write a later release, and have the page look for it as it does on coming to the front."""
    write_site(files, folder)
    user.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def hold_download(host, name):
    """Return an event that is set once a file has been asked for, and one to set when the host may send it."""
    asked, allowed = threading.Event(), threading.Event()

    def wait(path):
        if path.endswith(name):
            asked.set()
            allowed.wait()
        return False

    host.breaks_off = wait
    return asked, allowed


def test_a_first_visit_that_ends_by_storing_a_later_release_goes_on_with_that_one(phone, host, folder, scripts):
    phone.add_init_script(HOLD_REGISTRATION)
    user = visit(phone, host)
    write_site(scripts | {"a.txt": b"Second"}, folder)
    with user.page.expect_event("load"):
        user.page.evaluate("allowRegistration()")
    assert list_loaded_versions(user) == {get_version(folder)}


def test_an_update_that_is_asked_for_while_python_starts_takes_over_afterwards(phone, host, folder, scripts):
    phone.add_init_script(HOLD_PYTHON)
    user = install(phone, host)
    publish(user, scripts | {"a.txt": b"Second"}, folder)
    user.page.evaluate(RECORD_MESSAGES)
    user.click("Update now")
    assert user.page.evaluate("messages") == []
    with user.page.expect_event("load"):
        user.page.evaluate("finishStarting()")
    assert list_loaded_versions(user) == {get_version(folder)}


def test_an_update_that_takes_over_spares_the_files_of_one_that_is_being_downloaded(phone, host, folder, scripts):
    user = install(phone, host)
    publish(user, scripts | {"a.txt": b"Second"}, folder)
    expect(user.page.locator("#update")).to_be_visible()

    asked, allowed = hold_download(host, "z.txt")
    publish(user, scripts | {"a.txt": b"Third", "z.txt": b"Last"}, folder)
    assert asked.wait(PATIENCE_MS / 1000)
    with user.page.expect_event("load"):
        user.click("Update now")
    allowed.set()
    expect(user.page.locator("#update")).to_be_visible()

    host.stop()
    with user.page.expect_event("load"):
        user.click("Update now")
    assert user.page.evaluate("path => fetch(path).then(it => it.text())", f"{get_version(folder)}/a.txt") == "Third"


def test_a_banner_that_follows_another_is_shown_for_its_own_time(phone, host, folder, scripts):
    phone.clock.install(time=0)
    phone.clock.pause_at(3600)
    user = install(phone, host)
    user.page.evaluate("history.pushState(null, '', '#puzzle=any')")
    phone.clock.run_for(3000)
    publish(user, scripts | {"a.txt": b"Second"}, folder)
    banner = user.page.locator("#banner")
    expect(banner).to_contain_text("A new version")
    phone.clock.run_for(3000)
    assert banner.is_visible()
    phone.clock.run_for(1000)
    assert not banner.is_visible()
