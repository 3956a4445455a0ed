"""python -m benchmarks.pictures: redraw the pictures in docs/, from the samples and the real page. Needs Chromium."""

import shutil
import subprocess
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from playwright.sync_api import ViewportSize, sync_playwright

import sudokulens
from sudokulens.batch.pictures import encode_stages
from sudokulens.inputs.arrays import Pixels
from sudokulens.result import draw_result

from .processes import SUDOKULENS

ROOT = Path(__file__).parent.parent
NEWSPAPER, HALF_FINISHED = (ROOT / "sample_images" / f"{name}.jpg" for name in ("newspaper", "half-finished"))
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_VISITS: tuple[tuple[int, Literal["light", "dark"], list[str]], ...] = (
    (390, "light", ["#check"]),
    (390, "dark", ["#view-grid", "#r6c4", "#erase", "#hint", "#hint", "#hint", "#hint"]),
    (1080, "light", ["#solve", "#show-solution"]),
)
"""The width, the colours and the presses of each screenshot."""


def _save(name: str, picture: Pixels, width: int) -> None:
    scale = min(width / picture.shape[1], 1)
    smaller = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(ROOT / "docs" / "pictures" / f"{name}.jpg"), smaller, [cv2.IMWRITE_JPEG_QUALITY, 85])


def _side_by_side(pictures: list[Pixels]) -> Pixels:
    gap = np.full((len(pictures[0]), 24, 3), 255, np.uint8)
    return np.hstack([part for picture in pictures for part in (gap, picture)][1:])


def _screenshots() -> list[Pixels]:
    shots = []
    command = [*SUDOKULENS, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM)
            for width, scheme, presses in _VISITS:
                page = browser.new_page(viewport=ViewportSize(width=width, height=720), color_scheme=scheme)
                page.goto(address)
                page.set_input_files("#file", HALF_FINISHED)
                for selector in presses:
                    page.click(selector)
                    page.wait_for_selector("#panel[aria-busy=false]")
                page.mouse.move(0, 0)
                shots.append(np.asarray(cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_COLOR)))
                page.close()
        finally:
            server.terminate()
    return shots


def main() -> None:
    solved, checked = sudokulens.solve(NEWSPAPER), sudokulens.check(HALF_FINISHED)
    before = np.asarray(cv2.imread(str(NEWSPAPER)))
    _save("before-after", _side_by_side([before, draw_result(solved), draw_result(checked)]), 1500)
    for name, content in encode_stages(checked):
        _save(name, np.asarray(cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)), 480)
    _save("page", _side_by_side(_screenshots()), 1500)


if __name__ == "__main__":
    main()
