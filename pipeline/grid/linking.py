"""Loose crossings and cell centres -> patches of cells that share their edges."""

import numpy as np

from ..arrays import Floats, Ints

_NEIGHBOURS = 8
"""Crossings considered as corners of each cell."""
_LOPSIDED = 0.2
"""How far a diagonal's midpoint may lie from the cell's centre, as a share of half its length."""
_UNEQUAL_DIAGONALS = 1.9
"""The longer diagonal over the shorter. A square's next-nearest pair of crossings would give 2.2."""
_LEAST_SINE = 0.5
"""Of the angle between the diagonals: cells four times as long as wide still pass."""
_KINK = 0.35
"""How far a cell's centre may lie from the mirror image of its neighbour's, as a share of their distance."""
_CLOCKWISE = ((0, 0), (0, 1), (1, 1), (1, 0))
_FEWEST_CROSSINGS = 12

Patch = dict[tuple[int, int], int]
"""The index of the crossing at each (row, column). Rows and columns start anywhere, and never mirror the picture."""


def link(crossings: Floats, centres: Floats) -> list[Patch]:
    """Patches, largest first. Only neighbours are compared, so paper may bend as it likes."""
    if len(crossings) < _FEWEST_CROSSINGS or not len(centres):
        return []
    corners = _cells(crossings, centres)
    middles = [complex(x, y) for x, y in crossings[corners].mean(axis=1).tolist()]
    points = [complex(x, y) for x, y in crossings.tolist()]
    cells: list[list[int]] = corners.tolist()
    owner = {(cell[side], cell[(side + 1) % 4]): (index, side) for index, cell in enumerate(cells) for side in range(4)}
    unvisited, patches = set(range(len(cells))), []
    for seed in range(len(cells)):
        if seed not in unvisited:
            continue
        unvisited.remove(seed)
        patch: Patch = {}
        queue = [(seed, 0, 0, 0)]
        for index, first, row, column in queue:
            ring = cells[index][first:] + cells[index][:first]
            for side, (down, across) in enumerate(((-1, 0), (0, 1), (1, 0), (0, -1))):
                start, end = ring[side], ring[(side + 1) % 4]
                patch.setdefault((row + _CLOCKWISE[side][0], column + _CLOCKWISE[side][1]), start)
                neighbour, its_side = owner.get((end, start), (-1, 0))
                if neighbour in unvisited:
                    kink = middles[index] + middles[neighbour] - points[start] - points[end]
                    if abs(kink) < _KINK * abs(middles[index] - middles[neighbour]):
                        unvisited.remove(neighbour)
                        queue.append((neighbour, (its_side - side - 2) % 4, row + down, column + across))
        if len(patch) >= _FEWEST_CROSSINGS:
            patches.append(patch)
    return sorted(patches, key=len, reverse=True)


def distances(first: Floats, second: Floats) -> Floats:
    """(len(first), len(second)) between two lists of points."""
    return np.asarray(np.sqrt((first[:, None, 0] - second[:, 0]) ** 2 + (first[:, None, 1] - second[:, 1]) ** 2))


def _cells(crossings: Floats, centres: Floats) -> Ints:
    """(n, 4) crossings, clockwise, for each centre that two diagonals run through."""
    nearest = np.argpartition(distances(centres, crossings), _NEIGHBOURS)[:, :_NEIGHBOURS]
    offsets = crossings[nearest] - centres[:, None]
    spokes = offsets[..., 0] + 1j * offsets[..., 1]
    one_end, other_end = np.triu_indices(_NEIGHBOURS, 1)
    diagonals = spokes[:, one_end] - spokes[:, other_end]
    centred = np.abs(spokes[:, one_end] + spokes[:, other_end]) < _LOPSIDED * np.abs(diagonals)
    lengths = np.where(centred, np.abs(diagonals), np.inf)
    each = np.arange(len(centres))
    short = lengths.argmin(axis=1)
    sines = np.sin(np.angle(diagonals) - np.angle(diagonals[each, short])[:, None])
    crosswise = np.where(np.abs(sines) > _LEAST_SINE, lengths, np.inf)
    long = crosswise.argmin(axis=1)
    ring = np.column_stack([one_end[short], one_end[long], other_end[short], other_end[long]])
    ring = np.where(sines[each, long, None] > 0, ring, ring[:, ::-1])
    found = crosswise[each, long] < _UNEQUAL_DIAGONALS * lengths[each, short]
    return np.asarray(np.take_along_axis(nearest, ring, axis=1)[found])
