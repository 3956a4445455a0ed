"""python -m benchmarks.browser PHOTOS: build/site in headless Chromium with its server stopped, against the package."""

import argparse
import gzip
import shutil
import statistics
import tempfile
import time
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import cv2
from playwright.sync_api import Page, sync_playwright

from sudokulens.errors import SudokuLensError
from sudokulens.inputs.clips import Clip, open_frames
from sudokulens.page.game.opening import open_file
from sudokulens.page.game.replies import reply_to
from website.hosting import Host
from website.parts import ROOT

from .pictures import QUIET_CHROMIUM
from .truth import Truth, labelled_photos

SITE = ROOT / "build" / "site"
SETS = ("newspaper", "newspaper-hard", "writers", "mistakes", "full-size")
_CHECK = {"corrections": [], "recorded": 0, "rules": None, "moves": {}, "rings": {}, "question": {"ask": "check"}}
_IMPORT_CLIENT = "await import(new URL('client.js', document.querySelector('script[type=module]').src))"
_READ = f"""async ([content, check]) => {{
  const client = {_IMPORT_CLIENT};
  const file = new Blob([Uint8Array.fromBase64(content)]);
  let [last, pause] = [performance.now(), 0];
  const beat = setInterval(() => {{
    pause = Math.max(pause, performance.now() - last);
    last = performance.now();
  }}, 10);
  const start = performance.now();
  const {{puzzles}} = await client.openFile(file, {{}}).catch(error => {{
    if (error.code === "internal") throw error;
    return {{puzzles: []}};
  }});
  const seconds = (performance.now() - start) / 1000;
  clearInterval(beat);
  const replies = await Promise.all(puzzles.map(({{record, evidence}}) => client.ask({{...check, record, evidence}})));
  return {{replies, seconds, pause}};
}}"""
_WATCH = """async seconds => {
  const [video, sights] = [document.getElementById("live-video"), []];
  const [send, requests] = [Worker.prototype.postMessage, new Map()];
  Worker.prototype.postMessage = function (request, transfer) {
    requests.set(request.id, [performance.now(), request.route.startsWith("live/read")]);
    this.onmessage ??= ({data: {id, reply}}) =>
      reply?.guidance && sights.push([performance.now(), ...requests.get(id), reply]);
    send.call(this, request, transfer);
  };
  document.getElementById("take").click();
  await new Promise(resume => video.addEventListener("playing", resume));
  const start = performance.now();
  await new Promise(resume => setTimeout(resume, 1000 * seconds));
  return sights.map(([time, sent, isReading, {grid}]) =>
    [(time - start) / 1000, time - sent, isReading, grid !== null, grid?.sure_of]);
}"""


class Sight(NamedTuple):
    """The live view's reply to one frame, which came after `seconds` of the clip and took `milliseconds`."""

    seconds: float
    milliseconds: float
    is_reading: bool
    has_grid: bool
    sure_of: str | None


@contextmanager
def open_offline(*flags: str) -> Iterator[Page]:
    """Visit the site once, stop its server, and open it again with Python started."""
    with sync_playwright() as playwright:
        # Without a graphics card, Chromium would spend a core on imitating one.
        arguments = [*QUIET_CHROMIUM, "--disable-gpu", *flags]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)
        context, host = browser.new_context(viewport={"width": 390, "height": 720}), Host(SITE)
        page = context.new_page()
        page.goto(host.url)
        page.get_by_text("now works offline").first.wait_for(timeout=120_000)
        host.stop()
        page.close()
        page = context.new_page()
        page.goto(host.url)
        page.evaluate(_READ, [b64encode((ROOT / "sample_images" / "newspaper.jpg").read_bytes()).decode(), _CHECK])
        yield page
        browser.close()


def read_natively(content: bytes) -> tuple[list[dict[str, Any]], float]:
    """Return what the served page would be told of each puzzle in a photo, and the seconds that opening it took."""
    start = time.perf_counter()
    try:
        puzzles = open_file(content)["puzzles"]
    except SudokuLensError:
        puzzles = []
    seconds = time.perf_counter() - start
    return [reply_to(_CHECK | {key: each[key] for key in ("record", "evidence")}) for each in puzzles], seconds


def summarize(replies: Sequence[dict[str, Any]]) -> list[tuple[object, ...]]:
    """Return each puzzle's boards, its verdict's tone, and its mistakes."""
    return [
        (each["record"]["givens"], each["record"]["entries"], each["screen"]["tone"], sorted(each["rings"]))
        for each in replies
    ]


