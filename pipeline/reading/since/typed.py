"""Continues an earlier reading with a typed puzzle or a record, whose digits stand as they are written."""

from dataclasses import replace

from ...formats.typed import TypedPuzzle
from ...puzzle.board import Board
from ...puzzle.doubt import merge_doubts
from .earlier import Continuation


def continue_typed(puzzle: TypedPuzzle, since: Continuation) -> TypedPuzzle:
    """Return a puzzle with the earlier clues and rules. Its other digits are the player's, however they are spelled."""
    board = puzzle.board
    digits = tuple(since.clues.get(cell, digit) for cell, digit in enumerate(board.digits))
    entered = (board.entered | since.unprinted) - since.clues.keys()
    layout = since.layout or board.layout
    known = layout.names(since.clues)
    unsettled = [
        doubt
        for doubt in puzzle.doubts
        if not (since.layout if doubt.reason in ("wall", "sum") else doubt.cell in known)
    ]
    return replace(
        puzzle,
        board=Board(digits, entered, board.notes, layout),
        tells_entries=puzzle.tells_entries or bool(since.unprinted),
        doubts=merge_doubts(layout, unsettled, since.disputes),
    )
