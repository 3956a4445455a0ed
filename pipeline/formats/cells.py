"""The spelling of a cell that most formats share, and the step from a list of such cells to a puzzle."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from ..errors import TooLargeError, UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import BOX_SHAPES, CLASSIC, SIZES, Digits, Layout
from ..puzzle.solver import solve
from ..puzzle.symbols import VALUE_CHARACTERS
from ..puzzle.validator import find_clashes
from ..text import formats as say
from .typed import TypedPuzzle

BLANKS = "0._*-xX?"
CELL = r"(?:\+[1-9]|[0-9._*xX?-])"
"""The pattern of one cell. A plus sign before a digit marks an entry."""
_LARGE_CELL = r"(?:\+[1-9A-Ga-g]|[0-9A-Ga-g._*xX?-])"
"""A cell of a grid that is known to be larger than 9x9, with A to G for 10 to 16."""
SIDE, AREA = CLASSIC.size, len(CLASSIC.cells)
"""The cells in a row and in the whole of a classic grid, which is all that most formats can hold."""
SMALL_SIZES = tuple(size for size in SIZES if size < SIDE)

WORD_FOR_EMPTY = re.compile(r"(?<![\w.-])(?:-1(?:\.0*+)?|none|null|nil|(?:np\.)?nan|undefined)(?![\w.-])", re.I)
"""What programs write for an empty cell."""

is_cell = re.compile(CELL).fullmatch
is_word_for_empty = WORD_FOR_EMPTY.fullmatch

_PLAIN_MARKS = ".0123456789"
_BASE = len(VALUE_CHARACTERS) + 1
_PROOF_BUDGET = 20_000
"""The guesses that a parser may spend on choosing between readings. The hardest known puzzles take under 1,000."""
_MAX_CLASHES_OF_A_SLIP = 3
"""One wrong digit clashes in its row, its column and its box."""


def parse_cells(cells: Sequence[str], layout: Layout | None = None) -> TypedPuzzle:
    """Make a puzzle from one match of CELL for each cell. Without a layout, their number decides the size."""
    entered: frozenset[int] = frozenset()
    if "+" in "".join(cells):
        entered = frozenset(index for index, cell in enumerate(cells) if cell.startswith("+"))
    board = Board(read_digits(cells), entered, layout=layout or Layout.of_size(math.isqrt(len(cells))))
    return TypedPuzzle.of(board) if layout else _choose_box_shape(TypedPuzzle.of(board))


def parse_run_of_cells(text: str, what: str, layout: Layout | None = None) -> TypedPuzzle:
    """Make a puzzle from its cells and nothing else. `what` names the text in an error."""
    pattern = _LARGE_CELL if layout and layout.size > SIDE else CELL
    if text.strip(_PLAIN_MARKS) and (stray := re.sub(pattern, "", text)):
        raise UnreadableError(say.STRAY_CHARACTER(what=what, stray=stray[0], blanks=" ".join(BLANKS)))
    cells = re.findall(pattern, text) if "+" in text else list(text)
    needed = len((layout or CLASSIC).cells)
    if len(cells) == needed or (layout is None and is_small_puzzle(cells)):
        return parse_cells(cells, layout)
    message = say.WRONG_CELL_COUNT(what=what, count=len(cells), needed=needed)
    if layout is None and (size := _fit_small_size(cells)):
        message = say.WITH_ADVICE(fault=message, advice=say.IF_SMALL_TYPE_ROWS(size=size))
    raise UnreadableError(message)


def read_digits(cells: Sequence[str]) -> Digits:
    """Return the digit of each cell, with 0 for an empty one."""
    return tuple(map(_read_digit, cells))


@lru_cache
def _read_digit(cell: str) -> int:
    return 0 if cell in BLANKS else int(cell, _BASE)


def write_cells(board: Board) -> list[str]:
    """Return each cell as its symbol or a dot, with a plus sign before an entry."""
    symbols = [board.layout.symbol(digit) or "." for digit in board.digits]
    return [f"+{symbol}" if cell in board.entered else symbol for cell, symbol in enumerate(symbols)]


def write_run_of_cells(board: Board) -> str:
    """Return the cells of `write_cells` run together. Numbers beyond 9 would be ambiguous there, and become letters."""
    if board.layout.has_numbers and not board.entered:
        return str(board)
    if board.layout.symbol_width > 1:
        board = with_symbols(board, VALUE_CHARACTERS[: board.layout.size])
    return "".join(write_cells(board))


def write_givens_in_rows(board: Board, empty: str, hole: str) -> list[list[str]]:
    """Return the symbols of the givens, row by row over the whole figure."""
    layout, rows = board.layout, board.givens.rows
    return [
        [
            layout.symbol(digit) or (empty if layout.has_cell_at(row, column) else hole)
            for column, digit in enumerate(digits)
        ]
        for row, digits in enumerate(rows)
    ]


def with_symbols(board: Board, symbols: Iterable[str] = ()) -> Board:
    """Return the same puzzle in other symbols, or without any, in numbers."""
    return replace(board, layout=replace(board.layout, symbols=tuple(symbols)))


def find_single_solution(board: Board) -> Digits | None:
    """Return the only solution of a board's givens. Where a text can be read in two ways, this tells the right one."""
    try:
        return solve(board.layout, board.givens.digits, _PROOF_BUDGET).solution
    except TooLargeError:
        return None


