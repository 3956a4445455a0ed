"""What a killer's sums rule out: by their combinations alone, by a digit locked in them, or by their neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..bits import list_bits, make_mask
from ..position import Position
from ..roles import CandidateRole
from ..units import Cage, Unit
from .open_sums import OpenSum, list_open_balances, list_open_sums
from .step import Placement, Sketch, Step

MAX_LISTED_COMBINATIONS = 8
"""A person goes through a sum's combinations one by one only if there are no more than this."""
_MAX_HIDDEN_CELLS = 4
"""A hidden sum is treated as one more cage if it has at most this many empty cells, which cannot repeat a digit."""


class Lock(NamedTuple):
    """All of a unit's places for a digit lie in a sum's cells, so the sum must use that digit."""

    digit: int
    unit: Unit

    def allows(self, combination: int, position: Position) -> bool:
        """Tell whether the sum can use a set of digits."""
        return bool((combination >> self.digit) & 1)

    def find_premises(self, each: OpenSum, position: Position) -> int:
        """Return the candidates that must be gone."""
        return position.geometry.put(self.digit, position.geometry.units[self.unit] & ~make_mask(each.cells))


class Neighbour(NamedTuple):
    """`cells` that can share no digit with a sum. They are another `sum`, or else one cell."""

    cells: int
    sum: OpenSum | None

    def list_choices(self, position: Position) -> Sequence[int]:
        """Return the digit mask of each way to fill the cells."""
        if self.sum:
            return self.sum.list_combinations(self.sum.get_options(position))
        return [1 << digit for digit in list_bits(position.find_digits(self.cells))]

    def allows(self, combination: int, position: Position) -> bool:
        """Tell whether the cells can be filled without a set of digits."""
        return any(not choice & combination for choice in self.list_choices(position))

    def find_premises(self, each: OpenSum, position: Position) -> int:
        """Return the candidates that must be gone."""
        return position.geometry.put_all(self.cells) & ~position.live


Limit = Lock | Neighbour
"""Something outside a sum that forbids some of its combinations."""


@dataclass(frozen=True)
class LastCell(Placement):
    """The cell is the only empty one of a sum."""

    sum: OpenSum

    @property
    def size(self) -> int:
        """Each unit whose cages have to be added up counts."""
        return len(self.sum.units) or 1

    def sketch(self, position: Position) -> Sketch:
        """Show the sum."""
        return _sketch_sum(self.sum, position, ())


@dataclass(frozen=True)
class Combinations(Step):
    """All that one sum rules out, within its `limits`.

    No way of making it uses the targets in its own cells. Every way uses the digits in `needed`, which bars them from
    the targets outside.
    """

    sum: OpenSum
    needed: int
    limits: tuple[Limit, ...] = ()

    @property
    def size(self) -> int:
        """Each cell after the first counts, and so do adding up cages and each limit."""
        return len(self.sum.cells) - 1 + len(self.sum.units) + len(self.limits)

    @property
    def pattern(self) -> object:
        """A sum is one pattern, whatever it rules out."""
        return self.sum.cells

    def sketch(self, position: Position) -> Sketch:
        """Show the candidates of the sum's cells, and among them any digit that they need. Then show the limits."""
        cells, geometry = make_mask(self.sum.cells), position.geometry
        locks = [limit for limit in self.limits if isinstance(limit, Lock)]
        neighbours = [limit for limit in self.limits if isinstance(limit, Neighbour)]
        needed = geometry.put_each(self.needed | make_mask(lock.digit for lock in locks), cells) & ~self.targets
        parts: list[tuple[CandidateRole, int]] = [("needed", needed), ("pattern", geometry.put_all(cells))]
        parts += [("one group", geometry.put_all(neighbour.cells)) for neighbour in neighbours]
        sketch = _sketch_sum(self.sum, position, parts)
        beside = [Cage(each.sum.source.total, each.sum.source.cells) for each in neighbours if each.sum]
        return sketch._replace(crossing=[*sketch.crossing, *dict.fromkeys(lock.unit for lock in locks), *beside])

    def find_needed_premises(self, position: Position) -> int:
        """A sum needs none if it would rule out as much with every digit left in its cells."""
        plain = None if self.limits else _narrow_sum(position.restore(self.premises), self.sum)
        return 0 if plain and not self.targets & position.live & ~plain.targets else self.premises

    def replay(self, position: Position) -> "Combinations | None":
        """Work the sum out afresh: with more candidates it may rule out less, and still enough."""
        holding = [
            limit
            for limit in self.limits
            if isinstance(limit, Neighbour) or not limit.find_premises(self.sum, position) & position.live
        ]
        return _narrow_within_limits(position, self.sum, holding) or _narrow_sum(position, self.sum)


def find_last_cells(position: Position, *, hidden: bool) -> Iterator[LastCell]:
    """Yield each cage, or each hidden sum, that has one empty cell."""
    for each in list_open_sums(position, 1, hidden=hidden):
        yield LastCell(0, 0, each.cells[0], each.total, each)


