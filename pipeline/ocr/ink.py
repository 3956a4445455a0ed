"""Cell images -> ink: how far each pixel stands out from its own cell's paper."""

import numpy as np

from ..arrays import Floats, Pixels

_DARKEST_PAPER = 24.0
"""Grey levels added to the paper before dividing by it, so that noise in a black shadow is not blown up."""
_LEAST_CONTRAST = 0.08
"""Below this share of the paper's brightness, the strongest marks of a grid are noise and are not stretched."""
_STRONG_CELLS = 8
"""The mark that sets a grid's contrast is the eighth strongest: a puzzle has more clues, and fewer blots."""


def ink_of(cells: Pixels) -> Floats:
    """(n, 3, side, side) float32 from (n, side, side, 3) BGR cells of one grid: 0 on paper, about 1 on print.

    Shading, shadows, colour casts and dark mode drop out. One scale serves the whole grid, so that faint
    show-through stays fainter than the print.
    """
    planes = np.ascontiguousarray(cells.transpose(0, 3, 1, 2))
    edge = planes.shape[-1] // 5
    inner = planes[:, :, edge:-edge:2, edge:-edge:2].reshape(len(cells), 3, -1)
    ranked = np.sort(inner.astype(np.float32), axis=2)
    middle = ranked.shape[2] // 2
    levels = ranked.mean(axis=1)
    darker, lighter = levels[:, middle] - levels[:, 2], levels[:, -3] - levels[:, middle]
    if lighter.sum() > 1.25 * darker.sum() and np.median(levels[:, middle]) < 150:
        planes, ranked = 255 - planes, 255 - ranked[:, :, ::-1]
    paper = ranked[:, :, middle * 4 // 3]
    brightness = paper.mean(axis=1) + _DARKEST_PAPER
    marks = (paper - ranked[:, :, 2]).mean(axis=1) / brightness
    contrast = max(float(np.sort(marks)[-_STRONG_CELLS:][0]), _LEAST_CONTRAST)
    ink = paper[:, :, None, None] - planes
    ink /= (brightness * contrast)[:, None, None, None]
    return np.asarray(np.clip(ink, -2, 2, out=ink))
