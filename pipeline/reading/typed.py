"""A typed puzzle -> a reading."""

from collections.abc import Sequence

from ..inputs.typed import TypedPuzzle
from ..rules.board import Board
from ..rules.solver import examine
from .model import Correction, Reading


def read_typed(puzzle: TypedPuzzle, corrections: Sequence[Correction]) -> Reading:
    board = _corrected(puzzle.board, corrections)
    outcome = examine(board.givens.digits)
    doubtful = puzzle.doubtful - {correction.cell for correction in corrections}
    only_in_kind = doubtful & puzzle.doubtful_kind
    # A clue missed in a blank cannot change a single solution, so such a doubt bears only on the player's work.
    entries = frozenset(
        cell
        for cell in doubtful - only_in_kind
        if cell in board.entered or (outcome.solution and not board.digits[cell])
    )
    return Reading(
        board,
        outcome,
        tells_entries=puzzle.tells_entries or bool(board.entered),
        doubtful_givens=doubtful - entries,
        doubtful_only_in_kind=only_in_kind,
        rival_solutions=None if doubtful - entries - only_in_kind else (),
        open_entries=entries,
        hard_entries=entries,
    )


def _corrected(original: Board, corrections: Sequence[Correction]) -> Board:
    """A digit keeps its cell's kind. In a blank, it is the player's if they have begun and the puzzle lacks nothing."""
    board = original
    for correction in corrections:
        cell = correction.cell
        by_player = cell in board.entered or (
            not original.digits[cell] and bool(board.entered and examine(board.givens.digits).solution)
        )
        kind = correction.kind or ("entry" if by_player else "given")
        entered = board.entered | {cell} if kind == "entry" else board.entered - {cell}
        board = Board((*board.digits[:cell], correction.digit, *board.digits[cell + 1 :]), entered)
    return board
