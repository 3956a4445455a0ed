"""Pools what several frames show of one puzzle.

Frames of one scene share their print, their light and their lens, so the reader's errors in them are alike. The pool
is therefore a mean and never a product: a hundred frames that agree are as sure as one. What more frames add is that
each cell can be taken from those that show it best.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..inputs.arrays import Flags, Floats, Pixels
from .detection.flattening import flatten
from .detection.mesh import Mesh
from .recognition.evidence import CellClass, Evidence, softmax

_CELL, _LINE = 24, 3
"""The pixels to a cell when its clarity is measured, and those on either side of a ruled line that belong to it."""
_CLARITY_POWER = 4
"""A cell whose lines have half the contrast that they have in another frame counts a sixteenth as much."""
_MIN_WITNESS = 0.25
"""A frame shows a cell well enough to contradict others from this share of the best frame's weight."""
_MIN_SURE = 0.8
_MIN_AGREEMENT = 0.4
"""Two views are of one puzzle from this share of their digits alike. Chance gives a ninth at most."""
_MAX_CLASHES, _MAX_CLASHING_SHARE = 2, 0.1
"""They are of two puzzles if more than both of these are clearly different digits."""
_TINY = 1e-12


@dataclass(frozen=True, eq=False)
class View:
    """What one frame shows of a puzzle: its `evidence`, and the `clarity` of each cell in the picture."""

    evidence: Evidence
    clarity: Floats


def measure_clarity(grey: Pixels, mesh: Mesh) -> Floats:
    """Return the contrast of the lines around each cell. Glare, blur and a finger all lower it; its digit does not."""
    board = np.log(flatten(grey, mesh, _CELL, _LINE).astype(np.float32) + 24)
    detail = np.abs(board - cv2.GaussianBlur(board, (0, 0), 1.5))
    across, down = _average_along_lines(detail), _average_along_lines(detail.T)
    # In a geometric mean, one side that is washed out counts even where another is a thick line.
    sides = np.stack([across[:-1], across[1:], down.T[:, :-1], down.T[:, 1:]])
    return np.asarray(np.exp(np.log(sides + 1e-4).mean(axis=0))[mesh.has_cell])


def weigh_views(views: Sequence[View]) -> Floats:
    """Return (views, cells): how well each view shows each cell, where the best has 1."""
    clarity = np.stack([view.clarity for view in views])
    uncovered = np.stack([1 - view.evidence.classes[:, CellClass.HIDDEN] for view in views])
    weights = (uncovered * clarity / clarity.max(axis=0)) ** _CLARITY_POWER + _TINY
    return np.asarray(weights / weights.max(axis=0))


def pool_views(views: Sequence[View]) -> Evidence:
    """Return the evidence of some views of one puzzle, which are given from the oldest to the newest."""
    weights, seen = weigh_views(views), [view.evidence for view in views]
    classes, digits = np.stack([each.classes for each in seen]), np.stack([each.digits for each in seen])
    # A frame that sees no digit in a cell has nothing to say about which it is.
    digit_weights = weights * np.stack([each.written + _TINY for each in seen])
    pooled_classes = softmax(_average(np.log(classes + _TINY), weights))
    pooled_digits = softmax(_average(np.log(digits + _TINY), digit_weights))

    # Where clear frames contradict each other, a majority proves nothing: the player may have just written there.
    # The newest of them gets half the say, and the cell is left open between the readings.
    witnesses = weights > _MIN_WITNESS
    disputed = _find_disputed_cells(seen, witnesses)
    newest = len(views) - 1 - witnesses[::-1].argmax(axis=0)
    shares = weights / weights.sum(axis=0) + (np.arange(len(views))[:, None] == newest)
    pooled_classes[disputed] = _average(classes, shares)[disputed]
    pooled_digits[disputed] = _average(digits, shares * digit_weights / weights)[disputed]

    return replace(_pool_details(seen, weights), classes=pooled_classes, digits=pooled_digits)


def measure_agreement(first: Evidence, second: Evidence) -> float:
    """Return the share of their digits and sums that two views have in common, or 0 if they are of two puzzles."""
    if (first.size, first.origins, first.symbols) != (second.size, second.origins, second.symbols):
        return 0
    tables = [each.digits * each.written[:, None] for each in (first, second)]
    if first.sums is not None and second.sums is not None:
        tables = [
            np.vstack([np.pad(table, ((0, 0), (0, sums.shape[1] - 1 - table.shape[1]))), sums[:, 1:]])
            for table, sums in zip(tables, (first.sums, second.sums), strict=True)
        ]
    one, other = tables
    both_sure = (one.max(axis=1) > _MIN_SURE) & (other.max(axis=1) > _MIN_SURE)
    clashes = (both_sure & (one.argmax(axis=1) != other.argmax(axis=1))).sum()
    agreement = float((one * other).sum() / max(min(one.sum(), other.sum()), 1))
    if agreement < _MIN_AGREEMENT or clashes > max(_MAX_CLASHES, _MAX_CLASHING_SHARE * both_sure.sum()):
        return 0
    return agreement


def _average_along_lines(board: Floats) -> Floats:
    """Return (lines, columns): the mean of a flat board along each level line, a cell at a time."""
    rows, columns = (side // _CELL for side in board.shape)
    bands = np.arange(rows + 1)[:, None] * _CELL + np.arange(2 * _LINE)
    return np.asarray(board[bands, _LINE:-_LINE].reshape(rows + 1, -1, columns, _CELL).mean(axis=(1, 3)))


def _average(values: Floats, weights: Floats) -> Floats:
    """Return the mean of (views, cells, n) values over the views, given (views, cells) weights."""
    return np.asarray((values * weights[..., None]).sum(axis=0) / weights.sum(axis=0)[:, None])


def _find_disputed_cells(seen: Sequence[Evidence], witnesses: Flags) -> Flags:
    """Return whether each cell has two readings, each of which some frame that shows it is sure of."""
    readings = np.stack([np.column_stack([each.blank, each.digits * each.written[:, None]]) for each in seen])
    return np.asarray(((readings > _MIN_SURE) & witnesses[..., None]).any(axis=0).sum(axis=1) > 1)


def _pool_details(seen: Sequence[Evidence], weights: Floats) -> Evidence:
    """Return the evidence of the best view that was read in full, with its ruling, sums and marks pooled."""
    best = max(range(len(seen)), key=lambda index: (seen[index].ruling is not None, weights[index].sum()))
    evidence = seen[best]
    if rulings := {index: each.ruling.T for index, each in enumerate(seen) if each.ruling is not None}:
        evidence = replace(evidence, ruling=_average(np.stack(list(rulings.values())), weights[list(rulings)]).T)
    sums = {index: np.log(each.sums + _TINY) for index, each in enumerate(seen) if each.sums is not None}
    if best in sums:
        evidence = replace(evidence, sums=softmax(_average(np.stack(list(sums.values())), weights[list(sums)])))
    if notes := {index: each.notes for index, each in enumerate(seen) if each.notes is not None}:
        clearest = weights[list(notes)].argmax(axis=0)
        evidence = replace(evidence, notes=np.stack(list(notes.values()))[clearest, np.arange(len(clearest))])
    return evidence
