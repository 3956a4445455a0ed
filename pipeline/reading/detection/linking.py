"""Joins loose crossings and cell centres into patches of cells that share their edges.

Points are handled as complex numbers here, because that makes lengths and angles one operation each.
"""

import numpy as np

from ...inputs.arrays import Floats, Ints

_NEIGHBOURS = 8
"""How many of the nearest crossings are considered as the corners of a cell."""
_NEIGHBOUR_PAIRS = np.triu_indices(_NEIGHBOURS, 1)
_MAX_OFF_CENTRE = 0.2
"""How far a diagonal's midpoint may lie from the cell's centre, as a share of half its length."""
_MAX_DIAGONAL_RATIO = 1.9
"""The longer diagonal over the shorter. A square's next-nearest pair of crossings would give 2.2."""
_MIN_DIAGONAL_SINE = 0.5
"""The least sine of the angle between the diagonals. Cells four times as long as they are wide still pass."""
_MAX_KINK = 0.35
"""How far a cell's centre may lie from the mirror image of its neighbour's, as a share of their distance."""
_MIN_CROSSINGS = 12
_CORNER_OFFSETS = ((0, 0), (0, 1), (1, 1), (1, 0))
"""The row and column of a cell's corners, clockwise from the top left. Side n runs from corner n to the next."""
_NEIGHBOUR_OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""The row and column of the cell beyond each side."""

Patch = dict[tuple[int, int], int]
"""The index of the crossing at each (row, column). Rows and columns start anywhere, and never mirror the picture."""


def link_cells(crossings: Floats, centres: Floats) -> list[Patch]:
    """Return the patches, largest first. Only neighbours are compared, so the paper may bend as it likes."""
    if len(crossings) < _MIN_CROSSINGS or not len(centres):
        return []
    corners = _find_corners(crossings, centres)
    if not len(corners):
        return []
    neighbours, their_sides = (each.tolist() for each in _find_neighbours(crossings, corners))
    is_visited, patches = [False] * len(corners), []
    for seed in range(len(corners)):
        if is_visited[seed]:
            continue
        is_visited[seed] = True
        # A flood fill numbers the rows and columns. With each cell goes the index of its top left corner.
        queue = [(seed, 0, 0, 0)]
        for index, top_left, row, column in queue:
            for side, neighbour in enumerate(neighbours[index]):
                if neighbour >= 0 and not is_visited[neighbour]:
                    is_visited[neighbour] = True
                    down, across = _NEIGHBOUR_OFFSETS[side - top_left]
                    # The neighbour's shared side is the one opposite ours, which fixes where its top left is.
                    its_top_left = (their_sides[index][side] - side + top_left - 2) % 4
                    queue.append((neighbour, its_top_left, row + down, column + across))
        # Fewer cells than this have too few corners, even in a row.
        if 2 * len(queue) + 2 >= _MIN_CROSSINGS and len(patch := _place_corners(queue, corners)) >= _MIN_CROSSINGS:
            patches.append(patch)
    return sorted(patches, key=len, reverse=True)


def _find_neighbours(crossings: Floats, corners: Ints) -> tuple[Ints, Ints]:
    """Return, for each side of each cell, the cell beyond it or -1, and which of that cell's sides it is."""
    # Every cell is listed clockwise, so two neighbours run along their shared side in opposite directions.
    ends = corners[:, [1, 2, 3, 0]]
    forwards, backwards = (corners * len(crossings) + ends).ravel(), ends * len(crossings) + corners
    order = np.argsort(forwards)
    matches = order[np.searchsorted(forwards[order], backwards) % len(order)]
    neighbours, their_sides = np.divmod(matches, 4)
    # Between true neighbours, the middle of the shared side is halfway from one centre to the other.
    points = crossings[:, 0] + 1j * crossings[:, 1]
    middles = points[corners].mean(axis=1)
    kinks = middles[:, None] + middles[neighbours] - points[corners] - points[ends]
    is_straight = np.abs(kinks) < _MAX_KINK * np.abs(middles[:, None] - middles[neighbours])
    return np.where((forwards[matches] == backwards) & is_straight, neighbours, -1), their_sides


def _place_corners(cells: list[tuple[int, int, int, int]], corners: Ints) -> Patch:
    """Return the patch of some cells, each given as its index, its top left corner, its row and its column."""
    # Where two cells disagree about a corner, the one that was reached first is believed, so it goes in last.
    table = np.array(cells[::-1])
    rings = corners[table[:, :1], (table[:, 1:2] + np.arange(4)) % 4]
    rows, columns = (table[:, None, 2:] + _CORNER_OFFSETS).reshape(-1, 2).T.tolist()
    return dict(zip(zip(rows, columns, strict=True), rings.ravel().tolist(), strict=True))


def measure_distances(first: Floats, second: Floats) -> Floats:
    """Return the (len(first), len(second)) distances between two lists of points."""
    return np.asarray(np.sqrt((first[:, None, 0] - second[:, 0]) ** 2 + (first[:, None, 1] - second[:, 1]) ** 2))


def _find_corners(crossings: Floats, centres: Floats) -> Ints:
    """Return the (n, 4) crossings, clockwise, of each centre that two diagonals run through."""
    nearest = np.argpartition(measure_distances(centres, crossings), _NEIGHBOURS)[:, :_NEIGHBOURS]
    offsets = crossings[nearest] - centres[:, None]
    spokes = offsets[..., 0] + 1j * offsets[..., 1]
    # Any pair of nearby crossings is a possible diagonal if the centre lies about halfway between them.
    one_end, other_end = _NEIGHBOUR_PAIRS
    diagonals = spokes[:, one_end] - spokes[:, other_end]
    centred = np.abs(spokes[:, one_end] + spokes[:, other_end]) < _MAX_OFF_CENTRE * np.abs(diagonals)
    lengths = np.where(centred, np.abs(diagonals), np.inf)
    # The cell is spanned by the shortest diagonal, and by the shortest of those that cross it at a good angle.
    each = np.arange(len(centres))
    short = lengths.argmin(axis=1)
    sines = np.sin(np.angle(diagonals) - np.angle(diagonals[each, short])[:, None])
    crosswise = np.where(np.abs(sines) > _MIN_DIAGONAL_SINE, lengths, np.inf)
    long = crosswise.argmin(axis=1)
    # The four ends alternate round the cell, and the sign of the angle says in which direction.
    ring = np.column_stack([one_end[short], one_end[long], other_end[short], other_end[long]])
    ring = np.where(sines[each, long, None] > 0, ring, ring[:, ::-1])
    found = crosswise[each, long] < _MAX_DIAGONAL_RATIO * lengths[each, short]
    return np.asarray(np.take_along_axis(nearest, ring, axis=1)[found])
