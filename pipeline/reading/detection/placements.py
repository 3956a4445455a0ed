"""Scores each way of laying a puzzle on a lattice, by how well it explains the picture.

A lattice may be more than the puzzle: a keypad, squared paper or a neighbour continues its lines. It may be less, where
a row is lost to glare or to the picture's edge. So every size is tried at every offset, and so is every figure of
overlapping grids. The score is a product of cues from 0 to 1: the puzzle's cells are there, it ends on every side, and
its boxes or its digits show that it is a sudoku.
"""

from __future__ import annotations

import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats, Ints
from ...puzzle.figures import Origins
from ...puzzle.layout import ALL_SIZES, BOX_SHAPES, CLASSIC
from .cues import Cues, find_quantile, rate_heaviness, rate_presence
from .figures import BOX, is_part_of_figure, propose_figures

_WEAK_CUE = 0.7
"""The factor for something that a puzzle may lack, but seldom does: boxes, or a clear end on one of its sides."""
_TIE_BREAK = 0.05
"""Of two weak ends, one that leaves out blanks or keys is the likelier, by too little to make a table a puzzle."""
_MIN_SOUNDNESS, _MIN_CLOSURE = 0.45, 0.55
"""A puzzle may have two weak cues but not three, and only one of them at its sides, as a table's corner has two."""
_MIN_LINE_FILLING = 0.4
"""A row with less than this share of its cells is missing. A hand or a pop-up seldom covers so much of one."""
_MIN_INKED_SHARE, _KEYS_INKED_SHARE = 0.1, 0.85
"""Beside a grid with fewer digits than the first share, blanks mean nothing. A keypad has more than the second."""
_MISSING_CELL_COST = 0.3
"""A cell that is not there takes back this much of what one that is there adds, so an 8x8 grid is no 9x9."""
_OVERHANG = 2 * BOX + 2
"""The cues are continued by this many cells, since a figure's grid may lie mostly outside the picture, and what
lies beyond a side is looked at too."""
_MAX_TRIALS = 40
"""A crossword has heavy edges everywhere. Only this many of its windows are scored, the most promising first."""


@dataclass(frozen=True)
class Placement:
    """A puzzle whose bounding rectangle starts at the `top` row and `left` column of a lattice. `score` is up to 1."""

    top: int
    left: int
    size: int
    origins: Origins
    score: float


class _Proposal(NamedTuple):
    """Grids at (n, 2) places in a lattice. Until it has a `score`, its `weight` is about the most that it could be."""

    weight: float
    size: int
    origins: Ints
    score: float = 0


def place_puzzles(cues: Cues) -> list[Placement]:
    """Return the puzzles that best explain a lattice, by their score times their cells. There may be none."""
    padded = cues.padded(_OVERHANG)
    proposals = list(_propose_grids(cues))
    if cues.cells.sum() > CLASSIC.size * (CLASSIC.size + 1):
        maps = padded.cells, padded.ruled_cells, padded.is_visible, padded.is_inked
        figures = propose_figures(*(each[2:-2, 2:-2] for each in maps))
        proposals += [_Proposal(np.inf, CLASSIC.size, np.array(origins) + 2 - _OVERHANG) for origins in figures]
    # The search is best first. A proposal is scored when its bound comes up, and taken when its true weight does.
    queue = sorted(proposals, key=lambda proposal: proposal.weight)
    placements, is_taken, trials = [], np.zeros(padded.cells.shape, bool), 0
    while queue:
        proposal = queue.pop()
        size, origins = proposal.size, proposal.origins + _OVERHANG
        is_inside = np.zeros(is_taken.shape, bool)
        for row, column in origins.tolist():
            is_inside[row : row + size, column : column + size] = True
        # Two puzzles may both claim a row that a book's gutter has swallowed.
        if np.count_nonzero(is_inside & is_taken) > (size if size == CLASSIC.size else 0):
            continue
        if proposal.score:
            top, left = proposal.origins.min(axis=0).tolist()
            relative = tuple((row - top, column - left) for row, column in proposal.origins.tolist())
            placements.append(Placement(top, left, size, relative, proposal.score))
            is_taken |= is_inside
        elif trials < _MAX_TRIALS:
            trials += 1
            if score := _score(padded, is_inside, size, origins):
                scored = proposal._replace(weight=score * np.count_nonzero(is_inside), score=score)
                bisect.insort(queue, scored, key=lambda proposal: proposal.weight)
    return placements


