"""Takes the program's own digits out of a report that shows a solution, so that none passes for the player's."""

from collections.abc import Sequence
from dataclasses import replace

from ..puzzle.board import Board
from ..puzzle.validator import find_clashes
from ..text import formats as say
from .progress import leave_out_digits
from .report_key import BRACKETS, has_key, is_key_line
from .typed import TypedPuzzle


def drop_shown_digits(puzzle: TypedPuzzle, brackets: str, lines: Sequence[str]) -> TypedPuzzle:
    """Empty each cell that shows the right digit where the player has none, or another.

    `brackets` has each cell's opening bracket, and `lines` are those under the grid.
    """
    board = puzzle.board
    if "." in brackets:  # A grid with a bare blank shows no solution, so its brackets are another program's.
        return puzzle
    shown = _find_entries(board, brackets, "corrected") | _find_entries(board, brackets, "right digit not marked")
    # A player may also type bare digits into a saved report, and those are entries.
    if bare := _find_entries(board, brackets, "found"):
        if key_lines := [line for line in lines if is_key_line(line)]:
            if any(has_key(line, "found") for line in key_lines):
                shown |= bare
        elif _is_solved(board, brackets):
            shown |= bare
            puzzle = leave_out_digits(puzzle, say.BARE_DIGITS_LEFT_OUT())
    if not shown:
        return puzzle
    board = replace(board, digits=tuple(0 if cell in shown else digit for cell, digit in enumerate(board.digits)))
    return replace(puzzle, board=board, tells_entries=bool(board.entered))


def note_lost_entries(puzzle: TypedPuzzle, shown: Board, brackets: str) -> TypedPuzzle:
    """Tell a puzzle of the entries that its grid has `shown` corrected, and that no sentence has put back."""
    lost = [cell for cell in _find_entries(shown, brackets, "corrected") if not puzzle.board.digits[cell]]
    if not lost:
        return puzzle
    return leave_out_digits(puzzle, say.CORRECTED_ENTRIES_LOST(cells=shown.layout.names(lost)))


def _find_entries(board: Board, brackets: str, style: str) -> set[int]:
    return {cell for cell, bracket in enumerate(brackets) if bracket == BRACKETS[style][0] and cell in board.entered}


def _is_solved(board: Board, brackets: str) -> bool:
    """An entry that was not judged is shown as the player wrote it, so it may clash even in a solution."""
    unjudged = _find_entries(board, brackets, "not judged")
    judged = [0 if cell in unjudged else digit for cell, digit in enumerate(board.digits)]
    return all(board.digits) and not find_clashes(board.layout, judged)
