"""A typed puzzle, and the spellings that hold a whole one on a line."""

import math
import re
from dataclasses import dataclass, replace
from urllib.parse import unquote

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.doubt import Doubt
from ..puzzle.layout import BOX_SHAPES, CLASSIC, SIZES, Layout
from ..puzzle.solver import solve

BLANKS = "0._*-xX"
CELL = r"(?:\+[1-9]|[0-9._*xX-])"
"""The pattern of one cell. A plus sign before a digit marks an entry."""

_HODOKU = re.compile(r":\d{4}(?:-[\dx]+)?:[^:]*:([^:]*):")
_LINK = re.compile(r"(?:[?&#]|^)(?:bd|s)=([^&#\s\"',;]*)")
_LAST_GIVEN, _LAST_ENTRY = 9, 18
"""SudokuWiki numbers a given as its digit and an entry as its digit + 9. Anything higher is a set of candidates."""


@dataclass(frozen=True)
class TypedPuzzle:
    """A puzzle as a text gives it.

    `tells_entries` says whether its spelling sets entries apart from givens. A saved record also keeps its `doubts`,
    and the entries that were `hard_to_read`.
    """

    board: Board
    tells_entries: bool = False
    doubts: tuple[Doubt, ...] = ()
    hard_to_read: tuple[Doubt, ...] = ()


def is_small_puzzle(cells: list[str]) -> bool:
    """Tell whether some cells make a whole 4x4, 6x6 or 8x8 puzzle, and not a scrap of a larger one or a number."""
    size = math.isqrt(len(cells))
    if size * size != len(cells) or size not in SIZES or size == CLASSIC.size:
        return False
    allowed = {*BLANKS, *map(str, range(size + 1))}
    clues = sum(cell not in BLANKS for cell in cells)
    return clues >= size - 1 and all(re.fullmatch(CELL, cell) and cell[-1] in allowed for cell in cells)


def parse_cells(cells: list[str], layout: Layout | None = None) -> TypedPuzzle:
    """Make a puzzle from one match of CELL for each cell. Without a layout, their number decides the size."""
    digits = tuple([0 if cell in BLANKS else int(cell) for cell in cells])
    entered = frozenset([index for index, cell in enumerate(cells) if len(cell) > 1])
    board = Board(digits, entered, layout=layout or Layout.of_size(math.isqrt(len(cells))))
    return TypedPuzzle(board if layout else _choose_box_shape(board), tells_entries=bool(entered))


def parse_line(text: str, what: str, layout: Layout | None = None) -> TypedPuzzle:
    """Make a puzzle from its cells and nothing else. `what` names the text in an error."""
    if stray := re.sub(CELL, "", text):
        raise UnreadableError(f"{what} holds {stray[0]!r}, which is neither a digit nor one of {' '.join(BLANKS)}.")
    cells = re.findall(CELL, text)
    needed = len((layout or CLASSIC).cells)
    if len(cells) != needed and (layout or not is_small_puzzle(cells)):
        raise UnreadableError(
            f"{what} has {len(cells)} cells; a puzzle needs {needed}, with . or 0 for each empty one."
        )
    return parse_cells(cells, layout)


def parse_shared(line: str) -> TypedPuzzle | None:
    """Return the puzzle in a HoDoKu line or a share link, if the line holds one. Links are never fetched."""
    if match := _HODOKU.search(line):
        return parse_line(match[1], "The HoDoKu line", CLASSIC)
    if not (match := _LINK.search(line)):
        return None
    value = unquote(match[1])
    if not value.startswith("S9B"):
        return parse_line(value, "The link", CLASSIC)
    if not re.fullmatch("[0-9a-zA-Z]{162}", value[3:]):
        raise UnreadableError(f"The link has {len(value) - 3} characters after S9B; it needs 162 letters and digits.")
    digits, entered = [0] * len(CLASSIC.cells), set()
    for cell in CLASSIC.cells:
        number = int(value[3 + 2 * cell : 5 + 2 * cell], 36)
        if number <= _LAST_GIVEN:
            digits[cell] = number
        elif number <= _LAST_ENTRY:
            digits[cell] = number - _LAST_GIVEN
            entered.add(cell)
    return TypedPuzzle(Board(tuple(digits), frozenset(entered)), tells_entries=bool(entered))


def _choose_box_shape(board: Board) -> Board:
    """Text does not say which way the boxes of a 6x6 or 8x8 lie, so take the way that gives one solution."""
    shapes = BOX_SHAPES[board.layout.size]
    if len(shapes) > 1:
        for shape in shapes:
            layout = replace(board.layout, box=shape)
            if solve(layout, board.givens.digits).solution:
                return replace(board, layout=layout)
    return board
