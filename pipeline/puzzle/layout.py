"""The layout of a puzzle: its size and shape, its symbols, and its rules.

`geometry.py` has where its cells lie, and `units.py` builds the groups that its rules speak of. A *digit* is a cell's
value, from 1, and its *symbol* is what is printed for it. Two cells are *peers* if they share a unit or a cage.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, get_args

from ..errors import MismatchError
from ..text import puzzles as say
from .figures import FIGURES, ONE_GRID, Origins, check_origins
from .geometry import Geometry
from .names import Rule, parse_cell_name
from .symbols import Symbols, check_symbols, list_numbers
from .units import (
    Cage,
    Unit,
    list_boxes,
    list_columns,
    list_diagonals,
    list_hidden_windows,
    list_regions,
    list_rows,
    list_windows,
)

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


@dataclass(frozen=True)
class Layout(Geometry):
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
    def has_numbers(self) -> bool:
        """Whether each digit is printed as its own number."""
        return self.symbols == list_numbers(self.size)

    @property
    def symbol_width(self) -> int:
        """The characters in the longest symbol, which is 2 where the numbers go beyond 9."""
        return max(map(len, self.symbols))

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
    def rows(self) -> tuple[Unit, ...]:
        """The rows of each grid in turn, from the top."""
        return list_rows(self)

    @cached_property
    def columns(self) -> tuple[Unit, ...]:
        """The columns of each grid in turn, from the left."""
        return list_columns(self)

    @cached_property
    def boxes(self) -> tuple[Unit, ...]:
        """The boxes or a jigsaw's regions, each grid's in reading order. A shared box counts in its first grid only."""
        return list_boxes(self, *self.box) if self.box else list_regions(self, self.regions or ())

    @cached_property
    def box_of(self) -> tuple[int, ...]:
        """The index in `boxes` of each cell's box or region."""
        index_of = {cell: index for index, box in enumerate(self.boxes) for cell in box.cells}
        return tuple(index_of[cell] for cell in self.cells)

    @cached_property
    def extra_units(self) -> tuple[Unit, ...]:
        """The diagonals and the windows, where the rules have them."""
        diagonals = list_diagonals(self) if self.diagonal else ()
        windows = list_windows(self) if self.windoku else ()
        return diagonals + windows

    @cached_property
    def hidden_units(self) -> tuple[tuple[int, ...], ...]:
        """The groups of cells that a windoku's windows leave over, each of which must hold every digit too."""
        return list_hidden_windows(self) if self.windoku else ()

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

    def get_lines(self, cell: int) -> tuple[Unit, Unit]:
        """Return a cell's row and column in the first grid that it lies in."""
        units = self.units_of[cell]
        return units[0], next(unit for unit in units if unit.kind == "column")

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

    def _number_regions(self, labels: tuple[int, ...]) -> tuple[int, ...]:
        """Number the regions as they are first met, so that equal jigsaws compare equal."""
        order = list(dict.fromkeys(labels))
        if len(order) != self.size or any(labels.count(label) != self.size for label in order):
            raise ValueError(say.UNEVEN_REGIONS(size=self.size))
        return tuple(map(order.index, labels))


_PLAIN_LAYOUTS = {size: Layout(size, shapes[0]) for size, shapes in BOX_SHAPES.items()}
CLASSIC = _PLAIN_LAYOUTS[9]
