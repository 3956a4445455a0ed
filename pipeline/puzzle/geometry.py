"""Where a puzzle's cells lie.

A puzzle is one square *grid*, or a *figure* of several that overlap, such as a samurai. A *cell* is a number from 0, in
reading order over the whole figure, whose holes are skipped.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import product

from .figures import Origins, list_places, name_grids


class Geometry:
    """The part of a Layout that depends only on the side of its grids, `size`, and on their `origins`."""

    size: int
    origins: Origins

    @property
    def is_figure(self) -> bool:
        """Whether it is made of several grids."""
        return len(self.origins) > 1

    @cached_property
    def height(self) -> int:
        """The number of rows in the whole figure."""
        return max(top for top, _ in self.origins) + self.size

    @cached_property
    def width(self) -> int:
        """The number of columns in the whole figure."""
        return max(left for _, left in self.origins) + self.size

    @cached_property
    def cells(self) -> range:
        """All cells, in reading order."""
        return range(len(self._places))

    @cached_property
    def grids(self) -> tuple[tuple[int, ...], ...]:
        """The cells of each grid, in that grid's own reading order."""
        return tuple(self.list_block(top, left, self.size, self.size) for top, left in self.origins)

    @cached_property
    def grid_names(self) -> tuple[str, ...]:
        """A name for each grid, such as "the top left grid". A grid that stands alone has an empty name."""
        return name_grids(self.origins)

    def has_shape_of(self, other: Geometry) -> bool:
        """Whether another layout has the same cells and as many digits, whatever its rules and symbols."""
        return self.size == other.size and self.origins == other.origins

    def position(self, cell: int) -> tuple[int, int]:
        """Return a cell's row and column in the whole figure, counted from 0."""
        return self._places[cell]

    def cell_at(self, row: int, column: int) -> int:
        """Return the cell in a row and column, counted from 0. Where there is none, it raises KeyError."""
        return self._cell_by_place[row, column]

    def has_cell_at(self, row: int, column: int) -> bool:
        """Whether there is a cell in a row and column, which there is not in a figure's holes or outside it."""
        return (row, column) in self._cell_by_place

    def neighbours(self, cell: int) -> list[int]:
        """Return the cells that share a side with a cell."""
        row, column = self.position(cell)
        beside = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        return [self.cell_at(*place) for place in beside if self.has_cell_at(*place)]

    def opposite(self, cell: int) -> int:
        """Return the cell that a half turn brings to this one's place, if the turn leaves the figure as it is."""
        return len(self.cells) - 1 - cell

    def name(self, cell: int) -> str:
        """Return a cell's name, such as r3c5."""
        row, column = self.position(cell)
        return f"r{row + 1}c{column + 1}"

    def names(self, cells: Iterable[int]) -> tuple[str, ...]:
        """Return the names of some cells, in reading order."""
        return tuple(map(self.name, sorted(cells)))

    def list_block(self, top: int, left: int, height: int, width: int) -> tuple[int, ...]:
        """Return the cells of a rectangle, in reading order."""
        return tuple(
            self._cell_by_place[place] for place in product(range(top, top + height), range(left, left + width))
        )

    @cached_property
    def _places(self) -> tuple[tuple[int, int], ...]:
        return list_places(self.origins, self.size)

    @cached_property
    def _cell_by_place(self) -> dict[tuple[int, int], int]:
        return {place: cell for cell, place in enumerate(self._places)}
