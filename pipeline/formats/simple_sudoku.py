"""Simple Sudoku's `.ss` file: a framed grid, and then the player's moves.

`I806` enters 6 in cell 80, counted from 0. `E05002` strikes candidate 2 from cell 5. The program's clipboard is two or
three such grids, which `games` joins.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..errors import UnreadableError
from ..puzzle.layout import Layout
from ..text import formats as say
from .candidates import strike_candidates
from .typed import TypedPuzzle

_FRAME = re.compile(r"\s*+\*-{5,}+\*\s*")
_MOVE = re.compile(r"I(\d\d)(\d)|E(\d\d)00([1-9])", re.ASCII)
_DAMAGED_MOVE = re.compile(r"[IE]\d+", re.ASCII)


def has_frame(head: Iterable[str]) -> bool:
    """Tell from a text's first lines whether Simple Sudoku wrote it."""
    return any(map(_FRAME.fullmatch, head))


def is_move(line: str, is_framed: bool) -> bool:
    """Tell whether a line is a move. In the program's own text, so is whatever looks like a damaged one."""
    return (_DAMAGED_MOVE if is_framed else _MOVE).fullmatch(line.strip()) is not None


def apply_moves(puzzle: TypedPuzzle, lines: Iterable[str]) -> TypedPuzzle:
    """Return the puzzle with the entries and the pencil marks that some moves give it."""
    board, struck = puzzle.board, []
    for line in map(str.strip, lines):
        cell, digit = _parse_move(line, board.layout)
        if line.startswith("E"):
            struck.append((cell, digit))
        elif not board.givens.digits[cell]:
            board = board.with_digit(cell, digit, entered=True)
        elif board.digits[cell] != digit:
            raise UnreadableError(say.MOVE_OVER_CLUE(move=line, cell=board.layout.name(cell)))
    return strike_candidates(replace(puzzle, board=board, tells_entries=True), struck)


def _parse_move(line: str, layout: Layout) -> tuple[int, int]:
    """Return a move's cell and digit."""
    if move := _MOVE.fullmatch(line):
        cell, digit = (int(number) for number in move.groups() if number)
        if cell in layout.cells and digit <= layout.size:
            return cell, digit
    raise UnreadableError(say.NOT_A_MOVE(move=line[:20]))
