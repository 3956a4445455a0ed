"""The groups of cells that rules speak of, and how each kind is laid over a puzzle.

A *unit* is a group of cells that holds every digit once. A *cage* is a group that holds no digit twice and adds up to a
given sum.
"""

from collections.abc import Sequence
from itertools import product
from math import isqrt
from typing import NamedTuple

from .geometry import Geometry


class Unit(NamedTuple):
    """A row, column, box, region, diagonal or window. `number` counts from 1 within its kind.

    In a figure, `grid` names the grid that it lies in, such as "the top left grid". Rows and columns are then numbered
    over the whole figure, as in the cells' names, and the other kinds within their grid.
    """

    kind: str
    number: int
    cells: tuple[int, ...]
    grid: str = ""

    @property
    def is_box(self) -> bool:
        """Whether it is a box or a region, where a single is easiest to see."""
        return self.kind in ("box", "region")

    def __str__(self) -> str:
        return self.add_grid(self.short_name)

    @property
    def short_name(self) -> str:
        """Its name without its grid's."""
        if self.kind == "diagonal":
            return f"the {'falling' if self.number == 1 else 'rising'} diagonal"
        return f"{self.kind} {self.number}"

    def add_grid(self, name: str) -> str:
        """Add its grid to a name. "Row 8 of the centre grid" would be taken for that grid's own eighth row."""
        if not self.grid:
            return name
        return f"{name} {'in' if self.kind in ('row', 'column') else 'of'} {self.grid}"


class Cage(NamedTuple):
    """A killer cage: `cells` hold different digits that add up to `total`."""

    total: int
    cells: tuple[int, ...]


def name_cage(geometry: Geometry, cage: Cage) -> str:
    """Return a name such as "the 17 cage at r5c1"."""
    return f"the {cage.total} cage at {geometry.name(cage.cells[0])}"


def list_rows(geometry: Geometry) -> tuple[Unit, ...]:
    """Return the rows of each grid in turn, from the top."""
    return tuple(
        Unit("row", row + 1, geometry.list_block(row, left, 1, geometry.size), grid)
        for (top, left), grid in zip(geometry.origins, geometry.grid_names, strict=True)
        for row in range(top, top + geometry.size)
    )


def list_columns(geometry: Geometry) -> tuple[Unit, ...]:
    """Return the columns of each grid in turn, from the left."""
    return tuple(
        Unit("column", column + 1, geometry.list_block(top, column, geometry.size, 1), grid)
        for (top, left), grid in zip(geometry.origins, geometry.grid_names, strict=True)
        for column in range(left, left + geometry.size)
    )


def list_boxes(geometry: Geometry, height: int, width: int) -> tuple[Unit, ...]:
    """Return the boxes of each grid in turn, in reading order."""
    tops, lefts = range(0, geometry.size, height), range(0, geometry.size, width)
    return _list_blocks(geometry, "box", tops, lefts, height, width)


def list_regions(geometry: Geometry, regions: Sequence[int]) -> tuple[Unit, ...]:
    """Return a jigsaw's regions, given each cell's region number from 0."""
    return tuple(
        Unit("region", region + 1, tuple(cell for cell in geometry.cells if regions[cell] == region))
        for region in range(geometry.size)
    )


def list_diagonals(geometry: Geometry) -> tuple[Unit, ...]:
    """Return the falling and the rising diagonal of each grid in turn."""
    size, diagonals = geometry.size, []
    for cells, grid in zip(geometry.grids, geometry.grid_names, strict=True):
        diagonals.append(Unit("diagonal", 1, cells[:: size + 1], grid))
        diagonals.append(Unit("diagonal", 2, cells[size - 1 : -1 : size - 1], grid))
    return tuple(diagonals)


def list_windows(geometry: Geometry) -> tuple[Unit, ...]:
    """Return a windoku's windows, which are squares with one line of cells around each."""
    side = isqrt(geometry.size)
    starts = range(1, geometry.size - side, side + 1)
    return _list_blocks(geometry, "window", starts, starts, side, side)


def list_hidden_windows(geometry: Geometry) -> tuple[tuple[int, ...], ...]:
    """Return the cells of the further units that the rows and columns imply once a grid has windows."""
    size, side = geometry.size, isqrt(geometry.size)
    between = range(0, size, side + 1)
    bands = [range(line + 1, line + 1 + side) for line in between[:-1]]
    pairs = [(between, between), *((between, band) for band in bands), *((band, between) for band in bands)]
    return tuple(
        tuple(cells[row * size + column] for row, column in product(rows, columns))
        for cells in geometry.grids
        for rows, columns in pairs
    )


def _list_blocks(geometry: Geometry, kind: str, tops: range, lefts: range, height: int, width: int) -> tuple[Unit, ...]:
    """Return the blocks that start at these rows and columns of each grid. One that grids share comes once."""
    units: dict[tuple[int, ...], Unit] = {}
    for (grid_top, grid_left), grid in zip(geometry.origins, geometry.grid_names, strict=True):
        for number, (top, left) in enumerate(product(tops, lefts), 1):
            cells = geometry.list_block(grid_top + top, grid_left + left, height, width)
            units.setdefault(cells, Unit(kind, number, cells, grid))
    return tuple(units.values())
