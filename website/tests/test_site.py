"""The built site in headless Chromium, from a plain host under a sub-path. `make test-site` runs these."""

import io
import json
import math
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

import sudokulens
from sudokulens.reading.network import Network
from tests.page.test_live import photograph, start_camera
from tests.support import HALF_FINISHED, NEWSPAPER, NEWSPAPER_GIVENS, PUZZLE, ROOT, outside_data, puzzle
from tests.test_bridge import is_constant, list_bridged_functions, list_nodes, name_in_cv2
from website.release import write_site

from . import bridge_cases
from .visiting import (
    WITHOUT_SERVICE_WORKER,
    as_upload,
    change_worker,
    expect_banner,
    expect_solution,
    get_version,
    list_loaded_versions,
    list_workers,
    read_release,
    visit,
)

NOT_IN_OPENCV_JS = {"imencode"}
# The module has one function, "f", which traps. It is called from within Python, as a trimmed function would be.
TRAP_WHILE_READING = r"""
const file = "\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0\x07\x05\x01\x01f\0\0\x0a\x05\x01\x03\0\0\x0b";
const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new TextEncoder().encode(file)));
if (name === "trimmed") OffscreenCanvas.prototype.getContext = exports.f;
"""


def photograph_sideways(path, pixel_count):
    """Return a picture enlarged, and stored on its side as a phone stores it."""
    picture, content, exif = Image.open(path), io.BytesIO(), Image.Exif()
    scale = math.sqrt(pixel_count / math.prod(picture.size))
    exif[ExifTags.Base.Orientation] = 6
    size = round(scale * picture.height), round(scale * picture.width)
    picture.rotate(90, expand=True).resize(size, Image.Resampling.BILINEAR).save(content, "jpeg", exif=exif)
    return content.getvalue()


def test_after_one_interrupted_visit_it_works_with_the_server_stopped(phone, host):
    host.breaks_off = lambda path: path.endswith("memory.bin")
    user = visit(phone, host)
    banner = user.page.locator("#banner")
    expect(banner).to_contain_text("interrupted")
    assert 0.5 < banner.locator("progress").evaluate("bar => bar.value") < 1
    host.breaks_off = lambda path: False
    expect_banner(user, "works offline")
    assert sum(path.endswith("runtime-trimmed.wasm") for path in host.requests) == 1
    manifest = phone.new_cdp_session(user.page).send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["startUrl"] == host.url

    host.stop()
    user.page.close()
    user = visit(phone, host)
    user.open(NEWSPAPER)
    assert user.board() == NEWSPAPER_GIVENS
    assert user.page.evaluate("paper.width") > 500
    expect_solution(user, sudokulens.solve(NEWSPAPER).solution)

    user.open(HALF_FINISHED)
    user.press("Check")
    assert tuple(user.marked("wrong")) == sudokulens.check(HALF_FINISHED).mistakes
    user.open(as_upload("again.jpg", HALF_FINISHED.read_bytes()))
    user.reads("no entry has changed")
    user.open(as_upload("large.jpg", photograph_sideways(NEWSPAPER, 32_000_000)))
    user.reads("You have this puzzle already")
    user.press("Start afresh")
    expect(user.page.locator("#name")).to_contain_text("large")
    assert user.board() == NEWSPAPER_GIVENS
    user.open(ROOT / "sample_images" / "killer.jpg")
    expect(user.page.locator("#rules-used")).to_contain_text("killer")
    user.open(as_upload("saved on Windows.txt", f"Grille n° 1\r\n{PUZZLE}\r\n".encode("cp1252")))
    expect(user.page.locator("#name")).to_contain_text("Windows")
    assert user.board() == PUZZLE and list_workers(user) == ["trimmed"]

    refusals = {
        "JPEG file is damaged": as_upload("cut.jpg", NEWSPAPER.read_bytes()[:100]),
        "cannot open this HEIF": as_upload("photo.heic", b"\0\0\0\x18ftypheic" + bytes(64)),
        "This is a video": as_upload("clip.mp4", b"\0\0\0\x18ftypisom" + bytes(64)),
    }
    for words, upload in refusals.items():
        user.pick(upload)
        expect(user.page.locator("#home-error")).to_contain_text(words)


