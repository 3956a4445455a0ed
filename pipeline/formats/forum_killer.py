"""The killer format of the forums: `3x3::k:` and 81 numbers, each a cage's sum times 256 plus the cage's own number.

With diagonals it begins `3x3:d:k:`.
"""

import re
from collections import defaultdict

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import CLASSIC, Layout
from ..puzzle.units import Cage
from ..text import formats as say
from ..text import rules as unknown
from .cages import add_cages
from .cells import AREA
from .typed import TypedPuzzle
from .unknown_rules import add_unknown_rule

_KILLER = re.compile(r"(?<!\d)(\d{1,2}x\d{1,2}):(\w*+):k:([\d:]*+)")
_CAGE_NUMBERS = 256
_MAX_FIGURES = 5


def find_puzzles(line: str) -> list[TypedPuzzle]:
    """Return the forum killers in a line."""
    return [_parse(*match.groups()) for match in _KILLER.finditer(line)]


def _parse(box: str, flags: str, body: str) -> TypedPuzzle:
    if box != "3x3":
        raise UnreadableError(say.KILLER_BOX_SHAPE(box=box))
    numbers = body.removesuffix(":").split(":")
    if len(numbers) != AREA or not all(0 < len(number) <= _MAX_FIGURES for number in numbers):
        raise UnreadableError(say.KILLER_NUMBER_COUNT(count=len(numbers), needed=AREA))
    members = defaultdict(list)
    for cell in CLASSIC.cells:
        members[int(numbers[cell])].append(cell)
    cages = [Cage(number // _CAGE_NUMBERS, tuple(cells)) for number, cells in members.items()]
    puzzle = TypedPuzzle(Board(layout=add_cages(Layout(diagonal=flags == "d"), cages)))
    return puzzle if flags in ("", "d") else add_unknown_rule(puzzle, unknown.FORUM_FLAGS(flags=flags[:10]))
