"""A position: the digits that are placed and the candidates that are left, as bit masks.

There are three kinds of mask. A *cell mask* has bit c set for cell c, and a *digit mask* has bit d set for digit d.
A *candidate* is a digit in a cell, numbered `digit * cell count + cell`, and a *candidate mask* has a bit for each.
So a candidate mask is one cell mask for each digit, side by side. Two candidates are *rivals* if both cannot be true.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar, TypeVarTuple

from .bits import list_bits, make_mask
from .layout import Layout
from .units import Unit

_Found = TypeVar("_Found")
_Arguments = TypeVarTuple("_Arguments")


class Geometry:
    """A layout's units and peers as masks. Get one from `get_geometry`."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.cell_count = count = len(layout.cells)
        self.all_cells = (1 << count) - 1
        self.all_digits = make_mask(layout.digits)
        scanning_order = layout.boxes + layout.rows + layout.columns + layout.extra_units
        self.units = {unit: make_mask(unit.cells) for unit in scanning_order}
        """Each unit's cell mask, in the order in which people scan them."""
        self.grids = [make_mask(cells) for cells in layout.grids]
        self.peers = [make_mask(peers) for peers in layout.peers]
        self._first_cell = make_mask(digit * count for digit in layout.digits)
        self.rivals = [0] * count + [
            (self.peers[cell] << digit * count) | ((self._first_cell ^ (1 << digit * count)) << cell)
            for digit in layout.digits
            for cell in layout.cells
        ]
        """Each candidate's rivals: the other digits of its cell, and its digit in the cell's peers."""
        self._read_digits = cache(lambda in_first_cell: make_mask(each // count for each in list_bits(in_first_cell)))

    def split(self, candidate: int) -> tuple[int, int]:
        """Return a candidate's cell and digit."""
        digit, cell = divmod(candidate, self.cell_count)
        return cell, digit

    def put(self, digit: int, cells: int) -> int:
        """Return the candidate mask of one digit in some cells."""
        return cells << digit * self.cell_count

    def put_each(self, digits: int, cells: int) -> int:
        """Return the candidate mask of each of some digits in each of some cells."""
        return sum([cells << digit * self.cell_count for digit in list_bits(digits)])

    def put_all(self, cells: int) -> int:
        """Return the candidate mask of every digit in some cells."""
        return cells * self._first_cell

    def get_cells(self, candidates: int) -> int:
        """Return the mask of the cells in which some candidates lie."""
        cells = 0
        while candidates := candidates >> self.cell_count:
            cells |= candidates
        return cells & self.all_cells

    def get_digit(self, candidates: int) -> int:
        """Return the digit of some candidates that all have the same one."""
        return (candidates.bit_length() - 1) // self.cell_count

    def get_options(self, candidates: int, cell: int) -> int:
        """Return the digit mask of those of some candidates that lie in one cell."""
        return self._read_digits((candidates >> cell) & self._first_cell)

    def find_common_peers(self, cells: int) -> int:
        """Return the cells that are peers of every one of some cells."""
        common = self.all_cells
        while cells:
            cell = cells.bit_length() - 1
            common &= self.peers[cell]
            cells ^= 1 << cell
        return common

    def find_common_rivals(self, candidates: int) -> int:
        """Return the candidates that are false if any one of some candidates is true. There must be at least one."""
        common = -1
        while candidates:
            candidate = candidates.bit_length() - 1
            common &= self.rivals[candidate]
            candidates ^= 1 << candidate
        return common

    def join_units(self, units: Iterable[Unit]) -> int:
        """Return the mask of the cells that lie in any of some units."""
        return make_mask(cell for unit in units for cell in unit.cells)

    def list_units_around(self, cells: int) -> list[Unit]:
        """Return the units that hold every one of some cells."""
        return [unit for unit in self.layout.units_of[cells.bit_length() - 1] if not cells & ~self.units[unit]]


@lru_cache(maxsize=16)
def get_geometry(layout: Layout) -> Geometry:
    """Return a layout's masks, which are worked out once."""
    return Geometry(layout)


class Position:
    """The state of a solve. It is never changed. `live` is the mask of the candidates left in the empty cells."""

    def __init__(self, geometry: Geometry, digits: Sequence[int], live: int, searches: dict[Any, Any]) -> None:
        self.geometry, self.layout = geometry, geometry.layout
        self.digits, self.live = digits, live
        count, all_cells = geometry.cell_count, geometry.all_cells
        self.places = [(live >> digit * count) & all_cells for digit in range(self.layout.size + 1)]
        """The cell mask of each digit's candidates, indexed by the digit."""
        self._searches = searches

    @classmethod
    def start(cls, layout: Layout, digits: Sequence[int]) -> Position:
        """Return the position in which only the placed digits have ruled candidates out."""
        geometry = get_geometry(layout)
        blank = cls(geometry, [0] * geometry.cell_count, geometry.put_all(geometry.all_cells), {})
        return blank.place(make_mask(digit * geometry.cell_count + cell for cell, digit in enumerate(digits) if digit))

    def place(self, candidates: int) -> Position:
        """Return the position after some candidates are entered."""
        digits, gone = list(self.digits), candidates
        for candidate in list_bits(candidates):
            cell, digit = self.geometry.split(candidate)
            digits[cell] = digit
            gone |= self.geometry.rivals[candidate]
        return Position(self.geometry, digits, self.live & ~gone, self._searches)

    def remove(self, candidates: int) -> Position:
        """Return the position after some candidates are ruled out."""
        return Position(self.geometry, self.digits, self.live & ~candidates, self._searches)

    def restore(self, candidates: int) -> Position:
        """Return the position before some candidates were ruled out."""
        return Position(self.geometry, self.digits, self.live | candidates, self._searches)

    def search_digit(
        self, digit: int, find: Callable[[Position, int, *_Arguments], Iterable[_Found]], *arguments: *_Arguments
    ) -> list[_Found]:
        """Return what `find` yields for a digit. It must look at nothing but that digit's places.

        Most steps change few digits, so the result is kept for the positions that follow from this one.
        """
        key = find, arguments, digit, self.places[digit]
        found: list[_Found] | None = self._searches.get(key)
        if found is None:
            found = self._searches[key] = list(find(self, digit, *arguments))
        return found

    def search_each_digit(
        self, find: Callable[[Position, int, *_Arguments], Iterable[_Found]], *arguments: *_Arguments
    ) -> list[_Found]:
        """Return all that `search_digit` finds for the digits that are not yet finished."""
        open_digits = [digit for digit, places in enumerate(self.places) if places]
        return [found for digit in open_digits for found in self.search_digit(digit, find, *arguments)]

    @cached_property
    def options(self) -> list[int]:
        """The digit mask of each cell's candidates."""
        return [self.geometry.get_options(self.live, cell) for cell in self.layout.cells]

    @cached_property
    def pairs(self) -> int:
        """The mask of the cells that have exactly two candidates."""
        once = twice = thrice = 0
        for cells in self.places:
            thrice |= twice & cells
            twice |= once & cells
            once |= cells
        return twice & ~thrice

    def find_digits(self, cells: int) -> int:
        """Return the digit mask of the candidates that some cells have between them."""
        return make_mask(digit for digit, places in enumerate(self.places) if places & cells)

    def find_absent(self, cell: int) -> int:
        """Return the mask of the candidates that a cell no longer has."""
        return self.geometry.put_all(1 << cell) & ~self.live
