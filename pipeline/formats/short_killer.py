"""The short killer format: 81 characters, of which each is a cage's sum or points at another cell of its cage."""

import re
from collections import defaultdict
from string import ascii_lowercase, ascii_uppercase, digits

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import CLASSIC
from ..puzzle.units import Cage
from ..text import formats as say
from .cages import add_cages
from .cells import AREA, SIDE
from .typed import TypedPuzzle

_SUMS = digits + ascii_uppercase + ascii_lowercase[:10]
_STEPS = {"<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0), "`": (-1, -1), "'": (-1, 1), ",": (1, -1), ".": (1, 1)}
_RUN = re.compile(rf"[0-9A-Za-jv<>^`',.]{{{AREA // 2},}}+")
_MIN_ARROWS = 15
"""A killer has some 50 arrows. A plain puzzle has none, and a long word has few."""


def find_puzzles(line: str) -> list[TypedPuzzle]:
    """Return the short killers in a line. The line must still have its markup, since `>` and backticks are arrows."""
    runs = [run for run in _RUN.findall(line) if looks_like_short_killer(run)]
    return [TypedPuzzle(Board(layout=add_cages(CLASSIC, _find_cages(_trim(run))))) for run in runs]


def looks_like_short_killer(word: str) -> bool:
    """Tell whether a word is a short killer, whole or damaged."""
    arrows, sums = len(re.findall(r"[<>^v]", word)), len(re.findall("[0-9A-Z]", word))
    # A long code of letters and digits has some v's too, but no other arrow.
    return arrows >= _MIN_ARROWS and sums >= SIDE // 2 and not word.isalnum() and bool(_RUN.fullmatch(word))


def _trim(run: str) -> str:
    """Take off quotes and a sentence's punctuation. The first cell cannot point up, nor the last one down."""
    run = run.lstrip("`'").rstrip(".,'")
    if len(run) > AREA:
        run = run.rstrip("`")
    if len(run) != AREA:
        raise UnreadableError(say.KILLER_LENGTH(count=len(run), needed=AREA))
    return run


def _find_cages(marks: str) -> list[Cage]:
    members = defaultdict(list)
    for cell in CLASSIC.cells:
        members[_find_head(marks, cell)].append(cell)
    return [Cage(_SUMS.index(marks[head]), tuple(cells)) for head, cells in members.items()]


def _find_head(marks: str, start: int) -> int:
    """Follow the arrows from a cell to the one that holds its cage's sum."""
    cell = start
    for _ in CLASSIC.cells:
        if marks[cell] not in _STEPS:
            return cell
        (row, column), (down, across) = CLASSIC.position(cell), _STEPS[marks[cell]]
        if not (0 <= row + down < SIDE and 0 <= column + across < SIDE):
            raise UnreadableError(say.ARROW_OUT_OF_GRID(cell=CLASSIC.name(cell)))
        cell = CLASSIC.cell_at(row + down, column + across)
    raise UnreadableError(say.ARROWS_IN_LOOP(cell=CLASSIC.name(start)))
