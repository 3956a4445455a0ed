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
    only_in_kind = doubtful & puzzle.doubtful_kind
    entries = (doubtful - only_in_kind) & board.entered
    return Reading(
        board,
        examine(board.givens.digits),
        tells_entries=puzzle.tells_entries or bool(board.entered),
        doubtful_givens=doubtful - entries,
        doubtful_only_in_kind=only_in_kind,
        rival_solutions=None if doubtful - entries - only_in_kind else (),
        open_entries=entries,
        hard_entries=entries,
    )
