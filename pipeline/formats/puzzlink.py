"""An address of puzz.link, pzv.jp or another site that runs pzprjs: `p?sudoku/9/9/` and the cells.

A cell is a hexadecimal figure, or a dot for a clue shown as a question mark. The letters `g` to `z` are 1 to 20 empty
cells. A part `v:` before the size says that the setter has rules of their own.
"""

import re
from itertools import islice

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import Layout
from .limits import MAX_PUZZLES_IN_A_LINE
from .typed import OnlineOnlyError, TypedPuzzle
from .unknown_rules import add_unknown_rule

_ADDRESS = re.compile(
    r"/p(?:\.html)?\?(?P<game>[a-z\d-]{1,30}+)(?:_edit|_play)?/(?P<variant>v(?::|%3A)[^/\s]*+/)?(?:[a-z]++/)?"
    r"(?P<columns>\d{1,3})/(?P<rows>\d{1,3})/(?P<cells>[a-z\d.]{0,1000}+)"
)
_SIZES = (4, 6, 9)
_LAST_FIGURE = 15


def find_puzzles(line: str) -> list[TypedPuzzle]:
    """Return the puzzles whose addresses stand in a line."""
    return [_parse_address(match) for match in islice(_ADDRESS.finditer(line), MAX_PUZZLES_IN_A_LINE)]


def _parse_address(match: re.Match[str]) -> TypedPuzzle:
    if match["game"] != "sudoku":
        raise OnlineOnlyError(f"The link is to a puzzle of the kind {match['game']}, not to a sudoku. Solve it there.")
    size = int(match["columns"])
    if size != int(match["rows"]) or size not in _SIZES:
        raise UnreadableError(f"The link's puzzle is {size}x{match['rows']}. Only 4x4, 6x6 and 9x9 can be read.")
    cells: list[int | None] = []
    for mark in match["cells"]:
        if mark != ".":
            number = int(mark, 36)
            cells += [number] if number <= _LAST_FIGURE else [0] * (number - _LAST_FIGURE)
        elif len(cells) < size * size:  # After the last cell, a dot ends a sentence.
            cells.append(None)
    if len(cells) != size * size:
        raise UnreadableError(f"The link has {len(cells)} cells; it needs {size * size}. Copy the whole of it again.")
    puzzle = TypedPuzzle(Board(tuple(digit or 0 for digit in cells), layout=Layout.of_size(size)))
    if None in cells:
        puzzle = add_unknown_rule(puzzle, "question marks among its clues")
    return add_unknown_rule(puzzle, "a note that its setter has changed the rules") if match["variant"] else puzzle
