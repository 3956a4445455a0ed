"""The board: a layout, and what is written in its cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from ..errors import UnreadableError
from ..text import puzzles as say
from .layout import ALL_SIZES, CLASSIC, Digits, Layout
from .symbols import VALUE_CHARACTERS

Notes = tuple[tuple[int, ...], ...]
"""The pencil marks of each cell, in ascending order."""
_TO_TEXT = bytes.maketrans(bytes(range(len(VALUE_CHARACTERS) + 1)), f".{VALUE_CHARACTERS}".encode())

MIN_CLUE_SHARE, MAX_CLUE_SHARE = 0.2, 0.56
"""No classic puzzle has fewer of its cells given, which is 17 of them, and few setters give more."""


@dataclass(frozen=True, repr=False)
class Board:
    """A puzzle and the player's work on it.

    `digits` has one digit for each cell in reading order, with 0 for an empty cell. `entered` has the cells that the
    player filled; the other digits are givens. `notes` has each cell's pencil marks. `str(board)` is one character a
    cell, with `.` for empty and `A` to `G` for 10 to 16, whatever symbols the puzzle is printed in.
    """

    digits: Digits = (0,) * len(CLASSIC.cells)
    entered: frozenset[int] = frozenset()
    notes: Notes = ()
    layout: Layout = CLASSIC

    _parser: ClassVar[Callable[[str], Board]]

    def __post_init__(self) -> None:
        size, count = self.layout.size, len(self.layout.cells)
        try:
            # Bytes check all the digits at once, and a list of puzzles makes thousands of boards.
            digits = bytes(tuple(self.digits))
        except (TypeError, ValueError):
            digits = b""
        if len(digits) != count or digits.strip(bytes(range(size + 1))):
            raise UnreadableError(say.NOT_A_BOARD(count=count, size=size))
        object.__setattr__(self, "digits", tuple(digits))
        object.__setattr__(self, "entered", frozenset(cell for cell in self.entered if digits[cell]))
        object.__setattr__(self, "notes", self._tidy_notes() if any(self.notes) else ((),) * count)

    @classmethod
    def parse(cls, text: str) -> Board:
        """Return the one puzzle in `text`, in any supported format. It never opens a file or a link."""
        return Board._parser(text)

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[int | None]]) -> Board:
        """Make a board from a square of rows, with 0 or None for an empty cell."""
        table = [[digit or 0 for digit in row] for row in rows]
        layout = CLASSIC
        if len(table) in ALL_SIZES and len(table[0]) == len(table):
            layout = Layout.of_size(len(table))
        if len(table) != layout.size:
            raise UnreadableError(say.WRONG_ROW_COUNT(needed=layout.size, count=len(table)))
        for number, row in enumerate(table, 1):
            if len(row) != layout.size:
                raise UnreadableError(say.WRONG_ROW_LENGTH(row=number, count=len(row), needed=layout.size))
        return cls(tuple(digit for row in table for digit in row), layout=layout)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """The digits, row by row over the whole figure. A hole between overlapping grids has 0."""
        rows = [[0] * self.layout.width for _ in range(self.layout.height)]
        for cell, digit in enumerate(self.digits):
            row, column = self.layout.position(cell)
            rows[row][column] = digit
        return tuple(map(tuple, rows))

    @property
    def givens(self) -> Board:
        """A board of the clues alone."""
        if not self.entered and not any(self.notes):
            return self
        digits = tuple(0 if cell in self.entered else digit for cell, digit in enumerate(self.digits))
        return Board(digits, layout=self.layout)

    @property
    def entries(self) -> Board:
        """A board of the player's digits alone."""
        if not self.entered and self.layout is CLASSIC:
            return _BLANK
        digits = [0] * len(self.digits)
        for cell in self.entered:
            digits[cell] = self.digits[cell]
        return Board(tuple(digits), layout=self.layout)

    def with_digit(self, cell: int, digit: int, *, entered: bool) -> Board:
        """Return a board with one cell filled by the player or as a given, or emptied if `digit` is 0."""
        digits = (*self.digits[:cell], digit, *self.digits[cell + 1 :])
        entered_cells = self.entered | {cell} if entered else self.entered - {cell}
        return replace(self, digits=digits, entered=entered_cells)

    def __str__(self) -> str:
        return bytes(self.digits).translate(_TO_TEXT).decode()

    def __repr__(self) -> str:
        if self.layout != CLASSIC or any(self.notes):
            return f"Board({self.digits}, {self.entered}, {self.notes if any(self.notes) else ()}, {self.layout!r})"
        marked = "".join(f"+{mark}" if cell in self.entered else mark for cell, mark in enumerate(str(self)))
        return f"Board.parse({marked!r})"

    def _tidy_notes(self) -> Notes:
        """Sort each cell's marks, and drop those in filled cells."""
        allowed = set(self.layout.digits)
        if len(self.notes) != len(self.digits) or not all(allowed.issuperset(marks) for marks in self.notes):
            raise UnreadableError(say.NOT_PENCIL_MARKS(size=self.layout.size))
        pairs = zip(self.digits, self.notes, strict=True)
        return tuple(() if digit else tuple(sorted(set(marks))) for digit, marks in pairs)


_BLANK = Board()


def combine(givens: Sequence[int], entries: Sequence[int], layout: Layout, notes: Notes = ()) -> Board:
    """Make one board from givens and entries. Where both fill a cell, the given stands."""
    digits = tuple(given or entry for given, entry in zip(givens, entries, strict=True))
    return Board(digits, frozenset(cell for cell, given in enumerate(givens) if not given), notes, layout)


def is_crowded(clues: Sequence[int]) -> bool:
    """Tell whether more of a grid's cells hold a clue than setters usually give. An empty cell is 0."""
    return sum(map(bool, clues)) > MAX_CLUE_SHARE * len(clues)


def register_parser(parser: Callable[[str], Board]) -> None:
    """Give `Board.parse` its parser. Parsers build boards, so this module cannot import one itself."""
    Board._parser = parser
