"""Arguments from the puzzle having one solution: no empty cells may end up with digits that could change places.

Only empty cells are used, so a given is never taken for one that could change. Digits can change places only if every
unit and every cage keeps the digits it had, which rules out many rectangles in a variant. Where grids overlap, it
rules out every rectangle that a grid holds only a part of.

A rectangle's *floor* is its corners that have no candidates but its two digits, and its *roof* is the others.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from ..bits import list_bits, make_mask
from ..position import Geometry, Position
from ..units import Unit
from .step import Sketch, Step
from .subsets import choose_confined

Escape = Literal["one roof", "one extra", "subset", "locked side", "locked lines", "locked corner"]
"""How a rectangle is avoided. Players number these as types 1, 2 or 5, 3, 4 and 6, and call the last one hidden."""
_MAX_PARTNERS = 6
"""A unit of nine cells has room for no more. In a longer one, larger subsets would take too long to find."""


@dataclass(frozen=True)
class Rectangle(Step):
    """The `corners` cannot all hold `digits`.

    With a locked escape, `locked_digit` fits only in the corners within `units`. With a subset, the roof's other
    candidates and the cells in `partners` use up their digits in `units`.
    """

    escape: Escape
    corners: int
    digits: int
    floor: int
    units: tuple[Unit, ...] = ()
    locked_digit: int = 0
    partners: int = 0

    @property
    def size(self) -> int:
        """The rectangle counts as 2, and each unit or cell that it needs besides as 1."""
        return 2 + len(self.units) + self.partners.bit_count()

    def sketch(self, position: Position) -> Sketch:
        """Show the two digits in the corners, and the candidates that offer a way out."""
        geometry = position.geometry
        pattern = geometry.put_each(self.digits, self.corners)
        ways_out = 0 if self.locked_digit else geometry.put_all(self.corners) & ~pattern
        return Sketch([("pattern", pattern), ("exception", ways_out | geometry.put_all(self.partners))], self.units)


@dataclass(frozen=True)
class Grave(Step):
    """But for `digit` in `cell`, every cell has two candidates, and every unit has two places for each digit.

    Players call that a bivalue universal grave, or BUG. Any solution of one has a twin in the other candidates.
    """

    cell: int
    digit: int

    @property
    def size(self) -> int:
        """It takes a look at the whole grid."""
        return 3

    def sketch(self, position: Position) -> Sketch:
        """Show every candidate that is left."""
        extra = position.geometry.put(self.digit, 1 << self.cell)
        return Sketch([("exception", extra), ("pattern", position.live ^ extra)])


class _Frame(NamedTuple):
    """Four empty corners that could hold two digits crosswise. `premises` keeps the floor to those digits."""

    corners: int
    digits: int
    floor: int
    roof: int
    premises: int


def find_unique_rectangles(position: Position) -> Iterator[Rectangle]:
    """Yield each rectangle of types 1 to 6."""
    for frame in _list_frames(position):
        for find in (_find_extras, _find_subsets, _find_locked_roofs):
            yield from (step for step in find(position, frame) if step.targets & position.live)


def find_hidden_rectangles(position: Position) -> Iterator[Rectangle]:
    """Yield each corner, opposite a floor corner, whose row and column have one digit only in the rectangle."""
    geometry = position.geometry
    for corners, digits, floor, _, _ in _list_frames(position):
        in_order = list_bits(corners)
        for start, opposite in zip(in_order, reversed(in_order), strict=True):
            if not (floor >> start) & 1:
                continue
            lines = position.layout.get_lines(opposite)
            for locked, elsewhere in _list_locked_digits(position, digits, corners, lines):
                targets = geometry.put_each(digits ^ (1 << locked), 1 << opposite)
                if targets & position.live:
                    premises = elsewhere | geometry.put_each(geometry.all_digits ^ digits, 1 << start)
                    yield Rectangle(premises, targets, "locked corner", corners, digits, 1 << start, lines, locked)


def find_graves(position: Position) -> Iterator[Grave]:
    """Yield the one candidate, if there is one, without which the position would be a grave."""
    geometry = position.geometry
    others = list_bits(geometry.get_cells(position.live) & ~position.pairs)
    if len(others) != 1 or position.options[others[0]].bit_count() != 3:
        return
    (cell,) = others
    for digit in list_bits(position.options[cell]):
        extra = geometry.put(digit, 1 << cell)
        places = position.remove(extra).places
        if all((cells & group).bit_count() in (0, 2) for group in _list_groups(geometry) for cells in places):
            premises = geometry.put_all(geometry.all_cells) & ~position.live
            yield Grave(premises, geometry.put_all(1 << cell) ^ extra, cell, digit)


def _find_extras(position: Position, frame: _Frame) -> Iterator[Rectangle]:
    geometry = position.geometry
    corners, digits, floor, roof, premises = frame
    extras = geometry.put_each(geometry.all_digits ^ digits, roof)
    if roof.bit_count() == 1:
        yield Rectangle(premises, geometry.put_each(digits, roof), "one roof", corners, digits, floor)
    elif (position.find_digits(roof) & ~digits).bit_count() == 1:
        targets = geometry.find_common_rivals(extras & position.live)
        yield Rectangle(premises | (extras & ~position.live), targets, "one extra", corners, digits, floor)


def _find_subsets(position: Position, frame: _Frame) -> Iterator[Rectangle]:
    geometry, options = position.geometry, position.options
    corners, digits, floor, roof, premises = frame
    extras = position.find_digits(roof) & ~digits
    if roof.bit_count() != 2 or extras.bit_count() < 2:
        return
    for unit in geometry.list_units_around(roof):
        others = [(cell, options[cell] | extras) for cell in unit.cells if options[cell] and not (roof >> cell) & 1]
        for count in range(1, min(len(others), _MAX_PARTNERS + 1)):
            for partners, used in choose_confined(others, count, count + 1):
                if used.bit_count() == count + 1 and not used & digits:
                    unused = geometry.all_digits ^ used
                    absent = geometry.put_each(unused, partners) | geometry.put_each(unused ^ digits, roof)
                    units = tuple(geometry.list_units_around(roof | partners))
                    targets = geometry.put_each(used, geometry.join_units(units) ^ roof ^ partners)
                    yield Rectangle(premises | absent, targets, "subset", corners, digits, floor, units, 0, partners)


def _find_locked_roofs(position: Position, frame: _Frame) -> Iterator[Rectangle]:
    geometry = position.geometry
    corners, digits, floor, roof, premises = frame
    if roof.bit_count() != 2:
        return
    sides = geometry.list_units_around(roof)
    for unit in sides:
        for locked, elsewhere in _list_locked_digits(position, digits, roof, (unit,)):
            targets = geometry.put_each(digits ^ (1 << locked), roof)
            yield Rectangle(premises | elsewhere, targets, "locked side", corners, digits, floor, (unit,), locked)
    if not sides:
        first, second = map(position.layout.get_lines, list_bits(roof))
        for lines in zip(first, second, strict=True):
            for locked, elsewhere in _list_locked_digits(position, digits, corners, lines):
                targets = geometry.put(locked, roof)
                yield Rectangle(premises | elsewhere, targets, "locked lines", corners, digits, floor, lines, locked)


def _list_locked_digits(
    position: Position, digits: int, cells: int, units: tuple[Unit, ...]
) -> Iterator[tuple[int, int]]:
    """Yield each of some digits that fits only in `cells` within some units, and the candidates that it lacks."""
    elsewhere = position.geometry.join_units(units) & ~cells
    for digit in list_bits(digits):
        if not position.places[digit] & elsewhere:
            yield digit, position.geometry.put(digit, elsewhere)


def _list_frames(position: Position) -> Iterator[_Frame]:
    geometry, options = position.geometry, position.options
    for cell in list_bits(position.pairs):
        digits = options[cell]
        first, second = (position.places[digit] for digit in list_bits(digits))
        for falling, rising in _list_rectangles(geometry)[cell]:
            if (falling & ~first or rising & ~second) and (falling & ~second or rising & ~first):
                continue
            corners = falling | rising
            floor = make_mask(corner for corner in list_bits(corners) if not options[corner] & ~digits)
            # A frame is met from each of its corners with two candidates, and is taken at the last of them.
            if floor != corners and (floor & position.pairs).bit_length() - 1 == cell:
                premises = geometry.put_each(geometry.all_digits ^ digits, floor)
                yield _Frame(corners, digits, floor, corners ^ floor, premises)


@lru_cache(maxsize=16)
def _list_rectangles(geometry: Geometry) -> list[list[tuple[int, int]]]:
    """Return for each cell the rectangles whose digits could change places, as the masks of their two diagonals."""
    layout, groups = geometry.layout, _list_groups(geometry)
    groups_of = [make_mask(n for n, group in enumerate(groups) if (group >> cell) & 1) for cell in layout.cells]
    rectangles: list[list[tuple[int, int]]] = [[] for _ in layout.cells]
    for upper, lower in combinations(layout.rows, 2):
        if upper.grid != lower.grid:
            continue
        for (a, c), (b, d) in combinations(zip(upper.cells, lower.cells, strict=True), 2):
            # Each group must meet both diagonals or neither. One that holds a whole diagonal bars the pattern anyway.
            is_balanced = (groups_of[a] | groups_of[d]) == (groups_of[b] | groups_of[c])
            if is_balanced and not groups_of[a] & groups_of[d] and not groups_of[b] & groups_of[c]:
                for corner in (a, b, c, d):
                    rectangles[corner].append(((1 << a) | (1 << d), (1 << b) | (1 << c)))
    return [list(dict.fromkeys(own)) for own in rectangles]  # One that several grids share is met in each.


def _list_groups(geometry: Geometry) -> list[int]:
    """Return the cell mask of every unit and every cage."""
    return [*geometry.units.values(), *(make_mask(cage.cells) for cage in geometry.layout.cages)]
