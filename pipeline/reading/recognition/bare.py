"""Finds the cells that seem to be bare paper, most of which the reader need not see.

Measurements cannot tell the faintest pencil from grain. So the cells are ranked, and the reader is asked about those
with the strongest marks: if even they are empty, so are the rest.
"""

import numpy as np

from ...inputs.arrays import Flags, Floats, Ints

_MIDDLE, _WITHIN_LINES, _UP_TO_LINES = slice(8, -8), slice(6, -6), slice(5, -5)
"""These are parts of a wide view, either way."""
_NEAR_LINE, _FAR_LINE = slice(1, 7), slice(-7, -1)
"""The ruled lines on the two sides of a cell lie within these."""
_SHADE_WEIGHT = 0.6
"""How much an even shade in a cell's middle counts beside a stroke. Creases and show-through make such shades."""
_MAX_MARK, _MAX_MARK_OVER_GRAIN = 0.12, 2
"""A bare cell's strongest mark is below this share of the print's ink, and this multiple of the plainer cells'."""
_MIN_LINE, _MIN_LINE_SHARE, _MIN_LINE_EVENNESS = 0.04, 0.4, 0.25
"""An unbroken line has at its faintest this much ink, this share of the usual, and this share of its own strongest."""
_MAX_GROUND_STEP = 0.08
"""Paper that differs from its neighbours' by this share of its brightness may be glare, or a scrap on the grid."""


def rank_bare_cells(wide: Floats, grounds: Floats) -> Ints:
    """Return the cells that seem bare, the most marked first, going by a whole grid's wide views and grounds."""
    grey = wide.mean(axis=1)
    marks = _measure_marks(grey)
    is_like_neighbours = np.abs(grounds).max(axis=1) < _MAX_GROUND_STEP
    cells = np.flatnonzero((marks < _MAX_MARK) & is_like_neighbours & _find_unbroken_frames(grey))
    if not len(cells):
        return cells
    cells = cells[np.argsort(-marks[cells], kind="stable")]
    grain = marks[cells[3 * len(cells) // 4]]
    return np.asarray(cells[marks[cells] <= _MAX_MARK_OVER_GRAIN * grain])


def _measure_marks(grey: Floats) -> Floats:
    """Return the strength of each cell's strongest mark. Beside a line, only what is darker than the paper counts."""
    shades = np.abs(grey[:, _MIDDLE, _MIDDLE]).max(axis=(1, 2))
    within = np.abs(_remove_lines(grey[:, _WITHIN_LINES, _WITHIN_LINES])).max(axis=(1, 2))
    up_to_lines = _remove_lines(grey[:, _UP_TO_LINES, _UP_TO_LINES]).max(axis=(1, 2))
    return np.asarray(np.max([_SHADE_WEIGHT * shades, within, up_to_lines], axis=0))


def _remove_lines(pictures: Floats) -> Floats:
    """Take out whatever runs right across or right down each picture, as the blurred edge of a ruled line does."""
    pictures = pictures - pictures.mean(axis=1, keepdims=True)
    return np.asarray(pictures - pictures.mean(axis=2, keepdims=True))


def _find_unbroken_frames(grey: Floats) -> Flags:
    """Tell, for each cell, whether all four of its lines show from end to end, so that nothing lies over it."""
    sides = [view[:, line, _WITHIN_LINES] for view in (grey, grey.swapaxes(1, 2)) for line in (_NEAR_LINE, _FAR_LINE)]
    along = np.stack(sides).max(axis=2)
    faintest, strongest = along.min(axis=2), along.max(axis=2)
    least = max(_MIN_LINE, _MIN_LINE_SHARE * np.median(faintest.min(axis=0)))
    return np.asarray((faintest > np.maximum(least, _MIN_LINE_EVENNESS * strongest)).all(axis=0))
