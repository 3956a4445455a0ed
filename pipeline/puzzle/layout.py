"""The layout of a puzzle: its size, and the groups of cells that its rules speak of.

A *cell* is a number from 0, in reading order. A *unit* is a group of cells that holds every digit once. A *cage* is a
group that holds no digit twice and adds up to a given sum. Two cells are *peers* if they share a unit or a cage.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

from ..errors import MismatchError
from ..text import puzzles as say

Rule = Literal["diagonal", "jigsaw", "killer", "windoku"]
Digits = tuple[int, ...]
"""One digit for each cell, with 0 for an empty one."""

BOX_SHAPES: dict[int, tuple[tuple[int, int], ...]] = {
    4: ((2, 2),),
    6: ((2, 3), (3, 2)),
    8: ((2, 4), (4, 2)),
    9: ((3, 3),),
}
"""The rows and columns that a box may have at each size. The usual shape comes first."""
SIZES = tuple(BOX_SHAPES)
DRAWN_RULES: dict[Rule, str] = {"jigsaw": "regions", "killer": "cages"}
"""The rules that a name alone cannot give, each with what the puzzle has to show for it."""

_WINDOKU_SIZE = 9
_WINDOW_CORNERS = ((1, 1), (1, 5), (5, 1), (5, 5))
_CELL_NAME = re.compile(r"r([1-9])c([1-9])")


class Unit(NamedTuple):
    """A row, column, box, region, diagonal or window. `number` counts from 1 within its kind."""

    kind: str
    number: int
    cells: tuple[int, ...]

    @property
    def is_box(self) -> bool:
        """Whether it is a box or a region, where a single is easiest to see."""
        return self.kind in ("box", "region")

    def __str__(self) -> str:
        if self.kind == "diagonal":
            return f"the {'falling' if self.number == 1 else 'rising'} diagonal"
        return f"{self.kind} {self.number}"


class Cage(NamedTuple):
    """A killer cage: `cells` hold different digits that add up to `total`."""

    total: int
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Layout:
    """Everything that makes a puzzle 9x9, or a jigsaw, or a killer. The default is the classic puzzle.

    A layout has either `box`, the rows and columns of each box, or `regions`, a jigsaw's region number for each cell.
    An impossible layout raises ValueError.
    """

    size: int = 9
    box: tuple[int, int] | None = (3, 3)
    regions: tuple[int, ...] | None = None
    diagonal: bool = False
    windoku: bool = False
    cages: tuple[Cage, ...] = ()

    def __post_init__(self) -> None:
        # A jigsaw needs no boxes, so it may also have a size in between.
        sizes = SIZES if self.regions is None else range(min(SIZES), max(SIZES) + 1)
        if self.size not in sizes:
            raise ValueError(f"A puzzle's size is one of {', '.join(map(str, sizes))}, not {self.size!r}.")
        if self.regions is not None:
            object.__setattr__(self, "box", None)
            object.__setattr__(self, "regions", self._number_regions(self.regions))
        elif self.box not in BOX_SHAPES[self.size]:
            raise ValueError(f"A {self} puzzle cannot have boxes of {self.box}.")
        if self.windoku and self.size != _WINDOKU_SIZE:
            raise ValueError("Only a 9x9 puzzle can be a windoku.")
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
        return f"{self.size}x{self.size}"

    def __reduce__(self) -> tuple[Any, ...]:
        # This keeps the cached tables out of what is sent between processes.
        return Layout, tuple(getattr(self, field.name) for field in fields(self))

    @property
    def cells(self) -> range:
        """All cells, in reading order."""
        return range(self.size * self.size)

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
        """The rows, from the top."""
        return self._group("row", [cell // self.size for cell in self.cells])

    @cached_property
    def columns(self) -> tuple[Unit, ...]:
        """The columns, from the left."""
        return self._group("column", [cell % self.size for cell in self.cells])

    @cached_property
    def box_of(self) -> tuple[int, ...]:
        """The index in `boxes` of each cell's box or region."""
        if self.box is None:
            assert self.regions is not None
            return self.regions
        height, width = self.box
        boxes_across = self.size // width
        return tuple(row // height * boxes_across + column // width for row, column in map(self.position, self.cells))

    @cached_property
    def boxes(self) -> tuple[Unit, ...]:
        """The boxes or a jigsaw's regions, in the reading order of their first cells."""
        return self._group("box" if self.box else "region", self.box_of)

    @cached_property
    def extra_units(self) -> tuple[Unit, ...]:
        """The diagonals and the windows, where the rules have them."""
        units = []
        if self.diagonal:
            steps = range(self.size)
            units.append(Unit("diagonal", 1, tuple(self.cell_at(step, step) for step in steps)))
            units.append(Unit("diagonal", 2, tuple(self.cell_at(step, self.size - 1 - step) for step in steps)))
        if self.windoku:
            for number, (top, left) in enumerate(_WINDOW_CORNERS, 1):
                cells = tuple(self.cell_at(top + down, left + across) for down in range(3) for across in range(3))
                units.append(Unit("window", number, cells))
        return tuple(units)

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """Every unit: rows, columns, boxes, and then the extra ones."""
        return self.rows + self.columns + self.boxes + self.extra_units

    @cached_property
    def units_of(self) -> tuple[tuple[Unit, ...], ...]:
        """Each cell's row, column and box, followed by any extra units that it lies in."""
        return tuple(tuple(unit for unit in self.units if cell in unit.cells) for cell in self.cells)

    @cached_property
    def peers(self) -> tuple[frozenset[int], ...]:
        """For each cell, the others that cannot hold the same digit."""
        peers: list[set[int]] = [set() for _ in self.cells]
        for cells in [unit.cells for unit in self.units] + [cage.cells for cage in self.cages]:
            for cell in cells:
                peers[cell].update(cells)
        return tuple(frozenset(others - {cell}) for cell, others in enumerate(peers))

    def position(self, cell: int) -> tuple[int, int]:
        """Return a cell's row and column, counted from 0."""
        return divmod(cell, self.size)

    def cell_at(self, row: int, column: int) -> int:
        """Return the cell in a row and column, counted from 0."""
        return row * self.size + column

    def neighbours(self, cell: int) -> list[int]:
        """Return the cells that share a side with a cell."""
        row, column = self.position(cell)
        beside = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        return [self.cell_at(*place) for place in beside if min(place) >= 0 and max(place) < self.size]

    def opposite(self, cell: int) -> int:
        """Return the cell that a half turn of the grid brings to this one's place."""
        return len(self.cells) - 1 - cell

    def name(self, cell: int) -> str:
        """Return a cell's name, such as r3c5."""
        row, column = self.position(cell)
        return f"r{row + 1}c{column + 1}"

    def names(self, cells: Iterable[int]) -> tuple[str, ...]:
        """Return the names of some cells, in reading order."""
        return tuple(map(self.name, sorted(cells)))

    def cell_named(self, name: str) -> int:
        """Return the cell with a name. A name that this grid does not have raises ValueError."""
        row, column = map(int, parse_cell_name(name)[1::2])
        if max(row, column) > self.size:
            raise MismatchError(say.NO_SUCH_CELL(layout=self, name=name, size=self.size))
        return self.cell_at(row - 1, column - 1)

    def with_rules(self, rules: Iterable[Rule]) -> Layout:
        """Return this layout with exactly the given rules. Regions and cages can be dropped, but not made up."""
        wanted = set(rules)
        if wanted == set(self.rules):
            return self
        for rule, part in DRAWN_RULES.items():
            if rule in wanted and rule not in self.rules:
                raise MismatchError(say.RULE_NOT_SHOWN(rule=rule, part=part))
        if "windoku" in wanted and self.size != _WINDOKU_SIZE:
            raise MismatchError(say.WINDOKU_OF_OTHER_SIZE(layout=self))
        if "jigsaw" not in wanted and self.size not in SIZES:
            raise MismatchError(say.NEEDS_JIGSAW(layout=self))
        layout = self
        if "jigsaw" in self.rules and "jigsaw" not in wanted:
            layout = Layout.of_size(self.size)
        return replace(
            layout,
            diagonal="diagonal" in wanted,
            windoku="windoku" in wanted,
            cages=self.cages if "killer" in wanted else (),
        )

    def _group(self, kind: str, group_of: Iterable[int]) -> tuple[Unit, ...]:
        groups: list[list[int]] = [[] for _ in range(self.size)]
        for cell, group in enumerate(group_of):
            groups[group].append(cell)
        return tuple(Unit(kind, number, tuple(cells)) for number, cells in enumerate(groups, 1))

    def _number_regions(self, labels: tuple[int, ...]) -> tuple[int, ...]:
        """Number the regions as they are first met, so that equal jigsaws compare equal."""
        order = list(dict.fromkeys(labels))
        if len(order) != self.size or any(labels.count(label) != self.size for label in order):
            raise ValueError(say.UNEVEN_REGIONS(layout=self, size=self.size))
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
