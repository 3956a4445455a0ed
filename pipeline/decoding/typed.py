"""Makes a reading of a typed puzzle or a saved record."""

from collections.abc import Sequence
from dataclasses import replace

from ..formats.typed import TypedPuzzle
from ..puzzle.layout import Rule
from ..puzzle.solver import solve
from .corrections import Correction, apply_corrections
from .reading import Reading


def decode_typed(puzzle: TypedPuzzle, corrections: Sequence[Correction], rules: Sequence[Rule] | None) -> Reading:
    """Apply the user's corrections and choice of rules. Without `rules`, those of the text hold."""
    board = puzzle.board
    if rules is not None:
        board = replace(board, layout=board.layout.with_rules(rules))
    board, corrected = apply_corrections(board, corrections)
    outcome = solve(board.layout, board.givens.digits)
    settled = board.layout.names(corrected)
    # Which entries depend on a doubtful clue is worked out afresh for each question.
    doubts = tuple(doubt for doubt in puzzle.doubts if doubt.cell not in settled and doubt.reason != "depends")
    hard_to_read = {doubt.cell: doubt for doubt in doubts if doubt.reason == "entry"}
    hard_to_read |= {doubt.cell: doubt for doubt in puzzle.hard_to_read if doubt.cell not in settled}
    givens = board.layout.names(cell for cell, digit in enumerate(board.givens.digits) if digit) if doubts else ()
    has_doubtful_clue = any(doubt.cell in givens and doubt.reason != "kind" for doubt in doubts)
    return Reading(
        board,
        outcome,
        tells_entries=puzzle.tells_entries or bool(board.entered),
        doubts=doubts,
        hard_to_read=tuple(hard_to_read.values()),
        rival_solutions=None if has_doubtful_clue else (),
        corrected=corrected,
    )
