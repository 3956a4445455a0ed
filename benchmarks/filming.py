"""Films a still picture with a shaky hand, under moving glare or a moving finger."""

import math
from collections.abc import Iterator
from typing import Literal

import cv2
import numpy as np

from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content
from models.training.synthetic.newspaper import print_page
from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.detection.mesh import Mesh

from .truth import Truth

Mishap = Literal["none", "glare", "finger"]
RATE = 15
_SKIN = (125, 150, 205)


def print_puzzle(chance: Chance, truth: Truth) -> tuple[Pixels, Floats]:
    """Return a newspaper page, and the crossings of its puzzle."""
    page = print_page(chance, [Content.of(truth.givens, truth.entries, ())])
    return page.photo, page.crossings[0]


def film(
    chance: Chance, picture: Pixels, crossings: Floats, count: int, mishap: Mishap = "none", side: int = 560
) -> Iterator[tuple[Pixels, Floats]]:
    """Yield square frames of the grid that has some crossings, each with where those then lie.

    A mishap hides part of the grid in every frame, and crosses it once in the course of the clip.
    """
    points = crossings.reshape(-1, 2)
    centre, zoom = points.mean(axis=0), 0.7 * side / float(np.ptp(points, axis=0).max())
    source = cv2.GaussianBlur(picture, (0, 0), 0.4 / zoom) if zoom < 0.8 else picture
    phases, heading = chance.arrays.uniform(0, 2 * math.pi, 6), chance.uniform(0, 2 * math.pi)
    noise = chance.arrays.normal(0, 2.5, (side + count, side, 1)).astype(np.float32)
    for index in range(count):
        x, y, roll, reach, lean, dip = np.sin(phases + index / RATE * np.array([1.7, 2.3, 1.1, 0.9, 1.3, 0.7]))
        cosine, sine = zoom * (1 + 0.06 * reach) * np.array([math.cos(0.08 * roll), math.sin(0.08 * roll)])
        turn = np.array(
            [[cosine, -sine, 0], [sine, cosine, 0], [0.15 * lean * zoom / side, 0.15 * dip * zoom / side, 1]]
        )
        homography = _shift(side * (0.5 + 0.04 * x), side * (0.5 + 0.04 * y)) @ turn @ _shift(*-centre)
        frame = cv2.warpPerspective(source, homography, (side, side), borderMode=cv2.BORDER_REPLICATE)
        spot = side * (0.5 + (0.5 * index / count - 0.25) * np.array([math.cos(heading), math.sin(heading)]))
        spoiled = cv2.GaussianBlur(_spoil(frame, mishap, spot), (0, 0), chance.uniform(0.4, 0.9))
        exposed = np.clip(spoiled + noise[index : index + side], 0, 255).astype(np.uint8)
        yield exposed, cv2.perspectiveTransform(crossings.astype(float), homography)


def copy_cell(frame: Pixels, mesh: Mesh, source: int, target: int) -> Pixels:
    """Return a frame in which the inside of one cell shows another's, in its own light."""
    inside = np.array([0.13, 0.87])
    old, new = (
        mesh.locate(inside + cell % mesh.size, inside + cell // mesh.size).reshape(4, 2)[[0, 1, 3, 2]]
        for cell in (source, target)
    )
    moved = cv2.warpPerspective(frame, cv2.getPerspectiveTransform(old, new), mesh.frame, flags=cv2.INTER_CUBIC)
    mask = cv2.fillPoly(np.zeros(frame.shape[:2], np.uint8), [new.round().astype(np.int32)], (1,)) > 0
    changed = frame.copy()
    changed[mask] = np.clip(moved[mask] * (np.percentile(frame[mask], 75) / np.percentile(moved[mask], 75)), 0, 255)
    return changed


def _shift(x: float, y: float) -> Floats:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])


def _spoil(frame: Pixels, mishap: Mishap, spot: Floats) -> Floats:
    side = len(frame)
    if mishap == "finger":
        tip = spot.astype(int).tolist()
        cv2.line(frame, tip, (tip[0] + side // 8, side), _SKIN, side // 13, cv2.LINE_AA)
    if mishap != "glare":
        return frame.astype(np.float32)
    across, down = (np.exp(-(((np.arange(side) - middle) / (0.085 * side)) ** 2)) for middle in spot)
    return np.asarray(frame + 520 * np.outer(down, across)[..., None], np.float32).clip(0, 255)
