"""Runs in the build's Pyodide, and does all that the site commonly asks of OpenCV.js and ONNX Runtime."""

from itertools import product
from pathlib import Path

import browser_pictures
import cv2
import host
import numpy as np

from sudokulens.inputs.arrays import Floats
from sudokulens.inputs.photo import Photo
from sudokulens.page.game.live import LiveView
from sudokulens.page.game.opening import open_file
from sudokulens.reading.network import Network
from sudokulens.reading.recognition.builtin import BuiltinReader
from sudokulens.reading.recognition.cells import pool_distorted_digits, pool_further_crops
from sudokulens.reading.recognition.puzzles import recognize_puzzles

_ANY_JPEG = b"\xff\xd8\xff\xe0"
_SAMURAI_CELLS = 369
_SIZES = ((40, 30), (20, 15), (20, 30), (10, 5), (27, 19), (55, 41), (80, 60), (320, 240), (1, 1))
"""A picture of the first size is resized to each of these, since OpenCV has other code for some ratios."""


def vary_batches() -> None:
    """Have each network also run a batch of one and a large batch, for which ONNX Runtime has other code."""
    run, varied = Network.run, set()

    def run_varied(network: Network, batch: Floats) -> Floats:
        if len(batch) > 1 and network not in varied:
            varied.add(network)
            for count in (1, _SAMURAI_CELLS):
                run(network, np.resize(batch, (count, *batch.shape[1:])))
        return run(network, batch)

    Network.run = run_varied  # type: ignore[method-assign, assignment]


def read_pictures() -> None:
    for path in sorted(Path("/pictures").iterdir()):
        photo = Photo.of(np.load(path))
        browser_pictures.decode_picture = lambda *_, photo=photo: photo
        open_file(_ANY_JPEG)


def reread_grid() -> None:
    """The samples leave no doubts, so the further readings of a doubtful grid are called for here."""
    (first, *_), _ = recognize_puzzles(Photo.of(np.load("/pictures/half-finished.npy")), BuiltinReader())
    pool_distorted_digits(pool_further_crops(first))


def follow_grid() -> None:
    view, picture = LiveView(), np.load("/pictures/newspaper.npy")
    frame = np.dstack([picture, picture[..., 0]])
    for step, action in enumerate(("read", "follow", "follow")):
        query = {"width": str(frame.shape[1]), "milliseconds": str(50 * step)}
        view.answer(action, query, np.roll(frame, 3 * step, axis=1).tobytes())


def vary_filters() -> None:
    """OpenCV picks its code by an array's type and channels and by a kernel's size, which vary with the picture."""
    for dtype, channels in product((np.uint8, np.float32, np.float64), (1, 2, 3, 4)):
        picture = (np.arange(30 * 40 * channels) * 37 % 251).reshape(30, 40, channels).astype(dtype)
        places = picture[..., 0].astype(np.float32) / 5
        for size, method in product(_SIZES, (cv2.INTER_LINEAR, cv2.INTER_AREA)):
            cv2.resize(picture, size, interpolation=method)
        for method, border in product(
            (cv2.INTER_LINEAR, cv2.INTER_NEAREST), (cv2.BORDER_CONSTANT, cv2.BORDER_REPLICATE)
        ):
            cv2.remap(picture, places, places, method, borderMode=border)
            cv2.warpAffine(picture, np.eye(3)[:2] * 0.9, (50, 50), method, border)
            cv2.warpPerspective(picture, np.eye(3) + 0.01, (50, 50), method, border)
        for side in (1, 2, 3, 5, 7, 21):
            cv2.blur(picture, (side, side))
            cv2.dilate(picture, np.ones((side, side)))
        for side, sigma in product((0, 3, 5), (0.3, 0.7, 1, 2.2)):
            cv2.GaussianBlur(picture, (side, side), sigma)
        cv2.absdiff(cv2.max(picture, picture), picture)
        cv2.integral(picture)
        cv2.Sobel(picture, -1, 1, 0)
    colour, grey = picture[..., :3].astype(np.uint8), picture[..., 0].astype(np.uint8)
    for each in (grey, colour):
        cv2.log(each.astype(np.float32) + 1)
        cv2.morphologyEx(each, cv2.MORPH_CLOSE, np.ones((6, 6)))
        cv2.morphologyEx(each, cv2.MORPH_CLOSE, np.eye(7))
        for side in (3, 5, 21):
            cv2.medianBlur(each, side)
    for side in (9, 16, 25):
        cv2.matchTemplate(grey[:, : side + 9], grey[:side, :side], cv2.TM_CCOEFF_NORMED)
    for connectivity in (4, 8):
        cv2.connectedComponents(grey // 128, connectivity=connectivity)


def vary_outlines() -> None:
    lattice = np.dstack(np.meshgrid(np.arange(6.0), np.arange(6.0))).reshape(-1, 2)
    bent = lattice * 20 + np.sin(lattice[:, ::-1] * 7)
    for chosen, method in product(([0, 5, 30, 35], list(range(36)), [0] * 9), (0, cv2.RANSAC, cv2.LMEDS)):
        cv2.findHomography(lattice[chosen], bent[chosen], method)
    for dtype in (np.float32, np.float64):
        cv2.perspectiveTransform(bent[None].astype(dtype), np.eye(3))
    hull = cv2.convexHull(bent.astype(np.float32))
    for other in (hull, hull + 9, hull / 2 + 9, hull + 999):
        cv2.intersectConvexConvex(hull, other)
    cv2.pointPolygonTest(hull, (9.0, 9.0), False)
    cv2.fillPoly(np.zeros((50, 50), np.uint8), [hull.astype(np.int32)], (1,))


vary_batches()
host.warm_up()
read_pictures()
reread_grid()
follow_grid()
vary_filters()
vary_outlines()
