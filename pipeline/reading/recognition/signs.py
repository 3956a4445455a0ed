"""Measures the signs of other rules that the ruling's network overlooks: marks on the lines, and clues outside."""

from dataclasses import replace

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from ...puzzle.layout import Layout
from ..detection.flattening import CELL, SURROUND
from .evidence import Evidence, RulingMap
from .ink import PAPER_FLOOR
from .ruling import shows_sums

_LINE_REACH = 5
"""A mark lies on a line if it is within this many pixels of it."""
_END = 8
"""This many pixels at each end of a cell's side belong to the crossing, and not to the side's middle."""
_FLANK, _MAX_FLANK_INK = 4, 0.1
"""So many pixels beside a bar must be this near to the paper's colour. A disc or a highlight fills them."""
_MIN_OUTSIDE_MARK, _MIN_OUTSIDE_SHARE = 0.2, 0.6
"""A side of the grid has clues if there is a mark this dark beside this share of its rows or columns."""
MIN_MARKED_CELLS = 4
"""Fewer cells with foreign marks than this are a player's doodles or the network's slips."""


def add_signs(evidence: Evidence, board: Pixels) -> Evidence:
    """Return the evidence with the `line_marks`, `bars` and `outside_marks` of a flat board that has its SURROUND."""
    inside = np.s_[SURROUND:-SURROUND, SURROUND:-SURROUND]
    # The paper's colour is a median over half a cell, for which every fourth pixel is enough.
    paper = cv2.resize(cv2.medianBlur(np.ascontiguousarray(board[2::4, 2::4]), 5), board.shape[1::-1])
    ink = _measure_contrast(board, paper)
    usual = np.median(board[inside][::11, ::11], axis=(0, 1)).astype(np.uint8)
    tint = _measure_contrast(board[inside], cv2.resize(usual[None, None], board[inside].shape[1::-1]))
    upright, level = _measure_upright_lines(ink[inside], tint), _measure_upright_lines(ink[inside].T, tint.T)
    level = level.transpose(0, 2, 1)
    _subtract_rings(upright[1], level[1])
    line_marks, bars = np.hstack([upright.reshape(2, -1), level.reshape(2, -1)])
    return replace(evidence, line_marks=line_marks, bars=bars, outside_marks=_measure_outside_marks(ink))


def count_marked_cells(ruling: Floats, layout: Layout, least_log_odds: float = 0) -> int:
    """Count the cells with foreign marks. Those along just one side are a book's gutter or the paper's edge."""
    marked = np.flatnonzero(ruling[RulingMap.FOREIGN_MARK] > least_log_odds).tolist()
    rows, columns = ({layout.position(cell)[axis] for cell in marked} for axis in (0, 1))
    is_on_one_side = rows in ({0}, {layout.height - 1}) or columns in ({0}, {layout.width - 1})
    return 0 if is_on_one_side else len(marked)


def shows_other_clues(evidence: Evidence) -> bool:
    """Tell whether sums or marks in a grid, or clues round it, may make up for its lack of digits."""
    if evidence.ruling is None:
        return False
    if (
        shows_sums(evidence.ruling, evidence.size)
        or count_marked_cells(evidence.ruling, evidence.layout) >= MIN_MARKED_CELLS
    ):
        return True
    # An empty board with numbered rows and columns is no puzzle at all.
    return bool(evidence.written.sum() >= 1 and shows_outside_clues(evidence))


def shows_operators(evidence: Evidence) -> bool:
    """Tell whether many sums have an operator, as a KenKen's do. An entry that touches a sum can pass for one."""
    if evidence.ruling is None or evidence.operators is None:
        return False
    return bool((evidence.operators > 0.5).sum() >= max((evidence.ruling[RulingMap.SUM] > 0).sum() / 3, 3))


def shows_outside_clues(evidence: Evidence) -> bool:
    """Tell whether marks stand beside the rows or columns on two sides of the grid. One such side may be a keypad."""
    if evidence.outside_marks is None:
        return False
    has_clues = (evidence.outside_marks > _MIN_OUTSIDE_MARK).mean(axis=1) >= _MIN_OUTSIDE_SHARE
    return bool(has_clues.sum() >= 2)


def _measure_contrast(board: Pixels, paper: Pixels) -> Floats:
    """Return how far each pixel differs from the paper, from 0 to 1, in the channel that differs most."""
    difference = cv2.absdiff(board, paper) / (cv2.max(board, paper) + np.float32(PAPER_FLOOR))
    return np.asarray(np.maximum.reduce(cv2.split(difference)))


def _measure_upright_lines(ink: Floats, tint: Floats) -> Floats:
    """Return (2, size, size - 1): the ink of any mark on the side to the right of each cell, and that of a bar."""
    along = _cut_upright_sides(ink, _LINE_REACH).sum(axis=3)
    # A stroke that crosses the line darkens only a few pixels of its length, and a printed mark a good part.
    middles = np.quantile(along[:, _END:-_END], 0.75, axis=1)
    # Each line is measured against its own plainer sides, so that thick lines drop out.
    marks = middles - np.quantile(middles, 0.25, axis=0)
    # A bar stops short of both crossings, unlike the frame that an app draws round a cell.
    ends = np.maximum(along[:, :_END].min(axis=1), along[:, -_END:].min(axis=1))
    beside = np.median(_cut_upright_sides(tint, _LINE_REACH + _FLANK)[:, 2 * _END : -2 * _END], axis=1)
    is_clear = np.maximum(beside[..., :_FLANK].mean(axis=2), beside[..., -_FLANK:].mean(axis=2)) < _MAX_FLANK_INK
    return np.stack([marks, np.minimum(marks, middles - ends) * is_clear])


def _subtract_rings(upright: Floats, level: Floats) -> None:
    """Take from the bars, in place, the ink that a cell has on three of its sides. That is a ring round its digit."""
    across, down = np.pad(upright, ((0, 0), (1, 1))), np.pad(level, ((1, 1), (0, 0)))
    rings = np.sort([across[:, :-1], across[:, 1:], down[:-1], down[1:]], axis=0)[1].clip(0)
    upright -= rings[:, :-1] + rings[:, 1:]
    level -= rings[:-1] + rings[1:]


def _cut_upright_sides(board: Floats, reach: int) -> Floats:
    """Return (size, CELL, size - 1, 2 * reach): the pixels along the side to the right of each cell, and across it."""
    size = len(board) // CELL
    strips = np.stack([board[:, x - reach : x + reach] for x in range(CELL, len(board), CELL)], axis=1)
    return strips.reshape(size, CELL, size - 1, 2 * reach)


def _measure_outside_marks(ink: Floats) -> Floats:
    """A clue stands alone at the middle of its row or column, where a heading or a line of text runs on past it."""
    sides = []
    for turn in range(4):
        band = np.rot90(ink, turn)[4 : SURROUND - _LINE_REACH, SURROUND:-SURROUND]
        darkest = band.max(axis=0).reshape(-1, CELL)
        between = np.minimum(darkest[:, :4].max(axis=1), darkest[:, -4:].max(axis=1))
        sides.append(darkest[:, 12:-12].max(axis=1) - between)
    return np.array(sides)
