"""Works out which large grid or figure some typed cells make, and so which puzzle.

Few spellings state their shape. The number of cells leaves a few layouts, and the puzzle's own is the one whose rules
the digits break least.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from math import isqrt
from typing import NamedTuple

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.figures import FIGURES, MAX_GRIDS, list_places, list_turns
from ..puzzle.layout import ALL_SIZES, BOX_SHAPES, Layout
from ..puzzle.validator import find_clashes
from ..text import formats as say
from .alphabets import find_alphabet
from .cells import SIDE, find_single_solution
from .typed import TypedPuzzle

SQUARE_SIZES = tuple(size for size in ALL_SIZES if size >= SIDE)
"""The sizes of a single grid that are read here. A 9x9 is, only if it is in letters."""
_BOX = isqrt(SIDE)
_HOLE = re.compile(r"[\W_0xX]?")
_CLASHES_OF_A_SLIP, _DIGITS_PER_CLASH = 3, 16
"""A real puzzle has at most one slip's clashes, and one more for so many digits."""

Rows = Sequence[Sequence[str]]


class Fit(NamedTuple):
    """A layout, and the text of each of its cells. A plus sign before a symbol marks an entry."""

    layout: Layout
    cells: list[str]


@cache
def list_figures() -> list[Layout]:
    """Return the figures that have names, each in every way that it can lie."""
    return [Layout(origins=turned) for origins in FIGURES.values() for turned in list_turns(origins)]


def fit_rows(rows: Rows) -> list[Fit]:
    """Return each layout that has exactly these rows. Its holes may be left out, or be spelled as empty cells."""
    cells, lengths = [cell for row in rows for cell in row], [len(row) for row in rows]
    if len(set(lengths)) > 1:
        return [Fit(figure, cells) for figure in list_figures() if count_cells_in_rows(figure) == lengths]
    height, width = len(rows), lengths[0]
    fits = []
    if height == width and height in SQUARE_SIZES:
        fits += [Fit(Layout(height, box), cells) for box in BOX_SHAPES[height]]
    figures = [figure for figure in list_figures() if (figure.height, figure.width) == (height, width)]
    if outlined := _find_outlined_figure(rows):
        figures = [figure for figure in figures if len(figure.cells) == len(outlined.cells)] + [outlined]
    for figure in dict.fromkeys(figures):
        holes = (rows[row][column] for row, column in _list_holes(figure))
        if all(map(_HOLE.fullmatch, holes)):
            fits.append(Fit(figure, [rows[row][column] for row, column in map(figure.position, figure.cells)]))
    return fits


def fit_run(cells: Sequence[str]) -> list[Fit]:
    """Return each layout that has these cells in reading order, with or without its holes."""
    fits = [
        Fit(each, list(cells)) for each in list_figures() if len(each.cells) == len(cells) != each.height * each.width
    ]
    widths = {figure.width for figure in list_figures() if figure.height * figure.width == len(cells)}
    widths |= {size for size in SQUARE_SIZES if size * size == len(cells)}
    for width in sorted(widths):
        fits += fit_rows([cells[start : start + width] for start in range(0, len(cells), width)])
    return fits


def choose_puzzle(fits: Sequence[Fit]) -> TypedPuzzle:
    """Return the puzzle of the fit with the fewest clashes, and among several, of the first with a single solution."""
    puzzles, faults = [], []
    for fit in fits:
        try:
            puzzles.append(_make_puzzle(fit))
        except UnreadableError as error:
            faults.append(error)
    if not puzzles:
        raise faults[0]
    if len(puzzles) == 1:
        return puzzles[0]
    clashes = [count_clashes(puzzle.board.givens) for puzzle in puzzles]
    best = [puzzle for puzzle, count in zip(puzzles, clashes, strict=True) if count == min(clashes)]
    if len(best) == 1:
        return best[0]
    solved = [puzzle for puzzle in best if find_single_solution(puzzle.board)]
    if len({puzzle.board.layout.box for puzzle in solved}) > 1:
        return solved[0].with_warning(say.BOX_SHAPE_UNKNOWN())
    return (solved or best)[0]


def count_clashes(board: Board) -> int:
    """Return how often a unit holds some digit more than once."""
    return len(find_clashes(board.layout, board.digits))


def is_plausible(board: Board) -> bool:
    """Tell whether a board has digits enough, and breaks few enough rules, not to be a coincidence."""
    count = sum(map(bool, board.digits))
    return (
        count >= 2 * board.layout.size - 1
        and count_clashes(board.givens) <= _CLASHES_OF_A_SLIP + count // _DIGITS_PER_CLASH
    )


@cache
def count_cells_in_rows(layout: Layout) -> list[int]:
    """Return the number of cells in each row of a whole figure."""
    rows = [row for row, _ in map(layout.position, layout.cells)]
    return [rows.count(row) for row in range(layout.height)]


def _make_puzzle(fit: Fit) -> TypedPuzzle:
    written = [cell.removeprefix("+") for cell in fit.cells]
    marks = [mark.upper() for mark in written]
    symbols, warning = find_alphabet(marks, fit.layout.size)
    digit_of = {symbol: digit for digit, symbol in enumerate(symbols, 1)}
    if "".join(written).islower():
        symbols = tuple(map(str.lower, symbols))
    entered = frozenset(index for index, cell in enumerate(fit.cells) if cell.startswith("+"))
    board = Board(tuple(digit_of.get(mark, 0) for mark in marks), entered, layout=replace(fit.layout, symbols=symbols))
    return TypedPuzzle.of(board).with_warning(warning) if warning else TypedPuzzle.of(board)


def _list_holes(figure: Layout) -> Iterator[tuple[int, int]]:
    places = product(range(figure.height), range(figure.width))
    return (place for place in places if not figure.has_cell_at(*place))


def _find_outlined_figure(rows: Rows) -> Layout | None:
    """Return the figure whose holes have a mark of their own. It has a grid wherever one fits between them."""
    height, width = len(rows), len(rows[0])
    if height % _BOX or width % _BOX:
        return None
    for hole in sorted({cell for row in rows for cell in row if _HOLE.fullmatch(cell)}):
        places = {(row, column) for row, column in product(range(height), range(width)) if rows[row][column] != hole}
        corners = product(range(0, height - SIDE + 1, _BOX), range(0, width - SIDE + 1, _BOX))
        origins = tuple(corner for corner in corners if places.issuperset(list_places((corner,), SIDE)))
        reaches_edges = {0, height - 1} <= {row for row, _ in places} and {0, width - 1} <= {at for _, at in places}
        if 1 < len(origins) <= MAX_GRIDS and reaches_edges and places == set(list_places(origins, SIDE)):
            return Layout(origins=origins)
    return None
