"""A typed puzzle -> a reading."""

from collections.abc import Sequence

from ..inputs.typed import TypedPuzzle
from ..rules.board import Board
from ..rules.solver import examine
from .model import Correction, Reading


def read_typed(puzzle: TypedPuzzle, corrections: Sequence[Correction]) -> Reading:
    board, doubtful = puzzle.board, puzzle.doubtful
    for correction in corrections:
        cell = correction.cell
        kind = correction.kind or ("entry" if cell in board.entered else "given")
        entered = board.entered | {cell} if kind == "entry" else board.entered - {cell}
        board = Board((*board.digits[:cell], correction.digit, *board.digits[cell + 1 :]), entered)
        doubtful -= {cell}
    return Reading(
        board,
        examine(board.givens.digits),
        tells_entries=puzzle.tells_entries or bool(board.entered),
        doubtful_givens=doubtful - board.entered,
        open_entries=doubtful & board.entered,
        hard_entries=doubtful & board.entered,
    )
