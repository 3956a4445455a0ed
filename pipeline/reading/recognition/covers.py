"""Notices something that lies on a cell by its colour alone, whatever it is and whether or not it was ever learnt."""

import math
from dataclasses import replace

import numpy as np

from ...inputs.arrays import Flags, Floats, Pixels
from .evidence import CellClass, Evidence

_MIN_COLOUR_GAP = 0.24
"""The share of its brightness, in any channel, by which a cover differs from the paper near it."""
_MIN_HUE_GAP = 0.15
"""The same once the brightness is evened out. The tip of a shadow can take in two cells, but has no hue of its own."""
_MAX_PLAIN_HUE_STEP = 0.05
"""If the hue changes more between a third of the cells, as in a coloured puzzle, both gaps widen in proportion."""
_REACH = 2
"""A cell is compared with those within this many rows and columns."""
_SUSPECT_PROBABILITY = 0.4
"""A blank that is cut off or oddly coloured is this likely to be hidden: doubtful, but not so much as to go unread."""
_MIN_HANDWRITING = 0.1
"""A digit on an odd ground is at least this likely to be the player's, since a tint hides what ink it is in."""


def allow_for_covers(evidence: Evidence, cells: Pixels, cut_off: Flags) -> Evidence:
    """Return the evidence of some cell images, made less sure where a cell is cut off or something lies on it."""
    classes, suspect = evidence.classes.copy(), cut_off
    if not evidence.is_screen:  # An app lights single cells.
        is_odd = _find_odd_grounds(cells)
        # A highlighter or a shadow leaves its digit to be seen.
        suspect = cut_off | (is_odd & (evidence.written < 0.5))
        lacking = np.maximum(_MIN_HANDWRITING * evidence.written - classes[:, CellClass.HANDWRITING], 0) * is_odd
        classes[:, CellClass.PRINT] -= lacking
        classes[:, CellClass.HANDWRITING] += lacking
    classes[suspect] *= 1 - _SUSPECT_PROBABILITY
    classes[suspect, CellClass.HIDDEN] += _SUSPECT_PROBABILITY
    return replace(evidence, classes=classes)


def _find_odd_grounds(cells: Pixels) -> Flags:
    """Return, for each cell image, whether its ground is unlike that of the cells near it.

    Printed shading and shadows take in several cells. A label or a coin covers one or two.
    """
    count, side = cells.shape[:2]
    middle = slice(side // 4, -side // 4, 2)
    grounds = np.log(np.median(cells[:, middle, middle].reshape(count, -1, 3), axis=1) + 24)
    hues = grounds - grounds.mean(axis=1, keepdims=True)
    hue_steps = np.sort(np.abs(np.diff(hues, axis=0)).max(axis=1))
    colourfulness = max(hue_steps[2 * count // 3] / _MAX_PLAIN_HUE_STEP, 1)
    rows, columns = np.divmod(np.arange(count), math.isqrt(count))
    is_near = np.maximum(np.abs(rows[:, None] - rows), np.abs(columns[:, None] - columns)) <= _REACH

    def sort_gaps(colours: Floats) -> Floats:
        gaps = np.max([np.abs(channel[:, None] - channel) for channel in colours.T], axis=0) / colourfulness
        return np.sort(np.where(is_near, gaps, np.inf), axis=1)

    # The smallest gap is the cell's own, and the next may be to a cell under the same cover.
    return np.asarray((sort_gaps(grounds)[:, 1] > _MIN_COLOUR_GAP) | (sort_gaps(hues)[:, 2] > _MIN_HUE_GAP))
