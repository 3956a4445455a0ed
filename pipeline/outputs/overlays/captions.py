"""Finds the words that are printed just above and below a puzzle, such as its title and its rules.

Words are sized to suit the whole puzzle, however many cells it has. So lengths here are in ninths of its width.
"""

from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Pixels
from ...reading.detection.mesh import Mesh

CAPTION_GAP = 0.4
"""A caption ends where this much blank paper follows it."""
_FURTHEST_START, _FURTHEST_END = 0.7, 2.0
"""How far from the grid a caption may begin and end. Print that goes on further is the page's own text."""
_BORDER = 0.08
"""The grid's own outer line may reach this far."""
_SAMPLES_IN_A_NINTH = 48
_MIN_CONTRAST, _MIN_EDGES = 40, 8
"""A row of samples crosses print if its brightness changes by this much at this many places."""


class Captions(NamedTuple):
    """The pixels that captions take above and below a puzzle, with its print upright."""

    above: int = 0
    below: int = 0


NO_CAPTIONS = Captions()


def count_turns(mesh: Mesh) -> int:
    """Return the quarter turns, anticlockwise, that set the print upright."""
    down = (mesh.points[-1] - mesh.points[0]).sum(axis=0)
    return -round(float(np.arctan2(down[0], down[1])) / (np.pi / 2)) % 4


def measure_ninth(mesh: Mesh) -> float:
    """Return a ninth of a puzzle's width in pixels, which is a cell of a classic one."""
    return mesh.cell_size * mesh.width / 9


def find_captions(picture: Pixels, mesh: Mesh) -> Captions:
    """Return the room that a puzzle's captions take, in a picture that has no marks on it yet."""
    points = mesh.points.reshape(-1, 2)
    left, top = np.maximum(points.min(axis=0), 0).astype(int).tolist()
    right, bottom = np.maximum(points.max(axis=0), 0).astype(int).tolist()
    # The paper on each side, clockwise from the top, with its rows leading away from the grid.
    sides = [
        picture[:top, left:right][::-1],
        picture[top:bottom, right:].swapaxes(0, 1),
        picture[bottom:, left:right],
        picture[top:bottom, :left].swapaxes(0, 1)[::-1],
    ]
    turns = count_turns(mesh)
    return Captions(*(_measure_caption(sides[side % 4], measure_ninth(mesh)) for side in (turns, turns + 2)))


def _measure_caption(paper: Pixels, ninth: float) -> int:
    """Return how many rows of the paper its caption takes, or 0 if it has none."""
    step = max(round(ninth / _SAMPLES_IN_A_NINTH), 1)
    brightness = paper[: round((_FURTHEST_END + CAPTION_GAP) * ninth) : step, ::step].mean(axis=2)
    edges = np.abs(brightness[:, 2:] - brightness[:, :-2]) > _MIN_CONTRAST
    printed = step * np.flatnonzero(edges.sum(axis=1) >= _MIN_EDGES)
    printed = printed[printed > _BORDER * ninth]
    if not len(printed) or printed[0] > _FURTHEST_START * ninth:
        return 0
    is_last_of_block = np.diff(printed, append=np.inf) > CAPTION_GAP * ninth
    end = int(printed[is_last_of_block][0]) + 2 * step
    is_cut_off = end > len(paper)
    return 0 if is_cut_off or end > _FURTHEST_END * ninth else end