def test_an_update_is_announced_downloads_only_what_changed_and_keeps_the_work(phone, host, folder):
    user, old = visit(phone, host), get_version(folder)
    user.start(PUZZLE)
    user.enter(r1c1=8)
    address = user.page.url

    files = read_release(folder)
    host.requests.clear()
    write_site(files | {"style.css": files["style.css"] + b"/* A later release. */"}, folder)
    user.page.reload()
    expect_banner(user, "A new version")
    # This time the update is stored already, so it is offered before the puzzle has been drawn.
    user.page.reload()
    expect_banner(user, "A new version")
    assert list_loaded_versions(user) == {old} != {get_version(folder)}
    assert {Path(path).name for path in host.requests} - {"sudoku"} == {
        "service-worker.js",
        "style.css",
        "manifest.webmanifest",
    }

    host.stop()
    user.click("All puzzles")
    with user.page.expect_event("load"):
        user.click("Update now")
    newest = phone.service_workers[-1]
    user.page.goto(address)
    user.wait()
    assert list_loaded_versions(user) == {get_version(folder)}
    assert user.board() == "+8" + PUZZLE[1:]
    stored = newest.evaluate("caches.keys().then(([name]) => caches.open(name)).then(cache => cache.keys())")
    assert len(stored) == newest.evaluate("RELEASE.files.length")


def record_network_inputs(monkeypatch):
    """Return the shape of an input for each network that reading the sample pictures runs."""
    shapes, run = {}, Network.run

    def record(network, batch):
        shapes[network._file_name] = (min(len(batch), 3), *batch.shape[1:])
        return run(network, batch)

    monkeypatch.setattr(Network, "run", record)
    for path in (HALF_FINISHED, ROOT / "sample_images" / "killer.jpg"):
        sudokulens.read(path)
    return shapes


def run_python(phone, host, folder, program):
    """Return the value of a program's last line in the site's Python, or its error."""
    (folder / "bare.html").write_text("<!doctype html><link rel=icon href=data:,>")
    (folder / "probe.js").write_text(
        f"""import {{ startPython }} from "./{get_version(folder)}/python.js";
        try {{ postMessage((await startPython({{}})).runPython({json.dumps(program)})); }}
        catch (error) {{ postMessage(String(error)); }}"""
    )
    page = phone.new_page()
    page.goto(host.url + "bare.html")
    return page.evaluate(
        "new Promise(resolve => { new Worker('probe.js', {type: 'module'}).onmessage = ({data}) => resolve(data); })"
    )


FIND_MISSING_MODULES = """
import codecs, dis, importlib.util, inspect, json, sys, types
import charset_normalizer
from sudokulens.formats.text import _ENCODINGS

def list_imports(code):
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME")
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from list_imports(inner)

for encoding in _ENCODINGS:
    codecs.lookup(encoding)
modules = [module for name, module in sys.modules.items() if name.startswith(("sudokulens", "charset_normalizer"))]
members = [member for module in modules for member in vars(module).values()]
members += [member for owner in members if isinstance(owner, type) for member in vars(owner).values()]
functions = [each for each in map(inspect.unwrap, members) if isinstance(each, types.FunctionType)]
ours = [each for each in functions if each.__module__.startswith(("sudokulens", "charset_normalizer"))]
wanted = {name for each in ours for name in list_imports(each.__code__) if name in sys.stdlib_module_names}
json.dumps([sorted(wanted), [name for name in wanted if not importlib.util.find_spec(name)]])
"""


def test_the_site_has_the_codecs_and_the_standard_modules_that_functions_import_when_called(phone, host, folder):
    reply = run_python(phone, host, folder, FIND_MISSING_MODULES)
    assert reply.startswith("["), reply
    wanted, missing = json.loads(reply)
    assert "hashlib" in wanted and missing == []