def is_silently_wrong(replies: Sequence[dict[str, Any]], truth: Truth) -> bool:
    """Tell whether the puzzle that is most like the truth differs from it, with no doubt raised."""
    if not replies:
        return False
    record = max((each["record"] for each in replies), key=lambda it: sum(map(str.__eq__, it["givens"], truth.givens)))
    pairs = zip(record["givens"] + record["entries"], truth.givens + truth.entries, strict=False)
    return (
        record["puzzle"] == "unique" and not record["doubtful"] and any(true not in (read, "?") for read, true in pairs)
    )


def compare_photos(photos: Sequence[tuple[Path, list[Truth]]]) -> None:
    """Read each photo natively and then in the site, so that both meet the same load on the machine."""
    same, worse, natives, sites, pauses = 0, 0, [], [], []
    read_natively(photos[0][0].read_bytes())
    with open_offline() as page:
        for path, (truth,) in photos:
            native, seconds = read_natively(path.read_bytes())
            site = page.evaluate(_READ, [b64encode(path.read_bytes()).decode(), _CHECK])
            same += summarize(native) == summarize(site["replies"])
            worse += is_silently_wrong(site["replies"], truth) and not is_silently_wrong(native, truth)
            if summarize(native) != summarize(site["replies"]):
                print(f"{path.name}:\n  native {summarize(native)}\n  site   {summarize(site['replies'])}")
            natives.append(seconds)
            sites.append(site["seconds"])
            pauses.append(site["pause"])
    ratio = statistics.median(site / native for site, native in zip(sites, natives, strict=True))
    print(f"The same boards and verdict: {same} of {len(photos)}. Silently wrong where the package is not: {worse}.")
    print(f"Median seconds: native {statistics.median(natives):.3f}, site {statistics.median(sites):.3f}")
    print(f"The median photo takes {ratio:.1f} times as long in the site")
    print(f"The page's longest pause while it read: {max(pauses):.0f} ms")


def film_clip(path: Path, truth: str) -> None:
    """Feed a clip to the live view as its camera. Each clip shows its whole grid from the first frame."""
    with tempfile.TemporaryDirectory() as folder, open_frames(Clip(path)) as frames:
        pictures = [cv2.imencode(".jpg", frame)[1].tobytes() for frame in frames]
        (camera := Path(folder, "camera.mjpeg")).write_bytes(b"".join(pictures))
        seconds = len(pictures) / 30  # Chromium plays such a file at this rate.
        flags = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
        with open_offline(*flags, f"--use-file-for-fake-video-capture={camera}") as page:
            sights = [Sight(*each) for each in page.evaluate(_WATCH, seconds)]
    print(f"{path.name}: {describe_sights(sights, seconds, truth)}")


def describe_sights(sights: Sequence[Sight], seconds: float, truth: str) -> str:
    """Say how soon the live view locked on to a clip of some length, and how well it then followed."""
    sure = [each for each in sights if each.sure_of]
    if not sure:
        return f"never sure, in {len(sights)} frames"
    seen = [each for each in sights if each.has_grid]
    later = [each for each in seen if each.seconds > sure[0].seconds]
    following, reading = (
        statistics.median(each.milliseconds for each in sights if each.is_reading == wanted) for wanted in (False, True)
    )
    return (
        f"outline after {seen[0].seconds:.1f} s, picture taken after {sure[0].seconds:.1f} s, "
        f"exact {all(each.sure_of == truth for each in sure)}, "
        f"then {len(later) / (seconds - sure[0].seconds):.1f} frames a second\n"
        f"  Of those {len(later)} frames, {sum(each.is_reading for each in later)} were read and "
        f"{sum(not each.sure_of for each in later)} would show no answer. "
        f"Following takes {following:.0f} ms, and reading {reading:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="The folder that holds newspaper/, writers/, video/ and the rest.")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="Read only every Nth photo.")
    parser.add_argument("--only", choices=("size", "photos", "camera"))
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    if arguments.only in (None, "size"):
        contents = [path.read_bytes() for path in SITE.rglob("*") if path.is_file()]
        compressed = sum(len(gzip.compress(content, 6)) for content in contents)
        print(f"The site is {sum(map(len, contents)) / 1e6:.1f} MB, or {compressed / 1e6:.1f} MB with gzip")
    if arguments.only in (None, "photos"):
        compare_photos([each for name in SETS for each in labelled_photos(arguments.photos / name)][:: arguments.every])
    if arguments.only in (None, "camera"):
        for path in sorted((arguments.photos / "video").glob("*.mp4")):
            film_clip(path, "".join(path.with_suffix(".truth").read_text().split()))


if __name__ == "__main__":
    main()
