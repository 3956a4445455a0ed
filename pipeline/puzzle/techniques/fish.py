"""Fish: some rows confine a digit to as many columns, or the other way about.

The *base* lines confine the digit, and the *cover* lines lose it. A *fin* is a place in a base line that no cover line
takes in. A finned fish is *sashimi* if some base line has only one place besides its fins.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from ..bits import list_bits
from ..position import Position
from ..units import Unit
from .step import Sketch, Step
from .subsets import choose_confined

_MAX_FIN_LINES = 2
"""Fins must all bar one cell of a cover line, so they lie in its box. A 3x3 box has this many other lines."""


@dataclass(frozen=True)
class Fish(Step):
    """Within `bases`, the digit lies only in `body`, where they cross `covers`, or in `fins`."""

    digit: int
    bases: tuple[Unit, ...]
    covers: tuple[Unit, ...]
    body: int
    fins: int

    @property
    def size(self) -> int:
        """Each line counts, and so does having fins."""
        return len(self.bases) + bool(self.fins)

    def sketch(self, position: Position) -> Sketch:
        """Show the digit's places in the base lines."""
        put = position.geometry.put
        body, fins = put(self.digit, self.body), put(self.digit, self.fins)
        return Sketch([("pattern", body), ("exception", fins)], self.bases, self.covers)


class _Bases(NamedTuple):
    """Some base lines with their `cells`, and each crossing line in which they have the digit, with its cells."""

    digit: int
    lines: tuple[Unit, ...]
    cells: int
    crossing: list[tuple[Unit, int]]


def find_fish(size: int, position: Position) -> list[Fish]:
    """Return each fish of `size` lines that has no fins."""
    return position.search_each_digit(_find_plain_fish, size)


def find_finned_fish(size: int, position: Position, *, sashimi: bool) -> list[Fish]:
    """Return each fish of `size` lines whose fins all bar a cell that the fish itself would bar."""
    return [fish for fish, fewest in position.search_each_digit(_find_finned_fish, size) if sashimi == (fewest == 1)]


def _find_plain_fish(position: Position, digit: int, size: int) -> Iterator[Fish]:
    for bases in _list_bases(position, digit, size, size):
        covered = sum(cells for _, cells in bases.crossing)
        if covered & ~bases.cells & position.places[digit]:
            yield _make_fish(position, bases, 0)


def _find_finned_fish(position: Position, digit: int, size: int) -> Iterator[tuple[Fish, int]]:
    """Yield each finned fish with the fewest places that any of its base lines has besides fins."""
    geometry, places = position.geometry, position.places[digit]
    for bases in _list_bases(position, digit, size, size + _MAX_FIN_LINES):
        crossing = [cells for _, cells in bases.crossing]
        if len(crossing) <= size:
            continue
        inside, outside = places & bases.cells, places & ~bases.cells & sum(crossing)
        # Each line that could hold fins comes with the places that those fins would bar.
        barring = [(cells, geometry.find_common_peers(inside & cells) & outside & ~cells) for cells in crossing]
        for fin_lines in combinations([line for line in barring if line[1]], len(crossing) - size):
            # There are one or two such lines, so the first and the last are all of them.
            (first_cells, first_bars), (last_cells, last_bars) = fin_lines[0], fin_lines[-1]
            uncovered = first_cells | last_cells
            if first_bars & last_bars:
                fewest = min((inside & ~uncovered & geometry.units[line]).bit_count() for line in bases.lines)
                if fewest:
                    yield _make_fish(position, bases, uncovered), fewest


def _list_bases(position: Position, digit: int, size: int, room: int) -> Iterator[_Bases]:
    """Yield each `size` parallel lines that confine a digit to at most `room` crossing lines of the same grid."""
    for grid in range(len(position.layout.origins)):
        yield from _list_bases_in_grid(position, grid, digit, size, room)


def _list_bases_in_grid(position: Position, grid: int, digit: int, size: int, room: int) -> Iterator[_Bases]:
    layout, units = position.layout, position.geometry.units
    (top, left), own = layout.origins[grid], slice(grid * layout.size, (grid + 1) * layout.size)
    in_rows, in_columns = [0] * layout.size, [0] * layout.size
    for row, column in map(layout.position, list_bits(position.places[digit] & position.geometry.grids[grid])):
        in_rows[row - top] |= 1 << (column - left)
        in_columns[column - left] |= 1 << (row - top)
    if layout.size - in_rows.count(0) <= size:
        return
    rows, columns = ([(line, units[line]) for line in lines[own]] for lines in (layout.rows, layout.columns))
    for lines, crossing, spots in ((rows, columns, in_rows), (columns, rows, in_columns)):
        narrow = [(index, mask) for index, mask in enumerate(spots) if 2 <= mask.bit_count() <= room]
        for chosen, reached in choose_confined(narrow, size, room):
            base_lines, cells = zip(*[lines[index] for index in list_bits(chosen)], strict=True)
            yield _Bases(digit, base_lines, sum(cells), [crossing[index] for index in list_bits(reached)])


def _make_fish(position: Position, bases: _Bases, uncovered: int) -> Fish:
    geometry, digit = position.geometry, bases.digit
    covers, cover_cells = zip(*[line for line in bases.crossing if not line[1] & uncovered], strict=True)
    covered = sum(cover_cells)
    fins = position.places[digit] & bases.cells & uncovered
    premises = geometry.put(digit, bases.cells & ~covered & ~fins)
    targets = geometry.put(digit, covered & ~bases.cells & geometry.find_common_peers(fins))
    return Fish(premises, targets, digit, bases.lines, covers, bases.cells & covered, fins)
