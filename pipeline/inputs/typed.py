"""A typed puzzle, and the spellings that hold a whole one on a line."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from ..errors import UnreadableError
from ..rules.board import Board

BLANKS = "0._*-xX"
CELL = r"(?:\+[1-9]|[0-9._*xX-])"
"""One cell. A plus sign before a digit marks an entry."""

_HODOKU = re.compile(r":\d{4}(?:-[\dx]+)?:[^:]*:([^:]*):")
_LINK = re.compile(r"(?:[?&#]|^)(?:bd|s)=([^&#\s\"',;]*)")
_LAST_GIVEN, _LAST_ENTRY = 9, 18
"""SudokuWiki's numbers: a given is its digit, an entry its digit + 9, and anything higher a set of candidates."""


@dataclass(frozen=True)
class TypedPuzzle:
    """`tells_entries` is whether its spelling sets entries apart. A saved record keeps its doubts."""

    board: Board
    tells_entries: bool = False
    doubtful: frozenset[int] = frozenset()
    doubtful_kind: frozenset[int] = frozenset()


def from_cells(cells: list[str]) -> TypedPuzzle:
    """From 81 matches of CELL."""
    digits = tuple([0 if cell in BLANKS else int(cell) for cell in cells])
    entered = frozenset([index for index, cell in enumerate(cells) if len(cell) > 1])
    return TypedPuzzle(Board(digits, entered), tells_entries=bool(entered))


def from_line(text: str, what: str) -> TypedPuzzle:
    """From 81 cells and nothing else. `what` names the text in an error."""
    if stray := re.sub(CELL, "", text):
        raise UnreadableError(f"{what} holds {stray[0]!r}, which is neither a digit nor one of {' '.join(BLANKS)}.")
    cells = re.findall(CELL, text)
    if len(cells) != 81:
        raise UnreadableError(f"{what} has {len(cells)} cells; a puzzle needs 81, with . or 0 for each empty one.")
    return from_cells(cells)


def from_share(line: str) -> TypedPuzzle | None:
    """From a HoDoKu line or a share link, if the line holds one. Links are never fetched."""
    if match := _HODOKU.search(line):
        return from_line(match[1], "The HoDoKu line")
    if not (match := _LINK.search(line)):
        return None
    value = unquote(match[1])
    if not value.startswith("S9B"):
        return from_line(value, "The link")
    if not re.fullmatch("[0-9a-zA-Z]{162}", value[3:]):
        raise UnreadableError(f"The link has {len(value) - 3} characters after S9B; it needs 162 letters and digits.")
    numbers = [int(value[start : start + 2], 36) for start in range(3, len(value), 2)]
    digits = tuple(n if n <= _LAST_GIVEN else n - _LAST_GIVEN if n <= _LAST_ENTRY else 0 for n in numbers)
    entered = frozenset(cell for cell, number in enumerate(numbers) if _LAST_GIVEN < number <= _LAST_ENTRY)
    return TypedPuzzle(Board(digits, entered), tells_entries=bool(entered))
