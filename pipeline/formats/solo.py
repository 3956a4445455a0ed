"""A game ID of Solo, from Simon Tatham's Portable Puzzle Collection, on its own or in a link.

Before the colon is the shape of a box, such as `2x3`, or a jigsaw's size, such as `9j`. An `x` after it adds the
diagonals, and a `k` cages. After the colon are the clues, a jigsaw's walls, and a killer's walls and sums, parted by
commas. Among numbers, the letters `a` to `z` are 1 to 26 empty cells. Among walls, they are the gaps before the next.
"""

import re
from dataclasses import replace
from itertools import islice
from string import ascii_lowercase
from urllib.parse import unquote

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import ALL_SIZES, Layout
from ..puzzle.units import Cage
from ..text import formats as say
from .cages import add_cages, group_joined_cells
from .limits import MAX_PUZZLES_IN_A_LINE
from .typed import OnlineOnlyError, TypedPuzzle

# An ID's cells have both numbers and letters or underscores. That tells it from a label such as "3x3:easy", and from
# one before a plain puzzle, whose only letter can be x.
_ID = re.compile(
    r"(?<!\w)(?P<first>[2-9]|[12]\d)(?:x(?P<second>[2-5])|(?=j))(?P<flags>(?:[jxk]|[rm]d?\d|a|d[tbiaeu])*+):"
    r"(?![\dx_]{81}\b)(?=[a-z_,]*+\d)(?=[\dx,]*+[a-z_])(?P<parts>[a-z\d_]{6,}+(?:,[a-z\d_]++)*+|[a-z]++(?:,[a-z\d_]++)++)"
)
_SEED_LINK = re.compile(r"solo\.html#\w++#\w")
_MAX_LENGTH = 2000
_GAPS_IN_A_Z = 25
"""Among walls, a z is this many gaps with no wall after them."""


def looks_like_id(text: str) -> bool:
    """Tell whether a text has a game ID in it."""
    return _ID.search(text) is not None


def find_puzzles(line: str) -> list[TypedPuzzle]:
    """Return the puzzles whose game IDs stand in a line."""
    line = unquote(line)
    if _SEED_LINK.search(line):
        raise OnlineOnlyError(say.ONLY_A_SEED())
    return [_parse_id(match) for match in islice(_ID.finditer(line), MAX_PUZZLES_IN_A_LINE)]


def _parse_id(match: re.Match[str]) -> TypedPuzzle:
    box = int(match["first"]), int(match["second"] or 1)
    size, flags = box[0] * box[1], match["flags"]
    if size not in range(min(ALL_SIZES), max(ALL_SIZES) + 1):
        raise UnreadableError(say.SOLO_SIZE(size=size))
    if "j" not in flags and size not in ALL_SIZES:
        raise UnreadableError(say.SOLO_BOXES(size=size, sizes=ALL_SIZES))
    clues, *parts = match["parts"].split(",")
    try:
        if len(match["parts"]) > _MAX_LENGTH:
            raise ValueError(say.ID_TOO_LONG())
        if len(parts) != ("j" in flags) + 2 * ("k" in flags):
            raise ValueError(say.WALLS_AGAINST_RULES())
        if "j" in flags:
            regions = _read_walls(parts.pop(0), size)
            region_of = {cell: number for number, cells in enumerate(regions) for cell in cells}
            layout = Layout(size, regions=tuple(region_of[cell] for cell in sorted(region_of)))
        else:
            layout = Layout(size, box)
        if "k" in flags:
            sums = _read_numbers(parts[1], size)
            cages = (Cage(sum(sums[cell] for cell in cells), cells) for cells in _read_walls(parts[0], size))
            layout = add_cages(layout, cages)
        return TypedPuzzle(Board(_read_numbers(clues, size), layout=replace(layout, diagonal="x" in flags)))
    except ValueError as error:
        raise UnreadableError(say.SOLO_DAMAGED(fault=str(error).rstrip("."))) from error


def _read_numbers(text: str, size: int) -> tuple[int, ...]:
    numbers: list[int] = []
    for number, letter in re.findall(r"(\d{1,3})|([a-z])", text):
        numbers += [int(number)] if number else [0] * (ascii_lowercase.index(letter) + 1)
    if len(numbers) != size * size:
        raise ValueError(say.ID_CELL_COUNT(count=len(numbers), needed=size * size))
    return tuple(numbers)


def _read_walls(text: str, size: int) -> list[tuple[int, ...]]:
    """Return the groups of cells that some walls enclose.

    The sides between cells come row by row, and then column by column. One more wall ends the list.
    """
    is_wall: list[bool] = []
    for letter in text:
        is_wall += [False] * _GAPS_IN_A_Z if letter == "z" else [False] * (ascii_lowercase.find(letter) + 1) + [True]
    steps = [(line, step) for line in range(size) for step in range(size - 1)]
    sides = [(row * size + column, row * size + column + 1) for row, column in steps]
    sides += [(row * size + column, (row + 1) * size + column) for column, row in steps]
    if len(is_wall) != len(sides) + 1 or re.search(r"\d", text):
        raise ValueError(say.WALLS_DO_NOT_FIT())
    return group_joined_cells(size * size, (side for side, wall in zip(sides, is_wall, strict=False) if not wall))
