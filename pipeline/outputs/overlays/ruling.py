"""Lists the lines, shading and sums with which a layout is printed, in grid coordinates.

A point is (x, y), counted in cells from the grid's top left corner.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...puzzle.layout import Layout

Point = tuple[float, float]
CAGE_INSET = 0.08
"""How far inside its cells a cage's outline runs."""
_KEYPAD_WIDTH = 3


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
    size = layout.size
    lines = [Line("thin", (0, step), (size, step)) for step in range(1, size)]
    lines += [Line("thin", (step, 0), (step, size)) for step in range(1, size)]
    if layout.diagonal:
        lines += [Line("diagonal", (0, 0), (size, size)), Line("diagonal", (0, size), (size, 0))]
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


def locate_on_keypad(digit: int) -> tuple[int, int]:
    """Return where a pencil mark stands in its cell, as steps of -1, 0 or 1 across and down from the middle."""
    down, across = divmod(digit - 1, _KEYPAD_WIDTH)
    return across - 1, down - 1


def locate_note(layout: Layout, cell: int, digit: int) -> Point:
    """Return where a printed pencil mark stands. A killer's leave room for the sum above them, and for the cage."""
    centre, across_step, down_step = (0.6, 0.26, 0.2) if layout.cages else (0.5, 0.28, 0.28)
    (row, column), (across, down) = layout.position(cell), locate_on_keypad(digit)
    return column + 0.5 + across * across_step, row + centre + down * down_step