def _propose_grids(cues: Cues) -> Iterator[_Proposal]:
    """Yield each square that could end on all sides."""
    tops, bottoms = _find_possible_ends(cues.ruled_cells, cues.is_inked, cues.across)
    lefts, rights = (each.T for each in _find_possible_ends(cues.ruled_cells.T, cues.is_inked.T, cues.down.T))
    cells, ends = cv2.integral(cues.cells.astype(float)), cv2.integral(np.dstack([tops, bottoms, lefts, rights]))
    for size in (size for size in ALL_SIZES if size <= min(cues.cells.shape)):
        in_columns = cells[size:] - cells[:-size]
        filled = (in_columns[:, size:] - in_columns[:, :-size]) / size**2
        # These are the sums over `size` cells of one row, and of one column.
        along = np.diff(ends[:, size:] - ends[:, :-size], axis=0)
        down = np.diff(ends[size:] - ends[:-size], axis=1)
        first, last = slice(None, 1 - size), slice(size - 1, None)
        closures = along[first, :, 0] * along[last, :, 1] * down[:, first, 2] * down[:, last, 3] / size**4
        bounds = _rate_filling(filled) * closures
        for row, column in np.argwhere(bounds > _MIN_SOUNDNESS).tolist():
            yield _Proposal(bounds[row, column] * size**2, size, np.array([[row, column]]))


def _find_possible_ends(cells: Floats, is_inked: Flags, edges: Floats) -> tuple[Floats, Floats]:
    """Return, for each cell, the most that `_rate_closure` could make of a side along its top, and along its bottom."""
    is_full = is_inked.sum(axis=1, keepdims=True) > _KEYS_INKED_SHARE * CLASSIC.size
    padded, full = np.zeros((2, len(cells) + 4, len(cells[0])))
    padded[2:-2], full[2:-2] = cells, is_inked & is_full
    line = np.maximum(rate_heaviness(edges), 1 - rate_presence(edges))
    above = np.max([line[:-1], 1 - padded[1:-3], _WEAK_CUE * (1 - padded[:-4]), _WEAK_CUE * full[1:-3]], axis=0)
    below = np.max([line[1:], 1 - padded[3:-1], _WEAK_CUE * (1 - padded[4:]), _WEAK_CUE * full[3:-1]], axis=0)
    return above, below


def _score(cues: Cues, is_inside: Flags, size: int, origins: Ints) -> float:
    """Return how well a puzzle explains its cells, or 0 if it is not to be believed."""
    grids = [cues.part(row, column, size) for row, column in origins.tolist()]
    is_figure, is_usual = len(grids) > 1, len(grids) == 1 and size == CLASSIC.size
    shown = [grid for grid in grids if grid.is_visible.all() or not is_figure]
    if not shown:
        return 0
    thin, thick, boxes = np.mean([_rate_boxes(grid) for grid in shown], axis=0).tolist()
    # A grid may have lost a row to glare, a gutter or the picture's edge, but only its size or its boxes can show that.
    lines_to_spare = 1 if is_usual or (boxes > _WEAK_CUE and not is_figure) else 0
    missing_lines = max(_count_missing_lines(grid, is_figure) for grid in grids)
    if missing_lines > lines_to_spare:
        return 0

    cells = cues.cells[is_inside & cues.is_visible] if is_figure else cues.cells[is_inside]
    closure = _rate_closure(cues, is_inside, thin, thick)
    outline = float(_rate_filling(cells.mean())) * closure
    if not is_usual:
        outline **= 2  # Other puzzles are rare, and a few boxes of a clipped 9x9 grid look like one.
    score = outline * (boxes + (1 - boxes) * _WEAK_CUE ** (1 + missing_lines / 2))
    if is_figure or size > CLASSIC.size:
        score *= max(float(np.mean([_rate_spread(grid.is_inked) for grid in shown])), boxes * _WEAK_CUE)
    if score < _MIN_SOUNDNESS or closure < _MIN_CLOSURE:
        return 0
    # One grid of a figure has many solutions, so it is no answer where the whole could not be made out.
    top, left = origins[0].tolist()
    if is_usual and is_part_of_figure(cues.part(top - 1, left - 1, size + 2).ruled_cells):
        return 0
    # Many a ragged lattice can be covered with grids. A figure needs boxes, or else holes and a faultless outline.
    if is_figure and boxes < _WEAK_CUE:
        has_holes = is_inside.sum() < np.prod(np.ptp(origins, axis=0) + size)
        if not has_holes or outline < _WEAK_CUE or len(shown) < len(grids):
            return 0
    return float(score * len(cells) / is_inside.sum())


