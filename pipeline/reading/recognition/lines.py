"""Tells thick lines from thin ones by comparing the lines of one grid with each other.

The network may be unsure of walls in a style that it has not met, such as pale ones between bevelled tiles. But an app
draws all its walls alike, and all its other lines alike. So where the sides of the cells plainly fall into two kinds,
the network need only say which kind is the thick one.
"""

import numpy as np

from ...inputs.arrays import Floats, Pixels
from ..detection.flattening import CELL, MARGIN
from ..mixtures import fit_mixture
from .evidence import sigmoid
from .ink import PAPER_FLOOR

_REACHES = (1, 2)
"""A line's colour is measured within each of these numbers of pixels of its middle, which tells its width too."""
_SPREAD_OF_ONE_LINE = 0.03
"""Even in a screenshot, lines of one kind differ by this share of their brightness, as they fall between pixels."""
_MIN_SEPARATION = 15.0
"""Two kinds of line are plain if they are this many standard deviations apart. Where they were under 11 apart, in
photos and among highlights, the network was the better judge."""
_SAY = 12.0
"""The log-odds of a line's plain kind, which outweigh the network's."""


def compare_lines(learnt: Floats, board: Pixels) -> Floats:
    """Return the (2, cells) log-odds of a thick line to the right of each cell and below it, given the network's."""
    size = len(board) // CELL
    row, column = np.divmod(np.arange(size * size), size)
    is_inner = np.stack([column < size - 1, row < size - 1])
    if np.count_nonzero(learnt[is_inner] > 0) < size:
        return learnt
    inside = board[MARGIN:-MARGIN, MARGIN:-MARGIN]
    upright, level = _measure_upright_lines(inside), _measure_upright_lines(inside.swapaxes(0, 1)).swapaxes(0, 1)
    looks = np.log(np.concatenate([each.reshape(size * (size - 1), -1) for each in (upright, level)]) + PAPER_FLOOR)
    thick, least_covariance = sigmoid(learnt[is_inner]), np.eye(looks.shape[1]) * _SPREAD_OF_ONE_LINE**2
    kinds = fit_mixture(looks, np.ones(len(looks), bool), np.stack([1 - thick, thick]), least_covariance)
    if kinds.separation < _MIN_SEPARATION:
        return learnt
    compared = learnt.copy()
    compared[is_inner] = _SAY * (kinds.shares[1] - kinds.shares[0])
    return compared


def _measure_upright_lines(board: Pixels) -> Floats:
    """Return (size, size - 1, 6): the colours of the side to the right of each cell, away from its ends."""
    centre = max(_REACHES)
    middles = np.arange(CELL // 2, len(board), CELL)[:, None] + np.arange(-CELL // 4, CELL // 4, 2)
    across = np.arange(CELL, len(board), CELL)[:, None] + np.arange(-centre, centre)
    # A median along the side passes over a stroke that crosses it.
    profiles = np.sort(board[middles][:, :, across], axis=1)[:, middles.shape[1] // 2]
    return np.concatenate([profiles[:, :, centre - reach : centre + reach].mean(axis=2) for reach in _REACHES], axis=2)
