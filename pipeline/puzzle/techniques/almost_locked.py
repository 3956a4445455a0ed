"""Almost locked sets (ALS): some cells of a unit with just one candidate more than they need.

Such a set can go without any one of its digits, but not without two. A digit is *restricted* between two sets if each
of its places in one is a peer of each in the other, so that at most one of the sets holds it.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ..bits import list_bits
from ..layout import CLASSIC
from ..position import Position
from ..roles import LinkKind
from ..units import Unit
from .links import Link
from .step import Sketch, Step

_MAX_CELLS_IN_LARGE_GRID = 5
"""A unit of 16 cells has 128 times the subsets of one of nine, which is too many to try."""


class AlmostLockedSet(NamedTuple):
    """`cells` of `unit`, with only `digits` between them."""

    cells: int
    digits: int
    unit: Unit


@dataclass(frozen=True)
class SetPair(Step):
    """ALS-XZ: two `sets` with one or two `restricted` digits.

    With one, some set goes without it and holds all its other digits. With two, each set goes without one of them.
    """

    sets: tuple[AlmostLockedSet, AlmostLockedSet]
    restricted: int

    @property
    def size(self) -> int:
        """The number of cells."""
        return sum(each.cells.bit_count() for each in self.sets)

    def sketch(self, position: Position) -> Sketch:
        """Show the two sets, joined by their restricted digits."""
        geometry, (first, second) = position.geometry, self.sets
        links: list[tuple[LinkKind, int, int]] = [
            ("clashes", geometry.put(digit, first.cells), geometry.put(digit, second.cells))
            for digit in list_bits(self.restricted)
        ]
        return Sketch(
            [("one group", geometry.put_all(first.cells)), ("other group", geometry.put_all(second.cells))],
            [each.unit for each in self.sets if each.cells.bit_count() > 1],
            links=links,
        )


def find_set_pairs(max_cells: int, position: Position) -> Iterator[SetPair]:
    """Yield each ALS-XZ of at most `max_cells` cells in all that rules out something new, smallest first."""
    sets = _list_sets(position, max_cells - 1)
    sizes = [each.cells.bit_count() for each in sets]
    barred, restricted_once, restricted_twice = _relate_sets(position, sets)
    steps = []
    for number, first in enumerate(sets):
        # The sets are in order of size, so those that are small enough, and not yet paired, come first.
        count = min(number, bisect_right(sizes, max_cells - sizes[number]))
        within_reach = barred[number] & position.live
        for other in list_bits(restricted_once[number] & ((1 << count) - 1)):
            if within_reach & barred[other] or (restricted_twice[number] >> other) & 1:
                step = _pair_sets(position, (sets[other], first), barred[other], barred[number])
                if step:
                    steps.append(step)

    ruled_out = 0
    for step in sorted(steps, key=lambda step: step.size):
        if step.targets & position.live & ~ruled_out:
            ruled_out |= step.targets
            yield step


def find_set_links(max_cells: int, position: Position) -> Iterator[Link]:
    """Yield a link between each two digits of each set of 2 to `max_cells` cells, smallest first."""
    geometry, places = position.geometry, position.places
    for each in _list_sets(position, max_cells):
        if each.cells.bit_count() > 1:
            premises = _find_premises(position, each)
            ends = [geometry.put(digit, each.cells & places[digit]) for digit in list_bits(each.digits)]
            for start, end in combinations(ends, 2):
                yield Link(start, end, premises, each.unit, each.cells)


def _relate_sets(position: Position, sets: list[AlmostLockedSet]) -> tuple[list[int], list[int], list[int]]:
    """Return three masks for each set.

    The first has the candidates that the set would bar by holding each of its digits. The others have the numbers of
    the sets with which it has at least one restricted digit, and at least two.
    """
    geometry, places = position.geometry, position.places
    sets_with = [0] * geometry.cell_count
    for number, each in enumerate(sets):
        for cell in list_bits(each.cells):
            sets_with[cell] |= 1 << number

    @cache
    def relate_places(digit: int, cells: int) -> tuple[int, int]:
        """Return what a digit bars if it is in some cells, and the sets whose places for it are all barred."""
        peers = geometry.find_common_peers(cells)
        near = far = 0
        for cell in list_bits(places[digit] & peers):
            near |= sets_with[cell]
        if near:
            for cell in list_bits(places[digit] & ~peers):
                far |= sets_with[cell]
        return geometry.put(digit, peers), near & ~far

    barred, restricted_once, restricted_twice = [0] * len(sets), [0] * len(sets), [0] * len(sets)
    for number, each in enumerate(sets):
        for digit in list_bits(each.digits):
            candidates, partners = relate_places(digit, each.cells & places[digit])
            barred[number] |= candidates
            restricted_twice[number] |= restricted_once[number] & partners
            restricted_once[number] |= partners
    return barred, restricted_once, restricted_twice


def _pair_sets(
    position: Position, sets: tuple[AlmostLockedSet, AlmostLockedSet], first_bars: int, second_bars: int
) -> SetPair | None:
    """Return the step of two sets with a restricted digit, given what each would bar by holding each of its digits."""
    geometry, (first, second) = position.geometry, sets
    restricted = 0
    for digit in list_bits(first.digits & second.digits):
        if not geometry.put(digit, second.cells & position.places[digit]) & ~first_bars:
            restricted |= 1 << digit
    own, both = geometry.put_each(restricted, geometry.all_cells), first_bars & second_bars
    targets = both & ~own
    if restricted.bit_count() > 1:
        targets = (both & own) | ((first_bars | second_bars) & ~own)
    if not targets & position.live:
        return None
    return SetPair(_find_premises(position, first) | _find_premises(position, second), targets, sets, restricted)


def _find_premises(position: Position, each: AlmostLockedSet) -> int:
    return position.geometry.put_all(each.cells) & ~position.live


def _list_sets(position: Position, max_cells: int) -> list[AlmostLockedSet]:
    if position.layout.size > CLASSIC.size:
        max_cells = min(max_cells, _MAX_CELLS_IN_LARGE_GRID)
    found: dict[int, AlmostLockedSet] = {}
    for unit in position.geometry.units:
        subsets = [(0, 0)]
        for cell in unit.cells:
            if options := position.options[cell]:
                subsets += [
                    (cells | (1 << cell), digits | options)
                    for cells, digits in subsets
                    if (digits | options).bit_count() <= max_cells + 1
                ]
        for cells, digits in subsets:
            if digits.bit_count() == cells.bit_count() + 1 and cells not in found:
                found[cells] = AlmostLockedSet(cells, digits, unit)
    return sorted(found.values(), key=lambda each: each.cells.bit_count())
