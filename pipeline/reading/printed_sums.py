"""Finds the cells in which a picture prints a killer's sums. Not every printer uses a cage's first cell."""

from collections.abc import Iterable

from ..puzzle.units import Cage
from .recognition.evidence import Evidence

_MIN_CHANCE = 0.2
"""Where no cell of a cage is this likely to show a sum, it is taken to be in the first. The page does the same."""


def locate_sums(evidence: Evidence, cages: Iterable[Cage]) -> tuple[int, ...]:
    """Return the cell that shows each cage's sum, or none at all if the picture's sums were not read."""
    if evidence.sums is None:
        return ()
    chances = 1 - evidence.sums[:, 0]
    cells = []
    for cage in cages:
        likeliest = max(cage.cells, key=lambda cell: chances[cell])
        cells.append(likeliest if chances[likeliest] >= _MIN_CHANCE else cage.cells[0])
    return tuple(cells)
