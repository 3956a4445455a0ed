"""Singles: a digit with one place left in a unit, and a cell with one candidate left."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..bits import list_bits
from ..position import Position
from ..units import Unit
from .step import Placement, Sketch, Technique


@dataclass(frozen=True)
class HiddenSingle(Placement):
    """The cell is the only place for the digit in `unit`."""

    unit: Unit

    def list_blockers(self, position: Position) -> list[int]:
        """Return a few cells that hold the digit, and between them bar it from all the unit's cells that they can."""
        peers = position.layout.peers
        open_cells = {cell for cell in self.unit.cells if cell != self.cell and not position.digits[cell]}
        holders = [cell for cell, digit in enumerate(position.digits) if digit == self.digit]
        blockers = []
        while holders:
            best = max(holders, key=lambda holder: len(peers[holder] & open_cells))
            if peers[best].isdisjoint(open_cells):
                break
            blockers.append(best)
            open_cells -= peers[best]
        return sorted(blockers)

    def sketch(self, position: Position) -> Sketch:
        """Point at the digits that bar the unit's other cells."""
        return Sketch((), [self.unit], supports=self.list_blockers(position))


@dataclass(frozen=True)
class NakedSingle(Placement):
    """The digit is the cell's only candidate."""

    def sketch(self, position: Position) -> Sketch:
        """Point at the nearest peer that holds each of the other digits."""
        layout = position.layout
        row, column = layout.position(self.cell)

        def measure_distance(cell: int) -> tuple[int, int]:
            other_row, other_column = layout.position(cell)
            return abs(other_row - row) + abs(other_column - column), cell

        farthest_first = sorted(layout.peers[self.cell], key=measure_distance, reverse=True)
        holders = {position.digits[peer]: peer for peer in farthest_first if position.digits[peer]}
        return Sketch((), supports=sorted(holders.values()))


@dataclass(frozen=True)
class Reveal(Placement):
    """No technique applies, so the digit comes from the solution."""

    def sketch(self, position: Position) -> Sketch:
        """There is no pattern."""
        return Sketch(())


def find_hidden_singles(position: Position) -> Iterator[HiddenSingle]:
    """Yield each digit that has one place left in a unit."""
    geometry = position.geometry
    for unit, digit, place in _list_last_places(position):
        others = geometry.put(digit, geometry.units[unit] ^ place)
        yield HiddenSingle(others, 0, place.bit_length() - 1, digit, unit)


def _list_last_places(position: Position) -> list[tuple[Unit, int, int]]:
    """Return the unit, the digit and the cell mask of each hidden single."""
    open_digits = [(digit, places) for digit, places in enumerate(position.places) if places]
    return [
        (unit, digit, places & cells)
        for unit, cells in position.geometry.units.items()
        for digit, places in open_digits
        if (places & cells).bit_count() == 1
    ]


def find_naked_singles(position: Position) -> Iterator[NakedSingle]:
    """Yield each cell that has one candidate left."""
    lone = _find_lone_cells(position)
    for digit, places in enumerate(position.places):
        for cell in list_bits(places & lone):
            yield NakedSingle(position.find_absent(cell), 0, cell, digit)


HIDDEN_SINGLE = Technique("hidden single", 1.0, find_hidden_singles)
NAKED_SINGLE = Technique("naked single", 1.1, find_naked_singles)


def mask_singles(position: Position) -> tuple[Technique[Placement] | None, int, int]:
    """Return the easier kind of single that a position has, the mask of those, and the mask of the ones in boxes."""
    placed = in_boxes = 0
    # Most rounds are of hidden singles, and making a step of each would take longer than finding it.
    for unit, digit, place in _list_last_places(position):
        candidate = position.geometry.put(digit, place)
        placed |= candidate
        if unit.is_box:
            in_boxes |= candidate
    if placed:
        return HIDDEN_SINGLE, placed, in_boxes
    for step in find_naked_singles(position):
        placed |= step.get_candidate(position)
    return NAKED_SINGLE if placed else None, placed, 0


def _find_lone_cells(position: Position) -> int:
    """Return the mask of the cells that have exactly one candidate."""
    once = twice = 0
    for places in position.places:
        twice |= once & places
        once |= places
    return once & ~twice
