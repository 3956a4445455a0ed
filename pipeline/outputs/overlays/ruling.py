"""Lists the lines, shading and sums with which a layout is printed, in grid coordinates.

A point is (x, y), counted in cells from the grid's top left corner.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...puzzle.layout import Layout

Point = tuple[float, float]
CAGE_INSET = 0.08
"""How far inside its cells a cage's outline runs."""


class Line(NamedTuple):
    """A straight line of the grid."""

    style: Literal["thin", "thick", "diagonal", "cage"]
    start: Point
    end: Point


@dataclass(frozen=True)
class Ruling:
    """An empty grid. Thin `lines` come first, and `sums` gives the sum in the corner of each cage's first cell."""

    lines: tuple[Line, ...]
    shaded: tuple[int, ...]
    sums: dict[int, int]


def list_ruling(layout: Layout) -> Ruling:
    """Return all that is printed of a puzzle besides its digits."""
    thin, diagonals = [], []
    for top, left in layout.origins:
        bottom, right = top + layout.size, left + layout.size
        thin += [Line("thin", (left, y), (right, y)) for y in range(top + 1, bottom)]
        thin += [Line("thin", (x, top), (x, bottom)) for x in range(left + 1, right)]
        if layout.diagonal:
            diagonals += [
                Line("diagonal", (left, top), (right, bottom)),
                Line("diagonal", (left, bottom), (right, top)),
            ]
    lines = [*thin, *diagonals]
    for cage in layout.cages:
        lines += [Line("cage", start, end) for start, end in outline_cells(layout, cage.cells, CAGE_INSET)]
    for box in layout.boxes:
        lines += [Line("thick", start, end) for start, end in outline_cells(layout, box.cells)]
    shaded = tuple(cell for unit in layout.extra_units if unit.kind == "window" for cell in unit.cells)
    return Ruling(tuple(lines), shaded, {cage.cells[0]: cage.total for cage in layout.cages})


def outline_cells(layout: Layout, cells: tuple[int, ...], inset: float = 0) -> Iterator[tuple[Point, Point]]:
    """Yield the edges of a group of cells, one cell's side at a time, drawn `inset` inside the group."""
    inside = {layout.position(cell) for cell in cells}
    for row, column in sorted(inside):
        for down, across in ((-1, 0), (0, 1), (1, 0), (0, -1)):
            if (row + down, column + across) in inside:
                continue
            ends = []
            for along_down, along_across in ((across, down), (-across, -down)):
                # A side stops short at an outer corner, runs on past an inner one, and otherwise meets the next.
                reach = 0.5
                if (row + along_down, column + along_across) not in inside:
                    reach -= inset
                elif (row + along_down + down, column + along_across + across) in inside:
                    reach += inset
                x = column + 0.5 + across * (0.5 - inset) + along_across * reach
                y = row + 0.5 + down * (0.5 - inset) + along_down * reach
                ends.append((round(x, 3), round(y, 3)))
            yield min(ends), max(ends)


def count_keys_across(size: int) -> int:
    """Return how many pencil marks stand side by side in a cell, in a puzzle of some size."""
    return max(math.ceil(math.sqrt(size)), 3)


def locate_on_keypad(digit: int, size: int) -> Point:
    """Return where a digit's key lies on a square keypad, across and down from its middle, as a share of its side."""
    columns = count_keys_across(size)
    rows = max(math.ceil(size / columns), 3)
    down, across = divmod(digit - 1, columns)
    return (across + 0.5) / columns - 0.5, (down + 0.5) / rows - 0.5


def locate_note(layout: Layout, cell: int, digit: int) -> Point:
    """Return where a printed pencil mark stands. A killer's leave room for the sum above them, and for the cage."""
    middle, width, height = 0.5, 0.84, 0.84
    if layout.cages:
        middle, width, height = 0.6, 0.78, 0.6
    elif count_keys_across(layout.size) > 3:
        width = 0.88
    (row, column), (across, down) = layout.position(cell), locate_on_keypad(digit, layout.size)
    return column + 0.5 + across * width, row + middle + down * height


def measure_note(layout: Layout) -> float:
    """Return the size of the font for a printed pencil mark, in cells."""
    if layout.cages:
        return 0.17
    if count_keys_across(layout.size) == 3:
        return 0.238
    return 0.16 if layout.symbol_width > 1 else 0.2
