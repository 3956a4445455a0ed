"""An address of puzz.link, pzv.jp or another site that runs pzprjs: `p?sudoku/9/9/` and the cells.

A cell is a hexadecimal figure, `-10` for 16, or a dot for a clue shown as a question mark. The letters `g` to `z` are
1 to 20 empty cells. A part `v:` before the size says that the setter has rules of their own.
"""

import re
from itertools import islice

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import Layout
from ..text import formats as say
from ..text import rules as unknown
from .limits import MAX_PUZZLES_IN_A_LINE
from .typed import OnlineOnlyError, TypedPuzzle
from .unknown_rules import add_unknown_rule

_ADDRESS = re.compile(
    r"/p(?:\.html)?\?(?P<game>[a-z\d-]{1,30}+)(?:_edit|_play)?/(?P<variant>v(?::|%3A)[^/\s]*+/)?(?:[a-z]++/)?"
    r"(?P<columns>\d{1,3})/(?P<rows>\d{1,3})/(?P<cells>(?:[a-z\d.]|-10){0,1000}+)"
)
_SIZES = (4, 6, 9, 16)
_LAST_FIGURE = 15


def find_puzzles(line: str) -> list[TypedPuzzle]:
    """Return the puzzles whose addresses stand in a line."""
    return [_parse_address(match) for match in islice(_ADDRESS.finditer(line), MAX_PUZZLES_IN_A_LINE)]


def _parse_address(match: re.Match[str]) -> TypedPuzzle:
    if match["game"] != "sudoku":
        raise OnlineOnlyError(say.PUZZLINK_OTHER_GAME(game=match["game"]))
    size = int(match["columns"])
    if size != int(match["rows"]) or size not in _SIZES:
        raise UnreadableError(say.PUZZLINK_SIZE(columns=size, rows=match["rows"]))
    cells: list[int | None] = []
    for mark in re.findall("-10|.", match["cells"]):
        if mark == "-10":
            cells.append(_LAST_FIGURE + 1)
        elif mark != ".":
            number = int(mark, 36)
            cells += [number] if number <= _LAST_FIGURE else [0] * (number - _LAST_FIGURE)
        elif len(cells) < size * size:  # After the last cell, a dot ends a sentence.
            cells.append(None)
    if len(cells) != size * size:
        raise UnreadableError(say.PUZZLINK_CELL_COUNT(count=len(cells), needed=size * size))
    puzzle = TypedPuzzle(Board(tuple(digit or 0 for digit in cells), layout=Layout.of_size(size)))
    if None in cells:
        puzzle = add_unknown_rule(puzzle, unknown.QUESTION_MARKS())
    return add_unknown_rule(puzzle, unknown.SETTERS_NOTE()) if match["variant"] else puzzle
