"""Where a grid lies on its page."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sudokulens.inputs.arrays import Floats, Ints, Pixels
from sudokulens.reading.recognition.symbols import DIGITS

from .canvas import paint
from .chance import Chance, Colour

_BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}


@dataclass(frozen=True)
class Frame:
    """A grid's place and the side of its cells, in pixels.

    A *layer* is ink coverage for the grid and for one cell all round it. `box_gap` is the space between boxes, and
    `drift` moves each line across and each line down from its even place. Both are in cells. `symbols` are what is
    printed or written for each digit.
    """

    left: int
    top: int
    cell: int
    rows: int = 9
    columns: int = 9
    tall_boxes: bool = False
    box_gap: float = 0.0
    drift: tuple[tuple[float, ...], tuple[float, ...]] | None = None
    symbols: tuple[str, ...] = DIGITS

    @property
    def count(self) -> int:
        return self.rows * self.columns

    @property
    def box(self) -> tuple[int, int]:
        """The rows and columns of a box. A grid that is no sudoku is all one box."""
        if self.rows != self.columns or self.rows not in _BOXES:
            return self.rows, self.columns
        short, long = _BOXES[self.rows]
        return (long, short) if self.tall_boxes else (short, long)

    @property
    def box_of(self) -> Ints:
        """Each cell's box number."""
        row, column = np.divmod(np.arange(self.count), self.columns)
        return np.asarray(row // self.box[0] * (self.columns // self.box[1]) + column // self.box[1])

    @cached_property
    def spans(self) -> tuple[Floats, Floats]:
        """Where each row and each column starts and ends in a layer, with shapes (rows, 2) and (columns, 2)."""
        spans = []
        for axis, (cells, box) in enumerate(zip((self.rows, self.columns), self.box, strict=True)):
            boxes, index = cells // box, np.arange(cells)
            side = (cells - self.box_gap * (boxes - 1)) / cells
            starts = index * side + index // box * self.box_gap
            drift = np.array(self.drift[axis]) if self.drift else np.zeros(cells + 1)
            spans.append((np.column_stack([starts + drift[:-1], starts + side + drift[1:]]) + 1) * self.cell)
        return spans[0], spans[1]

    @cached_property
    def lines(self) -> tuple[Floats, Floats]:
        """Where the lines across and the lines down lie in a layer. In a gap, that is its middle."""
        down, across = (np.r_[span[0, 0], (span[1:, 0] + span[:-1, 1]) / 2, span[-1, 1]] for span in self.spans)
        return down, across

    @property
    def crossings(self) -> Floats:
        """The (rows + 1, columns + 1, 2) crossings on the page."""
        x, y = np.meshgrid(self.lines[1], self.lines[0])
        return np.asarray(np.dstack([x, y]) + np.array([self.left, self.top]) - self.cell - 0.5)

    def drawn_by_hand(self, chance: Chance) -> Frame:
        """Return the frame with unevenly spaced lines."""
        spread = chance.uniform(0.02, 0.09)
        down, across = (tuple(chance.gauss(0, spread) for _ in range(n + 1)) for n in (self.rows, self.columns))
        return replace(self, drift=(down, across))

    def layer(self) -> Floats:
        """Return a blank layer."""
        return np.zeros(((self.rows + 2) * self.cell, (self.columns + 2) * self.cell), np.float32)

    def bounds(self, cell: int) -> tuple[float, float, float, float]:
        """Return a cell's left, top, right and bottom in a layer."""
        row, column = divmod(cell, self.columns)
        (top, bottom), (left, right) = self.spans[0][row].tolist(), self.spans[1][column].tolist()
        return left, top, right, bottom

    def centre(self, cell: int) -> tuple[float, float]:
        """Return a cell's centre in a layer."""
        left, top, right, bottom = self.bounds(cell)
        return (left + right) / 2, (top + bottom) / 2

    def paint(self, page: Pixels, layer: Floats, colour: Colour) -> None:
        """Lay a layer on the page in one colour."""
        paint(page, layer, colour, self.left - self.cell, self.top - self.cell)

    def measure_cover(self, covered: Floats) -> Floats:
        """Return the mean of a layer over the middle of each cell."""
        reach = round(self.cell * 0.3)
        centres = (map(round, self.centre(cell)) for cell in range(self.count))
        return np.array([covered[y - reach : y + reach, x - reach : x + reach].mean() for x, y in centres])
