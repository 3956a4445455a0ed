"""Takes the printed lines of squared or lined paper out of a flat board.

A grid that is drawn in a notebook has them running through its cells, where they turn a 1 into a 4, or pass for a
strike. Unlike a stroke of a digit, such a line crosses its whole cell. Unlike the line of a rule, it is in most cells.
"""

import cv2
import numpy as np

from ...inputs.arrays import Pixels
from ..median import find_median

_THICKEST = 1 / 6
"""No line of the paper is this share of a cell thick, even in a blurred photo."""
_RULED_ZONE = 1 / 6
"""A line that is within this share of a cell from its side is the grid's own, and stays."""
_MIN_CONTRAST = 0.04
"""The share of the paper's brightness that lines must take away. Wrinkles reach it in a few real photos in a thousand,
and it does no harm to erase those."""
_STRETCHES = 5
"""A line must show in each of this many stretches of a cell, which are long enough to average the noise away."""


def erase_paper_lines(board: Pixels, cell: int, margin: int) -> Pixels:
    """Return a board, of `cell` pixels to a cell, without the lines that run through most of its cells."""
    without_level = _erase_level_lines(board, cell, margin)
    return np.ascontiguousarray(_erase_level_lines(without_level.swapaxes(0, 1), cell, margin).swapaxes(0, 1))


def _erase_level_lines(board: Pixels, cell: int, margin: int) -> Pixels:
    if _measure_line_contrast(board[margin:-margin, margin:-margin, 1], cell) < _MIN_CONTRAST:
        return board
    thin = _measure_thin_marks(board, cell)
    # The closing bridges the gaps that upright strokes leave, and the opening drops all that is shorter than a cell.
    bridged = cv2.morphologyEx(thin, cv2.MORPH_CLOSE, _make_bar(cell).T)
    lines = cv2.morphologyEx(_allow_slope(bridged), cv2.MORPH_OPEN, np.ones((1, cell | 1), np.uint8))
    within_cell = (np.arange(len(board)) - margin + 0.5) / cell % 1
    lines[np.abs(within_cell - 0.5) > 0.5 - _RULED_ZONE] = 0
    # What is darker than its line is a stroke. Less is erased there, or a pencil's stroke along a line would go too.
    lines = np.minimum(lines, thin)
    strokes = thin - lines
    return np.asarray(board + (lines - np.minimum(lines, strokes)))


def _measure_line_contrast(green: Pixels, cell: int) -> float:
    """Return the median contrast of the strongest level line in a cell, going by the middle columns of a board."""
    size = len(green) // cell
    columns = size - size // 3 * 2
    strip = green[:, size // 3 * cell :][:, : columns * cell]
    stretches = cv2.resize(strip, (columns * _STRETCHES, len(strip)), interpolation=cv2.INTER_AREA)
    contrasts = _allow_slope(_measure_thin_marks(stretches, cell)) / (stretches + np.float32(1))
    # A killer's cages may reach into the outer quarters of a cell.
    inner = contrasts.reshape(size, cell, columns, _STRETCHES)[:, cell // 4 : -cell // 4]
    return find_median(inner.min(axis=3).max(axis=1).ravel())


def _measure_thin_marks(picture: Pixels, cell: int) -> Pixels:
    """Return by how many levels each pixel is darker than the paper just above and below it."""
    return cv2.morphologyEx(picture, cv2.MORPH_BLACKHAT, _make_bar(cell))


def _allow_slope(marks: Pixels) -> Pixels:
    """Return level marks that are a pixel thicker each way, so that a line may waver and still fill one row."""
    return cv2.dilate(marks, np.ones((3, 1), np.uint8))


def _make_bar(cell: int) -> Pixels:
    return np.ones((round(_THICKEST * cell) | 1, 1), np.uint8)
