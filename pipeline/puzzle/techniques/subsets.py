"""Pairs, triples and quads: some cells of a unit and as many digits belong to each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..position import Position
from ..units import Unit
from .step import Sketch, Step


@dataclass(frozen=True)
class Subset(Step):
    """`cells` hold `digits` between them. If it is hidden, the digits fit nowhere else in the first of `units`."""

    cells: int
    digits: int
    units: tuple[Unit, ...]
    is_hidden: bool

    @property
    def size(self) -> int:
        """A pair counts as 1."""
        return self.cells.bit_count() - 1

    def sketch(self, position: Position) -> Sketch:
        """Show the subset's own digits in its cells."""
        return Sketch([("pattern", position.geometry.put_each(self.digits, self.cells))], self.units)


def find_naked_subsets(size: int, position: Position) -> Iterator[Subset]:
    """Yield each `size` cells of a unit that have only `size` candidates between them."""
    geometry, options = position.geometry, position.options
    for unit in geometry.units:
        small = [(cell, options[cell]) for cell in unit.cells if 2 <= options[cell].bit_count() <= size]
        for cells, digits in choose_confined(small, size, size):
            around = geometry.list_units_around(cells)
            targets = {other: geometry.put_each(digits, geometry.units[other] ^ cells) for other in around}
            units = tuple(other for other in around if targets[other] & position.live)
            # Cells that share two units are met in both, and are taken in the first that loses a candidate.
            if units and units[0] == unit:
                barred = geometry.join_units(units) ^ cells
                premises = geometry.put_each(geometry.all_digits ^ digits, cells)
                yield Subset(premises, geometry.put_each(digits, barred), cells, digits, units, is_hidden=False)


def find_hidden_subsets(size: int, position: Position) -> Iterator[Subset]:
    """Yield each `size` digits that have only `size` places between them in a unit."""
    geometry = position.geometry
    for unit, unit_cells in geometry.units.items():
        here = [(digit, places & unit_cells) for digit, places in enumerate(position.places)]
        scarce = [(digit, places) for digit, places in here if 2 <= places.bit_count() <= size]
        for digits, cells in choose_confined(scarce, size, size):
            targets = geometry.put_each(geometry.all_digits ^ digits, cells)
            if targets & position.live:
                premises = geometry.put_each(digits, unit_cells ^ cells)
                yield Subset(premises, targets, cells, digits, (unit,), is_hidden=True)


def choose_confined(items: Sequence[tuple[int, int]], count: int, room: int) -> list[tuple[int, int]]:
    """Choose `count` numbered masks in every way that leaves their union at most `room` bits.

    Each choice comes back as the mask of the numbers, and the union. The numbers must be in ascending order.
    """
    if len(items) < count:
        return []
    choices = [(1 << number, mask) for number, mask in items]
    for _ in range(count - 1):
        choices = [
            (chosen | (1 << number), union | mask)
            for chosen, union in choices
            for number, mask in items
            if number >= chosen.bit_length() and (union | mask).bit_count() <= room
        ]
    return choices
