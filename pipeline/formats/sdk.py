"""SadMan's `.sdk` file: `#` headers, and nine lines of nine under `[Puzzle]`. A saved game has more under `[State]`."""

import re

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..text import formats as say
from .cells import SIDE, with_symbols, write_givens_in_rows

_OTHER_PROGRESS = re.compile(r"\[(?:pencil ?marks|candidates|notes|colou?rs)\]", re.IGNORECASE)


def opens_state(line: str) -> bool:
    """Tell whether the grid under a line is the player's progress on the one above it."""
    return line.strip().lower() == "[state]"


def opens_unread_section(line: str) -> bool:
    """Tell whether a line opens a section of the player's work whose spelling is not known."""
    return _OTHER_PROGRESS.fullmatch(line.strip()) is not None


def fill_in_clues(state: Board, puzzle: Board) -> Board:
    """Return a `[State]` grid with any clues that it leaves out. One that contradicts a clue is refused."""
    if not state.layout.has_shape_of(puzzle.layout):
        raise UnreadableError(say.STATE_OF_OTHER_SIZE())
    for cell, clue in enumerate(puzzle.givens.digits):
        if clue and state.digits[cell] not in (0, clue):
            name = puzzle.layout.name(cell)
            raise UnreadableError(say.STATE_OVER_CLUE(cell=name))
        if clue:
            state = state.with_digit(cell, clue, entered=False)
    return state


def write_sdk(board: Board) -> str:
    """Return the givens as bare lines, with spaces in a grid larger than 9x9.

    Overlapping grids have dots for their holes, and so zeros for their empty cells.
    """
    if board.layout.is_figure and "0" in board.layout.symbols:
        board = with_symbols(board)
    rows = write_givens_in_rows(board, empty="0" if board.layout.is_figure else ".", hole=".")
    separator = " " if board.layout.size > SIDE else ""
    return "\n".join(map(separator.join, rows))
