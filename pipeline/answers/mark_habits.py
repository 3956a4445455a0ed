"""Tells pencil marks that show a digit's places in a box from those that list a cell's candidates.

A player of the first habit marks a digit only in a box that leaves it two or three places. Many a marked cell then
lacks its right digit, which the player has simply not looked at yet.
"""

from collections import defaultdict
from collections.abc import Sequence

from ..puzzle.board import Board
from ..puzzle.pencil_marks import fill_candidates

_MAX_PLACES = 3
_MAX_LONE_SHARE = 0.25
"""This share of the marked digits may have one place, where the other was just filled or could not be read."""
_MIN_UNMARKED = 2
"""Lists with one slip leave at most one digit out of a whole box, so it takes this many to show the other habit."""


def shows_places(board: Board) -> bool:
    """Tell whether the marks look like digits' places in boxes. The solution plays no part."""
    candidates = fill_candidates(board).notes
    counts: list[int] = []
    unmarked = 0
    for box in _list_boxes(board):
        places = _find_places(board, box)
        counts += map(len, places.values())
        unmarked += len({digit for cell in box if board.notes[cell] for digit in candidates[cell]} - places.keys())
    if unmarked < _MIN_UNMARKED:
        return False
    return max(counts, default=0) <= _MAX_PLACES and counts.count(1) <= _MAX_LONE_SHARE * len(counts)


def find_soundly_placed(board: Board, solution: Sequence[int]) -> set[int]:
    """Return the marked cells that are right as digits' places: each digit that concerns them is among its places."""
    sound = set()
    for box in _list_boxes(board):
        places = _find_places(board, box)
        lost = {digit for digit, cells in places.items() if all(solution[cell] != digit for cell in cells)}
        sound |= {cell for cell in box if board.notes[cell] and lost.isdisjoint((solution[cell], *board.notes[cell]))}
    return sound


def _list_boxes(board: Board) -> list[Sequence[int]]:
    return [unit.cells for unit in board.layout.units if unit.is_box]


def _find_places(board: Board, box: Sequence[int]) -> dict[int, list[int]]:
    """Return the cells of a box in which each digit is marked. Stale marks of a digit that it holds are left out."""
    held = {board.digits[cell] for cell in box}
    places = defaultdict(list)
    for cell in box:
        for digit in set(board.notes[cell]) - held:
            places[digit].append(cell)
    return places
