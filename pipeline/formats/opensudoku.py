"""The XML of OpenSudoku, an Android app. Each game's cells are in its `data` or `cells_data` attribute.

That is 81 digits, or `version: N` and a few fields for each cell, each ended by a bar. The first field is the digit,
and the last is 1 unless the digit is a clue. Between them are the pencil marks: a list such as `1,5,` in version 1, a
bit mask in versions 2 and 3, and two masks from version 4. Version 5 adds a colour.
"""

import re
from collections.abc import Iterator
from html import unescape

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import CLASSIC
from ..text import formats as say
from .cells import AREA, parse_run_of_cells
from .typed import Parsed, TypedPuzzle

# Files that people write by hand are often not well-formed, so attributes are picked out without an XML parser.
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")
_VERSIONED = re.compile(r"version: *+(\d{1,3})\s++(.*)", re.DOTALL)
_MASK = r"\d{1,3}"
_MIDDLE_FIELDS = {
    1: r"((?:[1-9],)++|-)",
    2: rf"({_MASK})\|?",
    3: rf"({_MASK})",
    4: rf"({_MASK}\|{_MASK})",
    5: rf"({_MASK}\|{_MASK})\|\d++",
}


def parse_export(text: str) -> Iterator[Parsed]:
    """Yield each game with its entries and pencil marks. A damaged one is yielded as its error."""
    attributes = (match.groups("") for match in _ATTRIBUTE.finditer(text))
    games = [double or single for name, double, single in attributes if name in ("data", "cells_data")]
    for number, cells in enumerate(games, 1):
        try:
            yield _parse_game(unescape(cells).strip(), say.OPENSUDOKU_GAME(number=number))
        except UnreadableError as error:
            yield error
    if "</opensudoku" not in text:
        yield UnreadableError(say.OPENSUDOKU_CUT_SHORT())
    elif not games:
        yield UnreadableError(say.OPENSUDOKU_EMPTY())


def _parse_game(text: str, where: str) -> TypedPuzzle:
    versioned = _VERSIONED.fullmatch(text)
    if not versioned:
        return parse_run_of_cells("".join(text.split()), where, CLASSIC)
    version, fields = int(versioned[1]), versioned[2]
    if version not in _MIDDLE_FIELDS:
        raise UnreadableError(say.OPENSUDOKU_VERSION(where=where, version=version))
    cell_pattern = rf"(\d)\|{_MIDDLE_FIELDS[version]}\|([01])\|"
    if not re.fullmatch(f"(?:{cell_pattern}){{{AREA}}}", fields):
        raise UnreadableError(say.OPENSUDOKU_DAMAGED(where=where, needed=AREA))
    cells = re.findall(cell_pattern, fields)
    board = Board(
        tuple(int(digit) for digit, _, _ in cells),
        frozenset(index for index, (_, _, editable) in enumerate(cells) if editable == "1"),
        tuple(_read_marks(marks, version) for _, marks, _ in cells),
    )
    return TypedPuzzle(board, tells_entries=True)


def _read_marks(fields: str, version: int) -> tuple[int, ...]:
    numbers = [int(number) for number in re.findall(r"\d+", fields)]
    if version == 1:
        return tuple(numbers)
    return tuple(digit for digit in CLASSIC.digits if any((mask >> (digit - 1)) & 1 for mask in numbers))
