"""Writes candidates as pencil marks, and works out from the marks which candidates a player has ruled out.

Some players list every candidate of a cell, and rub marks out as they go. Others mark only a digit's two places in a
box, and then a missing mark means nothing. The second habit gives itself away: one of the two places is wrong, so many
marked cells lack their right digit.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from .bits import list_bits, make_mask
from .board import Board, Notes
from .position import Position
from .units import Cage

_CELLS_PER_SLIP = 8
"""Full lists may lack the right digit in one cell of this many, through a slip of the player or of the reader."""


def fill_candidates(board: Board) -> Board:
    """Return a board in which each empty cell is marked with the digits that none of its peers holds.

    In a cage, only those stay that are in some combination which completes its sum. They replace any marks that the
    cell had. The solution plays no part, so nothing is given away.
    """
    options = list(Position.start(board.layout, board.digits).options)
    for cage in board.layout.cages:
        allowed = _find_cage_digits(board, cage)
        for cell in cage.cells:
            options[cell] &= allowed
    return replace(board, notes=tuple(tuple(list_bits(digits)) for digits in options))


def find_struck_candidates(position: Position, notes: Notes, solution: Sequence[int]) -> int:
    """Return the mask of the candidates that full lists of marks leave out. No true candidate is ever among them."""
    geometry = position.geometry
    marked = [cell for cell, marks in enumerate(notes) if marks and not position.digits[cell]]
    right = [cell for cell in marked if solution[cell] in notes[cell]]
    if (len(marked) - len(right)) * _CELLS_PER_SLIP > len(marked):
        return 0
    # Among few marks, one on its own is a guess or a reminder rather than a list.
    fewest_marks = 1 if 2 * len(marked) >= position.digits.count(0) else 2
    struck = 0
    for cell in right:
        if len(notes[cell]) >= fewest_marks:
            struck |= geometry.put_each(geometry.all_digits ^ make_mask(notes[cell]), 1 << cell)
    return struck & position.live


def _find_cage_digits(board: Board, cage: Cage) -> int:
    """Return the mask of the digits that can complete a cage's sum. Nothing outside the cage is looked at."""
    held = [board.digits[cell] for cell in cage.cells]
    unused, left = set(board.layout.digits) - set(held), cage.total - sum(held)
    return make_mask({digit for way in combinations(unused, held.count(0)) if sum(way) == left for digit in way})
