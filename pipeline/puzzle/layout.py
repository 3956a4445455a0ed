"""The layout of a puzzle: its size and shape, its symbols, and the groups of cells that its rules speak of.

A puzzle is one square *grid*, or a *figure* of several that overlap, such as a samurai. A *cell* is a number from 0, in
reading order over the whole figure, whose holes are skipped. A *digit* is a cell's value, from 1, and its *symbol* is
what is printed for it. A *unit* is a group of cells that holds every digit once. A *cage* is a group that holds no
digit twice and adds up to a given sum. Two cells are *peers* if they share a unit or a cage.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import product
from math import isqrt
from typing import Any, Literal, NamedTuple, get_args

from ..errors import MismatchError
from ..text import puzzles as say
from .figures import FIGURES, ONE_GRID, Origins, check_origins, list_places, name_grids
from .symbols import Symbols, check_symbols, list_numbers

Rule = Literal["diagonal", "jigsaw", "killer", "windoku"]
Digits = tuple[int, ...]
"""One digit for each cell, with 0 for an empty one."""

BOX_SHAPES: dict[int, tuple[tuple[int, int], ...]] = {
    4: ((2, 2),),
    6: ((2, 3), (3, 2)),
    8: ((2, 4), (4, 2)),
    9: ((3, 3),),
    12: ((3, 4), (4, 3)),
    16: ((4, 4),),
}
"""The rows and columns that a box may have at each size. The usual shape comes first."""
ALL_SIZES = tuple(BOX_SHAPES)
SIZES = tuple(size for size in ALL_SIZES if size <= 9)
"""The sizes at which every digit is one of 1 to 9."""
WINDOKU_SIZES = (9, 16)
"""The sizes at which square windows fit between the boxes, with one line of cells around each."""
DRAWN_RULES: dict[Rule, str] = {"jigsaw": "regions", "killer": "cages"}
"""The rules that a name alone cannot give, each with what the puzzle has to show for it."""

_CELL_NAME = re.compile(r"r([1-9][0-9]?)c([1-9][0-9]?)")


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


@dataclass(frozen=True)
class Layout:
    """Everything that makes a puzzle 9x9, or a jigsaw, or a killer, or a samurai. The default is the classic puzzle.

    `size` is the side of one grid. A layout has either `box`, the rows and columns of each box, or `regions`, a
    jigsaw's region number for each cell. `origins` has the row and column of each grid's top left cell, from 0.
    `symbols` has what is printed for each digit, and is "1", "2" and so on unless it is given. The diagonal and
    windoku rules hold in every grid. An impossible layout raises ValueError.
    """

    size: int = 9
    box: tuple[int, int] | None = (3, 3)
    regions: tuple[int, ...] | None = None
    diagonal: bool = False
    windoku: bool = False
    cages: tuple[Cage, ...] = ()
    origins: Origins = ONE_GRID
    symbols: Symbols = ()

    def __post_init__(self) -> None:
        # A jigsaw needs no boxes, so it may also have a size in between.
        sizes = ALL_SIZES if self.regions is None else range(min(ALL_SIZES), max(ALL_SIZES) + 1)
        if self.size not in sizes:
            raise ValueError(f"A puzzle's size is one of {', '.join(map(str, sizes))}, not {self.size!r}.")
        if self.regions is not None:
            object.__setattr__(self, "box", None)
            object.__setattr__(self, "regions", self._number_regions(self.regions))
        elif self.box not in BOX_SHAPES[self.size]:
            raise ValueError(f"A {self.size}x{self.size} puzzle cannot have boxes of {self.box}.")
        object.__setattr__(self, "origins", check_origins(self.origins, self.size, self.box))
        object.__setattr__(self, "symbols", check_symbols(self.symbols, self.size))
        if self.windoku and self.size not in WINDOKU_SIZES:
            raise ValueError("Only a 9x9 or a 16x16 puzzle can be a windoku.")
        if self.cages and (self.size > max(SIZES) or self.is_figure or not self.has_numbers):
            raise ValueError("Only one grid with digits from 1 to 9 can be a killer.")
        cages = [Cage(total, tuple(sorted(cells))) for total, cells in self.cages]
        caged = [cell for cage in cages for cell in cage.cells]
        if len(set(caged)) < len(caged) or not set(caged) <= set(self.cells) or not all(c.cells for c in cages):
            raise ValueError("Every cage needs cells of its own, inside the grid.")
        object.__setattr__(self, "cages", tuple(sorted(cages, key=lambda cage: cage.cells)))

    @classmethod
    def of_size(cls, size: int) -> Layout:
        """Return the plain layout of a size, with the usual shape of box."""
        return _PLAIN_LAYOUTS.get(size) or cls(size)

    def __str__(self) -> str:
        square = f"{self.size}x{self.size}"
        if not self.is_figure:
            return square
        names = (name for name, origins in FIGURES.items() if origins == self.origins and self.size == CLASSIC.size)
        return next(names, f"{len(self.origins)}-grid {square}")

    def __reduce__(self) -> tuple[Any, ...]:
        # This keeps the cached tables out of what is sent between processes.
        return Layout, tuple(getattr(self, field.name) for field in fields(self))

    @property
    def is_figure(self) -> bool:
        """Whether it is made of several grids."""
        return len(self.origins) > 1

    @property
    def has_numbers(self) -> bool:
        """Whether each digit is printed as its own number."""
        return self.symbols == list_numbers(self.size)

    @property
    def symbol_width(self) -> int:
        """The characters in the longest symbol, which is 2 where the numbers go beyond 9."""
        return max(map(len, self.symbols))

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

    @property
    def digits(self) -> range:
        """The digits that a cell may hold."""
        return range(1, self.size + 1)

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The names of the rules beyond the classic ones, sorted."""
        present = (self.diagonal, self.regions is not None, bool(self.cages), self.windoku)
        return tuple(rule for rule, applies in zip(get_args(Rule), present, strict=True) if applies)

    @cached_property
    def grids(self) -> tuple[tuple[int, ...], ...]:
        """The cells of each grid, in that grid's own reading order."""
        return tuple(self._list_block(top, left, self.size, self.size) for top, left in self.origins)

    @cached_property
    def grid_names(self) -> tuple[str, ...]:
        """A name for each grid, such as "the top left grid". A grid that stands alone has an empty name."""
        return name_grids(self.origins)

    @cached_property
    def rows(self) -> tuple[Unit, ...]:
        """The rows of each grid in turn, from the top."""
        return tuple(
            Unit("row", row + 1, self._list_block(row, left, 1, self.size), grid)
            for (top, left), grid in zip(self.origins, self.grid_names, strict=True)
            for row in range(top, top + self.size)
        )

    @cached_property
    def columns(self) -> tuple[Unit, ...]:
        """The columns of each grid in turn, from the left."""
        return tuple(
            Unit("column", column + 1, self._list_block(top, column, self.size, 1), grid)
            for (top, left), grid in zip(self.origins, self.grid_names, strict=True)
            for column in range(left, left + self.size)
        )

    @cached_property
    def boxes(self) -> tuple[Unit, ...]:
        """The boxes or a jigsaw's regions, each grid's in reading order. A shared box counts in its first grid only."""
        if self.box is None:
            regions = self.regions or ()
            return tuple(
                Unit("region", region + 1, tuple(cell for cell in self.cells if regions[cell] == region))
                for region in range(self.size)
            )
        height, width = self.box
        return self._list_blocks("box", range(0, self.size, height), range(0, self.size, width), height, width)

    @cached_property
    def box_of(self) -> tuple[int, ...]:
        """The index in `boxes` of each cell's box or region."""
        index_of = {cell: index for index, box in enumerate(self.boxes) for cell in box.cells}
        return tuple(index_of[cell] for cell in self.cells)

    @cached_property
    def extra_units(self) -> tuple[Unit, ...]:
        """The diagonals and the windows, where the rules have them."""
        units: list[Unit] = []
        if self.diagonal:
            for cells, grid in zip(self.grids, self.grid_names, strict=True):
                units.append(Unit("diagonal", 1, cells[:: self.size + 1], grid))
                units.append(Unit("diagonal", 2, cells[self.size - 1 : -1 : self.size - 1], grid))
        if self.windoku:
            side = isqrt(self.size)
            starts = range(1, self.size - side, side + 1)
            units += self._list_blocks("window", starts, starts, side, side)
        return tuple(units)

    @cached_property
    def hidden_units(self) -> tuple[tuple[int, ...], ...]:
        """The groups of cells that a windoku's windows leave over, each of which must hold every digit too."""
        if not self.windoku:
            return ()
        side = isqrt(self.size)
        between = range(0, self.size, side + 1)
        bands = [range(line + 1, line + 1 + side) for line in between[:-1]]
        pairs = [(between, between), *((between, band) for band in bands), *((band, between) for band in bands)]
        return tuple(
            tuple(cells[row * self.size + column] for row, column in product(rows, columns))
            for cells in self.grids
            for rows, columns in pairs
        )

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """Every unit: rows, columns, boxes, and then the extra ones."""
        return self.rows + self.columns + self.boxes + self.extra_units

    @cached_property
    def units_of(self) -> tuple[tuple[Unit, ...], ...]:
        """The units that each cell lies in, in the order of `units`. A cell has a row and a column in each grid."""
        units_of: list[list[Unit]] = [[] for _ in self.cells]
        for unit in self.units:
            for cell in unit.cells:
                units_of[cell].append(unit)
        return tuple(map(tuple, units_of))

    @cached_property
    def peers(self) -> tuple[frozenset[int], ...]:
        """For each cell, the others that cannot hold the same digit."""
        peers: list[set[int]] = [set() for _ in self.cells]
        for cells in [unit.cells for unit in self.units] + [cage.cells for cage in self.cages]:
            for cell in cells:
                peers[cell].update(cells)
        return tuple(frozenset(others - {cell}) for cell, others in enumerate(peers))

    def has_shape_of(self, other: Layout) -> bool:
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

    def get_lines(self, cell: int) -> tuple[Unit, Unit]:
        """Return a cell's row and column in the first grid that it lies in."""
        units = self.units_of[cell]
        return units[0], next(unit for unit in units if unit.kind == "column")

    def neighbours(self, cell: int) -> list[int]:
        """Return the cells that share a side with a cell."""
        row, column = self.position(cell)
        beside = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        return [self.cell_at(*place) for place in beside if self.has_cell_at(*place)]

    def opposite(self, cell: int) -> int:
        """Return the cell that a half turn brings to this one's place, if the turn leaves the figure as it is."""
        return len(self.cells) - 1 - cell

    def symbol(self, digit: int) -> str:
        """Return what is printed for a digit, which is nothing for the 0 of an empty cell."""
        return self.symbols[digit - 1] if digit else ""

    def digit_of(self, symbol: str) -> int:
        """Return the digit that a symbol stands for, in either case. Any other text raises MismatchError."""
        symbols = [each.upper() for each in self.symbols]
        if symbol.upper() in symbols:
            return symbols.index(symbol.upper()) + 1
        if self.has_numbers:
            raise MismatchError(say.NO_SUCH_DIGIT(layout=self, digit=symbol, size=self.size))
        raise MismatchError(say.NO_SUCH_SYMBOL(symbol=symbol, symbols=self.symbols))

    def name(self, cell: int) -> str:
        """Return a cell's name, such as r3c5."""
        row, column = self.position(cell)
        return f"r{row + 1}c{column + 1}"

    def names(self, cells: Iterable[int]) -> tuple[str, ...]:
        """Return the names of some cells, in reading order."""
        return tuple(map(self.name, sorted(cells)))

    def cell_named(self, name: str) -> int:
        """Return the cell with a name. A name that this puzzle does not have raises ValueError."""
        row, column = (int(number) - 1 for number in parse_cell_name(name)[1:].split("c"))
        if self.has_cell_at(row, column):
            return self.cell_at(row, column)
        if self.is_figure:
            raise MismatchError(say.NO_SUCH_CELL_IN_FIGURE(name=name, height=self.height, width=self.width))
        raise MismatchError(say.NO_SUCH_CELL(layout=self, name=name, size=self.size))

    def with_rules(self, rules: Iterable[Rule]) -> Layout:
        """Return this layout with exactly the given rules. Regions and cages can be dropped, but not made up."""
        wanted = set(rules)
        if wanted == set(self.rules):
            return self
        for rule, part in DRAWN_RULES.items():
            if rule in wanted and rule not in self.rules:
                raise MismatchError(say.RULE_NOT_SHOWN(rule=rule, part=part))
        if "windoku" in wanted and self.size not in WINDOKU_SIZES:
            raise MismatchError(say.WINDOKU_OF_OTHER_SIZE(layout=self))
        if "jigsaw" not in wanted and self.size not in ALL_SIZES:
            raise MismatchError(say.NEEDS_JIGSAW(layout=self))
        layout = self
        if "jigsaw" in self.rules and "jigsaw" not in wanted:
            layout = replace(Layout.of_size(self.size), symbols=self.symbols)
        return replace(
            layout,
            diagonal="diagonal" in wanted,
            windoku="windoku" in wanted,
            cages=self.cages if "killer" in wanted else (),
        )

    @cached_property
    def _places(self) -> tuple[tuple[int, int], ...]:
        return list_places(self.origins, self.size)

    @cached_property
    def _cell_by_place(self) -> dict[tuple[int, int], int]:
        return {place: cell for cell, place in enumerate(self._places)}

    def _list_block(self, top: int, left: int, height: int, width: int) -> tuple[int, ...]:
        return tuple(
            self._cell_by_place[place] for place in product(range(top, top + height), range(left, left + width))
        )

    def _list_blocks(self, kind: str, tops: range, lefts: range, height: int, width: int) -> tuple[Unit, ...]:
        """Return the blocks that start at these rows and columns of each grid. One that grids share comes once."""
        units: dict[tuple[int, ...], Unit] = {}
        for (grid_top, grid_left), grid in zip(self.origins, self.grid_names, strict=True):
            for number, (top, left) in enumerate(product(tops, lefts), 1):
                cells = self._list_block(grid_top + top, grid_left + left, height, width)
                units.setdefault(cells, Unit(kind, number, cells, grid))
        return tuple(units.values())

    def _number_regions(self, labels: tuple[int, ...]) -> tuple[int, ...]:
        """Number the regions as they are first met, so that equal jigsaws compare equal."""
        order = list(dict.fromkeys(labels))
        if len(order) != self.size or any(labels.count(label) != self.size for label in order):
            raise ValueError(say.UNEVEN_REGIONS(size=self.size))
        return tuple(map(order.index, labels))


_PLAIN_LAYOUTS = {size: Layout(size, shapes[0]) for size, shapes in BOX_SHAPES.items()}
CLASSIC = _PLAIN_LAYOUTS[9]


def name_cage(layout: Layout, cage: Cage) -> str:
    """Return a name such as "the 17 cage at r5c1"."""
    return f"the {cage.total} cage at {layout.name(cage.cells[0])}"


def parse_cell_name(text: str) -> str:
    """Return a cell's name in its plain spelling, such as r3c5. Anything else raises ValueError."""
    name = text.strip().lower()
    if not _CELL_NAME.fullmatch(name):
        raise ValueError(say.NOT_A_CELL(text=text))
    return name


def parse_rules(names: str | Iterable[str]) -> tuple[Rule, ...]:
    """Return the rules in a list such as "diagonal,windoku". The word "classic" stands for none."""
    if isinstance(names, str):
        names = names.split(",")
    words = {name.strip().lower() for name in names}
    if words != {"classic"} and not words <= set(get_args(Rule)):
        raise ValueError(say.NOT_RULES(known=", ".join(get_args(Rule)), names=",".join(names)))
    return tuple(rule for rule in get_args(Rule) if rule in words)