def _count_missing_lines(grid: Cues, is_in_figure: bool) -> int:
    """Return how many rows, or columns if that is more, have few cells. A figure is judged by those in view."""
    is_judged = grid.is_visible if is_in_figure else np.ones_like(grid.is_visible)
    cells = grid.cells * is_judged
    return max(int((cells.sum(axis=axis) < _MIN_LINE_FILLING * is_judged.sum(axis=axis)).sum()) for axis in (0, 1))


def _rate_filling(mean_cell: Floats) -> Floats:
    return np.asarray(mean_cell - _MISSING_CELL_COST * (1 - mean_cell))


def _rate_boxes(grid: Cues) -> tuple[float, float, float]:
    """Return the weight of a grid's thin lines and of its thickest, and how plainly its lines make a sudoku's boxes."""
    size = len(grid.cells)
    lines = np.sort([grid.across[1:-1], grid.down.T[1:-1]], axis=2)
    thin = find_quantile(lines[..., size // 2].ravel(), 0.4)
    # A box's line is heavy from end to end, unlike the walls of a jigsaw or the edges of shaded cells. So lines are
    # compared by their lighter parts.
    lightest = lines[..., size // 4]
    heaviness = rate_heaviness(lightest / find_quantile(lightest.ravel(), 0.4))
    fits = []
    for box in BOX_SHAPES[size]:
        is_box_line = np.arange(1, size) % np.array(box)[:, None] == 0
        # A heavy line that is out of place counts only half, since an app may highlight a row and a column.
        each_way = (heaviness * np.where(is_box_line, 1, -0.5)).sum(axis=1) / is_box_line.sum(axis=1)
        fits.append(float(np.sqrt(each_way.clip(0).prod())))
    return thin, float(lines[..., size // 2].max()), max(fits)


def _rate_closure(cues: Cues, is_inside: Flags, thin: float, thick: float) -> float:
    """Return how plainly a puzzle ends on all four sides.

    A side ends where the cells do. It also ends at a line that is heavier than any within. It ends weakly at any
    border, before a last row, and before a row of keys. A border is a firm end if blanks lie beyond it, or keys alone.
    """
    inked_share = cues.is_inked[is_inside].mean()
    all_rows, all_columns = np.nonzero(is_inside)
    closure = 1.0
    for down, across, edges in (
        (-1, 0, cues.across),
        (1, 0, cues.across[1:]),
        (0, -1, cues.down),
        (0, 1, cues.down[:, 1:]),
    ):
        is_last = ~is_inside[all_rows + down, all_columns + across]
        rows, columns = all_rows[is_last], all_columns[is_last]
        beyond = rows + down, columns + across
        goes_on = cues.ruled_cells[beyond]
        if not goes_on.any():
            continue
        # Only the parts of the side at which the cells go on are judged.
        weights, shares = edges[rows, columns], goes_on / goes_on.sum()
        # A border is a heavy line, or else the lack of any.
        border = max(shares @ rate_heaviness(weights / thin), 1 - shares @ rate_presence(weights / thin))
        heavier = shares @ rate_heaviness(weights / thick) * rate_heaviness(np.array(thick / thin))
        inked = shares @ cues.is_inked[beyond]
        blank = max(1 - 2 * inked / inked_share, 0) if inked_share > _MIN_INKED_SHARE else 0
        last_row = 1 - shares @ cues.ruled_cells[rows + 2 * down, columns + 2 * across]
        keys = inked > _KEYS_INKED_SHARE and inked_share < _WEAK_CUE
        weak_end = max(border, last_row, keys) * (_WEAK_CUE + _TIE_BREAK * max(blank, keys))
        # Keys run all along a side, which a frame or a caption that passes for them does not.
        keypad = keys * last_row * goes_on.mean()
        ending = max(heavier, border * max(blank, keypad), weak_end)
        closure *= 1 - goes_on.mean() * (1 - ending)
    return float(closure)


def _rate_spread(is_inked: Flags) -> float:
    """Return the share of a grid that its digits span. A small puzzle on squared paper has them only in one part."""
    if is_inked.sum() < len(is_inked):
        return _WEAK_CUE
    return float(np.prod(np.ptp(np.argwhere(is_inked), axis=0) + 1) / is_inked.size)
