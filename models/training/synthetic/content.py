"""What a generated grid holds, and the labels that drawing it leaves behind."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from sudokulens.inputs.arrays import Flags, Floats, Ints
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.small_digits import SmallRole

from .chance import Chance
from .frame import Frame

UNKNOWN = -1
"""This label means that neither answer would be wrong."""


@dataclass(frozen=True)
class Content:
    """For each cell, a `CellClass` value and a digit, which is 0 where it has none."""

    kinds: Ints
    digits: Ints

    @classmethod
    def of(cls, givens: str, entries: str = "", notes: tuple[int, ...] = ()) -> Content:
        """Make the content of two boards, with pencil marks in the cells `notes`."""
        entries = entries or "." * len(givens)
        given, entry = (np.array([int(mark, 17) for mark in board.replace(".", "0")]) for board in (givens, entries))
        kinds = np.select([given > 0, entry > 0], [CellClass.PRINT, CellClass.HANDWRITING], CellClass.EMPTY)
        kinds[list(notes)] = CellClass.NOTES
        return cls(kinds, given + entry)

    @classmethod
    def random(cls, chance: Chance, cells: int, entries: float, notes: float, givens: float) -> Content:
        """Make digits that follow no rule, so that a reader cannot learn to guess one from the others."""
        draws = chance.arrays.random((3, cells))
        tests = [draws[0] < givens, draws[1] < entries, draws[2] < notes]
        kinds = np.select(tests, [CellClass.PRINT, CellClass.HANDWRITING, CellClass.NOTES], CellClass.EMPTY)
        return cls(kinds, chance.arrays.integers(1, 10, cells) * (tests[0] | tests[1]))

    def cells(self, kind: CellClass) -> list[int]:
        """Return the cells of one kind."""
        return [int(cell) for cell in np.flatnonzero(self.kinds == kind)]

    def digits_of(self, kind: CellClass) -> dict[int, int]:
        """Return the digit of each cell of one kind."""
        return {cell: int(self.digits[cell]) for cell in self.cells(kind)}


class SmallDigit(NamedTuple):
    """A pencil mark, or a figure or operator of a cage's sum, with its centre in a layer of the grid's frame."""

    cell: int
    x: float
    y: float
    symbol: int
    role: SmallRole


class Group(IntEnum):
    """The ways in which a printed grid sets groups of cells apart."""

    THICK_LINES = 0
    CAGE_LINES = 1
    COLOURS = 2


class Labels:
    """The right answers about one grid. Each thing that is drawn updates them."""

    def __init__(self, content: Content) -> None:
        count = len(content.kinds)
        self.classes: Flags = content.kinds[:, None] == np.arange(len(CellClass))
        """Every class that would be a right answer, for each cell."""
        self.digits: Ints = content.digits.copy()
        self.entered: Flags = np.zeros(count, bool)
        """Whether a typeset digit is the player's."""
        self.small: list[SmallDigit] = []
        self.groups: Ints = np.zeros((len(Group), count), np.int16)
        """Each cell's group of each kind. A whole row of UNKNOWN means that the kind is too faint to tell."""
        self.diagonals: Flags = np.zeros((2, count), bool)
        """Whether a falling, and whether a rising diagonal is ruled through a cell."""
        self.foreign_marks: Flags = np.zeros(count, bool)
        """Whether a cell has a printed mark of some other kind of puzzle."""
        self.screen = False

    def list_entries(self) -> list[int]:
        """Return the cells that hold a handwritten digit."""
        return [int(cell) for cell in np.flatnonzero(self.classes[:, CellClass.HANDWRITING] & (self.digits > 0))]

    def set_class(self, cell: int, *classes: CellClass) -> None:
        """Make these the only right answers for a cell, which then holds no digit."""
        self.classes[cell] = np.isin(np.arange(len(CellClass)), classes)
        self.digits[cell] = 0

    def allow(self, cells: int | Flags, kind: CellClass) -> None:
        """Make one more class a right answer, where a careful person could say either."""
        self.classes[cells, kind] = True

    def hide(self, lost: Floats) -> None:
        """Take note that a share of each cell's middle can no longer be seen."""
        for cell in np.flatnonzero(lost > 0.1).tolist():
            # What is left of a digit soon looks like another digit.
            if lost[cell] > (0.25 if self.digits[cell] else 0.45):
                self.set_class(cell, CellClass.HIDDEN)
            else:
                self.allow(cell, CellClass.HIDDEN)
        self.small = [mark for mark in self.small if lost[mark.cell] <= 0.45]

    def locate_small_digits(self, frame: Frame) -> Floats:
        """Return (n, 5): the cell, the place across and down it from 0 to 1, the symbol and the role."""
        rows = []
        for cell, x, y, symbol, role in self.small:
            row, column = divmod(cell, frame.columns)
            (top, bottom), (left, right) = frame.lines[0][row : row + 2], frame.lines[1][column : column + 2]
            rows.append((cell, (x - left) / (right - left), (y - top) / (bottom - top), symbol, role))
        return np.array(rows, np.float32).reshape(-1, 5)
