"""Turns cell images into ink: how far each pixel stands out from its own cell's paper."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats, Ints, Pixels
from ..median import find_median

PAPER_FLOOR = 24.0
"""This many grey levels are added to brightnesses before they are compared, so that noise in black stays small."""
_MIN_CONTRAST = 0.08
"""Below this share of the paper's brightness, the strongest marks of a grid are noise and are not stretched."""
_STRONG_SHARE = 0.1
"""The mark that sets a grid's contrast is outdone in this share of its cells. Puzzles have more clues than that."""
_LINE_WEIGHT = 0.25
"""How much the ruled lines count beside the digits. In a killer, they may be all that there is."""


class Ink(NamedTuple):
    """The ink in the n cells of one grid. Shading, shadows, colour casts and dark mode have dropped out of it."""

    planes: Floats
    """(n, 3, side, side) float32, 0 on paper and about 1 on print. One scale serves the whole grid, so that what shows
    through stays fainter than the print."""
    grounds: Floats
    """(n, 3): how much brighter each cell's paper is than its neighbours', without which glare would look blank."""
    contrast: float
    """The share of the paper's brightness that print takes away."""


def measure_ink(cells: Pixels, margin: int) -> Ink:
    """Measure the (n, side, side, 3) BGR cells of one whole grid, which have `margin` pixels round them."""
    count, side = cells.shape[:2]
    planes = np.ascontiguousarray(cells.transpose(0, 3, 1, 2))
    # Only the middle of a cell is sampled, which leaves the ruled lines out. Its pixels are ranked from dark to light.
    edge = margin + (side - 2 * margin) // 8
    ranked = np.sort(planes[:, :, edge:-edge:2, edge:-edge:2].reshape(count, 3, -1).astype(np.float32), axis=2)
    middle = ranked.shape[2] // 2
    levels, green = ranked.mean(axis=1), planes[:, 1].reshape(count, -1)
    grounds = _compare_with_neighbours(np.log(ranked[:, :, middle] + PAPER_FLOOR))
    dark_lines, light_lines = ranked[:, 1, middle] - green.min(axis=1), green.max(axis=1) - ranked[:, 1, middle]
    # On a dark ground whose marks are lighter than it, the picture is inverted so that ink is always dark.
    darker = levels[:, middle] - levels[:, 2] + _LINE_WEIGHT * dark_lines
    lighter = levels[:, -3] - levels[:, middle] + _LINE_WEIGHT * light_lines
    if lighter.sum() > 1.25 * darker.sum() and find_median(levels[:, middle]) < 150:
        planes, ranked, dark_lines = 255 - planes, 255 - ranked[:, :, ::-1], light_lines
    # A digit covers less than two thirds of the sample, so the pixel two thirds of the way up is paper.
    paper = ranked[:, :, middle * 4 // 3]
    brightness = paper.mean(axis=1) + PAPER_FLOOR
    # A cell's strongest mark is its third darkest pixel, which a single speck does not move.
    marks = np.sort((paper - ranked[:, :, 2]).mean(axis=1) / brightness)
    lines = _LINE_WEIGHT * find_median(dark_lines / brightness)
    contrast = max(float(marks[-round(count * _STRONG_SHARE)]), float(lines), _MIN_CONTRAST)
    ink = paper[:, :, None, None] - planes
    ink /= (brightness * contrast)[:, None, None, None]
    return Ink(np.clip(ink, -2, 2, out=ink), grounds, contrast)


def _compare_with_neighbours(values: Floats) -> Floats:
    """Return each cell's values less the medians of those within two cells of it."""
    return np.asarray(values - np.sort(values[_list_neighbourhoods(math.isqrt(len(values)))], axis=1)[:, 12])


@cache
def _list_neighbourhoods(size: int) -> Ints:
    """Return the (cells, 25) cells within two of each. Beyond its border, the grid is mirrored."""
    cells = np.pad(np.arange(size * size).reshape(size, size), 2, "reflect")
    return np.lib.stride_tricks.sliding_window_view(cells, (5, 5)).reshape(size * size, -1)
