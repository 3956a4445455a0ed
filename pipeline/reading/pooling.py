"""Pools what several frames show of one puzzle.

Frames of one scene share their print, their light and their lens, so the reader's errors in them are alike. The pool
is therefore a mean and never a product: a hundred frames that agree are as sure as one. What more frames add is that
each cell can be taken from those that show it best. But the player may write between two frames, so an entry is what
the latest of them show, even if they are the less sharp.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..inputs.arrays import Flags, Floats, Ints, Pixels
from .detection.flattening import flatten
from .detection.mesh import Mesh
from .recognition.evidence import CellClass, Evidence, softmax

_CELL, _LINE = 24, 3
"""The pixels to a cell when its clarity is measured, and those on either side of a ruled line that belong to it."""
_CLARITY_POWER = 4
"""A cell whose lines have half the contrast that they have in another frame counts a sixteenth as much."""
_MIN_WITNESS = 0.25
"""A frame shows a cell well enough to contradict others from this share of the best frame's weight."""
MIN_SURE = 0.8
"""A view is sure of a reading from this probability."""
_UNCONFIRMED_SHARE = 0.2
"""An entry that one frame shows in place of another keeps this share of its chance. That shows it, as a question."""
_UNSURE = -1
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
    """Return (views, cells): how well each view shows what each cell now holds, from 0 if it is out of date to 1."""
    clarity = np.stack([view.clarity for view in views])
    uncovered = np.stack([1 - view.evidence.classes[:, CellClass.HIDDEN] for view in views])
    weights = (uncovered * clarity / clarity.max(axis=0)) ** _CLARITY_POWER + _TINY
    weights = _favour_new_entries([view.evidence for view in views], weights / weights.max(axis=0))
    return np.asarray(weights / weights.max(axis=0))


def rate_views(weights: Floats) -> Floats:
    """Return how well each view shows the whole puzzle. One that lacks a later entry is worse than any that has it."""
    return np.asarray(weights.mean(axis=1) - (weights == 0).sum(axis=1))


def pool_views(views: Sequence[View]) -> Evidence:
    """Return the evidence of some views of one puzzle, which are given from the oldest to the newest."""
    weights, seen = weigh_views(views), [view.evidence for view in views]
    classes, digits = np.stack([each.classes for each in seen]), np.stack([each.digits for each in seen])
    # A frame that sees no digit in a cell has nothing to say about which it is.
    written = np.stack([each.written + _TINY for each in seen])
    pooled_classes = softmax(_average(np.log(classes + _TINY), weights))
    pooled_digits = softmax(_average(np.log(digits + _TINY), weights * written))

    # Where clear frames contradict each other, a majority proves nothing: the player may have just written there.
    # The newest of them gets half the say, and the cell is left open between the readings.
    witnesses = weights > _MIN_WITNESS
    readings = np.where(witnesses, _list_sure_readings(seen), _UNSURE)
    disputed = _find_disputed_cells(readings)
    newest = len(views) - 1 - witnesses[::-1].argmax(axis=0)
    shares = weights / weights.sum(axis=0) + (np.arange(len(views))[:, None] == newest)
    pooled_classes[disputed] = _average(classes, shares)[disputed]
    pooled_digits[disputed] = _average(digits, shares * written)[disputed]

    # Left open between two entries, a cell would be settled by the rules, which would pick the right one.
    for cell in np.flatnonzero(_find_disputed_cells(np.where(_find_entries(seen), readings, _UNSURE))):
        latest = np.flatnonzero(readings[:, cell] > 0)[-1]
        pooled_classes[cell], pooled_digits[cell] = _UNCONFIRMED_SHARE * classes[latest, cell], digits[latest, cell]
        pooled_classes[cell, CellClass.UNCLEAR] += 1 - _UNCONFIRMED_SHARE

    return replace(_pool_details(seen, weights), classes=pooled_classes, digits=pooled_digits)