def find_combinations(max_cells: int, position: Position, *, hidden: bool) -> Iterator[Combinations]:
    """Yield what the cages, or the hidden sums, rule out, where they have at most `max_cells` empty cells."""
    for each in list_open_sums(position, max_cells, hidden=hidden):
        if step := _narrow_sum(position, each):
            yield step


def find_balances(max_cells: int, position: Position) -> Iterator[Combinations]:
    """Yield what the innies and outies of a block rule out, where at most `max_cells` of them are empty."""
    for each in list_open_balances(position, max_cells):
        if step := _narrow_sum(position, each):
            yield step


def find_locked_digits(position: Position) -> Iterator[Combinations]:
    """Yield each sum that loses a combination because it holds all of some unit's places for a digit."""
    geometry = position.geometry
    for each in _list_cage_like_sums(position):
        cells = make_mask(each.cells)
        locks = [
            Lock(digit, unit)
            for unit, unit_cells in geometry.units.items()
            if (unit_cells & cells).bit_count() > 1
            for digit, places in enumerate(position.places)
            if places & unit_cells and not places & unit_cells & ~cells
        ]
        if step := _narrow_within_limits(position, each, locks):
            yield step


def find_conflicts(position: Position) -> Iterator[Combinations]:
    """Yield each sum that loses a combination because that would leave a cell or another sum no way to be filled."""
    sums = _list_cage_like_sums(position)
    others = [Neighbour(make_mask(each.cells), each) for each in sums]
    for each in sums:
        peers = position.geometry.find_common_peers(make_mask(each.cells))
        small = [cell for cell in list_bits(peers) if 1 < position.options[cell].bit_count() <= len(each.cells)]
        neighbours = [Neighbour(1 << cell, None) for cell in small]
        neighbours += [other for other in others if not other.cells & ~peers]
        if step := _narrow_within_limits(position, each, neighbours):
            yield step


def _list_cage_like_sums(position: Position) -> list[OpenSum]:
    """Return the sums of different digits whose combinations are few enough to go through."""
    sums = [
        *list_open_sums(position, position.layout.size, hidden=False),
        *list_open_sums(position, _MAX_HIDDEN_CELLS, hidden=True),
    ]
    return [
        each
        for each in sums
        if each.is_distinct and len(each.list_combinations(each.get_options(position))) <= MAX_LISTED_COMBINATIONS
    ]


def _narrow_sum(position: Position, each: OpenSum) -> Combinations | None:
    kept, needed = each.narrow(each.get_options(position))
    return _make_step(position, each, kept, needed, ())


def _narrow_within_limits(position: Position, each: OpenSum, limits: Sequence[Limit]) -> Combinations | None:
    """Return the step that rests on those of some limits which forbid a combination, if any does."""
    if not limits:
        return None
    options = each.get_options(position)
    combinations, used = each.list_combinations(options), []
    for limit in limits:
        allowed = [combination for combination in combinations if limit.allows(combination, position)]
        if len(allowed) < len(combinations):
            combinations = allowed
            used.append(limit)
    if not used:
        return None
    kept, needed = [0] * len(options), position.geometry.all_digits
    for combination in combinations:
        fitted, _ = each.narrow([mask & combination for mask in options])
        kept = [old | new for old, new in zip(kept, fitted, strict=True)]
        needed &= combination
    return _make_step(position, each, kept, needed, tuple(used))


def _make_step(
    position: Position, each: OpenSum, kept: Sequence[int], needed: int, limits: tuple[Limit, ...]
) -> Combinations | None:
    """Return the step of a sum whose cells keep some digits and must hold others, if it rules anything out."""
    geometry, cells = position.geometry, make_mask(each.cells)
    in_cells = geometry.put_all(cells)
    left = sum([geometry.put_each(digits, 1 << cell) for cell, digits in zip(each.cells, kept, strict=True)])
    targets, barring = in_cells & position.live & ~left, 0
    for digit in list_bits(needed):
        places = left & geometry.put(digit, cells)
        barred = geometry.find_common_rivals(places) & ~in_cells
        # A digit with one place is a single, which is for the next step to tell.
        if places.bit_count() > 1 and barred & position.live:
            targets |= barred
            barring |= 1 << digit
    if not targets:
        return None
    premises = in_cells & ~position.live
    for limit in limits:
        premises |= limit.find_premises(each, position)
    return Combinations(premises, targets, each, barring, limits)


def _sketch_sum(each: OpenSum, position: Position, parts: Sequence[tuple[CandidateRole, int]]) -> Sketch:
    """Return the picture of a step on a sum: some of its candidates, in its cage or its units."""
    source = each.source
    filled = [cell for cell in source.cells if position.digits[cell]]
    if isinstance(source, Cage):
        return Sketch(parts, [source], supports=filled)
    return Sketch(parts, source.units, [Cage(source.total, source.cells)], supports=filled)
