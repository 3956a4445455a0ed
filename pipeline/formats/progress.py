"""What becomes of a second grid of the same puzzle, and of the player's digits that cannot be read.

A full second grid may be a data set's solution as well as the player's own work. So it is kept beside the puzzle, where
only a check looks at it.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from ..errors import UnreadableError
from ..puzzle.board import Board, combine
from ..puzzle.validator import find_clashes
from ..text import formats as say
from ..text.message import Message
from .cells import find_single_solution
from .typed import TypedPuzzle

_MAX_MISCOPIED, _CLUES_FOR_EACH_MISCOPIED = 3, 8
"""A copy of a puzzle may lack or change this many clues, but no more than one in so many."""


def continues(later: Board, earlier: Board) -> bool:
    """Tell whether a board has the digits of an earlier one, but for a slip in copying them.

    A cell's last candidate counts as its digit.
    """
    if not later.layout.has_shape_of(earlier.layout) or later.layout.symbols != earlier.layout.symbols:
        return False
    if later.layout.rules or not any(earlier.digits):
        return False
    filled = compress(zip(earlier.digits, later.digits, later.notes, strict=True), earlier.digits)
    miscopied = sum(digit != other and marks != (digit,) for digit, other, marks in filled)
    if not miscopied:
        return True
    clues = sum(map(bool, earlier.digits))
    if earlier.entered or miscopied > min(_MAX_MISCOPIED, clues // _CLUES_FOR_EACH_MISCOPIED):
        return False
    added = sum(not digit and bool(other) for digit, other in zip(earlier.digits, later.digits, strict=True))
    if added > miscopied + 1:
        return True
    # Collections have families of puzzles that differ in a clue or two.
    return added > 0 and find_single_solution(later) is None


def is_full_grid_of(full: Board, puzzle: Board) -> bool:
    """Tell whether a board fills in an unfinished one, rightly or not, with no digit marked as the player's."""
    return all(full.digits) and not all(puzzle.digits) and not full.entered and continues(full, puzzle.givens)


def is_solution_of(full: Board, puzzle: Board) -> bool:
    """Tell whether a board is a solution of an unfinished one, with no digit marked as the player's."""
    if not is_full_grid_of(full, puzzle) or _find_overwritten_clues(puzzle, full.digits):
        return False
    return not find_clashes(puzzle.layout, full.digits)


def add_progress(puzzle: TypedPuzzle, later: Board) -> TypedPuzzle:
    """Return a puzzle with the further digits of a later grid as its entries, and with that grid's pencil marks."""
    board = puzzle.board
    if puzzle.tells_entries and any(later.notes):
        # The entries are known by now, so any other lone digit among the candidates is a cell's last.
        notes = tuple((digit,) if digit else marks for digit, marks in zip(later.digits, later.notes, strict=True))
        board = replace(board, notes=notes)
    else:
        entries = [digit or other for digit, other in zip(board.digits, later.digits, strict=True)]
        board = combine(board.givens.digits, entries, board.layout, later.notes)
    return note_overwritten_clues(replace(puzzle, board=board, tells_entries=True), later.digits)


def add_full_grid(puzzle: TypedPuzzle, full: Board) -> TypedPuzzle:
    """Keep a full grid beside its puzzle. Of a right one and a wrong one, the wrong one is the player's."""
    if is_solution_of(full, puzzle.board):
        return puzzle if puzzle.full_grid else replace(puzzle, full_grid=full)
    if puzzle.full_grid and puzzle.full_grid != full and not is_solution_of(puzzle.full_grid, puzzle.board):
        return leave_out_digits(puzzle, say.FULL_GRID_LEFT_OUT())
    return note_overwritten_clues(replace(puzzle, full_grid=full), full.digits).with_warning(say.FULL_GRID_SET_ASIDE())


def note_overwritten_clues(puzzle: TypedPuzzle, entries: Sequence[int]) -> TypedPuzzle:
    """A board cannot hold an entry that contradicts a clue in the same cell, so the puzzle is told that it lost one."""
    if cells := _find_overwritten_clues(puzzle.board, entries):
        return leave_out_digits(puzzle, say.ENTRY_OVER_CLUE(cells=cells))
    return puzzle


def leave_out_digits(puzzle: TypedPuzzle, warning: Message) -> TypedPuzzle:
    """Return a puzzle that can be solved and printed with a warning, but not checked."""
    return replace(puzzle.with_warning(warning), lost_digits=puzzle.lost_digits or warning)


def prepare_check(puzzle: TypedPuzzle, has_entries: bool) -> TypedPuzzle:
    """Return the puzzle that a check judges, or raise an error if some of the player's digits could not be read.

    The full grid counts as the player's, unless it is right and the player `has_entries` besides.
    """
    if puzzle.lost_digits:
        raise UnreadableError(say.CANNOT_CHECK(cause=puzzle.lost_digits))
    full, board = puzzle.full_grid, puzzle.board
    if full is None or (has_entries and is_solution_of(full, board)):
        return puzzle
    finished = combine(board.givens.digits, full.digits, board.layout)
    warnings = tuple(warning for warning in puzzle.warnings if warning.kind != say.FULL_GRID_SET_ASIDE)
    return replace(puzzle, board=finished, tells_entries=True, warnings=warnings, full_grid=None)


def _find_overwritten_clues(board: Board, entries: Sequence[int]) -> tuple[str, ...]:
    pairs = enumerate(zip(board.givens.digits, entries, strict=True))
    return board.layout.names(cell for cell, (clue, entry) in pairs if clue and entry not in (0, clue))
