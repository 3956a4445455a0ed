"""python -m benchmarks.visit PHOTOS: a player's first visit to build/site, in which they check photo after photo.

It compares what the page shows with the package's answers, and follows the tab's memory. Playwright is not used,
because attached developer tools keep a copy of all that a page loads. A small page frames the site and presses its
buttons instead, which works in any browser. It needs Linux.
"""

import argparse
import json
import os
import queue
import re
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

from .browser import SETS, SITE, read_natively
from .pictures import QUIET_CHROMIUM
from .truth import photos_in

_WEBKIT_WITHOUT_GPU = ["env", "WEBKIT_SKIA_ENABLE_CPU_RENDERING=1", "WEBKIT_DISABLE_COMPOSITING_MODE=1"]
"""Otherwise a machine with no graphics card imitates one, in the tab's own memory."""
BROWSERS = {
    "chromium": ["chromium", *QUIET_CHROMIUM, "--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir=profile"],
    "firefox": ["firefox-esr", "--headless"],
    "webkit": [*_WEBKIT_WITHOUT_GPU, "xvfb-run", "-a", "/usr/lib/x86_64-linux-gnu/webkit2gtk-4.1/MiniBrowser"],
}
"""The commands of Debian's packages chromium, firefox-esr, and webkit2gtk-driver with xvfb."""
_MAX_SECONDS_A_PHOTO = 90
_PLAYER = Path(__file__).with_name("player.js")


class Memory(NamedTuple):
    """The tab's megabytes. `private` and `peak` leave out `shared`, which is the browser's own code."""

    private: int
    peak: int
    shared: int


class Turn(NamedTuple):
    """What the page showed once a photo had been checked, as player.js reports it, and the memory by then."""

    shown: dict[str, Any]
    memory: Memory


class _Server(ThreadingHTTPServer):
    """Serves the site and the player. Each report of the player's is answered with the next photo."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(SITE)))
        self.reports: queue.Queue[dict[str, Any]] = queue.Queue()
        self.photos: queue.Queue[bytes] = queue.Queue()


class _Handler(SimpleHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        if self.path == "/player":
            self._send(b"<!doctype html><body><script type=module>%b</script>" % _PLAYER.read_bytes(), "text/html")
        else:
            super().do_GET()

    def do_POST(self) -> None:
        self.server.reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self._send(self.server.photos.get(), "application/octet-stream")

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def _start_browser(name: str, address: str) -> Iterator[int]:
    """Open an address in a browser that has never been used, and yield the session that its processes belong to."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        browser = subprocess.Popen(
            [*BROWSERS[name], address],
            cwd=home,
            env=os.environ | {"HOME": home},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            yield browser.pid
        finally:
            os.killpg(browser.pid, signal.SIGTERM)
            browser.wait()


def measure_memory(session: int) -> Memory:
    """Measure a session's largest process, which is the one that holds the page and its worker."""
    measured = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # A process may end at any moment.
            kibibytes = re.findall(r"(?:VmHWM|VmRSS|RssFile):\s*(\d+)", (process / "status").read_text())
            if kibibytes and os.getsid(int(process.name)) == session:
                peak, resident, shared = (round(int(each) * 1024 / 1e6) for each in kibibytes)
                measured.append(Memory(resident - shared, peak - shared, shared))
    return max(measured)


def play_photos(photos: Sequence[Path], browser: str) -> Iterator[Turn]:
    """Have the player open and check each photo in turn. A page that hangs raises `queue.Empty`."""
    with _Server() as server, _start_browser(browser, f"http://127.0.0.1:{server.server_port}/player") as session:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            server.reports.get(timeout=_MAX_SECONDS_A_PHOTO)
            for photo in photos:
                server.photos.put(photo.read_bytes())
                yield Turn(server.reports.get(timeout=_MAX_SECONDS_A_PHOTO), measure_memory(session))
        finally:
            server.shutdown()


def predict_page(photo: Path) -> dict[str, Any]:
    """Return what the package makes of a photo's first puzzle, in the terms of the player's report."""
    replies, _ = read_natively(photo.read_bytes())
    if not replies:
        return {"givens": "", "entries": "", "wrong": [], "faults": []}
    record = replies[0]["record"]
    return {
        "givens": record["givens"],
        "entries": record["entries"],
        "wrong": sorted(replies[0]["rings"]),
        "faults": [],
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.visit", description=__doc__)
    parser.add_argument("photos", type=Path, help="The folder that holds newspaper/, writers/ and the rest.")
    parser.add_argument("--browser", choices=BROWSERS, default="chromium")
    parser.add_argument("--sets", nargs="+", default=SETS, metavar="NAME")
    arguments = parser.parse_args()
    photos = [photo for name in arguments.sets for photo in photos_in(arguments.photos / name)]
    turns, same = list(play_photos(photos, arguments.browser)), 0
    for photo, (shown, _) in zip(photos, turns, strict=True):
        expected = predict_page(photo)
        if differences := {key: (shown[key], value) for key, value in expected.items() if shown[key] != value}:
            print(f"{photo.name}, as (page, package): {differences} {shown['message']}")
        same += not differences
    seconds = sorted(turn.shown["seconds"] for turn in turns)
    private = [turn.memory.private for turn in turns]
    print(f"The same board and mistakes as the package: {same} of {len(photos)}")
    print(f"From choosing the median photo to its check: {seconds[len(seconds) // 2]:.2f} s")
    print(f"MB after the first photo: {private[0]}. After every tenth: {private[9::10]}. The most: {max(private)}.")
    print(f"MB at the worst moment, in the midst of a photo: {max(turn.memory.peak for turn in turns)}")
    print(f"The browser's shared code adds {turns[-1].memory.shared} MB")


if __name__ == "__main__":
    main()