def _average_along_lines(board: Floats) -> Floats:
    """Return (lines, columns): the mean of a flat board along each level line, a cell at a time."""
    rows, columns = (side // _CELL for side in board.shape)
    bands = np.arange(rows + 1)[:, None] * _CELL + np.arange(2 * _LINE)
    return np.asarray(board[bands, _LINE:-_LINE].reshape(rows + 1, -1, columns, _CELL).mean(axis=(1, 3)))


def _average(values: Floats, weights: Floats) -> Floats:
    """Return the mean of (views, cells, n) values over the views, given (views, cells) weights."""
    return np.asarray((values * weights[..., None]).sum(axis=0) / weights.sum(axis=0)[:, None])


def _list_sure_readings(seen: Sequence[Evidence]) -> Ints:
    """Return (views, cells): the digit that each view is sure of, 0 for a sure blank, or else _UNSURE."""
    chances = np.stack([np.column_stack([each.blank, each.digits * each.written[:, None]]) for each in seen])
    return np.where(chances.max(axis=2) > MIN_SURE, chances.argmax(axis=2), _UNSURE)


def _find_entries(seen: Sequence[Evidence]) -> Flags:
    """Return (views, cells): where a view has a digit that may be the player's. On a screen, any digit may."""
    return np.stack(
        [(each.written if each.is_screen else each.classes[:, CellClass.HANDWRITING]) > 0.5 for each in seen]
    )


def _find_disputed_cells(readings: Ints) -> Flags:
    """Return whether each cell has two different sure readings."""
    return np.asarray(((readings != _UNSURE) & (readings != readings.max(axis=0))).any(axis=0))


def _favour_new_entries(seen: Sequence[Evidence], weights: Floats) -> Floats:
    """Return the weights once it is allowed for that the player has written.

    The views from before an entry are set aside when two later ones show it. Until then, it disputes them.
    """
    weights, readings, witnesses = weights.copy(), _list_sure_readings(seen), weights > _MIN_WITNESS
    # A blurred view is easily sure of a wrong digit. It must be as much surer than a witness as it is less clear.
    chances = np.stack([each.written * each.digits.max(axis=1) for each in seen])
    is_sure_enough = weights * chances * (1 - MIN_SURE) > _MIN_WITNESS * MIN_SURE * (1 - chances)
    is_entry = _find_entries(seen) & (readings > 0) & is_sure_enough
    for cell in np.flatnonzero(_find_disputed_cells(readings)):
        # Glare and blur make a blank of a digit, so a poor view counts only if it shows one.
        sure = np.flatnonzero(is_entry[:, cell] | (witnesses[:, cell] & (readings[:, cell] != _UNSURE))).tolist()
        if not sure or not is_entry[sure[-1], cell]:
            continue
        latest = sure[-1]
        agrees = readings[:, cell] == readings[latest, cell]
        outdated = [view for view in sure if witnesses[view, cell] and not agrees[view]]
        if not outdated:
            continue
        # Blur may also make one digit of another, or of pencil marks, but it makes none of bare paper.
        was_bare = all(seen[view].classes[cell, CellClass.EMPTY] > MIN_SURE for view in outdated)
        proofs = [view for view in sure if view > outdated[-1] and agrees[view] and (was_bare or witnesses[view, cell])]
        if len(proofs) > 1:
            weights[: outdated[-1] + 1, cell] = 0
        else:
            weights[latest, cell] = 1
    return weights


def _pool_details(seen: Sequence[Evidence], weights: Floats) -> Evidence:
    """Return the evidence of the best view that was read in full, with its ruling, sums and marks pooled."""
    ratings = rate_views(weights)
    best = max(range(len(seen)), key=lambda index: (seen[index].ruling is not None, ratings[index]))
    # That view may be out of date. What is printed in it still holds, but not the look of its entries.
    current, weights = seen[int(ratings.argmax())], weights + _TINY
    evidence = replace(seen[best], likeness=current.likeness, inks=current.inks)
    if rulings := {index: each.ruling.T for index, each in enumerate(seen) if each.ruling is not None}:
        evidence = replace(evidence, ruling=_average(np.stack(list(rulings.values())), weights[list(rulings)]).T)
    sums = {index: np.log(each.sums + _TINY) for index, each in enumerate(seen) if each.sums is not None}
    if best in sums:
        evidence = replace(evidence, sums=softmax(_average(np.stack(list(sums.values())), weights[list(sums)])))
    if notes := {index: each.notes for index, each in enumerate(seen) if each.notes is not None}:
        clearest = weights[list(notes)].argmax(axis=0)
        evidence = replace(evidence, notes=np.stack(list(notes.values()))[clearest, np.arange(len(clearest))])
    return evidence
