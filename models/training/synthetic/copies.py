"""What copying does to a printed grid: a photocopier roughens its strokes, and a thumbnail drops some of them."""

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels

from .camera import blurred, compressed, develop
from .chance import Chance


def copy_badly(chance: Chance, page: Pixels, crossings: Floats, cell: int) -> tuple[Pixels, Floats]:
    """Return a copy of a page with `cell` pixels to a cell, and where its crossings land."""
    way = chance.weighted({"photocopy": 4, "thumbnail": 4, "faithful": 2})
    if way == "photocopy":
        page = _photocopy(chance, page, cell)
        if chance.happens(0.6):
            page = develop(chance, page, cell * 0.7, harshness=0.5)
    if way == "thumbnail":
        small_cell = chance.scale(11, 26)
        side = round(len(page) * small_cell / cell)
        crossings = (crossings + 0.5) * side / len(page) - 0.5
        method = cv2.INTER_AREA
        # In smaller cells, careless sampling would leave nothing to read.
        if small_cell > 16:
            method = chance.choice((cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_NEAREST_EXACT))
        page = cv2.resize(page, (side, side), interpolation=method)
    if chance.happens(0.5):
        page = compressed(page, chance.randint(55 if way == "thumbnail" else 15, 90))
    return page, crossings


def _photocopy(chance: Chance, page: Pixels, cell: int) -> Pixels:
    """Cut a noisy scan at one level, so that no two prints of a digit are quite alike."""
    grey = blurred(cv2.cvtColor(page, cv2.COLOR_BGR2GRAY), cell * chance.uniform(0.01, 0.025)).astype(np.float32)
    height, width = grey.shape[:2]
    ink, paper = np.percentile(grey, (1, 70)).tolist()
    darkness = (paper - grey) / max(paper - ink, 1)
    darkness += chance.field(height, width, chance.uniform(1, 3)) * chance.uniform(0.03, 0.11)
    darkness += chance.field(height, width, cell * 4) * 0.04
    toner = np.clip((darkness - chance.uniform(0.3, 0.5)) * chance.scale(4, 20) + 0.5, 0, 1)
    copy = paper * (1 - toner * chance.uniform(0.25, 0.95))
    return np.asarray(cv2.cvtColor(copy.astype(np.uint8), cv2.COLOR_GRAY2BGR))