def test_the_bridge_gives_what_opencv_gives_and_warming_up_reads_a_grid(phone, host, folder, monkeypatch):
    network_inputs = dict(record_network_inputs(monkeypatch))
    native = bridge_cases.run_cases(network_inputs)
    assert len(network_inputs) >= 3
    assert {name.split()[0] for name in native} == {"dnn", *list_bridged_functions()} - NOT_IN_OPENCV_JS
    constants = sorted({name for _, node in list_nodes() if (name := name_in_cv2(node)) and is_constant(name)})
    program = f"""{Path(bridge_cases.__file__).read_text("utf-8")}
import json
cases = {{name: [str(array.dtype), array.tolist()] for name, array in run_cases({network_inputs}).items()}}
import host
loaded, load = [], cv2.dnn.readNetFromONNX
cv2.dnn.readNetFromONNX = lambda content: loaded.append(1) or load(content)
host.warm_up()
json.dumps([cases, [getattr(cv2, name) for name in {constants}], len(loaded)])"""

    reply = run_python(phone, host, folder, program)
    assert reply.startswith("["), reply
    cases, values, networks_warmed_up = json.loads(reply)
    assert networks_warmed_up >= 2, "Warming up no longer gets past the finder."
    assert values == [getattr(bridge_cases.cv2, name) for name in constants]
    for name, expected in native.items():
        dtype, result = cases[name]
        assert (dtype, np.shape(result)) == (expected.dtype, expected.shape), name
        # Vector instructions round a grey level differently.
        assert np.allclose(result, expected, atol=1 if dtype == "uint8" else 0.01), name


def test_a_function_that_was_trimmed_away_is_fetched_and_the_photo_is_read(phone, host, folder):
    change_worker(folder, TRAP_WHILE_READING)
    phone.add_init_script(WITHOUT_SERVICE_WORKER)
    user = visit(phone, host)
    user.open(NEWSPAPER)
    assert user.board() == NEWSPAPER_GIVENS
    assert list_workers(user)[-1] == "whole" and sum(path.endswith("-rest.wasm") for path in host.requests) == 2


def test_the_live_view_takes_the_picture(user):
    start_camera(user, photograph(PUZZLE))
    user.press("Play on")
    assert user.board() == PUZZLE and list_workers(user) == ["trimmed"]


@pytest.mark.parametrize("name", ["large/chamalivishmani-16x16-page.jpg", "overlapping/yarenulusoy-samurai-purple.png"])
def test_a_large_or_overlapping_puzzle_is_read_as_natively(user, name):
    path = outside_data(f"photos/eval/{name}")
    expected = sudokulens.read(path)
    user.open(path)
    assert len(expected.layout.cells) > 81 and user.stored()["works"][0]["record"]["givens"] == str(expected.givens)
    assert list_workers(user) == ["trimmed"]


def test_offline_the_address_without_its_last_slash_opens_the_page(user):
    home = user.page.url
    user.page.goto(home.removesuffix("/"))
    expect(user.page.locator("#home")).to_be_visible()
    assert user.page.url == home


def share(user, **fields):
    """Send a form as the system does when the site is chosen in another app's share sheet."""
    target = user.page.evaluate("fetch('manifest.webmanifest').then(reply => reply.json())")["share_target"]
    names = {"file": target["params"]["files"][0]["name"], "text": target["params"]["text"]}
    user.page.evaluate(
        """([{action, method, enctype}, names]) => {
             const form = Object.assign(document.createElement("form"), {action, method, enctype, id: "sent"});
             for (const [type, name] of Object.entries(names)) {
               form.append(Object.assign(document.createElement("input"), {type, name}));
             }
             document.body.append(form);
           }""",
        [target, names],
    )
    user.page.set_input_files("#sent [type=file]", fields.get("file", []))
    user.page.fill("#sent [type=text]", fields.get("text", ""))
    with user.page.expect_event("load"):
        user.page.evaluate("sent.submit()")


def test_a_screenshot_or_a_text_that_another_app_shares_is_opened_once(user):
    share(user, file=NEWSPAPER)
    user.wait()
    assert user.board() == NEWSPAPER_GIVENS
    user.click("All puzzles")
    share(user, text=puzzle(1)[0])
    user.wait()
    assert user.board() == puzzle(1)[0]
    share(user)
    expect(user.page.locator("#home-error")).to_contain_text("Nothing arrived")
    assert user.page.evaluate("caches.open(`sudokulens ${new URL('.', location)} shared`).then(it => it.keys())") == []
    assert len(user.stored()["works"]) == 2
