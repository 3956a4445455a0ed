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
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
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
_MAX_SECONDS_A_PHOTO = 300
_STARTS = 5
_REST_SECONDS, _RESTS_AFTER = 20, (10, 50, 110)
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
    rested: Memory | None = None
    """The memory after a pause, if one was made. Photos otherwise come faster than a browser gives memory back."""


class _Server(ThreadingHTTPServer):
    """Serves the site and the player. Each report of the player's is answered with the next photo."""

    def __init__(self, site: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(site)))
        self.reports: queue.Queue[dict[str, Any]] = queue.Queue()
        self.photos: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Handler(SimpleHTTPRequestHandler):
    server: _Server

    def translate_path(self, path: str) -> str:
        """The site has a folder of its own, or the player's reports would keep its service worker awake."""
        return super().translate_path(path.removeprefix("/site"))

    def do_GET(self) -> None:
        if self.path == "/player":
            self._send(b"<!doctype html><body><script type=module>%b</script>" % _PLAYER.read_bytes(), "text/html")
        else:
            super().do_GET()

    def do_POST(self) -> None:
        photos = self.server.photos
        self.server.reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self._send(photos.get(), "application/octet-stream")

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Visitor:
    """One browser profile that has never been used, and a server of one site."""

    def __init__(self, browser: str, site: Path = SITE) -> None:
        self._command, self._server = BROWSERS[browser], _Server(site)
        self._home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()
        self._home.cleanup()

    def play(self, photos: Sequence[Path], rests_after: Collection[int] = ()) -> Iterator[Turn]:
        """Start the browser, and have each photo opened and checked in turn. A page that hangs raises `queue.Empty`."""
        server = self._server
        # The last browser's request for a photo is still waiting at the old queue.
        server.photos = queue.Queue()
        with self._start_browser() as session:
            server.reports.get(timeout=_MAX_SECONDS_A_PHOTO)
            for number, photo in enumerate(photos, 1):
                server.photos.put(photo.read_bytes())
                turn = Turn(server.reports.get(timeout=_MAX_SECONDS_A_PHOTO), measure_memory(session))
                if number in rests_after:
                    time.sleep(_REST_SECONDS)
                    turn = turn._replace(rested=measure_memory(session))
                yield turn

    @contextmanager
    def _start_browser(self) -> Iterator[int]:
        """Yield the session that the browser's processes belong to."""
        browser = subprocess.Popen(
            [*self._command, f"http://127.0.0.1:{self._server.server_port}/player"],
            cwd=self._home.name,
            env=os.environ | {"HOME": self._home.name},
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


def compare_answers(photos: Sequence[Path], turns: Sequence[Turn]) -> None:
    same = 0
    for photo, (shown, *_) in zip(photos, turns, strict=True):
        expected = predict_page(photo)
        if differences := {key: (shown[key], value) for key, value in expected.items() if shown[key] != value}:
            print(f"{photo.name}, as (page, package): {differences} {shown['message']}")
        same += not differences
    print(f"The same board and mistakes as the package: {same} of {len(photos)}")


def describe_visit(turns: Sequence[Turn]) -> None:
    seconds = sorted(turn.shown["seconds"] for turn in turns)
    private = [turn.memory.private for turn in turns]
    print(f"From choosing the median photo to its check: {seconds[len(seconds) // 2]:.2f} s")
    print(f"MB after the first photo: {private[0]}. After every tenth: {private[9::10]}. The most: {max(private)}.")
    rested = [turn.rested.private for turn in turns if turn.rested]
    print(f"MB after a pause of {_REST_SECONDS} s, at photos {_RESTS_AFTER}: {rested}")
    print(f"MB at the worst moment, in the midst of a photo: {max(turn.memory.peak for turn in turns)}")
    print(f"The browser's shared code adds {turns[-1].memory.shared} MB")


def time_starts(photos: Sequence[Path], browser: str, sites: Sequence[Path]) -> None:
    """Install each site, and then start them by turns, each time in a new run of the browser and with another photo."""
    with ExitStack() as cleanup:
        visitors = [cleanup.enter_context(closing(Visitor(browser, site))) for site in sites]
        rounds = [[turn for each in visitors for turn in each.play([photo])] for photo in photos[: 1 + _STARTS]]
    for site, (_, *turns) in zip(sites, zip(*rounds, strict=True), strict=True):
        seconds = [round(turn.shown["seconds"], 2) for turn in turns]
        print(f"{site}: from opening it to the first photo's check, {statistics.median(seconds)} s of {seconds}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.visit", description=__doc__)
    parser.add_argument("photos", type=Path, help="The folder that holds newspaper/, writers/ and the rest.")
    parser.add_argument("--browser", choices=BROWSERS, default="chromium")
    parser.add_argument("--sets", nargs="+", default=SETS, metavar="NAME")
    parser.add_argument("--beside", type=Path, metavar="SITE", help="Measure another build too, such as a release's.")
    parser.add_argument("--only", choices=("start", "photos"))
    arguments = parser.parse_args()
    photos = [photo for name in arguments.sets for photo in photos_in(arguments.photos / name)]
    sites = [SITE, arguments.beside] if arguments.beside else [SITE]
    if arguments.only != "photos":
        time_starts(photos, arguments.browser, sites)
    if arguments.only == "start":
        return
    for site in sites:
        with closing(Visitor(arguments.browser, site)) as visitor:
            turns = list(visitor.play(photos, _RESTS_AFTER))
        print(f"{site}:")
        if site == SITE:
            compare_answers(photos, turns)
        describe_visit(turns)


if __name__ == "__main__":
    main()
