"""The board."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..errors import UnreadableError

_VALUES = frozenset(range(10))


@dataclass(frozen=True, repr=False)
class Board:
    """81 `digits` in reading order, 0 for empty. `entered` has the cells that a player filled; the rest are givens.

    `str(board)` is its 81 characters, with `.` for empty.
    """

    digits: tuple[int, ...] = (0,) * 81
    entered: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        try:
            digits = tuple(map(operator.index, self.digits))
        except TypeError:
            digits = ()
        if len(digits) != 81 or not _VALUES.issuperset(digits):
            raise UnreadableError("A board is 81 whole numbers from 1 to 9, with 0 for an empty cell.")
        object.__setattr__(self, "digits", digits)
        object.__setattr__(self, "entered", frozenset(cell for cell in self.entered if digits[cell]))

    @classmethod
    def parse(cls, text: str) -> Board:
        """The one puzzle in `text`, in any supported format. Never opens a file or a link."""
        from ..inputs.text import only_puzzle  # The parser builds boards, so it cannot be imported first.

        return only_puzzle(text).board

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[int | None]]) -> Board:
        """From nine rows of nine, with 0 or None for empty."""
        table = [[digit or 0 for digit in row] for row in rows]
        if len(table) != 9:
            raise UnreadableError(f"A board has 9 rows, not {len(table)}.")
        for number, row in enumerate(table, 1):
            if len(row) != 9:
                raise UnreadableError(f"Row {number} has {len(row)} cells; it needs 9.")
        return cls(tuple(digit for row in table for digit in row))

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        return tuple(self.digits[start : start + 9] for start in range(0, 81, 9))

    @property
    def givens(self) -> Board:
        if not self.entered:
            return self
        return Board(tuple(0 if cell in self.entered else digit for cell, digit in enumerate(self.digits)))

    @property
    def entries(self) -> Board:
        return Board(tuple(digit if cell in self.entered else 0 for cell, digit in enumerate(self.digits)))

    def __str__(self) -> str:
        return "".join([".123456789"[digit] for digit in self.digits])

    def __repr__(self) -> str:
        marked = "".join("+" * (cell in self.entered) + mark for cell, mark in enumerate(str(self)))
        return f"Board.parse({marked!r})"


def combined(givens: Sequence[int], entries: Sequence[int]) -> Board:
    """One board from two. Where both fill a cell, the given stands."""
    digits = tuple(given or entry for given, entry in zip(givens, entries, strict=True))
    return Board(digits, frozenset(cell for cell, given in enumerate(givens) if not given))
