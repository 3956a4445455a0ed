"""A doubt: what is said about a cell that could not be read for certain."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from .layout import Layout

Reason = Literal["clue", "kind", "entry", "hidden", "ink", "wall", "sum", "depends"]
"""Why a cell is in doubt.

clue     It is open whether the cell holds a clue, or which digit that clue is.
kind     The cell plainly holds the right digit, but it could be a clue or the player's.
entry    The player's writing is hard to read.
hidden   The cell is covered, or cut off by the edge of the picture.
ink      The cell holds ink that its reading does not explain.
wall     A wall of the cell's cage or region may be misread.
sum      The sum that is printed in the cell may be misread.
depends  The entry is clear, but whether it is right depends on a doubtful clue.
"""


@dataclass(frozen=True)
class Doubt:
    """A cell to look at before trusting a result.

    `alternatives` are the other digits that the image supports, likeliest first, with 0 for an empty cell, or the
    other sums. They owe nothing to the solution, so they give none of it away.
    """

    cell: str
    reason: Reason
    alternatives: tuple[int, ...] = ()


def merge_doubts(layout: Layout, doubts: Iterable[Doubt], overriding: Iterable[Doubt]) -> tuple[Doubt, ...]:
    """Return one doubt for each cell that either list names, in reading order."""
    by_cell = {layout.cell_named(doubt.cell): doubt for doubt in (*doubts, *overriding)}
    return tuple(by_cell[cell] for cell in sorted(by_cell))
