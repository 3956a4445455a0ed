"""Locked candidates: wherever a digit goes in one unit, it bars the same cells outside it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..position import Position
from ..units import Unit
from .step import Sketch, Step


@dataclass(frozen=True)
class LockedCandidates(Step):
    """In `home`, each of the `digits` must go in one of `cells`. They all lie in `crossing` too.

    Where a variant's rules bar a cell from all of them by way of several units or cages, `crossing` is None.
    """

    digits: int
    cells: int
    home: Unit
    crossing: Unit | None

    def sketch(self, position: Position) -> Sketch:
        """Show the digits' places where the two units cross."""
        pattern = position.geometry.put_each(self.digits, self.cells)
        return Sketch([("pattern", pattern)], [self.home], [self.crossing] if self.crossing else [])

    def merge(self, other: Step) -> "LockedCandidates | None":
        """Return one step for both, if the other locks more digits in the same cells."""
        if not isinstance(other, LockedCandidates):
            return None
        if (other.cells, other.home, other.crossing) != (self.cells, self.home, self.crossing):
            return None
        premises, targets = self.premises | other.premises, self.targets | other.targets
        return replace(self, premises=premises, targets=targets, digits=self.digits | other.digits)


def find_locked_candidates(position: Position, *, in_boxes: bool) -> list[LockedCandidates]:
    """Return each digit whose places in a box, or else in another unit, all bar some other place of that digit.

    Players call the first kind pointing and the second claiming, and find the second harder to see.
    """
    return [step for step in position.search_each_digit(_find_locked) if step.home.is_box == in_boxes]


def _find_locked(position: Position, digit: int) -> Iterator[LockedCandidates]:
    geometry, places = position.geometry, position.places[digit]
    for home, home_cells in geometry.units.items():
        cells = places & home_cells
        if cells.bit_count() < 2:
            continue
        barred = geometry.find_common_peers(cells) & ~home_cells
        if not barred & places:
            continue
        premises = geometry.put(digit, home_cells ^ cells)
        for crossing in geometry.list_units_around(cells):
            rest = geometry.units[crossing] & barred
            if rest & places:
                yield LockedCandidates(premises, geometry.put(digit, rest), 1 << digit, cells, home, crossing)
            barred ^= rest
        if barred & places:
            yield LockedCandidates(premises, geometry.put(digit, barred), 1 << digit, cells, home, None)
