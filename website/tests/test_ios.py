"""What iOS needs of the site. No iPhone runs these, so each checks the site's side of a known fault.

The reports are Pyodide's issue 5428, on garbage-collected types, and ONNX Runtime's issue 22086, on shared memory.
"""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support import NEWSPAPER, NEWSPAPER_GIVENS, PUZZLE

from .visiting import SITE, WITHOUT_SERVICE_WORKER, change_worker, get_version, visit

MAX_SHARED_PAGES = 8192
"""iOS refuses to reserve 65,536 pages of shared memory, and is reported to grant this many."""
# iOS 18 crashes on WebAssembly's garbage-collected types. Pyodide has them only in small modules that it makes from
# strings, so here those fail. So does a larger reservation. JSPI and SharedArrayBuffer are not there.
AS_ON_IOS = """
for (const [name, value] of Object.entries(DEVICE)) Object.defineProperty(navigator, name, { value });
for (const name of ["Suspending", "promising", "Suspender"]) delete WebAssembly[name];
delete self.SharedArrayBuffer;
const crash = (why) => postMessage({ crash: why });
const usesCollectedTypes = (bytes) => bytes.byteLength < 2000 && new Uint8Array(bytes).includes(0xfb);
for (const name of ["Module", "compile", "instantiate", "Memory"]) {
  const check = (first) => {
    if (usesCollectedTypes(first)) crash("Collected types");
    if (first.shared && first.maximum > MAX_SHARED_PAGES) crash("Too large a reservation");
  };
  WebAssembly[name] = new Proxy(WebAssembly[name], {
    apply: (target, self, given) => (check(given[0]), Reflect.apply(target, self, given)),
    construct: (target, given) => (check(given[0]), Reflect.construct(target, given)),
  });
}
"""


def test_a_photo_is_read_without_what_an_iphone_lacks_or_crashes_on(phone, host, folder):
    iphone = {"userAgent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X)", "platform": "iPhone"}
    change_worker(folder, f"const DEVICE = {json.dumps(iphone)}, MAX_SHARED_PAGES = {MAX_SHARED_PAGES};{AS_ON_IOS}")
    phone.add_init_script(WITHOUT_SERVICE_WORKER)
    user = visit(phone, host)
    user.open(NEWSPAPER)
    assert user.board() == NEWSPAPER_GIVENS

    # The same checks do stop a browser that Pyodide does not know for an iPhone.
    change_worker(folder, f"const DEVICE = {{}}, MAX_SHARED_PAGES = {MAX_SHARED_PAGES};{AS_ON_IOS}")
    phone.new_cdp_session(user.page).send("Network.clearBrowserCache")
    expect(visit(phone, host).page.locator("#cannot-start")).to_be_visible()


def test_no_part_reserves_more_shared_memory_than_ios_grants():
    scripts = "".join(path.read_text("utf-8") for path in SITE.rglob("*.js"))
    maxima = [int(re.search(r"maximum: ?(\d+)", each)[1]) for each in re.findall(r"Memory\((\{.*?\})\)", scripts)]
    assert max(maxima) == MAX_SHARED_PAGES


@pytest.mark.parametrize(
    "part",
    ["pyodide/pyodide.asm.wasm", "python/_umath_linalg.wasm", "opencv/opencv-trimmed.wasm", "onnxruntime/networks.bin"],
)
def test_a_start_that_fails_is_told_and_can_be_tried_again(phone, host, folder, part):
    path = folder / get_version(folder) / part
    content = path.read_bytes()
    path.write_bytes(content[:5000])
    phone.add_init_script(WITHOUT_SERVICE_WORKER)
    user = visit(phone, host)
    expect(user.page.locator("#cannot-start")).to_contain_text("could not start", timeout=60_000)

    path.write_bytes(content)
    phone.new_cdp_session(user.page).send("Network.clearBrowserCache")
    user.click("Try again")
    user.start(PUZZLE)
    assert user.board() == PUZZLE and not user.page.locator("#cannot-start").count()


def test_a_stored_puzzle_is_played_before_python_has_started_and_a_start_that_hangs_is_given_up(user):
    user.start(PUZZLE)
    user.page.add_init_script("window.Worker = class { addEventListener() {} postMessage() {} terminate() {} }")
    user.page.clock.install()
    user.page.reload()
    user.page.click("#r1c1")
    user.click("8")
    assert user.board() == "+8" + PUZZLE[1:]
    user.page.clock.fast_forward("02:00")
    user.reads("could not start")
    expect(user.page.locator("#actions").get_by_role("button", name="Try again")).to_be_visible()
    assert len(user.stored()["works"][0]["acts"]) == 1
