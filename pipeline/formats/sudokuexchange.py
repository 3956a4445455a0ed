"""SudokuExchange's share links: `?s=` and 81 digits, or the short form that the site makes by default.

In the short form each character is a number from 0 to 59. Its units are a cell, and its tens count the empty cells
that follow.
"""

import re
from string import ascii_lowercase, ascii_uppercase, digits

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import CLASSIC
from ..text import formats as say
from .cells import CELL, parse_run_of_cells
from .line import trim_punctuation, write_zeros
from .links import Link
from .typed import TypedPuzzle

_ALPHABET = (digits + ascii_uppercase + ascii_lowercase)[:60]
_MIN_CELLS = 60
"""Forums and search pages have an `s=` too. On another site, only a value of this many cells is meant as a puzzle."""


def parse_link(link: Link) -> TypedPuzzle | None:
    """Return the puzzle in a link, or None if the link is of another kind."""
    if "s" not in link.query:
        return None
    value = link.query["s"].partition(",")[0].rstrip("!:")
    if re.fullmatch(rf"{CELL}{{{_MIN_CELLS},}}+", value):
        return parse_run_of_cells(trim_punctuation(value, is_in_a_sentence=True), "The link", CLASSIC)
    if link.address and "sudokuexchange" not in link.address.lower():
        return None
    return parse_run_of_cells(_expand(value.rstrip(".?*_-")), "The link", CLASSIC)


def write_sudokuexchange(board: Board) -> str:
    """Return a link that holds the givens."""
    return f"https://sudokuexchange.com/play/?s={write_zeros(board)}"


def _expand(short: str) -> str:
    if stray := next((mark for mark in short if mark not in _ALPHABET), None):
        raise UnreadableError(say.STRAY_IN_LINK(stray=stray))
    return "".join(f"{units}{'0' * tens}" for tens, units in (divmod(_ALPHABET.index(mark), 10) for mark in short))
