"""A killer's sums: the combinations that a cage allows, and the sums that the rule of 45 adds to the cages'."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ..bits import list_bits, make_mask
from ..layout import Cage, Unit
from ..position import Geometry, Position
from ..roles import CandidateRole
from ..sums import HiddenSum, find_hidden_sums, narrow_distinct, narrow_loose
from .step import Placement, Sketch, Step


class OpenSum(NamedTuple):
    """What is left of a sum: its empty `cells` add up to `total`. They are `distinct` if none can repeat a digit."""

    source: Cage | HiddenSum
    total: int
    cells: tuple[int, ...]
    distinct: bool

    def narrow(self, options: Sequence[int]) -> tuple[Sequence[int], int]:
        """Return the digit masks that the cells can keep of their `options`, and the mask of the digits they must hold.

        If the total cannot be made, there are no masks.
        """
        return _narrow(self.total, tuple(options), self.distinct)

    def list_combinations(self, options: Sequence[int]) -> list[tuple[int, ...]]:
        """Return each set of different digits with which the cells can make the total, given their options."""
        offered = sorted({digit for mask in options for digit in list_bits(mask)})
        right = [digits for digits in combinations(offered, len(self.cells)) if sum(digits) == self.total]
        return [digits for digits in right if self.narrow([mask & make_mask(digits) for mask in options])[0]]

    def sketch(self, position: Position, parts: Sequence[tuple[CandidateRole, int]]) -> Sketch:
        """Return the picture of a step on this sum: some of its candidates, in its cage or its units."""
        areas: Sequence[Unit | Cage] = [self.source] if isinstance(self.source, Cage) else self.source.units
        crossing = [] if isinstance(self.source, Cage) else [Cage(self.source.total, self.source.cells)]
        filled = [cell for cell in self.source.cells if position.digits[cell]]
        return Sketch(parts, areas, crossing, supports=filled)


@dataclass(frozen=True)
class LastCell(Placement):
    """The cell is the only empty one of a sum."""

    sum: OpenSum

    @property
    def size(self) -> int:
        """Each unit whose cages have to be added up counts."""
        return 1 if isinstance(self.sum.source, Cage) else len(self.sum.source.units)

    def sketch(self, position: Position) -> Sketch:
        """Show the sum."""
        return self.sum.sketch(position, ())


@dataclass(frozen=True)
class Combinations(Step):
    """No way of making a sum uses the targets. Or every way uses `needed_digit`, which bars it from cells outside."""

    sum: OpenSum
    needed_digit: int

    @property
    def size(self) -> int:
        """Each cell after the first counts, and so does adding up cages."""
        return len(self.sum.cells) - 1 + (0 if isinstance(self.sum.source, Cage) else len(self.sum.source.units))

    def sketch(self, position: Position) -> Sketch:
        """Show the candidates of the sum's cells, and among them any digit that they need."""
        cells, geometry = make_mask(self.sum.cells), position.geometry
        needed = geometry.put(self.needed_digit, cells) if self.needed_digit else 0
        return self.sum.sketch(position, [("needed", needed), ("pattern", geometry.put_all(cells))])

    def replay(self, position: Position) -> "Combinations | None":
        """Work the sum out afresh: with more candidates it may rule out less, and still enough."""
        for step in _narrow_sum(position, self.sum):
            if step.needed_digit == self.needed_digit:
                return step
        return None if self.premises & position.live else self


def find_last_cells(position: Position, *, hidden: bool) -> Iterator[LastCell]:
    """Yield each cage, or each hidden sum, that has one empty cell."""
    for each in list_open_sums(position, 1, hidden=hidden):
        yield LastCell(0, 0, each.cells[0], each.total, each)


def find_combinations(max_cells: int, position: Position, *, hidden: bool) -> Iterator[Combinations]:
    """Yield what the cages, or the hidden sums, rule out, where they have at most `max_cells` empty cells."""
    for each in list_open_sums(position, max_cells, hidden=hidden):
        yield from _narrow_sum(position, each)


def list_open_sums(position: Position, max_cells: int, *, hidden: bool) -> Iterator[OpenSum]:
    """Yield what is left of each cage, or each hidden sum, that has from 1 to `max_cells` empty cells."""
    geometry, digits = position.geometry, position.digits
    empty = geometry.get_cells(position.live)
    for source, mask in _list_sources(geometry, hidden):
        left = mask & empty
        if 1 <= left.bit_count() <= max_cells:
            cells = tuple(list_bits(left))
            distinct = all((left & ~geometry.peers[cell]) == (1 << cell) for cell in cells)
            yield OpenSum(source, source.total - sum([digits[cell] for cell in source.cells]), cells, distinct)


def _narrow_sum(position: Position, each: OpenSum) -> Iterator[Combinations]:
    geometry, cells = position.geometry, make_mask(each.cells)
    in_cells = geometry.put_all(cells)
    options = [geometry.get_options(position.live, cell) for cell in each.cells]
    kept, needed = each.narrow(options)
    premises, targets = in_cells & ~position.live, 0
    for cell, before, after in zip(each.cells, options, kept, strict=True):
        if before != after:
            targets |= geometry.put_each(before ^ after, 1 << cell)
    if targets:
        yield Combinations(premises, targets, each, 0)
    for digit in list_bits(needed):
        barred = geometry.find_common_peers(position.places[digit] & cells) & ~cells
        if barred & position.places[digit]:
            yield Combinations(premises, geometry.put(digit, barred), each, digit)


@lru_cache(maxsize=32)
def _list_sources(geometry: Geometry, hidden: bool) -> list[tuple[Cage | HiddenSum, int]]:
    """Return the cages, or else the other sums, each once and by way of its fewest units, with their cell masks."""
    layout = geometry.layout
    if not hidden or not layout.cages:
        return [(cage, make_mask(cage.cells)) for cage in layout.cages]
    known = {(), *(cage.cells for cage in layout.cages)}
    sources: list[tuple[Cage | HiddenSum, int]] = []
    for each in sorted(find_hidden_sums(layout), key=lambda each: len(each.units)):
        uses_cages = not each.inside or len(each.cells) < len(each.units) * layout.size
        if uses_cages and each.cells not in known:
            known.add(each.cells)
            sources.append((each, make_mask(each.cells)))
    return sources


@lru_cache(maxsize=2**14)
def _narrow(total: int, options: tuple[int, ...], distinct: bool) -> tuple[Sequence[int], int]:
    # The masks of `sums.py` start at bit 0 for the digit 1.
    kept, needed = (narrow_distinct if distinct else narrow_loose)(total, tuple([mask >> 1 for mask in options]))
    return [mask << 1 for mask in kept], make_mask(bit + 1 for bit, _ in needed)
