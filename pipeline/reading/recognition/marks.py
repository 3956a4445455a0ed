"""Tells from a thumbnail whether a grid has marks besides its lines and digits, so that its ruling is worth reading.

The ruling would add a third to the time of a clean photo, and this test adds a fiftieth. It needs to see only marks
that are bold and many, since no others outweigh a proper classic puzzle. Any other reading has its ruling read anyway.
"""

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from ..detection.flattening import CELL, trim_margin
from ..median import find_median
from .evidence import CellClass, Evidence
from .ink import PAPER_FLOOR

_CELL = CELL // 4
"""The pixels to a cell in the thumbnail."""
_MAX_CELL_INK, _MAX_SIDE_INK = 0.25, 0.6
"""Show-through and uneven printing leave up to this much ink in blank cells, as a share of a clue's, and on cells'
sides, as the width in pixels of a line that is as dark as a clue."""


def shows_marks(evidence: Evidence, board: Pixels) -> bool:
    """Tell whether about a row's worth of a flat board's blank cells, or of its cells' sides, have ink on them."""
    size, has_digit = evidence.size, evidence.written > 0.5
    is_printed = evidence.classes[:, CellClass.PRINT] > 0.5
    if not is_printed.any():
        return True
    thumbnail = trim_margin(board, 0)
    while len(thumbnail) > size * _CELL:  # Exact halving is many times faster.
        thumbnail = cv2.resize(thumbnail, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    grey = np.minimum.reduce(cv2.split(thumbnail))
    # A closing fills in whatever is less than a cell and a half wide, and leaves the edge of a shadow where it is.
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((3 * _CELL // 2,) * 2, np.uint8))
    ink = (paper - grey) / (paper + PAPER_FLOOR)
    middles = ink.reshape(size, _CELL, size, _CELL)[:, 2:-2, :, 2:-2].transpose(0, 2, 1, 3).reshape(size * size, -1)
    darkest = np.sort(middles, axis=1)[:, -_CELL // 2 :].mean(axis=1)
    clue_ink, blanks = find_median(darkest[is_printed]), np.sort(darkest[~has_digit])
    marked_cells = np.count_nonzero(blanks - blanks[len(blanks) // 4 :][:1] > _MAX_CELL_INK * clue_ink)
    marked_sides = np.count_nonzero(np.array([_measure_sides(ink), _measure_sides(ink.T)]) > _MAX_SIDE_INK * clue_ink)
    return bool(marked_cells >= size - 1 or marked_sides > size + 2)


def _measure_sides(ink: Floats) -> Floats:
    """Return the ink on the middle of each upright side, beyond that of the plainer sides on the same line."""
    size = len(ink) // _CELL
    sides = ink[:, _CELL // 2 : -_CELL // 2].reshape(size, _CELL, size - 1, _CELL)[:, 3:-3, :, 3:-3]
    widths = sides.sum(axis=3).mean(axis=1)
    return np.asarray(widths - np.sort(widths, axis=0)[size // 4])
