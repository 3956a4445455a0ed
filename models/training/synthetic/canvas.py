"""Putting ink on a page."""

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels

from .chance import Colour


def stamp(layer: Floats, coverage: Floats, x: float, y: float) -> None:
    """Add a mark to a layer of ink coverage, centred on (x, y) and clipped to the layer."""
    left, top = round(x - coverage.shape[1] / 2), round(y - coverage.shape[0] / 2)
    target, source = _overlap(layer, coverage, left, top)
    np.maximum(target, source, out=target)


def paint(page: Pixels, coverage: Floats, colour: Colour, left: int = 0, top: int = 0) -> None:
    """Lay ink of one colour on the page, as thickly as `coverage` says."""
    target, source = _overlap(page, coverage, left, top)
    if source.size and target.size:
        weight = np.clip(source, 0, 1).astype(np.float32)
        ink = np.empty(target.shape, np.uint8)
        cv2.rectangle(ink, (0, 0), ink.shape[1::-1], colour, -1)
        target[:] = cv2.blendLinear(ink, target, weight, 1 - weight)


def darken(page: Pixels, coverage: Floats, colour: Colour, left: int = 0, top: int = 0) -> None:
    """Lay a transparent dye on the page, which leaves dark ink as it is."""
    target, source = _overlap(page, coverage, left, top)
    target[:] = target * (1 - source[..., None] * (1 - np.array(colour, np.float32) / 255))


def fill_box(layer: Floats, left: float, top: float, right: float, bottom: float) -> None:
    """Add an upright box to a layer, with its edges at fractions of a pixel."""
    x, y = np.arange(max(int(left), 0), int(right) + 1), np.arange(max(int(top), 0), int(bottom) + 1)
    across = np.minimum(x + 1, right) - np.maximum(x, left)
    down = np.minimum(y + 1, bottom) - np.maximum(y, top)
    target, source = _overlap(layer, np.outer(down, across), int(x[0]), int(y[0]))
    np.maximum(target, source, out=target)


def make_page(width: int, height: int, paper: Colour) -> Pixels:
    """Return blank paper."""
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), paper, -1)


def mix(first: Colour, second: Colour, share_of_second: float) -> Colour:
    blue, green, red = (a + (b - a) * share_of_second for a, b in zip(first, second, strict=True))
    return blue, green, red


def _overlap(page: Pixels, patch: Floats, left: int, top: int) -> tuple[Pixels, Floats]:
    source = patch[max(-top, 0) : max(page.shape[0] - top, 0), max(-left, 0) : max(page.shape[1] - left, 0)]
    x, y = max(left, 0), max(top, 0)
    return page[y : y + source.shape[0], x : x + source.shape[1]], source
