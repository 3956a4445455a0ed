"""Turns cell images into ink: how far each pixel stands out from its own cell's paper."""

import numpy as np

from ..arrays import Floats, Pixels

_PAPER_FLOOR = 24.0
"""These grey levels are added to the paper before dividing by it, so that noise in a black shadow is not blown up."""
_MIN_CONTRAST = 0.08
"""Below this share of the paper's brightness, the strongest marks of a grid are noise and are not stretched."""
_CONTRAST_RANK = 8
"""The mark that sets a grid's contrast is the eighth strongest, since a puzzle has more clues and fewer blots."""


def measure_ink(cells: Pixels) -> Floats:
    """Return (n, 3, side, side) float32 for the (n, side, side, 3) BGR cells of one grid: 0 on paper, about 1 on print.

    Shading, shadows, colour casts and dark mode drop out. One scale serves the whole grid, so that faint
    show-through stays fainter than the print.
    """
    planes = np.ascontiguousarray(cells.transpose(0, 3, 1, 2))
    # Only the middle of a cell is sampled, which leaves the ruled lines out. Its pixels are ranked from dark to light.
    edge = planes.shape[-1] // 5
    inner = planes[:, :, edge:-edge:2, edge:-edge:2].reshape(len(cells), 3, -1)
    ranked = np.sort(inner.astype(np.float32), axis=2)
    middle = ranked.shape[2] // 2
    # On a dark ground whose marks are lighter than it, the picture is inverted so that ink is always dark.
    levels = ranked.mean(axis=1)
    darker, lighter = levels[:, middle] - levels[:, 2], levels[:, -3] - levels[:, middle]
    if lighter.sum() > 1.25 * darker.sum() and np.median(levels[:, middle]) < 150:
        planes, ranked = 255 - planes, 255 - ranked[:, :, ::-1]
    # A digit covers less than two thirds of the sample, so the pixel two thirds of the way up is paper.
    paper = ranked[:, :, middle * 4 // 3]
    brightness = paper.mean(axis=1) + _PAPER_FLOOR
    # A cell's strongest mark is its third darkest pixel, which a single speck does not move.
    marks = (paper - ranked[:, :, 2]).mean(axis=1) / brightness
    contrast = max(float(np.sort(marks)[-_CONTRAST_RANK:][0]), _MIN_CONTRAST)
    ink = paper[:, :, None, None] - planes
    ink /= (brightness * contrast)[:, None, None, None]
    return np.asarray(np.clip(ink, -2, 2, out=ink))
