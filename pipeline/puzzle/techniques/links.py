"""Strong links, of which chains are made. A link has two *ends*, and at least one of them is true.

An end is a mask of candidates of one digit, and is true if any of them is. An end with several is a *group*.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..bits import list_bits
from ..position import Position
from ..units import Unit


class Link(NamedTuple):
    """If `start` is false, `end` is true, so long as the candidates in `premises` are false.

    The ends are either all of a digit's places in `unit`, or two digits of `cells`, which have just one candidate more
    than they need. Those are one cell with two candidates, or an almost locked set within `unit`.
    """

    start: int
    end: int
    premises: int
    unit: Unit | None
    cells: int = 0

    def reverse(self) -> "Link":
        """Return the link as read from its other end."""
        return Link(self.end, self.start, self.premises, self.unit, self.cells)

    @property
    def size(self) -> int:
        """How much there is to follow: 1 for a plain link, and more for a group or a set of cells."""
        if self.cells:
            return self.cells.bit_count()
        return 1 if (self.start | self.end).bit_count() == 2 else 2


def find_cell_links(position: Position) -> Iterator[Link]:
    """Yield a link for each cell that has two candidates."""
    geometry = position.geometry
    for cell in list_bits(position.pairs):
        first, second = (geometry.put(digit, 1 << cell) for digit in list_bits(position.options[cell]))
        yield Link(first, second, position.find_absent(cell), None, 1 << cell)


def find_unit_links(position: Position) -> list[Link]:
    """Return a link for each digit that has two places in a unit."""
    return position.search_each_digit(link_places)


def find_group_links(position: Position) -> list[Link]:
    """Return the links between groups, for every digit."""
    return position.search_each_digit(link_groups)


def link_places(position: Position, digit: int) -> Iterator[Link]:
    """Yield a link for each unit that has two places for a digit."""
    geometry, places = position.geometry, position.places[digit]
    for unit, cells in geometry.units.items():
        if (places & cells).bit_count() == 2:
            both = geometry.put(digit, places & cells)
            last = 1 << (both.bit_length() - 1)
            yield Link(both ^ last, last, geometry.put(digit, cells & ~places), unit)


def link_groups(position: Position, digit: int) -> Iterator[Link]:
    """Yield a link for each way to split a digit's places in a unit in two, so that each part bars a place outside."""
    geometry, places = position.geometry, position.places[digit]
    parts = {places & cells for cells in geometry.units.values()}
    for unit, cells in geometry.units.items():
        here = places & cells
        if here.bit_count() < 3:
            continue
        shared = {here & part for part in parts} - {0, here}
        for first in sorted({min(part, here ^ part) for part in shared}):
            second = here ^ first
            if all(geometry.find_common_peers(part) & places & ~cells for part in (second, first)):
                premises = geometry.put(digit, cells ^ here)
                yield Link(geometry.put(digit, first), geometry.put(digit, second), premises, unit)
