"""Works out which overlapping 9x9 grids make up a figure, from which boxes of a lattice are there."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...inputs.arrays import Flags, Floats
from ...puzzle.figures import MAX_GRIDS, Origins
from ...puzzle.layout import CLASSIC

BOX = 3
"""The cells to a box each way, and also the boxes to a grid."""
_WHOLE_SHARE = 0.85
"""A box is all there if it has this share of its cells, which allows for one of the nine."""
_UNSEEN_COST, _ABSENT_COST = 0.1, 1.5
"""What a grid loses for a box outside the picture and for one that is not there. It gains 1 for each that it explains.

So a grid with one box under a thumb is taken if it explains two more, and one that would only fill in a hole is not.
"""

Place = tuple[int, int]


def propose_figures(cells: Floats, ruled_cells: Floats, is_visible: Flags, is_inked: Flags) -> Iterator[Origins]:
    """Yield the top left cells, in the lattice, of the grids of each figure that the cells could be."""
    for down, across in product(range(BOX), repeat=2):
        seen, ruled, visible, inked = (
            _count_in_boxes(each[down:, across:]) for each in (cells, ruled_cells, is_visible, is_inked)
        )
        # The finder may see cells in a hole between grids. So a box has to have lines round its middle cell, and all
        # its lines if it has no digit.
        lacks_lines = (ruled_cells < cells / 2)[down + 1 :: BOX, across + 1 :: BOX][: len(seen), : len(seen[0])]
        is_there = np.where(inked > 0, seen > visible / 2, ruled > _WHOLE_SHARE * visible) & ~lacks_lines
        # A figure's outline runs along its boxes. Boxes that are out of step with it are often only partly there.
        if seen[is_there].sum() < _WHOLE_SHARE * visible[is_there].sum():
            continue
        _, labels = cv2.connectedComponents(is_there.astype(np.uint8), connectivity=4)
        for label in range(1, int(labels.max()) + 1):
            for grids in _group_overlapping(_cover(labels == label, visible == 0)):
                # A strip that is one grid wide is a puzzle and its keypad, or its neighbour.
                if np.ptp(grids, axis=0).min() > 0 and len(grids) <= MAX_GRIDS:
                    yield tuple((down + BOX * row, across + BOX * column) for row, column in sorted(grids))


def is_part_of_figure(ringed: Floats) -> bool:
    """Tell whether a 9x9 grid shares a corner box with another, given its cells and one ring of cells round them."""
    for turned in (np.rot90(ringed, quarters) for quarters in range(4)):
        beside_boxes = np.reshape([turned[0, 1:-1], turned[1:-1, 0]], (2, BOX, BOX)).mean(axis=2)
        # The cells go on beyond both sides of the corner. On squared paper they would do so all along those sides.
        if beside_boxes[:, 0].min() > 2 / 3 and beside_boxes.min(axis=1).max() < 1 / 3:
            return True
    return False


def _count_in_boxes(values: Floats) -> Floats:
    rows, columns = (side // BOX for side in values.shape)
    return np.asarray(values[: rows * BOX, : columns * BOX].reshape(rows, BOX, columns, BOX).sum(axis=(1, 3)))


def _cover(is_there: Flags, is_unseen: Flags) -> list[Place]:
    """Return the fewest grids that cover the boxes, each as its top left box, and any that those imply."""
    if is_there.sum() <= CLASSIC.size:
        return []
    whole = [(row, column) for row, column in np.argwhere(_count_in_grids(is_there) == CLASSIC.size).tolist()]
    # A grid is certain if it has a box that no other could have.
    is_unshared = _count_layers(whole, is_there.shape) == 1
    grids = [grid for grid in whole if _count_in_grids(is_unshared)[grid]]
    costs = _count_in_grids(np.where(is_unseen, _UNSEEN_COST, _ABSENT_COST) * ~is_there)
    # Of grids that explain as much, the most central is taken, as in a cross of five.
    places = np.indices(costs.shape).transpose(1, 2, 0) + 1
    costs = costs + 1e-3 * np.linalg.norm(places - np.argwhere(is_there).mean(axis=0), axis=2)
    while (gains := _count_in_grids(is_there & (_count_layers(grids, is_there.shape) == 0)) - costs).max() > 0:
        grids.append(divmod(int(gains.argmax()), gains.shape[1]))
    return grids + [grid for grid in whole if grid not in grids and _is_implied(grid, grids)]


def _count_in_grids(boxes: Floats) -> Floats:
    return np.asarray(sliding_window_view(boxes, (BOX, BOX)).sum(axis=(2, 3)))


def _count_layers(grids: list[Place], shape: tuple[int, ...]) -> Floats:
    """Return how many of the grids each box belongs to."""
    layers = np.zeros(shape)
    for row, column in grids:
        layers[row : row + BOX, column : column + BOX] += 1
    return layers


def _is_implied(grid: Place, others: list[Place]) -> bool:
    """Tell whether all of a grid's rows and columns are also those of others, as in the middle of a flower."""
    row, column = grid
    rows = {top + step for top, left in others if left == column for step in range(BOX)}
    columns = {left + step for top, left in others if top == row for step in range(BOX)}
    return all(row + step in rows and column + step in columns for step in range(BOX))


def _group_overlapping(grids: list[Place]) -> list[list[Place]]:
    """Return the groups of grids that are joined by sharing boxes."""
    groups: list[list[Place]] = []
    for grid in grids:
        joined = [group for group in groups if np.abs(np.subtract(group, grid)).max(axis=1).min() < BOX]
        groups = [group for group in groups if group not in joined]
        groups.append([grid, *(member for group in joined for member in group)])
    return groups
