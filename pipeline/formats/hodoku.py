"""HoDoKu's library format, `:0000:x:GRID:STRUCK::`.

GRID has `+` before each entry. STRUCK lists the candidates that the player has ruled out, as digit, row and column.
"""

import re

from ..puzzle.board import Board
from ..puzzle.layout import CLASSIC
from ..text import formats as say
from .candidates import list_candidates, strike_candidates
from .cells import parse_run_of_cells, write_cells
from .typed import TypedPuzzle

_LINE = re.compile(r":\d{4,5}(?:-[\dx]+)?:[^:]*+:([^:]*+):(?:([^:]*+):)?")


def find_puzzles(line: str) -> list[TypedPuzzle]:
    """Return the HoDoKu puzzles in a line."""
    return [_parse(match[1], (match[2] or "").split()) for match in _LINE.finditer(line)]


def write_hodoku(board: Board) -> str:
    """Return the colon form, since HoDoKu ignores `+` in any other. A cell without pencil marks has nothing struck."""
    struck = []
    for cell, marks in enumerate(board.notes):
        if marks:
            row, column = board.layout.position(cell)
            struck += [f"{digit}{row + 1}{column + 1}" for digit in sorted(list_candidates(board, cell) - set(marks))]
    return f":0000:x:{''.join(write_cells(board))}:{' '.join(struck)}::"


def _parse(grid: str, struck: list[str]) -> TypedPuzzle:
    puzzle = parse_run_of_cells(grid, "The HoDoKu line", CLASSIC)
    if damaged := next((word for word in struck if not re.fullmatch("[1-9]{3}", word)), None):
        return puzzle.with_warning(say.STRUCK_CANDIDATES_LEFT_OUT(damaged=damaged[:20]))
    if not struck:
        return puzzle
    return strike_candidates(puzzle, [(CLASSIC.cell_named(f"r{word[1]}c{word[2]}"), int(word[0])) for word in struck])
