"""Moves a mesh off a row of keys, which looks just like one more row of cells where a grid's boxes are faint.

Only the digits tell the two apart: keys count upwards, as the numbers beside a grid's rows or columns do.
"""

import logging

import cv2
import numpy as np

from ...inputs.arrays import Ints
from ...puzzle.validator import find_clashes
from ..detection.straightening import straighten
from .cells import Recognition, recognize_cells
from .evidence import Evidence

_logger = logging.getLogger(__name__)

_STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0))
"""One line up, down, left and right, as cells across and down."""


def leave_out_keys(first: Recognition) -> Recognition:
    """Return the grid as it reads one line further from any keys that were taken for its outermost line."""
    if first.evidence.layout.is_figure:
        return first
    for across, down in _STEPS:
        # A key often passes for something that covers a cell, so its digit counts however unlike a cell it looks.
        if not _counts_upwards(_get_outer_line(first.evidence.likeliest_digits, first.mesh.size, -across, -down)):
            continue
        mesh = straighten(cv2.cvtColor(first.picture, cv2.COLOR_BGR2GRAY), first.mesh.shifted(across, down))
        moved = recognize_cells(first.picture, mesh, first.reader)
        # A puzzle's own row may count upwards too. Then there is no further row, and the boxes fit where they are.
        has_further_line = _get_outer_line(moved.evidence.seen_digits, mesh.size, across, down).any()
        if has_further_line and _count_clashes(moved.evidence) < _count_clashes(first.evidence):
            _logger.info("A line of keys was taken for a part of the grid, so the grid is read one line further on.")
            return moved
    return first


def _get_outer_line(digits: Ints, size: int, across: int, down: int) -> Ints:
    """Return the row or the column at the side of a grid that a step leads to."""
    lines = digits.reshape(size, size) if down else digits.reshape(size, size).T
    return np.asarray(lines[-1] if across + down > 0 else lines[0])


def _counts_upwards(line: Ints) -> bool:
    """Most of its places will do, since apps hide the key of a digit that is used up."""
    return bool(np.mean(line == np.arange(1, len(line) + 1)) > 0.5)


def _count_clashes(evidence: Evidence) -> int:
    return len(find_clashes(evidence.layout, evidence.seen_digits.tolist()))