def is_small_puzzle(cells: Sequence[str], in_rows: bool = False, is_ruled: bool = False) -> bool:
    """Tell whether some cells make a 4x4, 6x6 or 8x8 puzzle, and not a number, a date or a scrap of a 9x9.

    A single solution proves a puzzle, and so does a grid that `is_ruled` into boxes of its size. Any other is believed
    only if nothing else would explain the cells.
    """
    size = _fit_small_size(cells)
    # A date has zeros, and dots or dashes besides. A puzzle has one mark for its empty cells.
    if not size or (not in_rows and len(set(cells) & set(BLANKS)) > 1):
        return False
    board = parse_cells(cells).board
    if is_ruled or find_single_solution(board):
        return True
    # Any longer number that had none of the high digits would be a coincidence.
    could_be_a_number = size == min(SMALL_SIZES) and "".join(cells).isdecimal()
    if could_be_a_number and not _is_nearly_valid(board):
        return False
    return not _could_be_a_scrap(board, in_rows)


def _choose_box_shape(puzzle: TypedPuzzle) -> TypedPuzzle:
    """Where a text does not say which way the boxes of a 6x6 or 8x8 lie, take the way that gives one solution."""
    shapes = BOX_SHAPES[puzzle.board.layout.size]
    if len(shapes) == 1:
        return puzzle
    boards = [replace(puzzle.board, layout=replace(puzzle.board.layout, box=shape)) for shape in shapes]
    solved = [(board, solution) for board in boards if (solution := find_single_solution(board))]
    if len({solution for _, solution in solved}) > 1:
        puzzle = puzzle.with_warning(say.BOX_SHAPE_UNKNOWN())
    return replace(puzzle, board=solved[0][0]) if solved else puzzle


def _fit_small_size(cells: Sequence[str]) -> int | None:
    """Return the small size that has this many cells, if they hold enough clues and no digit too high for it."""
    size = math.isqrt(len(cells))
    if size * size != len(cells) or size not in SMALL_SIZES or not all(map(is_cell, cells)):
        return None
    digits = read_digits(cells)
    return size if max(digits) <= size and sum(map(bool, digits)) >= size - 1 else None


def _is_nearly_valid(board: Board) -> bool:
    """Tell whether a board breaks no rule, or is full and has about one slip."""
    clashes = find_clashes(board.layout, board.digits)
    return not clashes or (all(board.digits) and len(clashes) <= _MAX_CLASHES_OF_A_SLIP)


def _could_be_a_scrap(board: Board, in_rows: bool) -> bool:
    """Tell whether the digits would break no rule as what is left of a 9x9 that lost one end, or a row and a column."""
    if not in_rows:
        lost = (0,) * (AREA - len(board.digits))
        return not find_clashes(CLASSIC, board.digits + lost) or not find_clashes(CLASSIC, lost + board.digits)
    if board.layout.size != SIDE - 1:
        return False
    return not find_clashes(CLASSIC, [digit for row in board.rows for digit in (*row, 0)] + [0] * SIDE)
